function baselineSection() {
  const { baseline } = record;
  return baseline && section("baseline", "Baseline",
    h("p", { class: "lead" }, baseline.sentence),
    paged("card changes", baseline.changes ?? [], 10, changeItem),
    notComparable(baseline.not_comparable),
    sentences(baseline.notes),
    h("p", { class: "quiet" }, "Compared with ", h("code", {}, baseline.file)));
}

/** A change, with the runs that have its fault. The first regressions are open. @param {Change} change @param {number} i */
function changeItem(change, i) {
  const { kind, level, sentence } = change;
  const affected = samplesOf(change.affected);
  const link = (/** @type {Sample} */ sample) => {
    const number = sample.findings.findIndex((finding) => concerns(change, finding)) + 1;
    return runLink({ ...sample, href: number ? `${sample.href}/${number}` : sample.href });
  };
  return [
    pill(level === "error" ? "failed" : level ? "warned" : "passed", capital(kind)),
    h("div", { class: "change" },
      h("p", {}, sentence),
      paged("alike", affected, 8, link),
      affected.length > 0 && disclosure("Before and after", () => beforeAndAfter(change, affected[0]), kind === "regression" && i < 3)),
  ];
}

/** @param {Change} change @param {Sample} sample */
function beforeAndAfter(change, sample) {
  const findings = sample.findings.filter((finding) => concerns(change, finding));
  const { id, generator } = sample.scenario;
  const old = record.baseline?.pictures?.filter((picture) => picture.scenario === id && picture.generator === generator && addressOf(picture.file)) ?? [];
  return sideBySide(shotsOf(sample.run).map(({ viewport }) => viewport), change.viewport ?? bestShot(sample.run, findings)?.viewport, (viewport) => {
    const before = old.find((picture) => picture.viewport === viewport);
    return [
      h("div", {}, h("p", { class: "caption" }, h("b", {}, "Before"), before && h("span", { class: "quiet" }, "the top of an accepted page")),
        before ? pictureWindow(wholePicture(before.file, `${sample.name} in the baseline, at ${viewport}`), 0) :
          h("p", { class: "quiet" }, "The baseline has no picture of it. To keep pictures, save it with ", h("code", {}, "uiproof baseline save --pictures"), ".")),
      h("div", {}, h("a", { class: "caption", href: sample.href }, h("b", {}, "Now"), h("span", { class: "quiet" }, `${sample.name} run ${sample.run.index}`)),
        sidePicture(sample, findings, viewport)),
    ];
  });
}

/** The same, in the view of a run that got worse. @param {Sample} sample */
function regressionSection(sample) {
  const pictured = record.baseline?.pictures?.some(({ scenario, generator }) => scenario === sample.scenario.id && generator === sample.scenario.generator);
  return pictured && sample.regressions.length > 0 &&
    h("div", { class: "card folds" }, disclosure("Before and after", () => beforeAndAfter(sample.regressions[0], sample)));
}
