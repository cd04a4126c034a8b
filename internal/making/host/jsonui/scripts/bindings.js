// Finds the bindings that read what a data model does not have.

import { nearest, quote } from "./faults.js";
import { entriesOf, keysOf, member, pointerOf, valueAt } from "./values.js";

/** @typedef {import("./faults.js").Place} Place */

/** @param {string} key */
const isIndex = (key) => /^(\d+|-)$/.test(key);

export class Bindings {
  /** @type {Map<string, {place: Place, written: string, paths: string[][]}>} */
  #reads = new Map();
  /** @type {Map<string, string[]>} */
  #filled = new Map();

  /** @param {unknown} model */
  constructor(model) {
    this.model = model;
  }

  /**
   * Notes a binding. It is right if any of its pointers has a value, since a field may be in only some records.
   * @param {Place} place @param {string} written the path as the output has it @param {string[]} pointers
   */
  read(place, written, pointers) {
    const key = `${place.subject} ${pointerOf(place.path)} ${written}`;
    const read = this.#reads.get(key) ?? { place, written, paths: [] };
    read.paths = read.paths.concat(pointers.map(keysOf));
    this.#reads.set(key, read);
  }

  /** Notes what an input or an action fills later. @param {string[]} pointers */
  fill(pointers) {
    for (const pointer of pointers) this.#filled.set(pointer, keysOf(pointer));
  }

  /**
   * Notes the binding of a repeated part, and returns a pointer to each of its records.
   * @param {Place} place @param {string} written @param {string[]} pointers
   */
  records(place, written, pointers) {
    this.read(place, written, pointers);
    return pointers.flatMap((pointer) => {
      const list = valueAt(this.model, keysOf(pointer)) ?? [];
      if (Array.isArray(list)) return list.map((_, index) => pointerOf([...keysOf(pointer), index]));
      place.fault(`repeats over ${quote(written)}, which is not a list`);
      return [];
    });
  }

  report() {
    // The data may be on the line that could not be read.
    if (!uiproofStream.whole) return;
    for (const { place, written, paths } of this.#reads.values()) {
      if (paths.length === 0 || paths.some((path) => this.#mayHave(path))) continue;
      const meant = this.#meant(written, paths);
      const list = paths[0].slice(0, paths[0].length - keysOf(written).length - 1);
      const lack = paths[0].length > keysOf(written).length ? `no record of ${quote(pointerOf(list))} has` : "the data model does not have";
      place.fault(`binds to ${quote(written)}, which ${lack}${meant ? `; did you mean ${quote(meant)}?` : ""}`);
    }
  }

  /** Returns how many keys of a path the model has, and the value there. @param {string[]} path */
  #follow(path) {
    let value = /** @type {any} */ (this.model);
    let depth = 0;
    for (; depth < path.length && member(value, path[depth]) !== undefined; depth++) value = value[path[depth]];
    return { depth, value };
  }

  /** @param {string[]} path */
  #mayHave(path) {
    const { depth, value } = this.#follow(path);
    // Null and an empty list say nothing of the shape that they stand for.
    if (depth === path.length || value === null || (Array.isArray(value) && value.length === 0 && isIndex(path[depth]))) return true;
    return [...this.#filled.values()].some((filled) => filled.every((key, i) => i >= path.length || key === path[i]));
  }

  /** @param {string} written @param {string[][]} paths */
  #meant(written, [path]) {
    const keys = keysOf(written);
    const { depth, value } = this.#follow(path);
    const filled = [...this.#filled.values()].filter((other) => other.length > depth && path.slice(0, depth).every((key, i) => key === other[i]));
    const near = nearest(path[depth], [...entriesOf(value).map(([key]) => key), ...filled.map((other) => other[depth])]);
    const at = depth - (path.length - keys.length);
    if (near !== undefined && at >= 0 && !isIndex(near)) return pointerOf(keys.with(at, near)).slice(written.startsWith("/") ? 0 : 1);
    return path.length > keys.length && valueAt(this.model, keys) !== undefined ? pointerOf(keys) : undefined;
  }
}
