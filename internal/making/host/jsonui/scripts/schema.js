// Puts the issues of a zod schema, version 3 or 4, into words.

import { hint, quote } from "./faults.js";
import { valueAt } from "./values.js";

/**
 * A union refuses a value once for each of its forms. This keeps the issues of the form that got furthest.
 * @param {any[]} issues @returns {any[]}
 */
export function specific(issues) {
  return issues.flatMap((issue) => {
    /** @type {any[][]} */
    const forms = (issue.unionErrors ?? []).map((/** @type {any} */ error) => specific(error.issues));
    const near = forms.find((form) => form.some((inner) => inner.code === "invalid_enum_value"))
      ?? forms.find((form) => form.every((inner) => inner.path.length > issue.path.length + 1 || typeof inner.path.at(-1) === "number"));
    return near ?? [issue];
  });
}

/**
 * @param {any} issue
 * @param {unknown} whole what was parsed
 * @param {import("./faults.js").Place} place where that is
 * @param {string[]} keys those that it may have
 */
export function reportIssue(issue, whole, place, keys = []) {
  const value = valueAt(whole, issue.path);
  const name = quote(issue.path.join("."));
  const here = place.at(...issue.path);
  const choices = issue.options ?? issue.values;
  if (issue.code === "unrecognized_keys") {
    for (const key of issue.keys) {
      here.at(key).fault(`unknown property ${quote([...issue.path, key].join("."))}${issue.path.length ? "" : hint(key, keys)}`);
    }
  } else if (value === undefined) {
    here.fault(`${name} is missing`);
  } else if (choices) {
    here.fault(`${name} cannot be ${quote(value)}${hint(value, choices.map(String))}`);
  } else if (issue.code === "invalid_type") {
    here.fault(`${name} must be of type ${issue.expected}, not ${quote(value)}`);
  } else {
    here.fault(`${name} cannot be ${quote(value)}${issue.code === "invalid_union" ? "" : `: ${issue.message}`}`);
  }
}
