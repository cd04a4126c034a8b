// Checks the expressions in a prop.

import { VisibilityConditionStrictSchema } from "@json-render/core";
import { hint, quote } from "../../jsonui/scripts/faults.js";
import { entriesOf } from "../../jsonui/scripts/values.js";
import { isExpression } from "./props.js";
import { inItems, inState, where } from "./scope.js";

/** @typedef {import("../../jsonui/scripts/faults.js").Place} Place */
/** @typedef {import("./scope.js").Context} Context */

/** The expressions whose operand is a text. @type {Record<string, (text: string, place: Place, context: Context) => void>} */
const ofText = {
  $state: (path, place, context) => context.bindings.read(place, path, inState(context, path)),
  $item: (field, place, context) => context.bindings.read(place, field, inItems(context, field, place)),
  $bindState: (path, _, context) => context.bindings.fill([path]),
  $bindItem: (field, place, context) => context.bindings.fill(inItems(context, field, place)),
  $computed(name, place, { catalog }) {
    if (!Object.hasOwn(catalog.functions, name)) place.fault(`unknown function ${quote(name)}${hint(name, Object.keys(catalog.functions))}`);
  },
  $template(template, place, context) {
    for (const [, path] of template.matchAll(/\$\{([^}]+)\}/g)) {
      // A name with no slash is a field of the item, or else of the state.
      const fields = path.startsWith("/") ? [] : context.scopes.map((scope) => `${scope}/${path}`);
      context.bindings.read(place, path, [...fields, ...inState(context, path)]);
    }
  },
};

/** @param {any} choice @param {Place} place @param {Context} context */
function checkChoice(choice, place, context) {
  if (!("$then" in choice && "$else" in choice)) place.fault('"$cond" needs both "$then" and "$else"');
  if (!VisibilityConditionStrictSchema.safeParse(choice.$cond).success) {
    place.fault(`${quote(choice.$cond)} is not a condition such as {"$state":"/path","eq":1}`);
    choice.$cond = false;
  }
  checkExpressions(choice.$then, place.at("$then"), where(context, choice.$cond));
  checkExpressions(choice.$else, place.at("$else"), where(context, choice.$cond, false));
}

/** @param {any} value @param {Place} place @param {Context} context */
export function checkExpressions(value, place, context) {
  if (typeof value === "string" && /\$\{\/[^}]+\}/.test(value)) place.fault(`${quote(value)} is shown as it is; only "$template" fills in paths`);
  if (isExpression(value) && "$cond" in value) return checkChoice(value, place, context);
  for (const [key, inner] of entriesOf(value)) {
    const known = [...Object.keys(ofText), "$cond", "$index", "$id", ...context.catalog.directives.map(({ name }) => name)];
    if (/^\$[a-z]/i.test(key) && !known.includes(key)) {
      place.fault(`unknown expression ${quote(key)}${hint(key, known)}`);
    } else if (!Object.hasOwn(ofText, key)) {
      // A function may well be given a value that is not there.
      checkExpressions(inner, place.at(key), value.$computed ? { ...context, scopes: [] } : context);
    } else if (typeof inner === "string") {
      ofText[key](inner, place, context);
    } else {
      place.fault(`${quote(key)} takes a text, not ${quote(inner)}`);
    }
  }
}
