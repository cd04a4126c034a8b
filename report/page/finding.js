/** What a finding says, above its rule and place. @param {Finding} finding @param {Sample} sample */
function findingText(finding, { regressions }) {
  const { message, rule, level, path, element, viewports, impact, turn } = finding;
  const weight = regressions.some((change) => concerns(change, finding)) ? "a regression" : level === "warn" && "only warns";
  return h("span", { class: "finding-text" },
    h("span", { class: "message" }, message),
    h("span", { class: "tags" },
      (path || element) && h("code", {}, path || element),
      h("span", { class: "quiet" }, [turn && `turn ${turn}`, rule, impact, weight, viewports?.join(", ")].filter(Boolean).join(" · "))));
}

/**
 * A finding in the view of its run.
 * @param {Finding} finding @param {Sample} sample @param {() => void} pressed
 * @param {[text: string, go: () => void][]} jumps lead to its value and its line
 */
function findingItem(finding, sample, pressed, jumps) {
  const { level, snippet, fix, help_url: help } = finding;
  const button = h("button", { type: "button", class: "finding-head" },
    h("span", { class: `pin ${level}` }, sample.findings.indexOf(finding) + 1), findingText(finding, sample));
  button.addEventListener("click", pressed);
  const unplaced = !finding.picture && !finding.boxes && finding.element && finding.element !== "html" && sample.run.screenshots;
  return h("li", { class: `card finding ${level}${graveFindings(sample).includes(finding) ? " opened" : ""}` }, button,
    h("div", { class: "finding-body" },
      finding.after && h("p", { class: "quiet" }, `After: ${finding.after.join(", then ")}`),
      ownPicture(finding),
      unplaced && h("p", { class: "quiet" }, "It has no mark, since the screenshot does not show this place."),
      finding.steps && disclosure("Steps to paste into a scenario", () => h("pre", {}, finding.steps)),
      snippet && h("pre", {}, snippet),
      fix && fixText(fix),
      h("p", { class: "actions" },
        help?.startsWith("https://") && h("a", { href: help, target: "_blank", rel: "noopener" }, "About this rule"),
        jumps.map(([text, go]) => action(text, go, "link")))));
}

/** The state or the place in which a finding shows, with its marks. @param {Finding} finding */
function ownPicture({ picture, caption, after, marks = [], level, viewports }) {
  const label = caption ?? (after ? `The page after these actions, at ${viewports?.[0]}` : "The page with the fault");
  return labelledPicture(picture, label, marks.map((place) => ({ ...place, level })));
}

/** Advice, in which axe writes a list as indented lines. @param {string} fix */
function fixText(fix) {
  return fix.split(/\n+(?=\S)/).map((block) => {
    const [lead, ...points] = block.split("\n");
    return [h("p", {}, withCode(lead)), sentences(points.map((point) => point.trim()).filter(Boolean), 3)];
  });
}
