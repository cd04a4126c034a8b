/** The most runs that the grid shows. The list has the rest. */
const maxCells = 1500;

/** The rows of the grid, the worst first. Where each of many scenarios has one run, a row is a generator. @returns {[string, Sample[]][]} */
function gridRows() {
  if (data.large && samples.length === record.scenarios.length) return [...Map.groupBy(samples.slice(0, maxCells), ({ scenario }) => scenario.generator)];
  let room = maxCells;
  return samplesByScenario.flatMap((row, i) => {
    const shown = row.slice(0, Math.max(room, 0));
    room -= row.length;
    return shown.length > 0 ? [/** @type {[string, Sample[]]} */ ([data.names[i], shown])] : [];
  });
}

/** A row for each scenario and a cell for each run. It is one tab stop, and the arrow keys move within it. */
function runGrid() {
  const named = gridRows();
  const cells = named.map(([, row]) =>
    row.map((sample) => {
      const { run, name, findings, href } = sample;
      const warned = stateOf(sample) === "passed" && findings.length > 0;
      const label = `${name}, run ${run.index}: ${stateOf(sample) === run.verdict ? run.verdict : "a regression"}${warned ? " with warnings" : ""}`;
      return h("a", { class: `cell ${stateOf(sample)}${warned ? " dotted" : ""}`, href, tabindex: -1, title: label, "aria-label": label });
    }),
  );
  const rows = h("ul", { class: "grid" }, cells.map((row, i) =>
    h("li", {}, h("span", { class: "name" }, named[i][0]), h("span", { class: "cells" }, row))));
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
  const present = verdicts.filter((verdict) => samples.some((sample) => stateOf(sample) === verdict));
  const key = (/** @type {string} */ state, /** @type {string} */ text) => h("span", {}, h("span", { class: `cell ${state}` }), text);
  return h("section", { class: "card map", "aria-labelledby": "map-title" },
    h("h2", { id: "map-title" }, named.length < record.scenarios.length && flat.length === samples.length ? "Runs by generator" : "Scenarios by run"),
    rows,
    h("p", { class: "legend quiet" },
      present.map((verdict) => key(verdict, verdict === "failed" && samples.some(({ regressions }) => regressions.length > 0) ? "Failed, or a regression" : capital(verdict))),
      rows.querySelector(".dotted") && key("passed dotted", "With warnings"),
      flat.length < samples.length && `The first ${count(flat.length, "run")}`));
}
