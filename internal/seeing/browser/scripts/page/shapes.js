// Shapes that are painted on a canvas leave no trace in the DOM, so they are noted as they are painted.

/** The first `length` calls of a path, which may grow later, under a transform. */
/** @typedef {{calls: PathCall[], length: number, matrix: Matrix}} Outline */
/** @typedef {{outline: Outline, outer?: Clip}} Clip */
/** @typedef {{outline: Outline, style: unknown, alpha: number, lineWidth: number, dash?: number[], dashOffset?: number, clip?: Clip}} Painted */
/**
 * What is known of one canvas.
 * @typedef {object} Sheet
 * @property {Painted[]} painted since it was last cleared
 * @property {number} size the calls in those
 * @property {boolean} partial whether more was painted than that
 * @property {boolean} foreign whether it is painted in a way that is not watched
 * @property {PathCall[]} path
 * @property {Matrix} [matrix] the transform, if it has been read since it last changed
 * @property {Clip} [clip]
 * @property {(Clip | undefined)[]} saved
 */

const maxSheets = 500;
const maxShapes = 5000;
const maxPathCalls = 50000;
const maxSaves = 1000;
/** The share of each side that a rectangle must cover to start a new picture. */
const wholeSide = 0.95;

/** @returns {(path: Path2D) => PathCall[] | undefined} the calls that built a Path2D, if all are known */
function notePath2D() {
  /** @type {WeakMap<object, PathCall[]>} */
  const built = new WeakMap();
  scope.Path2D = new Proxy(Path2D, {
    construct(original, args, target) {
      const path = Reflect.construct(original, args, target);
      const [from] = args;
      const calls = typeof from === "string" ? [{ name: "data", args, matrix: identity }] : from ? built.get(from)?.slice() : [];
      if (calls) built.set(path, calls);
      return path;
    },
  });
  for (const name of pathMethods) {
    wrap(Path2D.prototype, name, (call, args, path) => {
      call(args);
      if ((built.get(path)?.push({ name, args, matrix: identity }) ?? 0) > maxPathCalls) built.delete(path);
    });
  }
  wrap(Path2D.prototype, "addPath", (call, args, path) => {
    call(args);
    const [own, added] = [built.get(path), built.get(args[0])];
    const known = own && added && own.length + added.length <= maxPathCalls;
    if (known && !args[1]) built.set(path, own.concat(added));
    else built.delete(path);
  });
  return (path) => built.get(path);
}

/** @returns {(style: unknown) => string} the one colour that stands for a fill or stroke style */
function noteGradients() {
  /** @type {WeakMap<object, string[]>} */
  const stops = new WeakMap();
  wrap(CanvasGradient.prototype, "addColorStop", (call, args, gradient) => {
    call(args);
    stops.set(gradient, [...(stops.get(gradient) ?? []), String(args[1])]);
  });
  /** @type {OffscreenCanvasRenderingContext2D | undefined} */
  let palette;
  /** Spells a colour as a canvas does. @param {string} colour */
  const spell = (colour) => {
    palette ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    palette.fillStyle = colour;
    return String(palette.fillStyle);
  };
  return (style) => {
    if (typeof style === "string") return style;
    const colours = stops.get(/** @type {object} */ (style))?.map(spell) ?? [""];
    return colours.reduce((best, colour) => (alphaOf(colour) > alphaOf(best) ? colour : best));
  };
}

/** @param {string} colour as a canvas spells it */
const alphaOf = (colour) => Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1);

/** @param {Clip | undefined} clip */
function clipBox(clip) {
  let box;
  for (let at = clip; at; at = at.outer) {
    const sides = pathBounds(at.outline.calls.slice(0, at.outline.length), at.outline.matrix);
    if (sides) box = (box ?? sides).map((side, i) => (i < 2 ? Math.max : Math.min)(side, sides[i]));
  }
  return box && { x: box[0], y: box[1], w: box[2] - box[0], h: box[3] - box[1] };
}

