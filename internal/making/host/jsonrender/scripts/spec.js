// Checks how the elements of a spec join up, and what they bind to.

import { splitRepeatVisibility } from "@json-render/core";
import { Bindings } from "../../jsonui/scripts/bindings.js";
import { hint, isInvalid, quote } from "../../jsonui/scripts/faults.js";
import { walk } from "../../jsonui/scripts/tree.js";
import { entriesOf, isObject, valueAt, withData } from "../../jsonui/scripts/values.js";
import { checkActions } from "./actions.js";
import { readElement } from "./element.js";
import { checkExpressions } from "./expressions.js";
import { checkShapes } from "./props.js";
import { inItems, inState, resolved, where } from "./scope.js";

/** @typedef {import("./element.js").Entry} Entry */
/** @typedef {import("./scope.js").Context} Context */
/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */

/** @param {Entry} entry @param {Context} context */
function checkUses({ element, definition, place }, context) {
  for (const [name, value] of entriesOf(element.props)) {
    // A check may well ask about a value that is not there.
    checkExpressions(value, place.at("props", name), name === "checks" ? { ...context, scopes: [] } : context);
  }
  for (const [index, check] of entriesOf(element.props.checks)) {
    const { checks } = context.catalog;
    const validates = definition?.props?.shape?.validateOn && typeof check?.type === "string";
    if (validates && !checks.includes(check.type)) place.at("props", "checks", index).fault(`unknown check ${quote(check.type)}${hint(check.type, checks)}`);
  }
  for (const field of ["on", "watch"]) {
    for (const [name, binding] of entriesOf(element[field])) checkActions(binding, place.at(field, name), context);
  }
  for (const scope of context.scopes.slice(0, 1)) {
    checkShapes(definition?.props, element.props, resolved(context, scope, element.props), place.at("props"));
  }
}

/** @param {Entry} entry @param {Context} context */
function recordsOf({ element, place }, context) {
  const { statePath } = element.repeat;
  const here = place.at("repeat", "statePath");
  const pointers = typeof statePath === "string" ? inState(context, statePath) : inItems(context, statePath.$item, here);
  return context.bindings.records(here, statePath.$item ?? statePath, pointers);
}

/** What is hidden for now may bind to what is not there yet, so each scope is followed only where it shows. @param {Entry} entry @param {Context} outer */
function visit(entry, outer) {
  const { element, place } = entry;
  const filters = element.repeat && !outer.scopes[0];
  const { container, itemFilter } = filters ? splitRepeatVisibility(element.visible) : { container: element.visible, itemFilter: undefined };
  const context = where(outer, container);
  checkUses(entry, context);
  const { scopes } = element.repeat ? where({ ...context, scopes: recordsOf(entry, context) }, itemFilter) : context;
  const lists = [["children"], ...entriesOf(element.slots).map(([name]) => ["slots", name])];
  return lists.flatMap((path) => {
    const repeated = path.length === 1 && Boolean(element.repeat);
    const parent = valueAt(element, path.slice(0, -1));
    const name = path[path.length - 1];
    return entriesOf(parent[name]).map(([index, id]) => ({
      id,
      repeated,
      place: place.at(...path, index),
      scopes: repeated ? scopes : context.scopes,
      cut: () => Object.assign(parent, { [name]: parent[name].filter((/** @type {string} */ other) => other !== id) }),
    }));
  });
}

/** Returns the root, or else the element to show all the same. @param {any} root @param {string[]} keys @param {Place} place */
function rootOf(root, keys, place) {
  if (keys.includes(root)) return root;
  if (root !== undefined) place.at("root").fault(`the root ${quote(root)} is not among the elements${hint(root, keys)}`);
  else if (keys.length > 0) place.at("elements", keys[0]).fault(`the spec has no "root"; its first element is ${quote(keys[0])}`);
  else if (!isInvalid()) place.fault("the spec has no root and no elements");
  return keys[0];
}

/**
 * Returns what can be shown of a spec, with each element's place, and the actions that go to the app.
 * @param {any} spec @param {Place} place @param {import("./catalog.js").Catalog} catalog
 */
export function checkSpec(spec, place, catalog) {
  for (const part of ["elements", "state"]) {
    if (!isObject(spec[part] ?? {})) place.at(part).fault(`${quote(part)} must be an object, not ${quote(spec[part])}`);
  }
  const state = withData(isObject(spec.state) ? spec.state : {});
  const entries = new Map(entriesOf(spec.elements).map(([key, written]) => [key, readElement(key, written, place.at("elements", key), catalog)]));
  const root = rootOf(spec.root, [...entries.keys()], place);
  const context = { catalog, bindings: new Bindings(state), actions: new Set() };
  if (root !== undefined) walk(root, entries, (entry, scopes) => visit(entry, { ...context, scopes }));
  context.bindings.report();
  const elements = Object.fromEntries([...entries].map(([key, entry]) => [key, { ...entry.element, place: () => entry.place }]));
  return { spec: { root, elements }, state, actions: context.actions };
}
