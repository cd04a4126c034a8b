/** The runs, failures first, with filters. */
function runList() {
  if (samples.length === 0) return undefined;
  /** @type {Record<string, (sample: Sample) => boolean>} */
  const tests = { all: () => true };
  for (const verdict of verdicts) tests[verdict] = ({ run }) => run.verdict === verdict;
  tests.warnings = ({ findings }) => findings.some(({ level }) => level === "warn");
  tests.notes = ({ run }) => run.notes.length > 0;

  const search = h("input", { type: "search", placeholder: "Scenario, value or path", "aria-label": "Search runs" });
  const names = [...new Set(samples.flatMap(({ findings }) => findings.map(({ rule }) => rule)))].sort();
  const rule = h("select", { "aria-label": "Rule" }, h("option", { value: "" }, "Any rule"), names.map((name) => h("option", {}, name)));
  const status = h("p", { class: "quiet", role: "status" });
  const shown = h("div");
  let state = "all";
  const update = () => {
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matching = samples.filter((sample) => tests[state](sample) &&
      (!rule.value || sample.findings.some((finding) => finding.rule === rule.value)) &&
      terms.every((term) => searchText(sample).includes(term)));
    status.textContent = matching.length === samples.length ? "" : `${matching.length.toLocaleString("en")} of ${count(samples.length, "run")} match.`;
    shown.replaceChildren(paged("runs", byCause(matching), 12, (group) => (group.length > 1 ? causeCard(group) : runCard(group[0], rule.value))) || "");
  };
  const states = choice("Verdict", Object.entries(tests).flatMap(([name, test]) => {
    const runs = samples.filter(test).length;
    return runs ? [[name, [capital(name), " ", h("span", { class: "quiet" }, runs.toLocaleString("en"))]]] : [];
  }), (value) => {
    state = value;
    update();
  });
  search.addEventListener("input", update);
  rule.addEventListener("change", update);
  states.choose(state);
  return section("runs", "Runs", h("div", { class: "filters" }, states.element, names.length > 0 && rule, search), status, shown);
}

/** Groups the runs that have nothing to show but the same obstacle, as in an outage. @param {Sample[]} all */
function byCause(all) {
  return [...Map.groupBy(all, ({ run, findings, href }) =>
    run.verdict === "passed" || run.source || findings.length > 0 ? href : [run.verdict, ...obstacles(run)].join("\n")).values()];
}

/** @param {Sample[]} group */
function causeCard(group) {
  const { run } = group[0];
  return h("article", { class: "card run row" }, h("div", { class: "about" },
    h("h3", {}, sign(run.verdict), `${count(group.length, "run")} ${run.verdict.replace("-", " ")}`),
    obstacles(run).map((cause) => h("p", { class: "cause" }, cause)),
    h("div", { class: "advice" }, paged("alike", group, 12, ({ name, run, href }) => h("a", { href }, `${name} run ${run.index}`)))));
}

/** @type {WeakMap<Sample, string>} */
const searchTexts = new WeakMap();

/** @param {Sample} sample */
function searchText(sample) {
  const text = searchTexts.get(sample) ?? [sample.name, ...(sample.scenario.tags ?? []), ...obstacles(sample.run),
    ...sample.findings.flatMap((f) => [f.rule, f.path, f.value, f.element, f.message])].join("\n").toLowerCase();
  searchTexts.set(sample, text);
  return text;
}

/**
 * One run in the list. A run that failed shows the place, the finding and the gate together.
 * @param {Sample} sample @param {string} rule the rule that the list is filtered by, if any
 */
function runCard(sample, rule) {
  const { run, name, findings, href } = sample;
  const lead = findings.filter((finding) => (rule ? finding.rule === rule : finding.level === "error"));
  const causes = run.verdict === "passed" ? [] : obstacles(run);
  const picture = closeUp(sample, lead);
  const size = lead.length > 0 ? "wide" : run.verdict === "passed" ? "tile" : "row";
  return h("article", { class: `card run ${size}` },
    picture && h("a", { class: "picture", href, tabindex: -1, "aria-hidden": "true" }, picture),
    h("div", { class: "about" },
      h("h3", {}, sign(run.verdict), h("a", { href }, name, " ", h("span", { class: "quiet" }, `run ${run.index}`))),
      h("p", { class: "quiet" }, runFacts(sample).join(" · ")),
      causes.map((cause) => h("p", { class: "cause" }, cause)),
      lead.length > 0 && h("ul", { class: "leads" }, lead.slice(0, 3).map((finding) => {
        const number = findings.indexOf(finding) + 1;
        return h("li", {}, h("a", { href: `${href}/${number}` }, h("span", { class: `pin ${finding.level}` }, number), findingText(finding)));
      })),
      lead.length === 1 && h("p", { class: "advice" }, lead[0].help_url ? h("code", { class: "quiet" }, lead[0].snippet) : withCode(lead[0].fix ?? "")),
      lead.length > 3 && h("p", { class: "advice" }, h("a", { href }, `and ${count(lead.length - 3, "more finding")}`)),
      gateLines(sample)));
}

/** @param {Sample} sample */
function runFacts({ scenario, run, findings, coverage }) {
  const warnings = findings.filter(({ level }) => level === "warn").length;
  return [
    run.fidelity && `${run.fidelity.found} of ${count(run.fidelity.total, "value")} ${scenario.show ? "right" : "shown"}`,
    coverage && `shows ${coverage}`,
    warnings > 0 && count(warnings, "warning"),
    run.notes.length > 0 && count(run.notes.length, "note"),
    run.further && "a further run",
    run.same_as && `same page as run ${run.same_as}`,
  ].filter(Boolean);
}

/** Says which gates a run's errors count against. @param {Sample} sample */
function gateLines({ scenario, run: { fidelity }, findings }) {
  const checks = new Set(findings.filter(({ level }) => level === "error").map(({ rule }) => rule.split("/")[0]));
  return scenario.gates.filter((gate) => gate.verdict === "failed" && checks.has(gate.name)).map(({ name, value, limit }) => {
    const own = name === "fidelity" && fidelity && fidelity.found < fidelity.total;
    const share = own && `${fidelity.found} of ${count(fidelity.total, "value")}`;
    const result = scenario.show ? `this run has ${share} right` : `this run shows ${share}`;
    return h("p", { class: "why" }, "Fails the ", h("b", {}, name),
      ` gate: ${own ? result : `the scenario has ${value}`}, and the limit is ${limit}.`);
  });
}

/** What a finding says, above its rule and place. @param {Finding} finding */
function findingText({ message, rule, level, path, element, viewports, impact }) {
  return h("span", { class: "finding-text" },
    h("span", { class: "message" }, message),
    h("span", { class: "tags" },
      (path || element) && h("code", {}, path || element),
      h("span", { class: "quiet" }, [rule, impact, level === "warn" && "only warns", viewports?.join(", ")].filter(Boolean).join(" · "))));
}
