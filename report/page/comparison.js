/** @param {Said[] | undefined} all */
function notComparable(all) {
  return all && h("div", { class: "notice warned" }, h("b", {}, "Not comparable"), sentences(all, 20));
}

function baselineSection() {
  const { baseline } = record;
  return baseline && section("baseline", "Baseline",
    h("p", { class: "lead" }, baseline.sentence),
    notComparable(baseline.not_comparable),
    paged("card changes", baseline.changes ?? [], 10, ({ kind, level, sentence }) => [
      pill(level === "error" ? "failed" : level ? "warned" : "passed", capital(kind)),
      h("span", {}, sentence),
    ]),
    sentences(baseline.notes),
    h("p", { class: "quiet" }, "Compared with ", h("code", {}, baseline.file)));
}

/** A pass rate as a dot on a line that spans its confidence interval. @param {Rate} rate */
function intervalPlot({ estimate, low, high, sentence }) {
  return h("div", { class: "interval", role: "img", "aria-label": sentence, title: sentence },
    h("span", { class: "range", style: `left: ${percent(low)}; width: ${percent(high - low)}` }),
    h("span", { class: "estimate", style: `left: ${percent(estimate)}` }));
}

function comparisonSection() {
  const board = record.leaderboard;
  if (!board) return undefined;
  const [header, ...rows] = data.standings ?? [];
  return section("comparison", "Comparison",
    h("p", { class: "lead" }, board.sentence),
    notComparable(board.not_comparable),
    board.standings && h("div", { class: "card" },
      h("figure", { class: "plot" },
        h("figcaption", { class: "quiet" }, "Share of runs that pass, with its 95% interval"),
        board.standings.map(({ generator, pass_rate }) => [h("b", {}, generator), intervalPlot(pass_rate)]),
        h("div", { class: "axis quiet", "aria-hidden": "true" }, ["0%", "50%", "100%"].map((tick) => h("span", {}, tick)))),
      table(header, rows)),
    board.standings && costPlot(board.standings),
    sentences([...(board.conclusions ?? []).filter(({ sentence }) => sentence !== board.sentence), ...(board.opinions ?? [])], 6),
    paged("card folds", board.matchups ?? [], 8, (matchup, i) =>
      disclosure([h("b", {}, matchup.scenario), h("span", { class: "quiet" }, matchup.sides.map((side) => `${side.generator}: ${side.pass_rate.text}`).join(" · "))],
        () => sideBySide(board, matchup), i === 0)));
}

/** @param {Leaderboard} board @param {Matchup} matchup */
function sideBySide(board, { scenario, sides }) {
  const opinions = board.preferences?.filter((preference) => preference.scenario === scenario) ?? [];
  return [
    h("div", { class: "sides" }, sides.map(({ generator, pass_rate, run }) => {
      const sample = samplesByHref.get(runHref(scenario, generator, run));
      return sample && h("a", { href: sample.href },
        h("span", { class: "picture" }, closeUp(sample, sample.findings.filter(({ level }) => level === "error"), Infinity)),
        h("span", { class: "caption" }, sign(sample.run.verdict), h("b", {}, generator), h("span", { class: "quiet" }, `run ${run}`)),
        intervalPlot(pass_rate));
    })),
    sentences(opinions.map(({ sentence }) => `Judge (advisory): ${sentence}`), 3),
  ];
}
