/** The number of values above which only the branches with a fault start open. */
const smallTree = 80;

/**
 * The scenario's data, with what became of each value in a run.
 * @param {Sample} sample @param {(number: number) => void} follow shows a finding
 */
function dataSection({ scenario, run, findings }, follow) {
  const root = data.trees[run.data ?? ""];
  if (!root) return undefined;
  const unchecked = new Set(scenario.unchecked);
  /** The first finding at each path. An invented record or a placeholder is no value of the data. @type {Map<string, Finding>} */
  const faults = new Map(run.findings.toReversed()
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
      return h("div", { class: "leaf", "data-path": node.path }, h("code", { class: "quiet" }, node.key), h("span", {}, node.text || "–"), state(node, skip));
    }
    const lost = leaves(node).filter(({ path }) => (faults.get(path)?.level ?? "off") !== "off").length;
    const hint = node.key.startsWith("[") && node.items.find(({ text }) => text)?.text;
    return disclosure([h("code", {}, node.key), hint && h("span", { class: "quiet" }, hint.slice(0, 60)), lost > 0 && pill("failed", `${lost} lost`)],
      () => h("div", { class: "branch" }, node.items?.map((item) => branch(item, skip))),
      lost > 0 || (open && (faults.size === 0 || !node.key.startsWith("["))));
  };
  return section("values", "Data", h("div", { class: "card tree" }, (root.items ?? [root]).map((node) => branch(node, false))));
}