/** @returns {() => void} a function that writes each canvas's drawing into an attribute, as package capture has it */
function noteCanvasShapes() {
  const context = CanvasRenderingContext2D.prototype;
  const { getTransform, getLineDash } = context;
  const callsOf = notePath2D();
  const colourOf = noteGradients();
  /** @type {WeakMap<HTMLCanvasElement, Sheet>} */
  const sheets = new WeakMap();
  /** Those of shadow roots cannot be looked up later. @type {WeakRef<HTMLCanvasElement>[]} */
  const used = [];

  /** @param {HTMLCanvasElement} canvas */
  function sheetOf(canvas) {
    let sheet = sheets.get(canvas);
    if (!sheet) {
      sheet = { painted: [], size: 0, partial: false, foreign: false, path: [], saved: [] };
      sheets.set(canvas, sheet);
      if (used.length < maxSheets) used.push(new WeakRef(canvas));
    }
    return sheet;
  }

  /** @type {(names: string[], note: (sheet: Sheet, pen: CanvasRenderingContext2D, args: any[], name: string) => void) => void} */
  function watch(names, note) {
    for (const name of names) {
      wrap(context, name, (call, args, pen) => {
        call(args);
        note(sheetOf(pen.canvas), pen, args, name);
      });
    }
  }

  /** @type {(sheet: Sheet, pen: CanvasRenderingContext2D) => Matrix} */
  function matrixOf(sheet, pen) {
    sheet.matrix ??= getTransform.call(pen);
    return sheet.matrix;
  }

  /** The path that a call of fill, stroke or clip is about. @type {(sheet: Sheet, pen: CanvasRenderingContext2D, args: any[]) => Outline | undefined} */
  function outlineOf(sheet, pen, [path]) {
    if (typeof path !== "object") return { calls: sheet.path, length: sheet.path.length, matrix: identity };
    const calls = callsOf(path);
    return calls && { calls, length: calls.length, matrix: matrixOf(sheet, pen) };
  }

  /** @type {(sheet: Sheet, pen: CanvasRenderingContext2D, outline: Outline | undefined, stroked: boolean) => void} */
  function paint(sheet, pen, outline, stroked) {
    if (!outline || sheet.painted.length >= maxShapes || sheet.size + outline.length > maxPathCalls) {
      sheet.partial = true;
      return;
    }
    /** @type {Painted} */
    const shape = { outline, style: stroked ? pen.strokeStyle : pen.fillStyle, alpha: pen.globalAlpha, lineWidth: 0, clip: sheet.clip };
    if (stroked) {
      const scale = scaleOf(matrixOf(sheet, pen));
      shape.lineWidth = pen.lineWidth * scale;
      shape.dash = getLineDash.call(pen).map((length) => length * scale);
      shape.dashOffset = pen.lineDashOffset * scale;
    }
    sheet.painted.push(shape);
    sheet.size += outline.length;
  }

  /** @param {Sheet} sheet */
  const clear = (sheet) => Object.assign(sheet, { painted: [], size: 0, partial: false });
  /** @param {Sheet} sheet */
  const reset = (sheet) => Object.assign(clear(sheet), { path: [], saved: [], matrix: undefined, clip: undefined });

  /** @type {(sheet: Sheet, pen: CanvasRenderingContext2D, args: any[]) => boolean} */
  function coversAll(sheet, pen, [, , width, height]) {
    const { a, d } = matrixOf(sheet, pen);
    return Math.abs(width * a) >= wholeSide * pen.canvas.width && Math.abs(height * d) >= wholeSide * pen.canvas.height;
  }

  watch(["beginPath"], (sheet) => {
    sheet.path = [];
  });
  watch(pathMethods, (sheet, pen, args, name) => {
    if (sheet.path.length <= maxPathCalls) sheet.path.push({ name, args, matrix: matrixOf(sheet, pen) });
  });
  watch(["translate", "scale", "rotate", "transform", "setTransform", "resetTransform"], (sheet) => {
    sheet.matrix = undefined;
  });
  watch(["save"], (sheet) => {
    if (sheet.saved.length < maxSaves) sheet.saved.push(sheet.clip);
  });
  watch(["restore"], (sheet) => {
    sheet.matrix = undefined;
    if (sheet.saved.length > 0) sheet.clip = sheet.saved.pop();
  });
  watch(["clip"], (sheet, pen, args) => {
    const outline = outlineOf(sheet, pen, args);
    // The two innermost are kept, so that a page which never restores builds no chain.
    if (outline) sheet.clip = { outline, outer: sheet.clip && { outline: sheet.clip.outline } };
  });
  watch(["fill", "stroke"], (sheet, pen, args, name) => paint(sheet, pen, outlineOf(sheet, pen, args), name === "stroke"));
  watch(["fillRect", "strokeRect"], (sheet, pen, args, name) => {
    const stroked = name === "strokeRect";
    if (!stroked && coversAll(sheet, pen, args) && pen.globalAlpha * alphaOf(colourOf(pen.fillStyle)) === 1) clear(sheet);
    paint(sheet, pen, { calls: [{ name: "rect", args, matrix: matrixOf(sheet, pen) }], length: 1, matrix: identity }, stroked);
  });
  watch(["clearRect"], (sheet, pen, args) => {
    if (coversAll(sheet, pen, args)) clear(sheet);
  });
  watch(["drawImage", "putImageData"], (sheet) => {
    sheet.partial = true;
  });
  watch(["reset"], reset);
  for (const side of ["width", "height"]) watchSetter(HTMLCanvasElement.prototype, side, (canvas) => sheets.has(canvas) && reset(sheetOf(canvas)));
  for (const name of ["getContext", "transferControlToOffscreen"]) {
    wrap(HTMLCanvasElement.prototype, name, (call, args, canvas) => {
      const result = call(args);
      if (result) sheetOf(canvas).foreign ||= args[0] !== "2d";
      return result;
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  function drawingOf(canvas) {
    const sheet = sheets.get(canvas);
    const shapes = sheet?.painted.map(({ outline, style, clip, ...pen }) => {
      const { a, b, c, d, e, f } = outline.matrix;
      return { path: pathData(outline.calls.slice(0, outline.length)), matrix: [a, b, c, d, e, f], colour: colourOf(style), clip: clipBox(clip), ...pen };
    });
    return { width: canvas.width, height: canvas.height, shapes, used: Boolean(sheet), partial: sheet?.partial || sheet?.foreign };
  }

  const encode = JSON.stringify;
  return () => {
    for (const canvas of new Set([...document.querySelectorAll("canvas"), ...used.map((weak) => weak.deref())])) {
      if (!canvas?.isConnected) continue;
      const noted = encode(drawingOf(canvas));
      if (canvas.getAttribute("data-uiproof-drawing") !== noted) canvas.setAttribute("data-uiproof-drawing", noted);
    }
  };
}
