// Checks props and an action's params against their schema.

import { hint, quote } from "../../jsonui/scripts/faults.js";
import { reportIssue } from "../../jsonui/scripts/schema.js";
import { isObject, valueAt } from "../../jsonui/scripts/values.js";

/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */

/** @param {unknown} value */
export const isExpression = (value) => isObject(value) && Object.keys(value).some((key) => key.startsWith("$"));

/** Returns the expression that a path leads to or through, if any. @param {unknown} props @param {string[]} path */
const expressionOn = (props, path) => path.map((_, i) => valueAt(props, path.slice(0, i + 1))).find(isExpression);

/** @param {any} schema @param {unknown} value @returns {any[]} */
const issuesOf = (schema, value) => schema?.safeParse?.(value).error?.issues ?? [];

/** Catalogues mark an optional prop as nullable, and specs leave it out. @param {any} schema @param {unknown} props */
function issuesBesideOmissions(schema, props) {
  const filled = structuredClone(props);
  for (const { path } of issuesOf(schema, props)) {
    const parent = valueAt(filled, path.slice(0, -1));
    if (isObject(parent) && path.length > 0) parent[path.at(-1)] ??= null;
  }
  return issuesOf(schema, filled);
}

/** Checks the values that are written out. @param {any} schema @param {Record<string, unknown>} props @param {Place} place */
export function checkProps(schema, props, place) {
  const names = Object.keys(schema?.shape ?? props);
  for (const issue of issuesBesideOmissions(schema, props)) {
    if (!expressionOn(props, issue.path)) reportIssue(issue, props, place, names);
  }
  for (const name of Object.keys(props)) {
    if (!names.includes(name) && props[name] !== null) place.at(name).note(`${quote(name)} is not in the catalogue${hint(name, names)}`);
  }
}

/**
 * Checks that bound values have the right shape. A number does for a text, but a record does not.
 * @param {any} schema @param {unknown} props @param {unknown} resolved @param {Place} place
 */
export function checkShapes(schema, props, resolved, place) {
  for (const { code, path, expected } of issuesOf(schema, resolved)) {
    const expression = expressionOn(props, path);
    const value = valueAt(resolved, path) ?? undefined;
    if (code !== "invalid_type" || !expression || value === undefined) continue;
    // React shows a list of texts as one text.
    const isText = [value].flat().every((part) => typeof part !== "object");
    if (["array", "object"].includes(expected) || !isText) {
      place.at(...path).fault(`${quote(path.join("."))} must be of type ${expected}, but ${quote(expression)} gives ${quote(value)}`);
      return;
    }
  }
}
