// Walks components that name their children by id, and finds the links that lead nowhere or in a circle.

import { hint, isInvalid, quote } from "./faults.js";

/**
 * @typedef {object} Link
 * @property {string} id the child's
 * @property {import("./faults.js").Place} place
 * @property {string[]} scopes a pointer to each record that the child is shown for, or "" outside any list
 * @property {boolean} repeated whether this link is the one that repeats it
 * @property {() => void} cut keeps the renderer from following it
 */

/**
 * @template {{place: import("./faults.js").Place}} Component
 * @param {string} root
 * @param {Map<string, Component>} components
 * @param {(component: Component, scopes: string[]) => Link[]} visit
 */
export function walk(root, components, visit) {
  const visited = new Set();
  const reached = new Set();
  /** @type {Link[]} */
  const dangling = [];

  /** @param {Pick<Link, "id" | "scopes" | "repeated">[]} trail */
  function enter(trail) {
    const { id, scopes } = trail[trail.length - 1];
    const key = JSON.stringify([id, scopes]);
    if (visited.has(key)) return;
    visited.add(key);
    reached.add(id);
    for (const link of visit(/** @type {Component} */ (components.get(id)), scopes)) {
      const start = trail.findLastIndex((step) => step.id === link.id);
      const loop = [...trail.slice(start + 1), link];
      // A component may hold itself for the records inside its own, as a tree does.
      const descends = start >= 0 && loop.some((step) => step.repeated) && (link.scopes.length === 0 || !trail.some((step) => step.id === link.id && step.scopes[0] === link.scopes[0]));
      if (!components.has(link.id)) {
        dangling.push(link);
      } else if (start < 0 || descends) {
        enter([...trail, link]);
      } else {
        link.place.fault(`its children lead in a circle: ${[link, ...loop].map((step) => step.id).join(" > ")}`);
        link.cut();
      }
    }
  }

  enter([{ id: root, scopes: [""], repeated: false }]);
  const unused = [...components.keys()].filter((id) => !reached.has(id));
  for (const { id, place, cut } of dangling) {
    place.fault(`the child ${quote(id)} is not defined${hint(id, unused).replace("known", "unused")}`);
    cut();
  }
  if (unused.length > 0 && !isInvalid()) {
    components.get(unused[0])?.place.note(`nothing leads to it from the root${unused.length > 1 ? `, nor to ${unused.length - 1} more` : ""}`);
  }
}
