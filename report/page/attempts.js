/** Such as "repair 1" or "turn 2". @param {Try} attempt @param {Run} run the whole that it is a page of */
function pageName({ turn, number }, run) {
  const turns = run.attempts?.at(-1)?.turn !== 1;
  return [turns && `turn ${turn}`, number > 1 ? `repair ${number - 1}` : !turns && "first try"].filter(Boolean).join(", ");
}

/** The pages of a run with repairs or turns, in a row. @param {Sample} sample */
function pagesSection(sample) {
  const { whole = sample, attempt: shown } = sample;
  const { attempts } = whole.run;
  if (!attempts) return undefined;
  const turns = attempts.at(-1)?.turn !== 1;
  const broke = turns && attempts.find(({ run }, i) => run.verdict === "failed" && (attempts[i + 1]?.number ?? 1) === 1);
  return section("pages", turns ? "Turns" : "Attempts",
    h("p", { class: "quiet" }, broke && h("b", {}, `The conversation broke at turn ${broke.turn}. `),
      shown ? h("a", { href: whole.href }, "Back to the whole run") : `Below is the last page${turns ? ", with the findings of every turn" : ""}.`),
    h("ol", { class: "pages" }, attempts.map((attempt, i) => {
      const page = /** @type {Sample} */ (attemptOf(whole, i + 1));
      const faults = graveFindings(page);
      const picture = closeUp(page, faults);
      return h("li", { class: `card${attempt === shown ? " current" : ""}` },
        picture && h("a", { class: "picture", href: page.href, tabindex: -1, "aria-hidden": "true" }, picture),
        h("h3", {}, sign(page.run.verdict), h("a", { href: page.href, "aria-current": attempt === shown && "page" }, capital(pageName(attempt, whole.run)))),
        attempt.prompt && h("blockquote", {}, attempt.prompt),
        h("p", { class: "quiet" }, faults[0]?.message ?? obstacles(page.run)[0], faults.length > 1 && `, and ${faults.length - 1} more`));
    })),
    attempts.map((attempt) => attempt.feedback && (!shown || attempt === shown) && h("div", { class: "card folds" },
      disclosure(`The feedback for ${pageName(attempt, whole.run)}`, () => h("pre", {}, attempt.feedback), attempt === shown))));
}
