// An animation that is run ahead draws hundreds of pictures that nobody sees. The browser paints a canvas
// at the end of each task, and skips whatever has been cleared by then. This script lets it skip the most.

/** @param {Clock} clock */
function skipOverdrawnFrames(clock) {
  const context = CanvasRenderingContext2D.prototype;
  const { clearRect, getTransform } = context;
  /** The linear gradients, each with whether it hides what is under it. @type {WeakMap<object, boolean | undefined>} */
  const hides = new WeakMap();
  /** Most spellings of an opaque colour. @param {unknown} colour */
  const isOpaque = (colour) => /^(?:#[\da-f]{3}|#[\da-f]{6}|(?:rgb|hsl)\([\d.%]+, ?[\d.%]+, ?[\d.%]+\))$/i.test(String(colour));

  wrap(context, "createLinearGradient", (call, args) => {
    const gradient = call(args);
    if (Number(args[0]) !== Number(args[2]) || Number(args[1]) !== Number(args[3])) hides.set(gradient, undefined);
    return gradient;
  });
  wrap(CanvasGradient.prototype, "addColorStop", (call, args, gradient) => {
    call(args);
    if (hides.has(gradient)) hides.set(gradient, hides.get(gradient) !== false && isOpaque(args[1]));
  });

  /** @type {(pen: CanvasRenderingContext2D, args: any[]) => boolean} */
  function coversCanvas(pen, [x, y, width, height]) {
    if (!clock.ticking || x !== 0 || y !== 0) return false;
    const { a, b, c, d, e, f } = getTransform.call(pen);
    return !b && !c && !e && !f && width * a >= pen.canvas.width && height * d >= pen.canvas.height;
  }

  wrap(context, "clearRect", (call, args, pen) => {
    call(args);
    clock.cleared ||= coversCanvas(pen, args);
  });
  // The browser does not count an opaque background as clearing, so one is cleared first.
  wrap(context, "fillRect", (call, args, pen) => {
    if (coversCanvas(pen, args) && pen.globalAlpha === 1 && pen.globalCompositeOperation === "source-over" && pen.filter === "none") {
      if (typeof pen.fillStyle === "string" ? isOpaque(pen.fillStyle) : hides.get(pen.fillStyle)) {
        apply(clearRect, pen, args);
        clock.cleared = true;
      }
    }
    call(args);
  });
}
