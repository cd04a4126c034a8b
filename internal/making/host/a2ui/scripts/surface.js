// Checks how the components of a surface join up, and what they bind to.

import { extractRefFields } from "@a2ui/web_core/v0_9";
import { Bindings } from "../../jsonui/scripts/bindings.js";
import { quote } from "../../jsonui/scripts/faults.js";
import { walk } from "../../jsonui/scripts/tree.js";
import { entriesOf, valueAt } from "../../jsonui/scripts/values.js";
import { checkExpressions, isBinding, resolve } from "./expressions.js";

/** @typedef {import("./component.js").Component} Component */

/** Returns the path of each property that names a child, or a template for children. @param {Component} component */
function childPaths({ schema, props }) {
  return [...extractRefFields(schema)].flatMap(([name, field]) => {
    if (!Array.isArray(props[name])) return [[name]];
    return entriesOf(props[name]).flatMap(([index]) => (field.keys ? [...field.keys].map((key) => [name, index, key]) : [[name, index]]));
  });
}

/** @param {Component} component @param {string[]} scopes @param {Bindings} bindings @returns {import("../../jsonui/scripts/tree.js").Link[]} */
function linksOf(component, scopes, bindings) {
  return childPaths(component).flatMap((path) => {
    const value = valueAt(component.props, path);
    const place = component.place.at(...path);
    const repeated = typeof value?.componentId === "string" && typeof value.path === "string";
    if (!repeated && typeof value !== "string") return [];
    // The renderer skips an empty id.
    const cut = () => Object.assign(valueAt(component.props, path.slice(0, -1)), { [path[path.length - 1]]: repeated ? [] : "" });
    const inner = repeated ? bindings.records(place, value.path, resolve(value.path, scopes)) : scopes;
    return [{ id: value.componentId ?? value, place, scopes: inner, repeated, cut }];
  });
}

/** @param {import("./messages.js").Surface} surface */
export function checkSurface({ model, components, place }) {
  if (!components.has("root")) {
    const [first] = components.values();
    const problem = `the surface ${quote(model.id)} has no component with the id "root"`;
    (first?.place ?? place).called("").fault(first ? `${problem}; its first is ${quote(first.id)}` : problem);
    if (!first) return;
    components.set("root", { ...first, id: "root" });
  }
  const bindings = new Bindings(model.dataModel.get("/"));
  walk("root", components, (component, scopes) => {
    if (!component.schema) return [];
    for (const [name, value] of Object.entries(component.props)) {
      if (name === "value" && isBinding(value)) {
        bindings.fill(resolve(value.path, scopes));
      } else {
        // A check may well ask about a value that is not there.
        checkExpressions(value, component.place.at(name), { catalog: model.catalog, bindings, scopes: name === "checks" ? [] : scopes });
      }
    }
    return linksOf(component, scopes, bindings);
  });
  bindings.report();
}
