// Takes in what a person can see of a page, quickly enough to do so after every action.

/**
 * A place names an element by its rank among the like elements at each level, and a path by the tags alone.
 * @typedef {{element: Element, kind: string, place: string, path: string}} Found
 * @typedef {{element?: Element, text: string, after?: number, style: string, frame: string, markup: string, focus: "" | "own" | "around"}} Entry
 * @typedef {{left: number, top: number, right: number, bottom: number}} Area
 * @typedef {{entries: Map<string, Entry>, found: Found[], panels: Found[], covers: Found[], forms: Map<Element, string>, unlisted: number, frames: number, canvas: boolean}} Look
 * @typedef {{place: string, path: string, clip: Area, clipOfPlaced: Area, pointer: boolean, owner: Found | undefined, focused: boolean}} Spot
 */

const styleNames = /** @type {const} */ (["color", "backgroundColor", "backgroundImage", "opacity", "fontWeight", "fontSize", "fontFamily", "fontStyle", "textAlign",
  "textDecorationLine", "transform", "translate", "filter", "display", "order", "flexDirection", "borderRadius", "fill", "stroke"]);
const drawnAttributes = ["src", "d", "points", "x", "y", "cx", "cy", "r", "x1", "y1", "x2", "y2", "stroke-dashoffset", "stroke-dasharray", "viewBox", "href", "type"];
/** Of a longer list, only the start and the end are looked at closely. */
const [longList, listStart, listEnd] = [40, 20, 5];

/** @type {Area} */
const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @returns {Area} */
const screenArea = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Area} a @param {Area} b @returns {Area} */
const overlap = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });

/** @param {Area} area */
const hasRoom = (area) => area.right - area.left > 1 && area.bottom - area.top > 1;

