/** What each origin is called, in the order in which they are listed. @type {Record<string, string>} */
const origins = {
  derived: "worked out",
  chart: "drawn to scale",
  data: "from the data",
  prompt: "from the prompt",
  config: "always added",
  furniture: "no claim",
};

/**
 * How a page's charts, and its figures that are no plain values, were accounted for.
 * @param {Sample} sample
 * @param {(addition: Addition, button: HTMLElement) => void} picked marks one on the screenshot
 */
function additionsSection({ run, additions: { count: total, list } }, picked) {
  if (!total) return undefined;
  const title = "Figures accounted for";
  if (!list) {
    return section("additions", title, h("p", { class: "quiet" },
      `The report has no room for the ${count(total, "figure")} of this run. They are in results.json, under `, h("code", {}, "additions"), "."));
  }
  const order = Object.keys(origins);
  const all = data.additions.lists[list - 1].toSorted((a, b) => order.indexOf(a.origin) - order.indexOf(b.origin));
  const called = (/** @type {Addition} */ { origin }) => (order.includes(origin) ? origins[origin] : origin);
  const tally = [...Map.groupBy(all, called)].map(([name, some]) => `${some.length} ${name}`).join(", ");
  const shots = shotsOf(run);
  const row = (/** @type {Addition} */ addition) => {
    const content = [h("b", {}, addition.text), h("span", { class: "quiet" }, called(addition)), h("span", { class: "working" }, addition.explanation)];
    if (!shots.some((shot) => boxesOn(addition, shot).length > 0)) return h("div", { class: "addition" }, content);
    const button = h("button", { type: "button", class: "addition" }, content);
    button.addEventListener("click", () => picked(addition, button));
    return button;
  };
  return section("additions", title, h("div", { class: "card folds" },
    disclosure(h("span", {}, h("b", {}, count(total, "figure")), h("span", { class: "quiet" }, ` · ${tally}`)), () => paged("additions", all, 20, row))));
}
