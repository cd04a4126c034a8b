/** Pass rate against cost, or against tokens or time where no price is known. @param {Standing[]} standings */
function costPlot(standings) {
  /** @type {["cost" | "tokens" | "latency", string][]} */
  const measures = [["cost", "cost"], ["tokens", "tokens"], ["latency", "median latency"]];
  const [measure, name] = measures.find(([key]) => standings.filter((standing) => standing[key]).length > 1) ?? [];
  if (!measure) return undefined;
  const points = standings.flatMap(({ generator, pass_rate, [measure]: spent }) => (spent ? [{ generator, pass_rate, spent }] : []));
  const dearest = Math.max(...points.map(({ spent }) => spent.value)) || 1;
  const down = (/** @type {number} */ share) => percent(1 - share);
  const marks = points.map(({ generator, pass_rate, spent }, i) => {
    const x = percent((0.9 * spent.value) / dearest);
    return svg("g", {},
      svg("line", { class: "spread", x1: x, x2: x, y1: down(pass_rate.low), y2: down(pass_rate.high) }),
      svg("circle", { cx: x, cy: down(pass_rate.estimate), r: 10 }, svg("title", {}, generator)),
      svg("text", { class: "number", x, y: down(pass_rate.estimate), dy: 4 }, i + 1));
  });
  const ticks = [0, 0.5, 1].map((share) => [
    svg("line", { x2: "100%", y1: down(share), y2: down(share) }),
    svg("text", { x: -14, y: down(share), dy: 4, "text-anchor": "end" }, percent(share)),
  ]);
  const most = points.find(({ spent }) => spent.value === dearest);
  const title = `Share of runs that pass against ${name}. Up and to the left is better.`;
  return h("figure", { class: "card costs" },
    h("figcaption", { class: "quiet" }, title),
    svg("svg", { role: "img", "aria-label": title }, ticks, marks,
      svg("text", { y: "100%", dy: 26 }, "0"), most && svg("text", { x: "90%", y: "100%", dy: 26, "text-anchor": "middle" }, most.spent.text)),
    h("ol", {}, points.map(({ generator, pass_rate, spent }, i) =>
      h("li", {}, h("span", { class: "pin" }, i + 1), h("span", {}, h("b", {}, generator), h("span", { class: "quiet" }, ` ${pass_rate.text}, ${spent.text}`))))));
}
