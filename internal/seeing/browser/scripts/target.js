// Finds the elements that a step's target names, and reads their state. Roles and names are axe's.

/**
 * @typedef {{role?: string, name?: string, label?: string, text?: string, test_id?: string,
 *   containing?: string, within?: Target}} Target
 * @typedef {{matchCase: boolean, matchMarkup: boolean, matchHidden: boolean}} Conventions See window.go.
 */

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

/** @param {HTMLElement} element */
// biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts
const renderedText = (element) => element.innerText;

/** @param {string | null | undefined} text */
const collapse = (text) => (text ?? "").replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();

/** The parent of a node as it is rendered. @param {Element} element @returns {Element | null} */
const renderedParent = (element) =>
  element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

/** An element and all that it lies in, innermost first. @param {Element | null} element */
function lineage(element) {
  const all = [];
  for (let at = element; at; at = renderedParent(at)) all.push(at);
  return all;
}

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
  return role ?? { summary: "button", p: "paragraph" }[element.localName] ?? "";
}

/** @param {Element} element */
const nameOf = (element) => (inAxeTree(element) ? collapse(axeCommons().text.accessibleText(element)) : "");

/** Whether an element takes part in the layout, seen or not. @param {Element} element @returns {boolean} */
function isRendered(element) {
  const list = element.matches("option, optgroup") && element.closest("select");
  if (list) return isRendered(list);
  const parent = getComputedStyle(element).display === "contents" && renderedParent(element);
  return parent ? isRendered(parent) : element.checkVisibility({ visibilityProperty: true });
}

/** An element's start tag, cut down to what tells it from others. @param {Element} element */
function tagOf(element) {
  const telling = ["id", "data-testid", "name", "class"].find((name) => element.getAttribute(name));
  return `<${element.localName}${telling ? ` ${telling}="${collapse(element.getAttribute(telling)).slice(0, 40)}"` : ""}>`;
}

/** All the text in a node, hidden or not. @param {Node} node @returns {string} */
function contentOf(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLInputElement && /^(submit|button|reset)$/.test(node.type)) return node.value;
  if (node instanceof Element && node.matches("script, style, noscript, head")) return "";
  const shadow = node instanceof Element && node.shadowRoot;
  return [...node.childNodes].map(contentOf).join("") + (shadow ? contentOf(shadow) : "");
}

/** The text of an element as it is shown. @param {Element} element */
function shownText(element) {
  const plain = element instanceof HTMLElement && !element.shadowRoot && !element.matches("input, option");
  return collapse(plain ? renderedText(element) : contentOf(element));
}

