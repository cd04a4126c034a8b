// Checks the bindings and function calls in a property.

import { ExpressionParser } from "@a2ui/web_core/v0_9";
import { hint, quote } from "../../jsonui/scripts/faults.js";
import { entriesOf, isObject, keysOf, valueAt } from "../../jsonui/scripts/values.js";
import { shapeOf } from "./component.js";

/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */
/** @typedef {{catalog: any, bindings: import("../../jsonui/scripts/bindings.js").Bindings, scopes: string[]}} Context */

/** @param {any} value */
export const isBinding = (value) => isObject(value) && typeof value.path === "string" && Object.keys(value).length === 1;

/** Returns what a path points at in each scope. @param {string} path @param {string[]} scopes */
export function resolve(path, scopes) {
  if (path.startsWith("/")) return scopes.length > 0 ? [path] : [];
  return scopes.map((scope) => (path === "." ? scope : `${scope}/${path}`));
}

/** @param {any} value @param {Place} place @param {Context} context */
export function checkExpressions(value, place, context) {
  if (isBinding(value)) {
    checkBinding(value.path, place, context);
  } else if (typeof value?.call === "string") {
    checkCall(value, place, context);
  } else if (typeof value === "string" && /\$\{\/[^}]+\}/.test(value) && !value.includes("`")) {
    place.fault(`${quote(value)} is shown as it is; only the function formatString fills in paths`);
  } else {
    for (const [key, inner] of entriesOf(value)) checkExpressions(inner, place.at(key), context);
  }
}

/** @param {string} path @param {Place} place @param {Context} context */
function checkBinding(path, place, { bindings, scopes }) {
  /** @param {string} pointer */
  const exists = (pointer) => valueAt(bindings.model, keysOf(pointer)) !== undefined;
  if (path.startsWith("/") && !exists(path) && resolve(path.slice(1), scopes).some(exists)) {
    place.fault(`binds to ${quote(path)}, which starts at the top of the data model; did you mean ${quote(path.slice(1))}?`);
  } else {
    bindings.read(place, path, resolve(path, scopes));
  }
}

/** @param {{call: string, args?: any}} expression @param {Place} place @param {Context} context */
function checkCall({ call, args }, place, context) {
  const known = context.catalog.functions.get(call);
  if (!known) return place.at("call").fault(`unknown function ${quote(call)}${hint(call, context.catalog.functions.keys())}`);
  const shape = shapeOf(known.schema);
  for (const [name, schema] of entriesOf(shape)) {
    const optional = ["ZodOptional", "ZodDefault", "ZodAny"].includes(schema._def.typeName);
    if (!optional && args?.[name] === undefined) place.fault(`the function ${call} needs the argument ${quote(name)}`);
  }
  // A condition may well ask about a value that is not there.
  const inner = known.returnType === "boolean" ? { ...context, scopes: [] } : context;
  for (const [name, value] of entriesOf(args)) {
    const here = place.at("args", name);
    if (shape && !Object.hasOwn(shape, name)) here.fault(`the function ${call} has no argument ${quote(name)}${hint(name, Object.keys(shape))}`);
    checkExpressions(call === "formatString" && typeof value === "string" ? expressionsIn(value, here) : value, here, inner);
  }
}

/** @param {string} template @param {Place} place */
function expressionsIn(template, place) {
  try {
    return new ExpressionParser().parse(template).filter(isObject);
  } catch (error) {
    place.fault(`${quote(template)} is not a valid template: ${/** @type {Error} */ (error).message}`);
    return [];
  }
}
