// Runs in our isolated world. It scrolls as a person does who wants to see everything: down the
// page, and through each box in it, on both axes, when that box comes into view.

/** "end" is a second stop at the end of a pane, where more may arrive. @typedef {"moved" | "end"} Stop */
/** @typedef {{element: Element, x: boolean, y: boolean, inner: Pane[]}} Pane */

/** @param {Element} element */
const paneParent = (element) =>
  element.assignedSlot ??
  element.parentElement ??
  /** @type {ShadowRoot | null} */ (element.parentNode)?.host ??
  element.ownerDocument.defaultView?.frameElement;

/** Returns everything that a person can scroll, each pane inside the one around it. */
function findPanes() {
  /** @type {Map<Element, Pane>} */
  const panes = new Map();
  for (const element of allElements()) {
    const root = element === element.ownerDocument.documentElement;
    const scroller = root ? (element.ownerDocument.scrollingElement ?? element) : element;
    const [wide, tall] = [scroller.scrollWidth > scroller.clientWidth + 20, scroller.scrollHeight > scroller.clientHeight + 20];
    if (!root && !wide && !tall) continue;
    // The window takes over the body's overflow, unless the root has its own.
    const body = root && getComputedStyle(element).overflow === "visible" && element.ownerDocument.body;
    const { overflowX, overflowY } = getComputedStyle(body || element);
    const scrolls = (/** @type {string} */ overflow) => (root ? /auto|scroll|visible/ : /auto|scroll/).test(overflow);
    const pane = { element: scroller, x: wide && scrolls(overflowX), y: tall && scrolls(overflowY), inner: [] };
    // A box with nothing in it is a grid's own scroll bar.
    const filled = () => element.textContent?.trim() || element.querySelector("img, canvas, svg, slot, iframe");
    if (!root && !((pane.x || pane.y) && element.checkVisibility() && filled())) continue;
    let outer = paneParent(element);
    while (outer && !panes.has(outer)) outer = paneParent(outer);
    if (outer) panes.get(outer)?.inner.push(pane);
    panes.set(element, pane);
  }
  return panes.get(document.documentElement);
}

/**
 * Yields at each place along one axis of a pane, and returns it to where it was. A pane that starts
 * at its end, as a chat does, is gone through backwards as well.
 * @param {Element} element
 * @param {"left" | "top"} side
 * @param {boolean} scrolls
 * @returns {Generator<Stop | undefined>} nothing at the start
 */
function* stopsAlong(element, side, scrolls) {
  const offset = () => (side === "top" ? element.scrollTop : element.scrollLeft);
  const start = offset();
  yield;
  if (!scrolls) return;
  try {
    for (const direction of [1, -1]) {
      for (let from = start, waited = true; ; from = offset()) {
        const length = side === "top" ? element.clientHeight : element.clientWidth;
        const stride = direction * Math.max(0.7 * Math.min(length, side === "top" ? innerHeight : innerWidth), 20);
        element.scrollTo({ [side]: from + stride, behavior: "instant" });
        // A pane that snaps may need a longer push.
        if (Math.abs(offset() - from) < 1) element.scrollTo({ [side]: from + 1.5 * stride, behavior: "instant" });
        const moved = (offset() - from) * direction >= 1;
        if (!moved && waited) break;
        waited = !moved;
        yield moved ? "moved" : "end";
      }
    }
  } finally {
    element.scrollTo({ [side]: start, behavior: "instant" });
  }
}

/**
 * @param {Pane} pane
 * @returns {Generator<Stop>}
 */
function* tourOf(pane) {
  const { element } = pane;
  const root = element === element.ownerDocument.scrollingElement;
  const [left, unseen] = [new Set(pane.inner), new Set(pane.inner)];
  for (const down of stopsAlong(element, "top", pane.y)) {
    for (const across of stopsAlong(element, "left", pane.x)) {
      const stop = across ?? down;
      if (stop) yield stop;
      const port = root ? new DOMRect(0, 0, element.clientWidth, element.clientHeight) : element.getBoundingClientRect();
      for (const inner of left) {
        const owner = inner.element.ownerDocument;
        const box = ((owner !== element.ownerDocument && owner.defaultView?.frameElement) || inner.element).getBoundingClientRect();
        if (box.top >= port.bottom || box.bottom <= port.top || box.left >= port.right || box.right <= port.left) continue;
        if (box.bottom > port.bottom + 1 && box.top > port.top + 0.3 * port.height) continue; // it will come further in
        // The columns of a grid may scroll in a box of their own, and are gone through for each screen of rows.
        const long = (!inner.y && box.height > port.height) || (!inner.x && box.width > port.width);
        if (root || !long) left.delete(inner);
        unseen.delete(inner);
        yield* tourOf(inner);
      }
    }
  }
  for (const inner of unseen) yield* tourOf(inner);
}

/** @type {Generator<Stop> | undefined} */
let tour;

/** Reports whether this is a frame that the document around it cannot enter. */
function isForeign() {
  return !isPage && !frameElement;
}

function startTour() {
  const page = findPanes();
  tour = page && tourOf(page);
  // The browser draws no frames for a document of another origin while it is out of sight.
  if (!isPage && (page?.x || page?.y || page?.inner.length)) document.documentElement.scrollIntoView({ behavior: "instant" });
}

/** Scrolls to the next place. After the last it returns "", and every pane is as it was. */
function nextStop() {
  return tour?.next().value ?? "";
}

function endTour() {
  tour?.return(undefined);
}
