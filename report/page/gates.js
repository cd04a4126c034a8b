/** Each scenario's gates with their values and limits, and the policy behind them. */
function gatesSection() {
  if (record.scenarios.length === 0) return undefined;
  const levels = Object.entries(record.policy.levels ?? {});
  return section("gates", "Gates",
    paged("card folds", record.scenarios, 12, (scenario, i) =>
      disclosure([sign(scenario.verdict), h("b", {}, data.names[i]), scenario.pass_rate && h("span", { class: "quiet" }, `passed ${scenario.pass_rate.text}`)],
        () => gateTable(scenario, data.coverage[i]?.all), i === 0 || (i < 3 && scenario.verdict === "failed"))),
    h("div", { class: "card folds" }, disclosure("The policy: what each rule finds, and its level", () =>
      table(["Rule", "Level", "Finds"], levels.map(([rule, level]) => [h("code", {}, rule), level, data.rules[rule] ?? "A rule of axe-core."])))));
}

/** @param {Scenario} scenario @param {string | undefined} coverage */
function gateTable({ gates, pass_rate, turn_summary, streak, worst, lost = [], similarity }, coverage) {
  return [
    table(["Gate", "Result", "Value", "Needs", "Level"], gates.map((gate, i) => [
      gate.name,
      gate.verdict === "failed" && gate.level !== "error" ? pill("warned") : pill(gate.verdict),
      [gate.value, gate.level === "error" && gate.warnings && `, ${count(gate.warnings, "warning")}`,
        gate.detail !== gates[i - 1]?.detail && h("p", { class: "quiet cause" }, gate.detail)],
      gate.limit,
      gate.level,
    ]), "gate-table"),
    sentences([coverage && `its pages show ${coverage}`, pass_rate, turn_summary, streak, worst, similarity, ...lost], 8),
  ];
}
