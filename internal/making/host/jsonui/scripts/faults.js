// Reports what is wrong with an output, at the line where it was written.

import { distance } from "fastest-levenshtein";
import { pointerOf } from "./values.js";

/** @type {Set<string>} */
const reported = new Set();

/** Reports whether the output is invalid so far. */
export const isInvalid = () => reported.size > 0 || !uiproofStream.whole;

/** A part of a message. */
export class Place {
  /** @param {Record<string, number>} lines @param {string} subject what a message calls it @param {import("./values.js").Path} path */
  constructor(lines, subject = "", path = []) {
    this.lines = lines;
    this.subject = subject;
    this.path = path;
  }

  /** @param {import("./values.js").Path} path */
  at(...path) {
    return this.#with({ path: [...this.path, ...path] });
  }

  /** @param {string} subject */
  called(subject) {
    return this.#with({ subject });
  }

  /** @param {object} changes @returns {Place} */
  #with(changes) {
    return Object.assign(Reflect.construct(this.constructor, []), this, changes);
  }

  get line() {
    for (let length = this.path.length; length > 0; length--) {
      const line = this.lines[pointerOf(this.path.slice(0, length))];
      if (line) return line;
    }
    return this.lines[""] ?? 0;
  }

  /** @param {string} problem */
  say(problem) {
    return this.subject ? `${this.subject}: ${problem}` : problem;
  }

  /** @param {string} problem */
  fault(problem) {
    const key = `${this.line} ${this.say(problem)}`;
    if (!reported.has(key)) uiproof.invalid(this.say(problem), this.line);
    reported.add(key);
  }

  /** @param {string} remark */
  note(remark) {
    uiproof.note(`${this.say(remark)} (line ${this.line})`);
  }
}

/** @param {unknown} value */
export function quote(value) {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

/** @param {unknown} wrong @param {Iterable<string>} valid @returns {string | undefined} the valid name that is near, if any */
export function nearest(wrong, valid) {
  const text = String(wrong).toLowerCase();
  /** @param {string} name */
  const gap = (name) => {
    const lower = name.toLowerCase();
    const overlaps = Math.min(text.length, lower.length) > 3 && (lower.includes(text) || text.includes(lower));
    return Math.min(distance(text, lower) / Math.max(text.length, lower.length), overlaps ? 0.5 : 1);
  };
  return [...valid].filter((name) => gap(name) <= 0.5).sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * Ends a message with the name that was probably meant, or else with all names if they are few.
 * @param {unknown} wrong @param {Iterable<string>} valid
 */
export function hint(wrong, valid) {
  const names = [...valid];
  const near = nearest(wrong, names);
  if (near !== undefined) return `; did you mean ${quote(near)}?`;
  return names.length > 0 && names.length <= 20 ? ` (known: ${names.join(", ")})` : "";
}
