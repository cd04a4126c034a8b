// Turns the calls that build a canvas's path into SVG path data. Libraries build paths on every
// frame, so calls are only kept as they come, and those of the last picture are turned into data.

/** @typedef {{a: number, b: number, c: number, d: number, e: number, f: number}} Matrix */
/** A call, with the transform that applied to it. The name "data" stands for path data that a Path2D was made from. */
/** @typedef {{name: string, args: any[], matrix: Matrix}} PathCall */

/** @type {Matrix} */
const identity = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const pathMethods = ["moveTo", "lineTo", "bezierCurveTo", "quadraticCurveTo", "arc", "arcTo", "ellipse", "rect", "roundRect", "closePath"];
const fullTurn = 2 * Math.PI;

/** @type {(matrix: Matrix, x: number, y: number) => number[]} */
const transformPoint = ({ a, b, c, d, e, f }, x, y) => [a * x + c * y + e, b * x + d * y + f];
/** How much a matrix enlarges. @param {Matrix} matrix */
const scaleOf = ({ a, b, c, d }) => Math.sqrt(Math.abs(a * d - b * c));

/**
 * Returns the commands of an arc, each of at most a quarter turn, after a line to its start.
 * @param {Matrix} matrix
 * @param {any[]} args those of ellipse()
 * @returns {[string, ...number[]][]}
 */
function arcCommands(matrix, [x, y, radiusX, radiusY, rotation, start, end, backwards]) {
  const asked = backwards ? start - end : end - start;
  const turn = asked >= fullTurn || (asked < 0 && asked % fullTurn === 0) ? fullTurn : ((asked % fullTurn) + fullTurn) % fullTurn;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  /** @param {number} share */
  const at = (share) => {
    const angle = start + (backwards ? -turn : turn) * share;
    const [u, v] = [radiusX * Math.cos(angle), radiusY * Math.sin(angle)];
    return transformPoint(matrix, x + u * cos - v * sin, y + u * sin + v * cos);
  };
  const mirrored = matrix.a * matrix.d < matrix.b * matrix.c;
  const radii = [radiusX * Math.hypot(matrix.a, matrix.b), radiusY * Math.hypot(matrix.c, matrix.d)];
  const pieces = Math.ceil(turn / (fullTurn / 4));
  /** @type {[string, ...number[]][]} */
  const commands = [["L", ...at(0)]];
  for (let piece = 1; piece <= pieces; piece++) commands.push(["A", ...radii, 0, 0, Number(mirrored === Boolean(backwards)), ...at(piece / pieces)]);
  return commands;
}

/**
 * @param {PathCall} call
 * @returns {[string, ...number[]][]}
 */
function pathCommands({ name, args, matrix }) {
  /** @param {number} n */
  const point = (n) => transformPoint(matrix, args[2 * n], args[2 * n + 1]);
  switch (name) {
    case "moveTo":
      return [["M", ...point(0)]];
    case "lineTo":
    case "arcTo":
      return [["L", ...point(0)]];
    case "bezierCurveTo":
      return [["C", ...point(0), ...point(1), ...point(2)]];
    case "quadraticCurveTo":
      return [["Q", ...point(0), ...point(1)]];
    case "arc":
      return arcCommands(matrix, [args[0], args[1], args[2], args[2], 0, Number(args[3]), Number(args[4]), args[5]]);
    case "ellipse":
      return arcCommands(matrix, args);
    case "closePath":
      return [["Z"]];
    case "data":
      return [[args[0]]];
    default: {
      const [x, y, width, height] = args.slice(0, 4).map(Number);
      /** @type {(letter: string, u: number, v: number) => [string, ...number[]]} */
      const corner = (letter, u, v) => [letter, ...transformPoint(matrix, x + u, y + v)];
      return [corner("M", 0, 0), corner("L", width, 0), corner("L", width, height), corner("L", 0, height), ["Z"]];
    }
  }
}

/** As a canvas does, it leaves out what has a number that is not finite. @param {PathCall[]} calls */
function finiteCommands(calls) {
  return calls.flatMap((call) => {
    const commands = pathCommands(call);
    return commands.every(([, ...numbers]) => numbers.every(Number.isFinite)) ? commands : [];
  });
}

/** @param {PathCall[]} calls */
function pathData(calls) {
  const data = finiteCommands(calls).map(([letter, ...numbers]) => letter + numbers.map((n) => Math.round(n * 1000) / 1000).join(" "));
  return data.join("").replace(/^L/, "M");
}

/**
 * Returns the left, top, right and bottom of a path, or nothing if they are not known.
 * @param {PathCall[]} calls
 * @param {Matrix} matrix
 */
function pathBounds(calls, matrix) {
  if (calls.some((call) => call.name === "data")) return undefined;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [letter, ...numbers] of finiteCommands(calls)) {
    if (letter === "Z") continue;
    const [x, y] = transformPoint(matrix, numbers[numbers.length - 2], numbers[numbers.length - 1]);
    // A quarter turn bulges by less than a third of its radius.
    const bulge = letter === "A" ? (numbers[0] * scaleOf(matrix)) / 3 : 0;
    [left, top, right, bottom] = [Math.min(left, x - bulge), Math.min(top, y - bulge), Math.max(right, x + bulge), Math.max(bottom, y + bulge)];
  }
  return left <= right ? [left, top, right, bottom] : [0, 0, 0, 0];
}
