/**
 * Shows one run, or one page of it.
 * @param {HTMLElement} into @param {Sample} sample
 * @param {number} number the finding to point at, if there is one of that number
 */
function showRun(into, sample, number) {
  const { run, findings } = sample;
  /** @param {Element} chosen a finding or an addition */
  const selectOnly = (chosen) => {
    for (const item of into.querySelectorAll(".finding, .addition")) item.classList.toggle("selected", item === chosen);
  };
  /** @param {number} number @param {"box" | "list"} towards */
  const follow = (number, towards) => {
    selectOnly(items[number - 1]);
    items[number - 1].classList.add("opened");
    const box = viewer?.select(number);
    goTo((towards === "box" && box) || items[number - 1].querySelector("button"));
    setAddress(`${sample.href}/${number}`);
  };
  /** @param {Addition} addition @param {HTMLElement} button */
  const point = (addition, button) => {
    selectOnly(button);
    goTo(viewer?.point(addition, () => goTo(button)));
    setAddress(sample.href);
  };
  const viewer = screenshotViewer(sample, (number) => follow(number, "list"));
  const source = sourceView(run);
  const tree = dataTree(sample, (number) => follow(number, "box"));
  const items = findings.map((finding, i) => {
    const { path, line } = finding;
    /** @type {[string, () => void][]} */
    const jumps = [];
    if (path && tree?.has(finding)) jumps.push(["In the data", () => tree.reveal(path)]);
    if (line && source?.reveal) jumps.push([`Source line ${line}`, () => source.reveal?.(line)]);
    return findingItem(finding, sample, () => follow(i + 1, "box"), jumps);
  });
  fill(into, {}, [
    runHead(sample),
    regressionSection(sample),
    pagesSection(sample),
    checkSection(run),
    attemptSection(run),
    h("div", { class: viewer ? "split" : "single" },
      (items.length > 0 || viewer) && section("findings", "Findings",
        items.length > 0 ? h("ol", { class: "findings" }, items) : h("p", { class: "quiet" }, "No check that ran found a fault.")),
      viewer?.element,
      h("div", { class: "rest" },
        promptSection(sample),
        tree?.element,
        coverageSection(sample),
        additionsSection(sample, point),
        run.notes.length > 0 && section("notes", "What the checks could not tell",
          sentences(run.notes.map(({ check, path, message }) => `${path ?? check}: ${message}`), 8)),
        judgeSection(run),
        consoleSection(run))),
    flowSection(run),
    source?.element,
  ]);
  into.querySelector("h1")?.focus({ preventScroll: true });
  if (items[number - 1]) follow(number, "box");
}

/** The way to other runs, and what there is to say of this one before its findings. @param {Sample} sample */
function runHead(sample) {
  const { scenario, run, name, attempt, whole = sample } = sample;
  const matching = matchingSamples();
  const among = matching.includes(whole) ? matching : samples;
  const neighbour = (/** @type {number} */ by, /** @type {string} */ text) => {
    const other = among[among.indexOf(whole) + by];
    return other && h("a", { class: "button", href: other.href, title: `${other.name}, run ${other.run.index}` }, text);
  };
  const broken = gateLines(sample);
  const facts = [`generator ${scenario.generator}`, run.host && `host ${run.host}`, ...(scenario.tags ?? []).map((tag) => `tag ${tag}`),
    run.score !== undefined && `score ${Math.floor(run.score * 100 + 1e-7) / 100}`, ...runFacts(sample), run.file];
  return [
    h("nav", { class: "steps", "aria-label": "Runs" }, h("a", { href: "#" }, among === samples || !queryOf(filters) ? "← All runs" : "← Matching runs"), copyLinkButton(),
      among.length > 1 && h("span", { class: "quiet position" }, `${among.indexOf(whole) + 1} of ${among.length}`), neighbour(-1, "Previous"), neighbour(1, "Next")),
    h("div", { class: "title" },
      h("h1", { tabindex: -1 }, name, " ", h("span", { class: "quiet" }, `run ${run.index}`, attempt && `, ${pageName(attempt, whole.run)}`)),
      run.verdict === "passed" && sample.regressions.length > 0 ? pill("failed", "Regression") : pill(run.verdict)),
    h("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
    visitLine(run),
    run.controls && h("p", { class: "quiet" }, `Controls: ${run.controls.tried} tried, ${run.controls.working} work`,
      !!run.controls.undecided && `, ${run.controls.undecided} undecided`, !!run.controls.unreached && `; ${run.controls.unreached} not reached`),
    obstacles(run).map((cause) => h("p", { class: `notice cause ${run.skipped ? "not-tested" : "blocked"}` }, cause)),
    broken.length > 0 && h("div", { class: "notice failed" }, broken),
  ];
}

/** Moves the focus to a box's pin or an item of a list, and brings it into view. @param {HTMLElement | null | undefined} target */
function goTo(target) {
  target?.focus({ preventScroll: true });
  bringIntoView(target);
}

/** @param {HTMLElement | null | undefined} target */
function bringIntoView(target) {
  if (!target) return;
  // Beside the list, the screenshot scrolls by itself and the page stays where it is.
  const stage = target.closest(".stage");
  if (stage && stage.scrollHeight > stage.clientHeight) {
    stage.scrollTop += target.getBoundingClientRect().top - stage.getBoundingClientRect().top - stage.clientHeight / 3;
  }
  target.closest(".box, li")?.scrollIntoView({ block: "nearest" });
  target.scrollIntoView({ block: "nearest" }); // of a box that is taller than the window, its number
}

/** @param {Run} run */
function judgeSection({ judge }) {
  return judge && section("judge", "Judge (advisory)",
    h("p", { class: "quiet" }, `The opinion of ${judge.model}. It changes no finding.`),
    judge.error ? h("p", { class: "notice blocked cause" }, judge.error) : h("ul", { class: "card scores" },
      (judge.items ?? []).map(({ name, score, reason }) => h("li", {}, h("b", {}, name), h("b", {}, `${score} / 10`), h("p", {}, reason))),
      h("li", {}, h("b", {}, "Mean"), h("b", {}, `${Number((judge.score ?? 0).toFixed(2))} / 10`))));
}

/** What was asked for on this page, and what the answer took. @param {Sample} sample */
function promptSection({ scenario, run, attempt = run.attempts?.at(-1), whole }) {
  const { generation: made } = run;
  const prompt = (whole?.run ?? run).attempts?.find(({ turn }) => turn === attempt?.turn)?.prompt ?? scenario.prompt;
  const facts = made && [made.model, `${(made.latency_ms / 1000).toFixed(1)} s`,
    made.input_tokens && `${count(made.input_tokens, "token")} in`, made.output_tokens && `${count(made.output_tokens, "token")} out`,
    made.cost !== undefined && `cost ${Number(made.cost.toPrecision(3))}`, made.finish_reason && `finish reason ${made.finish_reason}`];
  const long = 600;
  return (prompt || facts) && section("generation", prompt ? "Prompt" : "Generation",
    prompt && h("blockquote", {}, prompt.length > long ? `${prompt.slice(0, long)}…` : prompt),
    prompt && prompt.length > long && disclosure("The whole prompt", () => h("blockquote", {}, prompt)),
    facts && h("p", { class: "quiet" }, run.attempts && "All its pages: ", facts.filter(Boolean).join(" · ")));
}
