// Prepares the actions of a flow. It scrolls only what a person can scroll, and finds the place at
// which a real click would land. The input events themselves come from the browser.

/** How an element overflows. That of the root, or else of the body, is the window's. @param {Element} element */
function overflowOf(element) {
  const root = getComputedStyle(document.documentElement);
  const bodyRules = root.overflow === "visible" && document.body;
  if (element !== (document.scrollingElement ?? document.documentElement)) {
    const style = getComputedStyle(element);
    return element === bodyRules ? ["visible", "visible"] : [style.overflowX, style.overflowY];
  }
  const style = bodyRules ? getComputedStyle(bodyRules) : root;
  return [style.overflowX, style.overflowY].map((value) => (value === "visible" ? "auto" : value));
}

/** @param {Element} element @param {ScrollLogicalPosition} block */
function bringIntoView(element, block) {
  const before = lineage(element).slice(1).map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  // A script can scroll a box with overflow: hidden, and a person cannot.
  for (const { pane, left, top } of before) {
    const [acrossLocked, downLocked] = overflowOf(pane).map((value) => /hidden|clip/.test(value));
    if (acrossLocked) pane.scrollTo({ left, behavior: "instant" });
    if (downLocked) pane.scrollTo({ top, behavior: "instant" });
  }
}

/** @param {number} x @param {number} y @param {Element | null} hit @returns {Element | null} */
function elementAt(x, y, hit = document.elementFromPoint(x, y)) {
  const inner = hit?.shadowRoot?.elementFromPoint(x, y);
  return inner && inner !== hit ? elementAt(x, y, inner) : hit;
}

/** The box of an element, or of its content if it has none of its own. @param {Element} element */
function boxOf(element) {
  const box = element.getBoundingClientRect();
  if (box.width > 0 && box.height > 0) return box;
  const style = getComputedStyle(element);
  if (style.display !== "contents" && style.overflow !== "visible") return box;
  const content = document.createRange();
  content.selectNodeContents(element);
  return content.getBoundingClientRect();
}

/** @param {Element} element */
function isTransparent(element) {
  // A native control is often made transparent and laid over a drawing of itself.
  const own = element.matches("input[type=checkbox], input[type=radio], input[type=file], select") ? 1 : 0;
  return lineage(element).slice(own).some((at) => Number(getComputedStyle(at).opacity) < 0.05);
}

/** The nearest ancestor that cuts off a point of an element. @param {Element} element @param {number} x @param {number} y */
const clipperAt = (element, x, y) => lineage(element).slice(1).find((at) => {
  const { left, top, right, bottom } = at.getBoundingClientRect();
  return /hidden|clip/.test(getComputedStyle(at).overflow) && (x < left || x > right || y < top || y > bottom);
});

/** @typedef {{x?: number, y?: number, obstacle?: string}} Aim */

/**
 * A point at which a click lands on an element as the page stands now.
 * @param {Element} element @param {DOMRect} [area] the only part of it to try @returns {Aim}
 */
function pointOn(element, area) {
  const box = boxOf(element);
  let obstacle = `it is outside the ${innerWidth}×${innerHeight} window, at ${Math.round(box.x)},${Math.round(box.y)}, and no scrolling brings it in`;
  if (box.width <= 1 || box.height <= 1) return { obstacle: "it has no size" };
  for (const part of area ? [area] : [...element.getClientRects(), box]) {
    const [left, top] = [Math.max(part.left, 0), Math.max(part.top, 0)];
    const [width, height] = [Math.min(part.right, innerWidth) - left, Math.min(part.bottom, innerHeight) - top];
    if (width < Math.min(part.width - 1, 8) || height < Math.min(part.height - 1, 8)) continue;
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]]) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = elementAt(x, y);
      if (!hit) continue;
      if (lineage(hit).includes(element) || controlOf(hit) === element) return { x, y };
      const clipper = lineage(element).includes(hit) && clipperAt(element, x, y);
      obstacle = clipper ? `it is clipped by ${tagOf(clipper)}` : `a click there lands on ${tagOf(hit)}`;
    }
  }
  return { obstacle };
}

/** Waits for the next drawing. A frame that is out of sight gets none. */
const nextDrawing = () => (isPage ? nextFrame() : Promise.race([nextFrame(), new Promise((resolve) => setTimeout(resolve, 90))]));

/** How many milliseconds a moving element must stay under one point to be clicked there. */
const bobbingTime = 500;

/** Whether an element is in a transition, or in an animation that plays once. @param {Element} element */
const isArriving = (element) => lineage(element).flatMap((at) => at.getAnimations())
  .some(({ playState, effect }) => playState === "running" && effect?.getComputedTiming().iterations === 1);

/** A point on an element once it stands still, or one that it keeps covering while it bobs. @param {Element} element @returns {Promise<Aim>} */
async function steadyPointOn(element) {
  await nextDrawing();
  let last = boxOf(element);
  let { left, top, right, bottom } = last;
  for (const since = performance.now(); ; ) {
    await nextDrawing();
    const box = boxOf(element);
    if (JSON.stringify(box) === JSON.stringify(last)) return pointOn(element);
    [left, top, right, bottom] = [Math.max(left, box.left), Math.max(top, box.top), Math.min(right, box.right), Math.min(bottom, box.bottom)];
    if (right - left < 4 || bottom - top < 4 || isArriving(element)) return { obstacle: "it keeps moving" };
    if (performance.now() - since >= bobbingTime) return pointOn(element, new DOMRect(left, top, right - left, bottom - top));
    last = box;
  }
}

