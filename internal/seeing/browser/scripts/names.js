// Gives the roles, names and labels of elements. They are axe's, but for what a <label> says.

/** What loads axe, until it has been called. @type {(() => void) | undefined} */
let axeLoader;

function startAxe() {
  const load = axeLoader;
  axeLoader = undefined;
  load?.();
}

/**
 * Loads axe while the page is settling, or when it is first needed, so that the page does not wait
 * for it. A frame gets it at once, since it must answer the top document's axe.
 * @param {() => void} load
 */
function deferAxe(load) {
  axeLoader = load;
  if (isPage) addEventListener("load", () => setTimeout(startAxe, 10));
  else startAxe();
}

/** The parts of axe that its types leave out. */
const axeCommons = () => /** @type {any} */ (axe).commons;

/** @param {Element} element */
const inAxeTree = (element) => !!(/** @type {any} */ (axe.utils).getNodeFromTree(element));

/** @template T @param {() => T} work */
function withAxeTree(work) {
  startAxe();
  axe.setup(document);
  try {
    return work();
  } finally {
    axe.teardown();
  }
}

/** @param {Element} element @returns {string} */
function roleOf(element) {
  if (!inAxeTree(element)) return "";
  const role = axeCommons().aria.getRole(element, { noPresentational: true });
  // ARIA gives these no role, though a person takes them for what they look like.
  return role ?? { summary: "button", p: "paragraph", iframe: "iframe" }[element.localName] ?? "";
}

/** The children of an element as they are rendered. @param {Element} element */
function renderedChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** The text of a label, without its hidden parts and its own control. @param {Node} node @param {Element} control @returns {string} */
function spokenText(node, control) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.getAttribute("aria-hidden") === "true" || !isRendered(node)) return "";
  if (node === control || node.matches("br, select, textarea")) return " ";
  const text = node.getAttribute("aria-label") || node.getAttribute("alt") || renderedChildren(node).map((child) => spokenText(child, control)).join("");
  return /^(inline|contents)$/.test(getComputedStyle(node).display) ? text : ` ${text} `;
}

/** @param {Element} element */
const nativeLabels = (element) => [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];

/** The elements that label another. @param {Element} element @returns {Element[]} */
function labellers(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  const cited = collapse(element.getAttribute("aria-labelledby")).split(" ").flatMap((id) => root.getElementById(id) ?? []);
  return cited.length > 0 ? cited : nativeLabels(element);
}

/** The names that an element goes by, the best first. A button with a label also keeps that of its content. @param {Element} element */
function namesOf(element) {
  if (!inAxeTree(element)) return [""];
  const own = collapse(axeCommons().text.accessibleText(element));
  const byLabel = element.matches(":is(button, [type=button], [type=submit], [type=reset], meter, output, progress):not([aria-label], [aria-labelledby])") &&
    collapse(nativeLabels(element).map((label) => spokenText(label, element)).join(" "));
  return byLabel ? [byLabel, own] : [own];
}

/** @param {Element} element */
const nameOf = (element) => namesOf(element)[0];

/** The labels of a control, by each way to give one. @param {Element} element @param {boolean} asWritten */
function labelsOf(element, asWritten) {
  const labels = labellers(element);
  const texts = [element.getAttribute("aria-label") ?? "", ...labels.map(contentOf)];
  return asWritten || labels.length === 0 ? texts : [...texts, ...labels.map((label) => spokenText(label, element)), ...namesOf(element).reverse()];
}

/** Whether the browser might give a labelled element a name, by adding words to its labels or leaving some out. @param {Element} element @param {string} name */
function mightBeNamed(element, name) {
  const labels = labellers(element);
  /** @param {string} whole @param {string} part */
  const hasWords = (whole, part) => (part.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => whole.toLowerCase().includes(word));
  return labels.length > 0 && (hasWords(name, nameOf(element)) || hasWords(labels.map(contentOf).join(" "), name));
}
