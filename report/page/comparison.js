/** @param {Said[] | undefined} all */
function notComparable(all) {
  return all && h("div", { class: "notice warned" }, h("b", {}, "Not comparable"), sentences(all, 20));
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
  const rates = (/** @type {Matchup} */ { sides }) => sides.map(({ pass_rate }) => pass_rate.estimate);
  const gap = (/** @type {Matchup} */ matchup) => Math.max(...rates(matchup)) - Math.min(...rates(matchup));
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
    paged("card folds", (board.matchups ?? []).toSorted((a, b) => gap(b) - gap(a)), 8, (matchup, i) =>
      disclosure([h("b", {}, matchup.scenario), h("span", { class: "quiet" }, matchup.sides.map((side) => `${side.generator}: ${side.pass_rate.text}`).join(" · "))],
        () => matchupView(board, matchup), i === 0)));
}

/** @param {Leaderboard} board @param {Matchup} matchup */
function matchupView(board, { scenario, sides }) {
  const opinions = board.preferences?.filter((preference) => preference.scenario === scenario) ?? [];
  const shown = sides.flatMap(({ generator, pass_rate, run }) => samplesOf([{ scenario, generator, run }]).map((sample) => ({ sample, pass_rate })));
  const rulesAt = (/** @type {string} */ viewport, /** @type {Finding[]} */ findings) =>
    [...new Set(findings.filter(({ viewports }) => viewports?.includes(viewport)).map(({ rule }) => rule))].sort().join();
  const viewports = [...new Set(shown.flatMap(({ sample }) => shotsOf(sample.run).map(({ viewport }) => viewport)))];
  const differs = (/** @type {(sample: Sample) => Finding[]} */ findingsOf) =>
    viewports.find((viewport) => new Set(shown.map(({ sample }) => rulesAt(viewport, findingsOf(sample)))).size > 1);
  return [
    sideBySide(viewports, differs(graveFindings) ?? differs(({ findings }) => findings), (viewport) => shown.map(({ sample, pass_rate }) => {
      const runs = sample.scenario.runs.length;
      const which = runs > 1 && `, the ${sample.findings.length > 0 ? "worst" : "first"} of ${runs}`;
      return h("div", {},
        h("a", { class: "caption", href: sample.href }, sign(sample.run.verdict), h("b", {}, sample.scenario.generator), h("span", { class: "quiet" }, `run ${sample.run.index}`, which)),
        intervalPlot(pass_rate),
        sidePicture(sample, sample.findings, viewport));
    })),
    sentences(opinions.map(({ sentence }) => `Judge (advisory): ${sentence}`), 3),
  ];
}
