/** The number of values above which the data starts folded. */
const smallTree = 80;

/**
 * The scenario's data, with what became of each value in a run.
 * @param {Sample} sample @param {(number: number) => void} follow shows a finding
 */
function dataTree({ scenario, run, findings }, follow) {
  const root = data.trees[run.data ?? ""];
  if (!root) return undefined;
  const ofThisPage = (/** @type {Finding} */ { turn }) => !turn || turn === run.attempts?.at(-1)?.turn;
  const unchecked = new Set(scenario.unchecked);
  /** The first finding at each path. An invented record or a placeholder is no value of the data. @type {Map<string, Finding>} */
  const faults = new Map(run.findings.toReversed().filter(ofThisPage)
    .filter(({ level, rule }) => level === "off" || /^fidelity\/(missing|misplaced|unseen)$/.test(rule))
    .map((finding) => [finding.path ?? "", finding]));
  /** @type {(node: DataNode) => DataNode[]} */
  const leaves = (node) => node.items?.flatMap(leaves) ?? [node];
  const open = leaves(root).length <= smallTree;

  /** @param {DataNode} node @param {boolean} skipped */
  const state = (node, skipped) => {
    const fault = faults.get(node.path);
    if (fault && fault.level !== "off") {
      const button = h("button", { type: "button", class: `pill ${fault.level}`, title: fault.message }, fault.rule.split("/")[1]);
      button.addEventListener("click", () => follow(findings.indexOf(fault) + 1));
      return button;
    }
    const known = run.fidelity && !fault && !skipped && node.text?.trim();
    const lists = run.fidelity?.coverage;
    const text = known ? (lists ? coverageOf(lists, node.path) : "found") : "not checked";
    return h("span", { class: text === "found" ? "found" : "quiet" }, text);
  };
  /** @param {DataNode} node @param {boolean} skipped @returns {Child} */
  const branch = (node, skipped) => {
    const skip = skipped || unchecked.has(node.path);
    if (!node.items) {
      return h("div", { class: "leaf", "data-path": node.path, tabindex: -1 }, h("code", { class: "quiet" }, node.key), h("span", {}, node.text || "–"), state(node, skip));
    }
    const lost = leaves(node).filter(({ path }) => (faults.get(path)?.level ?? "off") !== "off").length;
    const hint = node.key.startsWith("[") && node.items.find(({ text }) => text)?.text;
    const fold = disclosure([h("code", {}, node.key), hint && h("span", { class: "quiet" }, hint.slice(0, 60)), lost > 0 && pill("failed", `${lost} lost`)],
      () => h("div", { class: "branch" }, node.items?.map((item) => branch(item, skip))),
      open && (lost > 0 || faults.size === 0 || !node.key.startsWith("[")));
    return fill(fold, { "data-path": node.path }, []);
  };
  const top = () => (root.items ?? [root]).map((node) => branch(node, false));
  const lostInAll = [...faults.values()].filter(({ level }) => level !== "off").length;
  const card = h("div", { class: "card tree" }, open ? top() :
    fill(disclosure([count(leaves(root).length, "value"), lostInAll > 0 && pill("failed", `${lostInAll} lost`)], top), { "data-path": "" }, []));

  /** The nodes from the root down to the one at a path, or none if the data has none there. @param {string} path @returns {DataNode[]} */
  const wayTo = (path, node = root) => {
    if (node.path === path) return [node];
    const onward = (node.items ?? []).filter((item) => path.startsWith(item.path)).map((item) => wayTo(path, item)).find(({ length }) => length > 0);
    return onward ? [node, ...onward] : [];
  };
  const listOf = (/** @type {string} */ path) => path.replace(/\[\].*/, "");
  return {
    element: section("values", "Data", card),
    has: (/** @type {Finding} */ finding) => ofThisPage(finding) && wayTo(listOf(finding.path ?? "")).length > 1,
    /** Opens the way to a value, or to the list of a field such as offers[].price. @param {string} path */
    reveal(path) {
      let at;
      for (const node of wayTo(listOf(path))) {
        at = card.querySelector(`[data-path="${CSS.escape(node.path)}"]`);
        if (at instanceof HTMLDetailsElement) unfold(at);
      }
      centre(at?.querySelector("summary") ?? at);
    },
  };
}
