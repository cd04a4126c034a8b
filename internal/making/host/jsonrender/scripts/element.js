// Checks an element's own form, and leaves it in one that the renderer can take.

import { VisibilityConditionStrictSchema } from "@json-render/core";
import { hint, quote } from "../../jsonui/scripts/faults.js";
import { entriesOf, isObject } from "../../jsonui/scripts/values.js";
import { checkProps } from "./props.js";

/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */
/** @typedef {{element: any, definition: any, place: Place}} Entry the definition is undefined for an unknown type */

/** @param {unknown} value */
const isKeyList = (value) => Array.isArray(value) && value.every((key) => typeof key === "string");

/** The fields beside `type`, each with its test and what that asks for. @type {Record<string, [(value: any) => boolean, string]>} */
const fields = {
  props: [isObject, "an object"],
  children: [isKeyList, "a list of the keys of other elements"],
  slots: [(slots) => isObject(slots) && Object.values(slots).every(isKeyList), "an object with a list of keys for each slot"],
  visible: [(condition) => VisibilityConditionStrictSchema.safeParse(condition).success, 'a condition such as {"$state":"/path","eq":1}'],
  repeat: [({ statePath }) => typeof (statePath?.$item ?? statePath) === "string", 'like {"statePath":"/list"}'],
  on: [isObject, "an object with an action for each event"],
  watch: [isObject, "an object with an action for each path"],
};

/** @param {any} written @param {Place} place */
function wellFormed(written, place) {
  /** @type {Record<string, any>} */
  const element = { type: written?.type, props: {} };
  for (const [name, [fits, form]] of Object.entries(fields)) {
    const value = written?.[name] ?? undefined;
    if (value === undefined) continue;
    if (fits(value)) element[name] = value;
    else place.at(name).fault(`${quote(name)} must be ${form}, not ${quote(value)}`);
  }
  return element;
}

/** @param {Entry} entry @param {boolean} complete whether a definition without slots or events has none */
function checkOutlets({ element, definition, place }, complete) {
  const { slots, events } = complete ? { slots: [], events: [], ...definition } : definition;
  if (complete && slots.length === 0 && element.children?.length) place.at("children").fault(`a ${element.type} shows no children`);
  if (element.repeat && !element.children?.length) place.at("repeat").fault('"repeat" repeats the children, and it has none');
  const named = slots?.filter((/** @type {string} */ name) => name !== "default");
  for (const [name] of entriesOf(element.slots)) {
    if (named && !named.includes(name)) place.at("slots", name).fault(`unknown slot ${quote(name)}${hint(name, named)}`);
  }
  for (const [name] of entriesOf(element.on)) {
    if (events && !events.includes(name)) place.at("on", name).fault(`unknown event ${quote(name)}${hint(name, events)}`);
  }
}

/** @param {string} key @param {any} written @param {Place} where @param {import("./catalog.js").Catalog} catalog @returns {Entry} */
export function readElement(key, written, where, catalog) {
  const definition = catalog.components.get(written?.type);
  const place = where.called(`${definition ? written.type : "element"} ${quote(key)}`);
  const entry = { element: wellFormed(written, place), definition, place };
  if (!definition) {
    const type = written?.type;
    place.at("type").fault(type === undefined ? '"type" is missing' : `unknown component ${quote(type)}${hint(type, catalog.components.keys())}`);
    return entry;
  }
  for (const name of ["visible", "repeat", "on", "watch", "children"]) {
    if (name in entry.element.props && !definition.props?.shape?.[name]) place.at("props", name).fault(`${quote(name)} belongs beside "props", not inside`);
  }
  checkProps(definition.props, entry.element.props, place.at("props"));
  checkOutlets(entry, catalog.stock);
  return entry;
}
