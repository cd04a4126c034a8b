// Checks a json-render spec, and shows it with the React renderer.

import { JSONUIProvider, Renderer } from "@json-render/react";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { isInvalid } from "../../jsonui/scripts/faults.js";
import { onEachChange, start } from "../../jsonui/scripts/start.js";
import { catalogOf } from "./catalog.js";
import { tieLabels } from "./labels.js";
import { compile } from "./patches.js";
import { checkSpec } from "./spec.js";
import { watched } from "./watched.js";

/** The renderer rejects a promise that nobody awaits when a person declines a confirmation. @param {PromiseRejectionEvent} event */
function ignoreCancelling(event) {
  if (event.reason?.message === "Action cancelled") event.preventDefault();
}

start(catalogOf, (catalog, root) => {
  const compiled = compile();
  const { spec, state, actions } = checkSpec(compiled.spec, compiled.place, catalog);
  const { functions, validationFunctions, directives } = catalog;
  const registry = watched(catalog.registry);
  const names = [...actions, ...catalog.actions.keys()];
  const handlers = Object.fromEntries(names.map((name) => [name, (/** @type {unknown} */ params) => uiproof.action(name, params)]));
  /** @param {string} path */
  const navigate = (path) => uiproof.action("navigate", { path });
  /** Outside a component, only the spec and the catalogue's functions can throw. @param {unknown} error */
  const onError = (error) => {
    if (isInvalid()) return;
    if (catalog.stock) compiled.place.fault(`the spec cannot be shown: ${error}`);
    else uiproof.blocked(`the catalogue ${uiproofStream.catalog} threw: ${error}`);
  };
  addEventListener("unhandledrejection", ignoreCancelling);
  onEachChange(document.body, () => tieLabels(document.body));
  /** @param {unknown} error @param {any} info */
  const onCaughtError = (error, info) => info.errorBoundary?.markLines || onError(error);
  createRoot(root, { onCaughtError, onUncaughtError: onError }).render(
    createElement(JSONUIProvider, { registry, initialState: state, handlers, navigate, functions, validationFunctions, directives },
      createElement(Renderer, { spec, registry })),
  );
});
