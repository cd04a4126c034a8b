// Looks into JSON values.

/** @typedef {(string | number)[]} Path */

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {string} pointer */
export const keysOf = (pointer) => pointer.split("/").filter(Boolean).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** @param {Path} path */
export const pointerOf = (path) => path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** @param {any} value @param {string | number} key */
export const member = (value, key) => (typeof value === "object" && value !== null && Object.hasOwn(value, key) ? value[key] : undefined);

/** @param {any} value @param {Path} path @returns {any} */
export const valueAt = (value, path) => path.reduce(member, value);

/** @param {any} value @returns {[string, any][]} */
export const entriesOf = (value) => (typeof value === "object" && value !== null ? Object.entries(value) : []);

/**
 * Adds the scenario's data to an output's own model. Objects are merged; any other value of the output's stays.
 * @param {any} own @param {any} data @returns {any}
 */
export function withData(own, data = uiproofStream.data ?? {}) {
  if (own === undefined) return structuredClone(data);
  if (!isObject(own) || !isObject(data)) return own;
  return { ...own, ...Object.fromEntries(Object.keys(data).map((key) => [key, withData(member(own, key), data[key])])) };
}