/** The labels of a control, by each way to give one. @param {Element} element @param {boolean} asWritten */
function labelsOf(element, asWritten) {
  const root = /** @type {Document} */ (element.getRootNode());
  const cited = collapse(element.getAttribute("aria-labelledby")).split(" ").flatMap((id) => root.getElementById(id) ?? []);
  const labels = cited.length > 0 ? cited : [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
  const texts = [element.getAttribute("aria-label") ?? "", ...labels.map(contentOf)];
  return asWritten || labels.length === 0 ? texts : [...texts, nameOf(element)];
}

/** @param {Target} target @param {Conventions} conventions @returns {Element[]} */
function matchesOf(target, conventions) {
  const { matchCase, matchMarkup, matchHidden } = conventions;
  /** @param {string | undefined} text */
  const fold = (text) => (matchCase ? collapse(text) : collapse(text).normalize().toLowerCase());
  const wanted = fold(target.name ?? target.label ?? target.text);
  let found = allElements().filter((element) => element.ownerDocument === document);
  if (target.within) {
    const holders = new Set(matchesOf(target.within, conventions));
    found = found.filter((element) => lineage(element).slice(1).some((at) => holders.has(at)));
  }
  if (target.role) {
    const role = target.role === "image" ? "img" : target.role;
    const modal = !matchHidden && [...document.querySelectorAll(":modal")];
    found = found.filter((element) => roleOf(element) === role && isRendered(element) &&
      !lineage(element).some((at) => at.getAttribute("aria-hidden") === "true") && (!target.name || fold(nameOf(element)) === wanted));
    // Behind a modal dialog, a twin of its button is no rival.
    const inFront = modal ? found.filter((element) => modal.some((dialog) => lineage(element).includes(dialog))) : [];
    if (target.name && inFront.length > 0) found = inFront;
  } else if (target.label) {
    found = found.filter((element) => labelsOf(element, matchMarkup).some((label) => fold(label) === wanted));
  } else if (target.text) {
    const [word] = wanted.split(" ");
    const whole = found.filter((element) => {
      const content = fold(contentOf(element));
      return content === wanted || (!matchMarkup && content.includes(word) && fold(shownText(element)) === wanted);
    });
    const holders = new Set(whole.filter((element) => matchHidden || isRendered(element)).flatMap((element) => lineage(element).slice(1)));
    found = whole.filter((element) => !holders.has(element));
  } else {
    found = found.filter((element) => element.getAttribute("data-testid") === target.test_id);
  }
  return found.filter((element) => (matchHidden || isRendered(element)) && (!target.containing || fold(shownText(element)).includes(fold(target.containing))));
}

/** The control that a label stands for, or else the element itself. @param {Element} element */
const controlOf = (element) => (element.matches("input, textarea, select, button") ? element : (element.closest("label")?.control ?? element));

/** @param {Element} element */
function checkedState(element) {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  return element.hasAttribute("aria-checked") ? element.getAttribute("aria-checked") === "true" : undefined;
}

/** @param {Element} element */
const isDisabled = (element) => element.matches(":disabled") || lineage(element).some((at) => at.getAttribute("aria-disabled") === "true");

/** @param {Element} element */
const isFocused = (element) => /** @type {Document} */ (element.getRootNode()).activeElement === element;

/** @param {Element} element @returns {string | undefined} */
function liveValue(element) {
  if (element.matches("input, textarea, select, output")) return /** @type {HTMLInputElement} */ (element).value;
  return element instanceof HTMLElement && element.isContentEditable ? renderedText(element) : undefined;
}

/** The nodes whose sight window_sight.go may ask for, until the page rewrites one. @type {Node[] | undefined} */
let picked;
const rewrites = new MutationObserver(forgetPicked);

function forgetPicked() {
  picked = undefined;
  rewrites.disconnect();
}

/** @param {Node[]} nodes */
function pick(nodes) {
  forgetPicked();
  picked = nodes;
  for (const node of nodes.flatMap((node) => (node instanceof Element && node.shadowRoot ? [node, node.shadowRoot] : [node]))) {
    rewrites.observe(node, { subtree: true, childList: true, characterData: true });
  }
}

/** The picked nodes, or null if the page has removed or rewritten any. */
const stillPicked = () => (rewrites.takeRecords().length === 0 && picked?.every((node) => node.isConnected) ? picked : null);

/** Where each pane is scrolled to. Asking also makes the browser catch up on styles and layout. */
const scrollStamp = () => allElements().flatMap(({ scrollLeft, scrollTop }, n) => (scrollLeft || scrollTop ? [n, scrollLeft, scrollTop] : [])).join();

/** @param {(argument: unknown) => unknown} search */
const pausingAfter = (search) => (/** @type {unknown} */ argument) => {
  const found = search(argument);
  // biome-ignore lint/suspicious/noDebugger: it holds the page still for a snapshot
  debugger;
  return found;
};

/** The matches of the last search, which the functions of act.js take by their index. @type {Element[]} */
let lastMatches = [];

/** @param {{target: Target, conventions: Conventions, attribute: string}} query */
function findTarget({ target, conventions, attribute }) {
  const needsTree = /** @type {(target: Target | undefined) => boolean} */ (t) => !!t && (!!t.role || !!t.label || needsTree(t.within));
  lastMatches = needsTree(target) ? withAxeTree(() => matchesOf(target, conventions)) : matchesOf(target, conventions);
  pick(lastMatches);
  return lastMatches.map((element, index) => {
    const control = controlOf(element);
    const box = element.getBoundingClientRect();
    const laidOut = isRendered(element) && (getComputedStyle(element).display === "contents" || (box.width > 0 && box.height > 0));
    return {
      index,
      tag: tagOf(element),
      boxless: !laidOut,
      text: shownText(element),
      content: collapse(contentOf(element)),
      value: liveValue(control),
      secret: control.matches("input[type=password]"),
      checked: checkedState(control),
      disabled: isDisabled(control),
      focused: isFocused(element),
      link: /** @type {HTMLAnchorElement | undefined} */ (lineage(element).find((at) => at instanceof HTMLAnchorElement))?.href,
      attribute: attribute ? element.getAttribute(attribute) : null,
      offset: box.top + lineage(element).slice(1).reduce((sum, at) => sum + at.scrollTop, 0),
    };
  });
}

/** Lists what the page has of a target's kind, for the message that it has no match. @param {Target} target */
function nearTarget(target) {
  return withAxeTree(() => {
    const shown = allElements().filter((element) => element.ownerDocument === document && isRendered(element));
    const names = target.role ? shown.filter((element) => roleOf(element) === target.role).map(nameOf)
      : target.label ? shown.filter((element) => element.matches("input, textarea, select")).map((element) => labelsOf(element, false).at(-1))
      : target.test_id ? shown.map((element) => element.getAttribute("data-testid"))
      : shown.filter((element) => element.childElementCount === 0).map(shownText);
    return [...new Set(names.map(collapse))].filter((name) => name && name.length <= 120).slice(0, 500);
  });
}
