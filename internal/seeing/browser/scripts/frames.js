// The side of a frame that faces its parent: which frames to search, and where a point in one lies.
// What is inside a frame is read by these scripts in that frame, whatever its origin.

/** The frames of the last search, which window_frames.go enters by their index. @type {Element[]} */
let lastFrames = [];

/** Lists the frames that could show something, and returns their number. */
function listFrames() {
  lastFrames = allElements().filter((element) => element.ownerDocument === document && element.matches("iframe, frame") &&
    isRendered(element) && element.clientWidth > 1 && element.clientHeight > 1);
  return lastFrames.length;
}

/**
 * What is left of a target to find in each frame. A frame outside the target's `within` gets null.
 * @param {Target} target @param {(holder: Target) => Element[]} find @returns {(Target | null)[]}
 */
function targetsInFrames(target, find) {
  if (!target.within || listFrames() === 0) return Array(listFrames()).fill(target);
  const holders = new Set(find(target.within));
  if (holders.size === 0) return targetsInFrames(target.within, find).map((within) => within && { ...target, within });
  return lastFrames.map((frame) => (lineage(frame).some((at) => holders.has(at)) ? { ...target, within: undefined } : null));
}

/** @param {number} owner */
const pickFrame = (owner) => pick([lastFrames[owner]]);

/** Where a point of a frame's document lies in this one. @param {HTMLElement} frame @param {number} x @param {number} y */
function outerPoint(frame, x, y) {
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return {
    x: box.left + ((frame.clientLeft + parseFloat(style.paddingLeft) + x) * box.width) / frame.offsetWidth,
    y: box.top + ((frame.clientTop + parseFloat(style.paddingTop) + y) * box.height) / frame.offsetHeight,
  };
}

/**
 * Scrolls the panes around a frame, which may be larger than they are, to one point of it.
 * @param {Element} frame @param {() => {x: number, y: number}} point @param {number} share how far down each pane the point is to be
 */
function scrollToPoint(frame, point, share) {
  for (const pane of lineage(frame).slice(1)) {
    const box = pane === document.scrollingElement ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
    const [across, down] = overflowOf(pane).map((value) => /auto|scroll/.test(value));
    const { x, y } = point();
    const left = across && (x < box.left || x >= box.right) ? x - box.left - box.width / 2 : 0;
    pane.scrollBy({ left, top: down ? y - box.top - box.height * share : 0, behavior: "instant" });
  }
}

/**
 * Scrolls to a point in a frame, and says where to click for it in this document.
 * @param {{owner: number, x: number, y: number}} inner @returns {Promise<Aim>}
 */
async function aimThrough({ owner, x, y }) {
  const frame = /** @type {HTMLElement} */ (lastFrames[owner]);
  const point = () => outerPoint(frame, x, y);
  const hit = () => (frame.offsetWidth && frame.offsetHeight ? elementAt(point().x, point().y) : null);
  for (const share of [0.5, 0.85, 0.15]) {
    if (hit() !== frame) scrollToPoint(frame, point, share);
  }
  await nextDrawing();
  const before = point();
  await nextDrawing();
  const [now, found] = [point(), hit()];
  if (!found) return { obstacle: "its frame is outside the window, and no scrolling brings it in" };
  if (found !== frame) return { obstacle: `a click there lands on ${tagOf(found)}` };
  if (isTransparent(frame)) return { obstacle: "its frame is transparent" };
  return Math.hypot(now.x - before.x, now.y - before.y) > 1 ? { obstacle: "its frame keeps moving" } : now;
}
