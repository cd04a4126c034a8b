// Finds the elements that a step's target names, and reads their state.

/**
 * @typedef {{role?: string, name?: string, label?: string, text?: string, test_id?: string,
 *   containing?: string, within?: Target, nth?: number}} Target
 * @typedef {{matchCase: boolean, matchMarkup: boolean, matchHidden: boolean, skipFrames?: boolean}} Conventions See window.go.
 */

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

/** Whether a control that is not rendered is used through something that is. @param {Element} element */
const hasStandIn = (element) => (element.matches("input[type=file]") ? nativeLabels(element) : [editorAround(element) ?? []].flat()).some(isRendered);

/**
 * The matches of a target in this document.
 * @param {Target} target @param {Conventions} conventions
 * @param {(element: Element) => string | undefined} browserName gives the name in the browser's accessibility tree, if that is known
 * @returns {Element[]}
 */
function matchesOf(target, conventions, browserName = () => undefined) {
  const { matchCase, matchMarkup, matchHidden } = conventions;
  /** @param {string | undefined} text */
  const fold = (text) => (matchCase ? collapse(text) : collapse(text).normalize().toLowerCase());
  const wanted = fold(target.name ?? target.label ?? target.text);
  /** @param {Element} element @param {string[]} names */
  const isNamed = (element, names) => names.some((name) => fold(name) === wanted) ||
    (!matchMarkup && mightBeNamed(element, wanted) && fold(browserName(element)) === wanted);
  let found = allElements().filter((element) => element.ownerDocument === document);
  if (target.within) {
    const holders = new Set(matchesOf(target.within, conventions, browserName));
    found = found.filter((element) => lineage(element).slice(1).some((at) => holders.has(at)));
  }
  if (target.role) {
    const role = target.role === "image" ? "img" : target.role;
    const modal = !matchHidden && [...document.querySelectorAll(":modal")];
    found = found.filter((element) => roleOf(element) === role && isRendered(element) &&
      !lineage(element).some((at) => at.getAttribute("aria-hidden") === "true") && (!target.name || isNamed(element, namesOf(element))));
    // Behind a modal dialog, a twin of its button is no rival.
    const inFront = modal ? found.filter((element) => modal.some((dialog) => lineage(element).includes(dialog))) : [];
    if (target.name && inFront.length > 0) found = inFront;
  } else if (target.label) {
    found = found.filter((element) => isNamed(element, labelsOf(element, matchMarkup)));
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
  found = found.filter((element) => (matchHidden || isRendered(element) || (target.label && hasStandIn(element))) &&
    (!target.containing || fold(shownText(element)).includes(fold(target.containing))));
  return target.nth ? found.slice(target.nth - 1, target.nth) : found;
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

/** The matches of the last search, which the functions of act.js take by their index. @type {Element[]} */
let lastMatches = [];

/** The elements of the last search whose names the browser is to be asked for. @type {Element[]} */
let doubted = [];
const maxDoubted = 20;

/**
 * Finds the matches of a target, or else what to look for in each of lastFrames. If it reports doubts, it
 * is to be called again with the browser's names for those.
 * @param {{target: Target, conventions: Conventions, attribute: string, names?: string[]}} query
 */
function findTarget({ target, conventions, attribute, names }) {
  if (!names) doubted = [];
  /** @param {Element} element */
  const browserName = (element) => {
    if (!names && doubted.length < maxDoubted && !doubted.includes(element) && isRendered(element)) doubted.push(element);
    return names?.[doubted.indexOf(element)];
  };
  const search = () => {
    lastMatches = matchesOf(target, conventions, browserName);
    return lastMatches.length > 0 || conventions.skipFrames ? [] : targetsInFrames(target, (holder) => matchesOf(holder, conventions, browserName));
  };
  const needsTree = /** @type {(target: Target | undefined) => boolean} */ (t) => !!t && (!!t.role || !!t.label || needsTree(t.within));
  const frames = needsTree(target) ? withAxeTree(search) : search();
  pick(lastMatches);
  return { matches: statesOfMatches(attribute, conventions), doubts: doubted.length, frames };
}

/** @param {string} attribute @param {Conventions} conventions */
function statesOfMatches(attribute, { matchMarkup }) {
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
      value: (matchMarkup ? undefined : editorText(knownEditorFor(control))) ?? liveValue(control),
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
      : target.label ? shown.filter((element) => element.matches("input, textarea, select") || nativeLabels(element).length > 0).map((element) => labelsOf(element, false).at(-1))
      : target.test_id ? shown.map((element) => element.getAttribute("data-testid"))
      : shown.filter((element) => element.childElementCount === 0).map(shownText);
    return [...new Set(names.map(collapse))].filter((name) => name && name.length <= 120).slice(0, 500);
  });
}
