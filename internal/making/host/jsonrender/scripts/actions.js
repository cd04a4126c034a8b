// Checks what an event or a watched path sets off.

import { hint, quote } from "../../jsonui/scripts/faults.js";
import { entriesOf, isObject } from "../../jsonui/scripts/values.js";
import { checkExpressions } from "./expressions.js";
import { checkProps } from "./props.js";
import { inItems } from "./scope.js";

/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */
/** @typedef {import("./scope.js").Context} Context */

/** The renderer's own actions: the params that each needs, and what it fills when given no statePath. */
const builtIn = new Map([
  ["setState", { needs: ["statePath"], fills: [] }],
  ["pushState", { needs: ["statePath", "value"], fills: [] }],
  ["removeState", { needs: ["statePath", "index"], fills: [] }],
  ["validateForm", { needs: [], fills: ["/formValidation"] }],
  ["push", { needs: ["screen"], fills: ["/currentScreen", "/navStack"] }],
  ["pop", { needs: [], fills: [] }],
]);

/** @param {string} name */
const letters = (name) => name.toLowerCase().replace(/[^a-z]/g, "");

/** @param {string} action @param {Record<string, any>} params @param {Place} place @param {Context} context */
function checkName(action, params, place, context) {
  const { catalog, bindings } = context;
  const own = builtIn.get(action);
  if (own) {
    for (const name of own.needs.filter((needed) => params[needed] === undefined)) place.fault(`the action ${action} needs the param ${quote(name)}`);
    const { statePath, clearStatePath } = params;
    const fields = typeof statePath?.$item === "string" ? inItems(context, statePath.$item, place) : [];
    bindings.fill([...own.fills, ...fields, statePath, clearStatePath].filter((path) => typeof path === "string"));
    return;
  }
  context.actions.add(action);
  // The stock catalogue names no actions, so any will do that is not a slip for one of the renderer's.
  const known = catalog.stock ? ![...builtIn.keys()].some((name) => letters(name) === letters(action)) : catalog.actions.has(action);
  if (known) checkProps(catalog.actions.get(action)?.params, params, place.at("params"));
  else place.at("action").fault(`unknown action ${quote(action)}${hint(action, [...catalog.actions.keys(), ...builtIn.keys()])}`);
}

/** @param {any} binding one action or a list of them @param {Place} place @param {Context} context */
export function checkActions(binding, place, context) {
  if (Array.isArray(binding)) {
    for (const [index, one] of binding.entries()) checkActions(one, place.at(index), context);
    return;
  }
  if (typeof binding?.action !== "string") return place.fault(`an action must be like {"action":"name"}, not ${quote(binding)}`);
  const params = isObject(binding.params) ? binding.params : {};
  checkName(binding.action, params, place, context);
  checkExpressions(params, place.at("params"), context);
  for (const outcome of ["onSuccess", "onError"]) {
    context.bindings.fill(entriesOf(binding[outcome]?.set).map(([path]) => path));
    if (binding[outcome]?.action) checkActions(binding[outcome], place.at(outcome), context);
  }
}
