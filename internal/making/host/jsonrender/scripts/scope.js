// Evaluates expressions as the renderer does, for one record of a repeat or outside any.

import { evaluateVisibility, getByPath, resolveElementProps } from "@json-render/core";
import { quote } from "../../jsonui/scripts/faults.js";

/**
 * @typedef {object} Context
 * @property {import("./catalog.js").Catalog} catalog
 * @property {import("../../jsonui/scripts/bindings.js").Bindings} bindings
 * @property {Set<string>} actions collects the names of those that go to the app
 * @property {string[]} scopes a pointer to each record that the element is shown for, or "" outside any repeat
 */

/** @param {Context} context @param {string} scope */
function stateIn({ bindings }, scope) {
  const stateModel = bindings.model;
  if (!scope) return { stateModel };
  return { stateModel, repeatBasePath: scope, repeatItem: getByPath(stateModel, scope), repeatIndex: Number(scope.split("/").at(-1)) };
}

/** Keeps the scopes in which a condition has the wanted result. @param {Context} context @param {unknown} condition @returns {Context} */
export function where(context, condition, wanted = true) {
  return { ...context, scopes: context.scopes.filter((scope) => evaluateVisibility(condition, stateIn(context, scope)) === wanted) };
}

/** Returns props with their bindings resolved. The catalogue's functions are not run. @param {Context} context @param {string} scope @param {unknown} props */
export function resolved(context, scope, props) {
  const functions = new Proxy({}, { get: () => () => undefined });
  const directives = new Map(context.catalog.directives.map(({ name }) => [name, { name, resolve: () => undefined }]));
  return resolveElementProps(props, { ...stateIn(context, scope), functions, directives });
}

/** Returns what a path in the state points at, if the element is shown at all. @param {Context} context @param {string} path */
export const inState = ({ scopes }, path) => (scopes.length > 0 ? [path] : []);

/** Returns what a field points at in each record. @param {Context} context @param {string} field @param {import("../../jsonui/scripts/faults.js").Place} place */
export function inItems({ scopes }, field, place) {
  if (scopes.includes("")) place.fault(`reads the field ${quote(field)} of an item, but is not among the children of a "repeat"`);
  return scopes.filter(Boolean).map((scope) => `${scope}/${field}`);
}
