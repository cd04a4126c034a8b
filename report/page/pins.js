/** Moves each box's number to the nearest place beside or above it that no other has taken. @param {HTMLElement} stage */
function spreadPins(stage) {
  const step = 28;
  const bounds = stage.querySelector(".shot")?.getBoundingClientRect();
  if (!bounds?.width) return;
  const corners = [...stage.querySelectorAll(".box")].reverse().map((box) => ({ box, at: box.getBoundingClientRect() }));
  /** @type {{ x: number, y: number }[]} */
  const taken = [];
  for (const { box, at } of corners) {
    const [left, top] = [at.left - bounds.left, at.top - bounds.top];
    const places = [{ x: left - step - 2, y: top - 4 }, { x: left + at.width + 6, y: top - 4 },
      ...[0, 1, -1, 2, -2, 3, -3].map((n) => ({ x: left - 4 + n * step, y: Math.max(-12, top - step - 2) }))];
    const free = (/** @type {typeof places[0]} */ { x, y }) => x >= -14 && x <= bounds.width - 10 &&
      taken.every((other) => Math.abs(other.x - x) >= step - 2 || Math.abs(other.y - y) >= step - 2);
    const place = places.find(free) ?? places[2];
    taken.push(place);
    /** @type {HTMLElement} */ (box.firstElementChild).style.translate = `${place.x - left}px ${place.y - top}px`;
  }
}

/**
 * A box on a whole screenshot, with a pin that can be pressed.
 * @param {Place} place @param {Shot} shot
 * @param {{ kind: string, pin: string | number, text: string }} look @param {() => void} pressed
 */
function pinnedBox(place, shot, { kind, pin, text }, pressed) {
  const box = h("div", { class: `box ${kind}`, style: placed(place, shot) },
    h("button", { class: `pin ${kind}`, type: "button", title: text, "aria-label": `${pin}: ${text}` }, pin));
  box.addEventListener("click", pressed);
  return box;
}
