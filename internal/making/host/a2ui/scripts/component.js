// Checks a component against its catalogue.

import { hint, quote } from "../../jsonui/scripts/faults.js";
import { reportIssue, specific } from "../../jsonui/scripts/schema.js";

/**
 * @typedef {object} Component
 * @property {string} id
 * @property {string} type
 * @property {Record<string, any>} props
 * @property {any} schema undefined if the catalogue has no such type
 * @property {import("../../jsonui/scripts/faults.js").Place} place
 */

/** Returns the properties of an object's schema, which may be refined. @param {any} schema @returns {Record<string, any> | undefined} */
export const shapeOf = (schema) => schema.shape ?? (schema.innerType && shapeOf(schema.innerType()));

/** @param {any} written @param {Component["place"]} where @param {any} catalog @returns {Component} */
export function readComponent({ id, component: type, ...props }, where, catalog) {
  const schema = catalog.components.get(type)?.schema;
  const place = where.called(`${schema ? type : "component"} ${quote(id)}`);
  if (!schema) {
    const problem = type === undefined ? '"component" is missing' : `unknown component ${quote(type)}${hint(type, catalog.components.keys())}`;
    place.at("component").fault(problem);
  }
  for (const issue of specific(schema?.safeParse(props).error?.issues ?? [])) {
    reportIssue(issue, props, place, Object.keys(shapeOf(schema) ?? {}));
  }
  return { id, type, props, schema, place };
}

/**
 * Returns a component without the properties that its schema refuses, or nothing if it needs them.
 * The renderer would drop the whole message.
 * @param {Component} component
 */
export function renderable({ id, type, props, schema }) {
  if (!schema) return [];
  const refused = (schema.safeParse(props).error?.issues ?? []).flatMap((/** @type {any} */ issue) => issue.path[0] ?? issue.keys);
  const kept = Object.fromEntries(Object.entries(props).filter(([key]) => !refused.includes(key)));
  return schema.safeParse(kept).success ? [{ ...kept, id, component: type }] : [];
}
