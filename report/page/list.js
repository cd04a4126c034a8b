/** The runs, failures first, with filters. */
function runList() {
  if (samples.length === 0) return undefined;
  const status = h("p", { class: "quiet", role: "status" });
  const shown = h("div");
  const update = () => {
    const [matching, cause] = [matchingSamples(), chosenCause()];
    status.replaceChildren();
    fill(status, {}, [queryOf(filters) && [`${matching.length.toLocaleString("en")} of ${count(samples.length, "run")} match`,
      cause && [", with the cause ", h("code", {}, [cause.rule, cause.subject].filter(Boolean).join(": "))], ". ", h("a", { href: "#runs?" }, "Show all")]]);
    shown.replaceChildren(paged("runs", byObstacle(matching), 12, (group) => (group.length > 1 ? obstacleCard(group) : runCard(group[0]))) || "");
  };
  const bar = filterBar(update);
  return {
    element: section("runs", "Runs", bar.element, status, shown),
    refresh() {
      bar.show();
      update();
    },
    /** Returns a run's link, after showing as much more of the list as that takes. @param {Sample} sample */
    reach(sample) {
      const find = () => /** @type {HTMLElement | null} */ (shown.querySelector(`h3 a[href="${CSS.escape(sample.href)}"]`));
      const more = /** @type {HTMLElement | null} */ (shown.querySelector(":scope > div > .more"));
      while (!find() && more && !more.hidden && matchingSamples().includes(sample)) more.click();
      return find();
    },
  };
}

/** Groups the runs that have nothing to show but the same obstacle, as in an outage. @param {Sample[]} all */
function byObstacle(all) {
  return [...Map.groupBy(all, ({ run, findings, href }) =>
    run.verdict === "passed" || run.source || findings.length > 0 ? href : [run.verdict, ...obstacles(run)].join("\n")).values()];
}

/** @param {Sample[]} group */
function obstacleCard(group) {
  const { run } = group[0];
  return h("article", { class: "card run row" }, h("div", { class: "about" },
    h("h3", {}, sign(run.verdict), `${count(group.length, "run")} ${run.verdict.replace("-", " ")}`),
    obstacles(run).map((cause) => h("p", { class: "cause" }, cause)),
    h("div", { class: "advice" }, paged("alike", group, 12, runLink))));
}

/** @param {Sample} sample */
function runLink({ name, run, href }) {
  return h("a", { href }, `${name} run ${run.index}`);
}

/** One run in the list. A run that failed shows the place, the finding and the gate together. @param {Sample} sample */
function runCard(sample) {
  const { run, name, findings, href } = sample;
  const rule = filters.rule || chosenCause()?.rule;
  const lead = rule ? findings.filter((finding) => finding.rule === rule) : graveFindings(sample);
  const causes = run.verdict === "passed" ? [] : obstacles(run);
  const picture = closeUp(sample, lead);
  const size = lead.length > 0 ? "wide" : stateOf(sample) === "passed" ? "tile" : "row";
  return h("article", { class: `card run ${size}` },
    picture && h("a", { class: "picture", href, tabindex: -1, "aria-hidden": "true" }, picture),
    h("div", { class: "about" },
      h("h3", {}, sign(stateOf(sample)), h("a", { href }, name, " ", h("span", { class: "quiet" }, `run ${run.index}`))),
      h("p", { class: "quiet" }, runFacts(sample).join(" · ")),
      causes.map((cause) => h("p", { class: "cause" }, cause)),
      lead.length > 0 && h("ul", { class: "leads" }, lead.slice(0, 3).map((finding) => {
        const number = findings.indexOf(finding) + 1;
        return h("li", {}, h("a", { href: `${href}/${number}` }, h("span", { class: `pin ${finding.level}` }, number), findingText(finding, sample)));
      })),
      lead.length === 1 && h("p", { class: "advice" }, lead[0].help_url ? h("code", { class: "quiet" }, lead[0].snippet) : withCode(lead[0].fix ?? "")),
      lead.length > 3 && h("p", { class: "advice" }, h("a", { href }, `and ${count(lead.length - 3, "more finding")}`)),
      gateLines(sample)));
}

/** @param {Sample} sample */
function runFacts({ scenario, run, findings, coverage }) {
  const warnings = findings.filter(({ level }) => level === "warn").length;
  const repairs = run.attempts?.filter(({ number }) => number > 1).length;
  return [
    repairs && `after ${count(repairs, "repair")}`,
    run.fidelity && `${run.fidelity.found} of ${count(run.fidelity.total, "value")} ${scenario.show ? "right" : "shown"}`,
    coverage && `shows ${coverage}`,
    warnings > 0 && count(warnings, "warning"),
    run.notes.length > 0 && count(run.notes.length, "note"),
    run.further && "a further run",
    run.same_as && `same page as run ${run.same_as}`,
  ].filter(Boolean);
}

/** Says which gates a run counts against. @param {Sample} sample */
function gateLines({ scenario, run: { fidelity, score, verdict }, findings, regressions, whole }) {
  const checks = new Set(findings.filter(({ level }) => level === "error").map(({ rule }) => rule.split("/")[0]));
  if (verdict === "failed" && checks.size === 0) checks.add("score");
  const failing = whole || scenario.tolerated ? [] : scenario.gates.filter((gate) => gate.verdict === "failed" && checks.has(gate.name));
  const line = (/** @type {string} */ gate, /** @type {string} */ why) => h("p", { class: "why" }, "Fails the ", h("b", {}, gate), ` gate: ${why}.`);
  return [
    ...failing.map(({ name, value, limit }) => {
      const share = name === "fidelity" && fidelity && fidelity.found < fidelity.total && `${fidelity.found} of ${count(fidelity.total, "value")}`;
      const own = name === "score" ? `this run scores ${score}` : share && (scenario.show ? `this run has ${share} right` : `this run shows ${share}`);
      const errors = findings.filter(({ level, rule }) => level === "error" && rule.startsWith(`${name}/`)).length;
      if (name === "fidelity" && !share) return line(name, `this run has ${count(errors, "error")}, and may have none`);
      return line(name, `${own || `the scenario has ${value}`}, and it needs ${limit}`);
    }),
    ...regressions.map(({ sentence }) => line("regression", sentence.split("; in run ")[0])),
  ];
}