/**
 * Scrolls to a match, waits for it to be steady, and says where to click it.
 * @param {{index: number}} which @returns {Promise<Aim>}
 */
async function aimAt({ index }) {
  const element = lastMatches[index];
  /** @type {Aim} */
  let first = {};
  // A styled checkbox or file input is often reached through its label.
  const styled = checkedState(element) !== undefined || element.matches("input[type=file]");
  for (const place of [element, ...(styled ? nativeLabels(element) : [])]) {
    let aim = pointOn(place);
    for (const block of /** @type {const} */ (["center", "end", "start"])) {
      if (!aim.obstacle) break;
      bringIntoView(place, block);
      aim = pointOn(place);
    }
    if (aim.obstacle) {
      first = first.obstacle ? first : aim;
      continue;
    }
    return steadyPointOn(place);
  }
  return element.isConnected ? first : { obstacle: "the page keeps replacing it" };
}

/**
 * Says what keeps a click from a match, now that the pointer is over it.
 * @param {{index: number, x: number, y: number, clickTransparent: boolean}} aim
 */
function obstacleAt({ index, x, y, clickTransparent }) {
  const [element, hit] = [lastMatches[index], elementAt(x, y)];
  if (!hit || !element.isConnected) return "the page keeps replacing it";
  // The browser may yet send the pointer to where a frame was before the page scrolled.
  if (!isPage && !document.querySelector("html:hover")) return "the pointer does not reach its frame";
  if (!lineage(hit).includes(element)) return controlOf(hit) === element ? "" : `a click there lands on ${tagOf(hit)}`;
  return !clickTransparent && isTransparent(element) ? "it is transparent" : "";
}

/** @param {{index: number}} which */
function focusMatch({ index }) {
  const control = /** @type {HTMLElement} */ (controlOf(lastMatches[index]));
  control.focus();
  return isFocused(control) || control === document.body ? "" : "it cannot take the focus";
}

/** @param {HTMLInputElement | HTMLSelectElement} control @param {() => void} change */
function changeAsPicker(control, change) {
  control.focus();
  change();
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Says how a match takes text: typed, from a picker, in a code editor, or not at all. An editor is added to the matches.
 * @param {{index: number, directly: boolean}} which @returns {{picker?: boolean, editor?: number, obstacle?: string}}
 */
function fieldKind({ index, directly }) {
  const field = controlOf(lastMatches[index]);
  const editor = !directly && editorFor(field);
  if (editor) return isReadOnlyEditor(editor) ? { obstacle: "it is read-only" } : { editor: lastMatches.push(editor) - 1 };
  if (field instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|color|range)$/.test(field.type) && !field.readOnly) return { picker: true };
  if (field.matches(":read-write")) return {};
  return { obstacle: field.hasAttribute("readonly") ? "it is read-only" : `${tagOf(field)} takes no text` };
}

function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** Selects all that is in the focused field, for typing to replace. */
function selectContent() {
  const field = focusedElement();
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else if (field instanceof HTMLElement && field.isContentEditable) getSelection()?.selectAllChildren(field);
  else return "it did not take the focus";
  return "";
}

/**
 * Does what the browser's own popup would, since that takes no input from outside.
 * @param {{index: number, value: string}} choice
 */
function pickValue({ index, value }) {
  const control = controlOf(lastMatches[index]);
  if (control instanceof HTMLInputElement) {
    const trial = /** @type {HTMLInputElement} */ (control.cloneNode());
    trial.value = value;
    if (trial.value !== value.toLowerCase() && trial.value !== value) return `it takes no such value, being of type ${control.type}`;
    changeAsPicker(control, () => { control.value = value; });
    return "";
  }
  if (!(control instanceof HTMLSelectElement)) return `${tagOf(control)} is no <select>; click it, and then its option`;
  const options = [...control.options];
  const option = options.find((o) => o.value === value) ?? options.find((o) => collapse(o.label) === collapse(value));
  if (!option) return `it has no such option, only ${options.slice(0, 12).map((o) => JSON.stringify(o.label)).join(", ")}`;
  if (option.matches(":disabled")) return "the option is disabled";
  changeAsPicker(control, () => { control.selectedIndex = option.index; });
  return "";
}

/**
 * Scrolls the pane of a match, or with an index of -1 the page, and says whether it moved.
 * @param {{index: number, to: "start" | "end" | "on"}} move
 */
async function scrollPane({ index, to }) {
  const page = document.scrollingElement ?? document.documentElement;
  const candidates = index >= 0 ? [...lineage(lastMatches[index]), page]
    : [page, ...allElements().filter((element) => element.clientHeight > innerHeight / 3).sort((a, b) => b.clientWidth - a.clientWidth)];
  const pane = candidates.find((element) => element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(overflowOf(element)[1]));
  if (!pane) return false;
  const before = pane.scrollTop;
  pane.scrollTo({ top: { start: 0, end: pane.scrollHeight, on: before + pane.clientHeight * 0.8 }[to], behavior: "instant" });
  const moved = pane.scrollTop !== before;
  await nextDrawing();
  await nextDrawing();
  return moved;
}

/** The root's font size before it was scaled. @type {number | undefined} */
let sizeAtLoad;

/** @param {{percent: number}} scale */
function scaleText({ percent }) {
  const root = document.documentElement;
  sizeAtLoad ??= parseFloat(getComputedStyle(root).fontSize);
  root.style.setProperty("font-size", `${(sizeAtLoad * percent) / 100}px`, "important");
}
