// Builds a spec from whole specs and patches, and remembers where each part was written.

import { applySpecPatch } from "@json-render/core";
import { hint, Place, quote } from "../../jsonui/scripts/faults.js";
import { isObject, keysOf, valueAt } from "../../jsonui/scripts/values.js";

/** @typedef {import("../../jsonui/scripts/values.js").Path} Path */
/** @typedef {{path: string[], place: Place}} Write */

/** What each operation needs beside its path. */
const operands = new Map([["add", "value"], ["replace", "value"], ["remove", "path"], ["move", "from"], ["copy", "from"], ["test", "value"]]);
const parts = ["root", "elements", "state"];

/** A part of the spec. Its line is that of the last patch that wrote it. */
class SpecPlace extends Place {
  /** @type {Write[]} */
  writes = [];

  get line() {
    const write = this.writes.findLast(({ path }) => path.every((key, i) => key === String(this.path[i])));
    return write?.place.at(...this.path.slice(write.path.length)).line ?? 0;
  }
}

/** @param {any} patch @param {any} spec @returns {string | undefined} */
function problemOf(patch, spec) {
  const operand = operands.get(patch.op);
  if (!operand) return `unknown op ${quote(patch.op)}${hint(patch.op, operands.keys())}`;
  if (typeof patch.path !== "string") return 'the patch has no "path"';
  if (patch[operand] === undefined) return `the patch of ${quote(patch.path)} has no ${quote(operand)}`;
  const [part] = keysOf(patch.path);
  if (!parts.includes(part)) return `the path ${quote(patch.path)} is no part of a spec${hint(`/${part}`, parts.map((name) => `/${name}`))}`;
  if (operand === "from" && valueAt(spec, keysOf(String(patch.from))) === undefined) return `there is nothing at ${quote(patch.from)} to ${patch.op}`;
  return undefined;
}

/** @returns {{spec: any, place: Place}} */
export function compile() {
  let spec = {};
  const place = new SpecPlace({});
  for (const { value, lines } of uiproofStream.messages) {
    const here = new Place(lines);
    if (isObject(value) && "op" in value) {
      try {
        const problem = problemOf(value, spec);
        if (problem) throw new Error(problem);
        applySpecPatch(spec, structuredClone(value));
        if (value.op !== "test") place.writes.push({ path: keysOf(value.path), place: here.at("value") });
      } catch (error) {
        here.fault(/** @type {Error} */ (error).message);
      }
    } else if (value?.root !== undefined || value?.elements !== undefined) {
      spec = value;
      place.writes.push({ path: [], place: here });
    } else {
      here.fault(`neither a patch, with "op", nor a spec, with "root" and "elements": ${quote(value)}`);
    }
  }
  return { spec, place };
}
