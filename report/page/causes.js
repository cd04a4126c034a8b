/** What the runs of a large result have in common, the weightiest first. */
function causesSection() {
  if (!data.large || !record.causes) return undefined;
  return section("causes", "Causes",
    paged("card causes", record.causes, 6, causeItem),
    record.more_causes && h("p", { class: "quiet" }, `The result keeps no more; there are ${count(record.more_causes, "rarer cause")}.`));
}

/** @param {Cause} cause */
function runsWith({ affected }) {
  return affected.flatMap(({ scenario, generator, run }) => samplesByHref.get(runHref(scenario, generator, run)) ?? []);
}

/** @param {Cause} cause */
function causeItem(cause) {
  const { rule, subject, level, runs, of, tags = [], generators = [], example, ask, fix } = cause;
  const state = level === "error" ? "failed" : level ? "warned" : "blocked";
  const affected = runsWith(cause);
  const gathered = [...tags.map((tag) => ({ ...tag, name: `tag ${tag.name}` })), ...generators];
  const link = (/** @type {Sample} */ { name, run, href }) => h("a", { href }, `${name} run ${run.index}`);
  return [
    h("div", { class: `weight ${state}` },
      h("span", {}, h("b", {}, runs.toLocaleString("en")), h("span", { class: "quiet" }, ` of ${count(of, "run")}`)),
      h("span", { class: "meter", "aria-hidden": "true" }, h("span", { style: `width: ${percent(runs / of)}` }))),
    h("div", { class: "told" },
      h("h3", {}, sign(state), h("span", {}, rule, subject && [" ", h("code", {}, subject)])),
      gathered.length > 0 && h("p", {}, h("span", { class: "quiet" }, "Most in "),
        gathered.map(({ name, runs, of }) => `${name} (${runs} of ${count(of, "run")})`).join(", ")),
      h("p", {}, affected[0] && [link(affected[0]), ": "], example),
      (ask || fix) && h("p", {}, h("span", { class: "quiet" }, ask ? "Try in the prompt: " : "To fix it: "), ask || withCode(fix ?? "")),
      affected.length > 1 && disclosure("Its runs", () => paged("alike", affected, 24, link))),
  ];
}
