// Text that is drawn on a canvas leaves no trace in the DOM, so it is noted as it is drawn.

/** @returns {{write: () => void, count: () => number}} write puts each canvas's text into an attribute */
function noteCanvasText() {
  const context = CanvasRenderingContext2D.prototype;
  const { measureText, getTransform } = context;
  /** Each text with its box, as shares of the canvas, and its angle. @type {Map<HTMLCanvasElement, Map<string, [string, ...number[]]>>} */
  const drawn = new Map();

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} rectangle x, y, width and height, before the pen's transform
   */
  function share(pen, [x, y, width, height]) {
    const matrix = getTransform.call(pen);
    const corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]];
    const xs = corners.map(([u, v]) => (matrix.a * u + matrix.c * v + matrix.e) / pen.canvas.width);
    const ys = corners.map(([u, v]) => (matrix.b * u + matrix.d * v + matrix.f) / pen.canvas.height);
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
  }

  /**
   * @param {"fillText" | "strokeText" | "clearRect" | "fillRect"} name
   * @param {(pen: CanvasRenderingContext2D, args: any[]) => void} note
   */
  function watch(name, note) {
    wrap(context, name, (call, args, pen) => {
      call(args);
      note(pen, args);
    });
  }

  for (const name of /** @type {const} */ (["fillText", "strokeText"])) {
    watch(name, (pen, [text, x, y]) => {
      const texts = drawn.get(pen.canvas) ?? new Map();
      if (texts.size >= 2000 || drawn.size > 200 || pen.globalAlpha < 0.1) return;
      const size = measureText.call(pen, text);
      const above = size.fontBoundingBoxAscent;
      const box = share(pen, [x - size.actualBoundingBoxLeft, y - above, size.actualBoundingBoxLeft + size.actualBoundingBoxRight, above + size.fontBoundingBoxDescent]);
      const { a, b } = getTransform.call(pen);
      const degrees = Math.round((Math.atan2(b, a) * 180) / Math.PI);
      drawn.set(pen.canvas, texts.set(box.join(), [String(text), ...box, degrees]));
    });
  }
  for (const name of /** @type {const} */ (["clearRect", "fillRect"])) {
    watch(name, (pen, args) => {
      const texts = drawn.get(pen.canvas);
      if (!texts?.size) return;
      const [, , width, height] = share(pen, args.map(Number));
      if (width > 0.95 && height > 0.95) texts.clear(); // the start of a new picture
    });
  }
  // Resizing clears a canvas.
  for (const side of ["width", "height"]) watchSetter(HTMLCanvasElement.prototype, side, (canvas) => drawn.get(canvas)?.clear());

  const encode = JSON.stringify;
  return {
    write() {
      for (const [canvas, texts] of drawn) {
        const noted = encode([...texts.values()]);
        if (canvas.getAttribute("data-uiproof-text") !== noted) canvas.setAttribute("data-uiproof-text", noted);
      }
    },
    count: () => [...drawn.values()].reduce((sum, texts) => sum + texts.size, 0),
  };
}