/** @param {Element} element @returns {Node[]} */
function shownChildren(element) {
  if (element.matches("details:not([open])")) return [...element.querySelectorAll(":scope > summary")];
  if (element.matches("select, textarea")) return [];
  return renderedChildren(element);
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {boolean} isControl */
function styleOf(element, style, box, isControl) {
  const parts = styleNames.map((name) => style[name]);
  if (element.childElementCount === 0 || isControl) {
    if (!element.textContent) parts.push(`${Math.round(box.width)}×${Math.round(box.height)}`);
    if (isControl || element.localName === "th") parts.push(getComputedStyle(element, "::before").content, getComputedStyle(element, "::after").content);
  }
  if (style.display.includes("grid")) parts.push(style.gridTemplateColumns);
  if (style.position === "absolute") parts.push(style.left, style.top);
  if (style.overflowY !== "visible") parts.push(String(Math.round(box.height)));
  return parts.join("|");
}

/** What an element shows that no style sheet decides. @param {Element} element */
function stateOf(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const drawn = element instanceof SVGElement || element.matches("img, iframe, video, input") ? drawnAttributes.map((name) => element.getAttribute(name)).join() : "";
  return element.matches("input, select, textarea, progress, meter") ? `${drawn}${field.value}${field.checked}${field.disabled}` : drawn;
}

/** @param {Look} look @param {Element} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {Spot} spot */
function noteLayer(look, element, style, box, spot) {
  const found = { element, kind: "", place: spot.place, path: spot.path };
  if (element.matches("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]")) look.panels.push(found);
  if (style.position !== "fixed" || style.pointerEvents === "none" || box.width < 0.9 * innerWidth || box.height < 0.9 * innerHeight) return false;
  // What hides the page wholly is another view of it, and no overlay.
  const veils = /^(rgba|oklab|oklch|color)\(.*[,/] ?0?\.\d+\)$/.test(style.backgroundColor) || Number(style.opacity) < 1 || style.backdropFilter !== "none";
  if (veils) look.covers.push(found);
  return true;
}

/** Returns where an element's content can be seen. @param {Element} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {Area} clip */
function clipWithin(element, style, box, clip) {
  if (element === document.body || (style.overflowX === "visible" && style.overflowY === "visible") || /^(inline|contents)$/.test(style.display)) return clip;
  const seen = overlap(clip, box);
  if (!hasRoom(seen)) return seen;
  const [across, down] = [style.overflowX, style.overflowY].map((value) => (/hidden|clip/.test(value) ? seen : everywhere));
  return { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
}

/** @param {Look} look @param {Element} element @param {Spot} spot @param {Set<Element>} focusLine */
function lookAt(look, element, spot, focusLine) {
  const style = getComputedStyle(element);
  if (style.display === "none" || (Number(style.opacity) < 0.05 && !element.matches("input, select"))) return;
  const box = element.getBoundingClientRect();
  const clip = style.position === "fixed" ? screenArea() : style.position === "absolute" ? spot.clipOfPlaced : spot.clip;
  const seen = style.visibility === "visible" && (style.display === "contents" || hasRoom(overlap(clip, box)) || element instanceof SVGGeometryElement);
  if (element.shadowRoot?.firstElementChild) finishAnimations([element.shadowRoot.firstElementChild]);
  const children = shownChildren(element);
  const [pointer, focused] = [style.cursor === "pointer", spot.focused || (focusLine.size > 0 && focusLine.values().next().value === element)];
  let { owner } = spot;
  /** @type {Found | undefined} */
  let found;
  if (element.localName === "form") look.forms.set(element, spot.place);
  if (seen) {
    const isLayer = noteLayer(look, element, style, box, spot);
    const kind = style.pointerEvents === "none" ? "" : kindOf(element, pointer && !spot.pointer);
    if (kind && (kind !== "guess" || (!isLayer && (!owner || (owner.kind === "guess" && handling.has(element)))))) {
      found = { element, kind, place: spot.place, path: spot.path };
      look.found.push(found);
      if (kind !== "guess" || pointer) owner = found;
    }
    const text = collapse(children.map((node) => (node instanceof Text ? node.data : " ")).join(""));
    const markup = `${element.getAttribute("class")}${element.getAttribute("style")}${element.getAttribute("aria-pressed")}${element.getAttribute("aria-checked")}`;
    const focus = focused ? "own" : focusLine.has(element) ? "around" : "";
    look.entries.set(spot.place, { element, text, after: look.found.length, style: stateOf(element) + (focused ? "" : `\n${styleOf(element, style, box, owner?.element === element)}`), frame: style.borderColor + style.boxShadow + style.outline, markup, focus });
    look.canvas ||= element.localName === "canvas";
    look.frames += element.localName === "iframe" ? 1 : 0;
  }
  const inner = clipWithin(element, style, box, clip);
  const clipOfPlaced = style.position !== "static" || style.transform !== "none" ? inner : spot.clipOfPlaced;
  lookAtChildren(look, children, { ...spot, clip: inner, clipOfPlaced, pointer, owner, focused }, focusLine);
  // A handler on a box of controls is there for them.
  if (found && found !== owner && look.found.at(-1) !== found) look.found.splice(look.found.indexOf(found), 1);
}

/** @param {Look} look @param {Node[]} children @param {Spot} spot @param {Set<Element>} focusLine */
function lookAtChildren(look, children, spot, focusLine) {
  const elements = children.filter((node) => node instanceof Element);
  const long = elements.length > longList && elements[listStart].localName === elements.at(-listEnd - 1)?.localName;
  /** @type {Record<string, number>} */
  const ranks = {};
  let middle = "";
  for (const [i, child] of elements.entries()) {
    const tag = child.localName;
    ranks[tag] = (ranks[tag] ?? 0) + 1;
    if (!long || i < listStart || i >= elements.length - listEnd || tag !== elements[listStart].localName) {
      lookAt(look, child, { ...spot, place: `${spot.place}/${tag}${ranks[tag]}`, path: `${spot.path}/${tag}` }, focusLine);
    } else if (child.checkVisibility()) {
      middle += `${child.getAttribute("class")}${child.getAttribute("style")}${child.textContent}`;
      look.unlisted++;
    }
  }
  if (long) look.entries.set(`${spot.place}/…`, { text: "", style: `${middle}\n`, frame: "", markup: "", focus: "" });
}

/** @returns {Look} */
function takeLook() {
  if (document.documentElement) finishAnimations([document.documentElement]);
  listHandlers();
  /** @type {Look} */
  const look = { entries: new Map(), found: [], panels: [], covers: [], forms: new Map(), unlisted: 0, frames: 0, canvas: false };
  const active = focusedElement();
  const locked = [document.documentElement, document.body].some((element) => element && /hidden|clip/.test(getComputedStyle(element).overflowX));
  const clip = { left: document.dir === "rtl" && !locked ? -Infinity : -scrollX, top: -scrollY, right: locked ? innerWidth : Infinity, bottom: Infinity };
  const spot = { place: "", path: "", clip, clipOfPlaced: clip, pointer: false, owner: undefined, focused: false };
  if (document.body) lookAt(look, document.body, spot, new Set(active === document.body ? [] : lineage(active)));
  return look;
}

/**
 * Whether an element looks otherwise than it did. The styles that come with the focus do not count.
 * @param {Entry | undefined} was @param {Entry | undefined} is
 */
function differs(was, is) {
  if (!was || !is) return true;
  if (was.focus === "own" || is.focus === "own") return was.markup !== is.markup || was.style.split("\n")[0] !== is.style.split("\n")[0];
  return was.style !== is.style || (was.frame !== is.frame && ((!was.focus && !is.focus) || was.markup !== is.markup));
}

/**
 * Returns the places at which two looks differ in their text, and those at which they differ otherwise.
 * @param {Look} before @param {Look} after @param {Set<string>} ignored
 */
function changesBetween(before, after, ignored) {
  const places = [...new Set([...before.entries.keys(), ...after.entries.keys()])].filter((place) => !ignored.has(place));
  const texts = places.filter((place) => (before.entries.get(place)?.text ?? "") !== (after.entries.get(place)?.text ?? ""));
  return { texts, looks: places.filter((place) => differs(before.entries.get(place), after.entries.get(place))) };
}
