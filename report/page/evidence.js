/** A link to a file that the page had no room for. @param {string} file */
function evidenceLink(file) {
  return data.links[file] && h("p", {}, h("a", { href: data.links[file] }, `Open ${file.split("/").at(-1)}`));
}

/** The generator's output, as numbered lines of text. @param {Run} run */
function sourceView({ source, host }) {
  if (!source) return undefined;
  const text = data.texts[source];
  if (text === undefined) return data.links[source] ? { element: section("source", "Source", evidenceLink(source)) } : undefined;
  const lines = text.replace(/\n$/, "").split("\n");
  const listing = h("pre", { class: "listing" });
  const details = disclosure(`${count(lines.length, "line")} ${host ? `for ${host}` : "of HTML"}`,
    () => fill(listing, {}, lines.map((line) => h("span", { tabindex: -1 }, line, "\n"))));
  return {
    element: section("source", "Source", h("div", { class: "card folds" }, details)),
    /** @param {number} line */
    reveal(line) {
      unfold(details);
      centre(listing.children[line - 1]);
    },
  };
}

/** What the page logged and requested, and the run's other logs. @param {Run} run */
function consoleSection({ logs = [] }) {
  const parts = logs.map((file) => {
    const text = data.texts[file];
    if (text === undefined) return evidenceLink(file);
    const messages = file.endsWith("/log.json") && consoleLines(text);
    return messages || h("div", { class: "card folds" }, disclosure(file.split("/").at(-1), () => h("pre", {}, text)));
  });
  return parts.some(Boolean) && section("console", "Console and logs", parts);
}

/** Lists each line of a log once, with the viewports that had it. @param {string} text */
function consoleLines(text) {
  /** @type {Map<string, { level: string, text: string, viewports: Set<string> }>} */
  const lines = new Map();
  try {
    for (const [viewport, log] of Object.entries(/** @type {ConsoleLog} */ (JSON.parse(text)))) {
      for (const line of [
        ...(log.console ?? []).map((m) => ({ level: m.level, text: m.line ? `${m.text} (${m.url ?? "line"} ${m.line})` : m.text })),
        ...(log.requests ?? []).map((r) => ({ level: "request", text: `${r.method} ${r.url}: ${r.refused ?? r.status ?? "no answer"}` })),
      ]) {
        const entry = lines.get(line.level + line.text) ?? { ...line, viewports: new Set() };
        entry.viewports.add(viewport);
        lines.set(line.level + line.text, entry);
      }
    }
  } catch {
    return undefined; // a damaged log is shown as it is
  }
  /** @type {Record<string, string>} */
  const states = { exception: "failed", error: "failed", warning: "warned" };
  return paged("card console", [...lines.values()], 20, ({ level, text, viewports }) =>
    [pill(states[level] ?? "not-tested", level), h("span", {}, h("code", {}, text), " ", h("span", { class: "quiet" }, [...viewports].join(", ")))]);
}
