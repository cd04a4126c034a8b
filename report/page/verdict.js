/** The top of the overview: the verdict with its reasons, beside the grid of runs. */
function verdictSection() {
  const started = new Date(record.started).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
  const shares = verdicts.map((verdict) => {
    const runs = samples.filter((sample) => stateOf(sample) === verdict && !record.reference?.includes(sample.scenario.generator)).length;
    return runs > 0 && h("span", { class: verdict, style: `flex-grow: ${runs}` });
  });
  const regressed = record.baseline?.changes?.some(({ level }) => level === "error");
  const reasons = record.reasons?.filter((reason) => reason !== data.tally && !(regressed && reason.startsWith("regression in ")));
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
      record.verdict === "blocked" && h("p", {}, "Something could not be checked. That is neither a pass nor a failure."),
      record.leaderboard && h("p", { class: "lead" }, record.leaderboard.sentence, " ", h("a", { href: "#comparison" }, "See the comparison")),
      record.repairs?.map(({ sentence }) => h("p", {}, sentence)),
      regressed && h("p", {}, record.baseline?.sentence, " ", h("a", { href: "#baseline" }, "See before and after")),
      sentences(reasons, data.large && record.causes ? 2 : 3),
      data.marks && h("ul", { class: "status", "aria-label": "Gates" }, data.marks.map(([gate, mark]) => h("li", {}, sign(mark), gate)))),
    samples.length > 0 && runGrid());
}
