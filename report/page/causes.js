/** What the runs of a large result have in common, the weightiest first. */
function causesSection() {
  if (!data.large || !record.causes) return undefined;
  return section("causes", "Causes",
    paged("card causes", record.causes, 6, causeItem),
    record.more_causes && h("p", { class: "quiet" }, `The result keeps no more; there are ${count(record.more_causes, "rarer cause")}.`));
}

/** @param {Cause} cause @param {number} i */
function causeItem(cause, i) {
  const { rule, subject, level, runs, of, tags = [], generators = [], example, ask, fix } = cause;
  const state = level === "error" ? "failed" : level ? "warned" : "blocked";
  const [first] = samplesOf(cause.affected.slice(0, 1));
  const gathered = [...tags.map((tag) => ({ ...tag, name: `tag ${tag.name}` })), ...generators];
  return [
    h("div", { class: `weight ${state}` },
      h("span", {}, h("b", {}, runs.toLocaleString("en")), h("span", { class: "quiet" }, ` of ${count(of, "run")}`)),
      h("span", { class: "meter", "aria-hidden": "true" }, h("span", { style: `width: ${percent(runs / of)}` }))),
    h("div", { class: "told" },
      h("h3", {}, sign(state), h("span", {}, rule, subject && [" ", h("code", {}, subject)])),
      gathered.length > 0 && h("p", {}, h("span", { class: "quiet" }, "Most in "),
        gathered.map(({ name, runs, of }) => `${name} (${runs} of ${count(of, "run")})`).join(", ")),
      h("p", {}, first && [runLink(first), ": "], example),
      (ask || fix) && h("p", {}, h("span", { class: "quiet" }, ask ? "Try in the prompt: " : "To fix it: "), ask || withCode(fix ?? "")),
      runs > 1 && h("p", {}, h("a", { href: `#runs?cause=${i + 1}` }, `Show its ${count(runs, "run")}`))),
  ];
}
