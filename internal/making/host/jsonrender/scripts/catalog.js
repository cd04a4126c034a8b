// Reads a catalogue from a module's exports.

import { builtInValidationFunctions } from "@json-render/core";

/**
 * @typedef {object} Catalog
 * @property {Map<string, any>} components their definitions
 * @property {Map<string, any>} actions their definitions
 * @property {Record<string, any>} registry
 * @property {Record<string, any>} functions
 * @property {Record<string, any>} validationFunctions
 * @property {{name: string}[]} directives
 * @property {string[]} checks the names of all validation functions
 * @property {boolean} stock set if it is not the user's. Its definitions are then known to be complete.
 */

/** @param {Record<string, any>} exported @returns {Catalog} */
export function catalogOf(exported) {
  const { registry, validationFunctions = {}, directives = [] } = exported;
  const catalog = exported.catalog ?? Object.values(exported).find((value) => value?.componentNames);
  if (!catalog?.data?.components) throw new Error('it must export "catalog", the result of defineCatalog');
  if (!registry) throw new Error('it must export "registry", from the result of defineRegistry');
  const lacking = Object.keys(catalog.data.components).filter((name) => !registry[name]);
  if (lacking.length > 0) throw new Error(`its registry lacks ${lacking.join(", ")}`);
  return {
    components: new Map(Object.entries(catalog.data.components)),
    actions: new Map(Object.entries(catalog.data.actions ?? {})),
    functions: exported.functions ?? exported.computedFunctions ?? {},
    checks: Object.keys({ ...builtInValidationFunctions, ...validationFunctions }),
    stock: !uiproofStream.catalog,
    registry,
    validationFunctions,
    directives,
  };
}
