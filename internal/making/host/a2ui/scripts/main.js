// Checks a stream of A2UI messages, and shows its surfaces with the Lit renderer.

import { A2uiSurface, basicCatalog, Context } from "@a2ui/lit/v0_9";
import { renderMarkdown } from "@a2ui/markdown-it";
import { MessageProcessor } from "@a2ui/web_core/v0_9";
import { ContextProvider } from "@lit/context";
import { isInvalid } from "../../jsonui/scripts/faults.js";
import { onEachChange, start } from "../../jsonui/scripts/start.js";
import { withData } from "../../jsonui/scripts/values.js";
import { annotate } from "./annotate.js";
import { renderable } from "./component.js";
import { replay } from "./messages.js";
import { checkSurface } from "./surface.js";

/** Returns the catalogues among a module's exports, and then the basic one. @param {Record<string, any>} exported */
function catalogsOf(exported) {
  const own = Object.values(exported).flat().filter((value) => typeof value?.id === "string" && value.components instanceof Map);
  if (uiproofStream.catalog && own.length === 0) throw new Error("it exports no Catalog of @a2ui/web_core/v0_9");
  for (const { name, tagName } of own.flatMap((catalog) => [...catalog.components.values()])) {
    if (!tagName) throw new Error(`${name} has no tagName, which the Lit renderer needs`);
    if (!customElements.get(tagName)) throw new Error(`the element <${tagName}> of ${name} is not defined`);
  }
  return [...own, basicCatalog];
}

/** An element that throws on valid properties is its catalogue's fault. @param {PromiseRejectionEvent} event */
function blameCatalog({ reason }) {
  if (!isInvalid()) uiproof.blocked(`a component of the catalogue ${uiproofStream.catalog} threw: ${reason}`);
}

start(catalogsOf, (catalogs, root) => {
  if (uiproofStream.catalog) addEventListener("unhandledrejection", blameCatalog);
  // The function openUrl is the only way to this.
  window.open = (url) => {
    uiproof.action("openUrl", { url });
    return null;
  };
  new ContextProvider(root, { context: Context.markdown, initialValue: renderMarkdown });
  const processor = new MessageProcessor(catalogs, (/** @type {any} */ { name, context }) => uiproof.action(name, context));
  for (const surface of replay(processor, catalogs)) {
    const { dataModel, id: surfaceId } = surface.model;
    dataModel.set("/", withData(dataModel.get("/")));
    checkSurface(surface);
    const components = [...surface.components.values()].flatMap(renderable);
    if (!components.some(({ id }) => id === "root")) continue;
    processor.processMessages([{ updateComponents: { surfaceId, components } }]);
    const element = Object.assign(new A2uiSurface(), { surface: surface.model });
    root.append(element);
    onEachChange(element.renderRoot, () => annotate(element.renderRoot, surface.components));
  }
});
