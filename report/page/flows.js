/** Where a running app's route led. @param {Run} run */
function visitLine({ visit }) {
  return visit && h("p", { class: "quiet" }, h("code", {}, visit.url), ` answered ${visit.status}, with the title “${visit.title}”`);
}

/** A run's steps at each viewport. The first flow that did not pass is open, or else the first. @param {Run} run */
function flowSection({ flows = [] }) {
  const lead = flows.find(({ verdict }) => verdict !== "passed") ?? flows[0];
  return lead && section("flow", "Steps", h("div", { class: "card folds" }, flows.map((flow) => {
    const passed = flow.steps.filter(({ verdict }) => verdict === "passed").length;
    return disclosure([sign(flow.verdict), h("b", {}, flow.viewport), h("span", { class: "quiet" }, `${passed} of ${count(flow.steps.length, "step")} passed`)],
      () => flowView(flow), flow === lead);
  })));
}

/** @param {Flow} flow */
function flowView({ viewport, steps, screenshot, html, log }) {
  /** @param {string | undefined} file @param {string} title */
  const text = (file, title) => file && (data.texts[file] === undefined ? evidenceLink(file) : disclosure(title, () => h("pre", {}, data.texts[file])));
  return h("div", { class: "flow" },
    h("div", {},
      h("ol", { class: "moves" }, steps.map((step, i) =>
        h("li", {}, sign(step.verdict), h("div", {},
          h("p", { class: step.verdict === "not-tested" && "quiet" }, `${i + 1}. `, step.id && [h("code", {}, step.id), " "], step.text, " ",
            step.already_true && pill("warned", "Already true"), step.rows && h("span", { class: "quiet" }, count(step.rows, "row"))),
          step.detail && h("p", { class: `notice cause ${step.verdict === "passed" ? "not-tested" : step.verdict}` }, step.detail),
          labelledPicture(step.screenshot, `The window at step ${i + 1}, at ${viewport}`))))),
      text(log, "Log of actions, requests and errors"),
      text(html, "The page's HTML when the flow stopped")),
    labelledPicture(screenshot, `The window as the flow left it, at ${viewport}`));
}
