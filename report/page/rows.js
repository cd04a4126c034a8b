/** The gates on rows, and the pass rate of each tag. */
function rowsSection() {
  const { slices = [] } = record;
  if (slices.length === 0 && !data.rowGates) return undefined;
  const several = new Set(slices.map(({ generator }) => generator)).size > 1;
  return section("rows", "Rows that pass",
    data.rowGates && h("div", { class: "card" }, table(["Gate", "Result", "Value", "Needs"],
      data.rowGates.map(({ name, verdict, value, limit }) => [name, pill(verdict), value, limit]))),
    paged("card slices", [...Map.groupBy(slices, ({ tag }) => tag)], 9, ([tag, sides]) => [
      h("b", {}, tag ? h("a", { href: `#runs${queryOf({ tag })}` }, tag) : "All rows"),
      h("div", {}, sides.map(({ generator, pass_rate }) => [h("span", {}, several && h("span", { class: "quiet" }, `${generator} `), pass_rate.text), intervalPlot(pass_rate)])),
    ]));
}
