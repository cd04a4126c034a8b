/** Each plain-language check, with what was asked, done and cited side by side. @param {Run} run */
function checkSection({ checks = [] }) {
  return checks.length > 0 && section("checks", "Plain-language checks",
    checks.some(({ verdict }) => verdict === "passed") &&
      h("p", { class: "quiet" }, "A true assertion can still be beside the point. Compare what is cited with the condition."),
    checks.map((check) => checkCard(check)));
}

/** @param {Check} check */
function checkCard(check) {
  const { claim, moves } = check;
  const cited = [...new Set(claim?.cited)];
  /** @param {string} title @param {Child[]} children */
  const column = (title, ...children) => h("div", {}, h("h4", {}, title), children);
  const tokens = (check.input_tokens ?? 0) + (check.output_tokens ?? 0);
  const spent = [check.model ?? "Carried out by the caller", check.turns && count(check.turns, "turn"), tokens && count(tokens, "token")];
  return h("div", { class: "card padded check" },
    h("h3", {}, check.name, " ", pill(check.verdict, capital([check.verdict, check.code].filter(Boolean).join(": ")))),
    h("div", { class: "sides" },
      column("Condition", h("p", { class: "cause" }, check.pass_condition), h("p", { class: "quiet cause" }, check.intent),
        check.observe_only && h("p", { class: "quiet" }, "It only observes, so no effect of an action is needed.")),
      column("What was done", moves.length > 0 ? h("ol", { class: "moves" }, moves.map((move) => moveItem(move, false))) : h("p", { class: "quiet" }, "Nothing.")),
      column("What was cited",
        claim && h("p", { class: "quiet cause" }, `Claimed ${claim.verdict}: “${claim.summary}”`),
        cited.length > 0 ? h("ol", { class: "moves" }, cited.map((id) =>
          moveItem(moves.find((move) => move.id === id) ?? { id, text: "No such assertion ran.", verdict: "blocked" }, true))) : h("p", { class: "quiet" }, "Nothing."))),
    moves.length > 0 && h("p", { class: "quiet" }, spent.filter(Boolean).join(" · ")),
    check.screenshot && disclosure("The page as it was left", () => h("div", { class: "flow" }, labelledPicture(check.screenshot, check.name))),
    checkFile(check.flow, "The steps as a flow"),
    checkFile(check.log, "Requests and console"));
}

/** @param {Move} move @param {boolean} pictured */
function moveItem(move, pictured) {
  const detail = [move.detail, move.server_error].filter(Boolean).join("; ");
  return h("li", {}, sign(move.verdict), h("div", {},
    h("p", {}, move.id && [h("code", {}, move.id), " "], move.text, " ", move.already_true && pill("warned", "True at the start")),
    detail && h("p", { class: `notice cause ${move.verdict === "passed" ? "warned" : move.verdict}` }, detail),
    pictured && labelledPicture(move.screenshot, `The window at ${move.id}`)));
}

/** @param {string | undefined} file @param {string} title */
function checkFile(file, title) {
  return file && (data.texts[file] === undefined ? evidenceLink(file) : disclosure(title, () => h("pre", {}, data.texts[file])));
}

/** Every attempt of a Playwright test. @param {Run} run */
function attemptSection({ test }) {
  /** @type {Record<string, string>} */
  const states = { passed: "passed", failed: "failed", timedOut: "failed", interrupted: "blocked" };
  return test && test.attempts.length > 0 && section("attempts", "Attempts", h("ol", { class: "card padded moves" }, test.attempts.map((attempt, i) =>
    h("li", {}, sign(states[attempt.status] ?? "not-tested"), h("div", {},
      h("p", {}, h("b", {}, `Attempt ${i + 1}`), ` ${attempt.status} `, h("span", { class: "quiet" }, `${(attempt.duration_ms / 1000).toFixed(1)} s`)),
      attempt.error && h("pre", { class: "notice failed" }, attempt.error),
      (attempt.attachments ?? []).map(({ name, sha256 }) => h("p", { class: "quiet" }, `${name}, SHA-256 `, h("code", {}, sha256.slice(0, 16)))))))));
}
