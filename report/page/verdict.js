/** The top of the overview: the verdict with its reasons, beside the grid of runs. */
function verdictSection() {
  const started = new Date(record.started).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
  const shares = verdicts.map((verdict) => {
    const runs = samples.filter(({ scenario, run }) => run.verdict === verdict && !record.reference?.includes(scenario.generator)).length;
    return runs > 0 && h("span", { class: verdict, style: `flex-grow: ${runs}` });
  });
  return h("div", { class: "top" },
    h("div", { class: `card verdict ${record.verdict}` },
      h("div", { class: "headline" },
        h("span", { class: "sign", "aria-hidden": "true" }),
        h("div", {}, h("h1", {}, capital(record.verdict)), h("p", {}, data.tally)),
        h("p", { class: "quiet when" }, `${started} UTC · ${(record.duration_ms / 1000).toFixed(1)} s`)),
      h("div", { class: "shares" }, shares),
      data.app && h("p", { class: "quiet" }, `App: ${data.app}`),
      record.shard && h("p", { class: "notice warned" }, record.shard.sentence),
      record.verdict === "passed" && h("p", {}, "No gate fails the build."),
      record.verdict === "blocked" && h("p", {}, "Something could not be checked. That is no pass, and no fault of the pages."),
      sentences(record.reasons?.filter((reason) => reason !== data.tally), 3),
      data.marks && h("ul", { class: "status", "aria-label": "Gates" }, data.marks.map(([gate, mark]) => h("li", {}, sign(mark), gate)))),
    samples.length > 0 && runGrid());
}

/** A row for each scenario and a cell for each run. It is one tab stop, and the arrow keys move within it. */
function runGrid() {
  const cells = samplesByScenario.map((row) =>
    row.map(({ run, name, findings, href }) => {
      const warned = run.verdict === "passed" && findings.length > 0;
      const label = `${name}, run ${run.index}: ${run.verdict}${warned ? " with warnings" : ""}`;
      return h("a", { class: `cell ${run.verdict}${warned ? " dotted" : ""}`, href, tabindex: -1, title: label, "aria-label": label });
    }),
  );
  const rows = h("ul", { class: "grid" }, cells.map((row, i) =>
    h("li", {}, h("span", { class: "name" }, data.names[i]), h("span", { class: "cells" }, row))));
  const flat = cells.flat();
  let current = flat[0];
  current.tabIndex = 0;
  rows.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLAnchorElement} */ (event.target);
    const [at, row] = [flat.indexOf(from), cells.findIndex((line) => line.includes(from))];
    const below = (/** @type {number} */ by) => cells[row + by]?.[cells[row].indexOf(from)] ?? cells[row + by]?.at(-1);
    const to = { ArrowLeft: flat[at - 1], ArrowRight: flat[at + 1], ArrowUp: below(-1), ArrowDown: below(1), Home: flat[0], End: flat.at(-1) }[event.key];
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    current.tabIndex = -1;
    current = to;
    current.tabIndex = 0;
    current.focus();
  });
  const present = verdicts.filter((verdict) => samples.some(({ run }) => run.verdict === verdict));
  const key = (/** @type {string} */ state, /** @type {string} */ text) => h("span", {}, h("span", { class: `cell ${state}` }), text);
  return h("section", { class: "card map", "aria-labelledby": "map-title" },
    h("h2", { id: "map-title" }, "Scenarios by run"),
    rows,
    h("p", { class: "legend quiet" },
      present.map((verdict) => key(verdict, capital(verdict))),
      rows.querySelector(".dotted") && key("passed dotted", "With warnings")));
}
