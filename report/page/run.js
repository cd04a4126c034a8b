/**
 * Shows one run.
 * @param {HTMLElement} into @param {Sample} sample
 * @param {number} number the finding to point at, if there is one of that number
 */
function showRun(into, sample, number) {
  const { scenario, run, name, findings } = sample;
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
    history.replaceState(null, "", `${sample.href}/${number}`);
  };
  /** @param {Addition} addition @param {HTMLElement} button */
  const point = (addition, button) => {
    selectOnly(button);
    goTo(viewer?.point(addition, () => goTo(button)));
    history.replaceState(null, "", sample.href);
  };
  const viewer = screenshotViewer(sample, (number) => follow(number, "list"));
  const source = sourceView(run);
  const broken = gateLines(sample);
  const items = findings.map((finding, i) => findingItem(finding, i + 1, () => follow(i + 1, "box"), source?.reveal));
  const heading = h("h1", { tabindex: -1 }, name, " ", h("span", { class: "quiet" }, `run ${run.index}`));
  const neighbour = (/** @type {number} */ by, /** @type {string} */ text) => {
    const other = samples[samples.indexOf(sample) + by];
    return other && h("a", { class: "button", href: other.href, title: `${other.name}, run ${other.run.index}` }, text);
  };
  fill(into, {}, [
    h("nav", { class: "steps", "aria-label": "Runs" }, h("a", { href: "#" }, "← All runs"), neighbour(-1, "Previous"), neighbour(1, "Next")),
    h("div", { class: "title" }, heading, pill(run.verdict)),
    h("p", { class: "quiet" }, [`generator ${scenario.generator}`, run.host && `host ${run.host}`, ...runFacts(sample), run.file].filter(Boolean).join(" · ")),
    visitLine(run),
    run.controls && h("p", { class: "quiet" }, `Controls: ${run.controls.tried} tried, ${run.controls.working} work`,
      !!run.controls.undecided && `, ${run.controls.undecided} undecided`, !!run.controls.unreached && `; ${run.controls.unreached} not reached`),
    obstacles(run).map((cause) => h("p", { class: `notice cause ${run.skipped ? "not-tested" : "blocked"}` }, cause)),
    broken.length > 0 && h("div", { class: "notice failed" }, broken),
    flowSection(run),
    checkSection(run),
    attemptSection(run),
    h("div", { class: viewer ? "split" : "single" },
      (items.length > 0 || viewer) && section("findings", "Findings",
        items.length > 0 ? h("ol", { class: "findings" }, items) : h("p", { class: "quiet" }, "No check that ran found a fault.")),
      viewer?.element,
      h("div", { class: "rest" },
        additionsSection(sample, point),
        coverageSection(sample),
        dataSection(sample, (number) => follow(number, "box")),
        run.notes.length > 0 && section("notes", "What the checks could not tell",
          sentences(run.notes.map(({ check, path, message }) => `${path ?? check}: ${message}`), 8)),
        judgeSection(run),
        consoleSection(run),
        generationSection(sample))),
    source?.element,
  ]);
  heading.focus({ preventScroll: true });
  if (items[number - 1]) follow(number, "box");
}

/** Moves the focus to a box's pin or an item of a list, and brings it into view. @param {HTMLElement | null | undefined} target */
function goTo(target) {
  if (!target) return;
  target.focus({ preventScroll: true });
  // Beside the list, the screenshot scrolls by itself and the page stays where it is.
  const stage = target.closest(".stage");
  if (stage && stage.scrollHeight > stage.clientHeight) {
    stage.scrollTop += target.getBoundingClientRect().top - stage.getBoundingClientRect().top - stage.clientHeight / 3;
  }
  target.closest(".box, li")?.scrollIntoView({ block: "nearest" });
  target.scrollIntoView({ block: "nearest" }); // of a box that is taller than the window, its number
}

/**
 * @param {Finding} finding @param {number} number
 * @param {() => void} pressed @param {((line: number) => void) | undefined} reveal shows a line of the source
 */
function findingItem(finding, number, pressed, reveal) {
  const { level, snippet, fix, line, help_url: help } = finding;
  const button = h("button", { type: "button", class: "finding-head" }, h("span", { class: `pin ${level}` }, number), findingText(finding));
  button.addEventListener("click", pressed);
  const toLine = line && reveal && h("button", { type: "button", class: "link" }, `Source line ${line}`);
  if (toLine) toLine.addEventListener("click", () => reveal(line));
  return h("li", { class: `card finding ${level}` }, button,
    h("div", { class: "finding-body" },
      finding.after && h("p", { class: "quiet" }, `After: ${finding.after.join(", then ")}`),
      statePicture(finding),
      finding.steps && disclosure("Steps to paste into a scenario", () => h("pre", {}, finding.steps)),
      snippet && h("pre", {}, snippet),
      fix && fixText(fix),
      h("p", { class: "actions" },
        help?.startsWith("https://") && h("a", { href: help, target: "_blank", rel: "noopener" }, "About this rule"),
        toLine)));
}

/** The later state in which a finding shows, with its places marked. @param {Finding} finding */
function statePicture({ picture, marks = [] }) {
  const address = picture && (data.images[picture] ?? data.links[picture]);
  if (!address) return undefined;
  const image = /** @type {HTMLImageElement} */ (h("img", { src: address, alt: "The page in the state with the fault" }));
  const frame = h("div", { class: "state" }, image);
  image.addEventListener("load", () => {
    const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
    const { naturalWidth: across, naturalHeight: down } = image;
    for (const { x, y, width, height } of marks) {
      const mark = frame.appendChild(h("span", {}));
      Object.assign(mark.style, { left: share(x, across), top: share(y, down), width: share(width, across), height: share(height, down) });
    }
  });
  return frame;
}

/** Advice, in which axe writes a list as indented lines. @param {string} fix */
function fixText(fix) {
  return fix.split(/\n+(?=\S)/).map((block) => {
    const [lead, ...points] = block.split("\n");
    return [h("p", {}, withCode(lead)), sentences(points.map((point) => point.trim()).filter(Boolean), 3)];
  });
}

/** @param {Run} run */
function judgeSection({ judge }) {
  return judge && section("judge", "Judge (advisory)",
    h("p", { class: "quiet" }, `The opinion of ${judge.model}. It changes no finding.`),
    judge.error ? h("p", { class: "notice blocked cause" }, judge.error) : h("ul", { class: "card scores" },
      (judge.items ?? []).map(({ name, score, reason }) => h("li", {}, h("b", {}, name), h("b", {}, `${score} / 10`), h("p", {}, reason))),
      h("li", {}, h("b", {}, "Mean"), h("b", {}, `${Number((judge.score ?? 0).toFixed(2))} / 10`))));
}

/** @param {Sample} sample */
function generationSection({ scenario, run: { generation: made } }) {
  const facts = made && [made.model, `${(made.latency_ms / 1000).toFixed(1)} s`,
    made.input_tokens && `${count(made.input_tokens, "token")} in`, made.output_tokens && `${count(made.output_tokens, "token")} out`,
    made.cost !== undefined && `cost ${Number(made.cost.toPrecision(3))}`, made.finish_reason && `finish reason ${made.finish_reason}`];
  return (scenario.prompt || facts) && section("generation", "Generation",
    scenario.prompt && h("blockquote", {}, scenario.prompt),
    facts && h("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")));
}
