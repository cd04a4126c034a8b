// Checks each message's envelope, and replays the messages into surfaces.

import * as core from "@a2ui/web_core/v0_9";
import { hint, isInvalid, Place, quote } from "../../jsonui/scripts/faults.js";
import { reportIssue } from "../../jsonui/scripts/schema.js";
import { entriesOf, isObject } from "../../jsonui/scripts/values.js";
import { readComponent } from "./component.js";

/**
 * @typedef {object} Surface
 * @property {any} model the renderer's, which has the data but no components yet
 * @property {Map<string, import("./component.js").Component>} components
 * @property {Place} place where it was created
 */

/** @type {Record<string, any>} */
const schemas = {
  createSurface: core.CreateSurfaceMessageSchema,
  updateComponents: core.UpdateComponentsMessageSchema,
  updateDataModel: core.UpdateDataModelMessageSchema,
  deleteSurface: core.DeleteSurfaceMessageSchema,
};
const kinds = Object.keys(schemas);
const ofVersion8 = ["beginRendering", "surfaceUpdate", "dataModelUpdate"];

/** Returns the kind of a message that can be used. @param {any} message @param {Place} place */
function checkEnvelope(message, place) {
  const keys = isObject(message) ? Object.keys(message).filter((key) => key !== "version") : [];
  const kind = keys.find((key) => kinds.includes(key));
  if (!kind) {
    place.fault(`unknown message ${quote(keys[0] ?? message)}${hint(keys[0], kinds)}`);
    return undefined;
  }
  for (const issue of schemas[kind].safeParse(message).error?.issues ?? []) {
    // A component is checked later, under its own name.
    if (issue.path.length < 3) reportIssue(issue, message, place.called(kind));
  }
  return typeof message[kind]?.surfaceId === "string" ? kind : undefined;
}

/** @param {Surface} surface @param {unknown} list @param {Place} place */
function addComponents({ model, components }, list, place) {
  const seen = new Set();
  for (const [index, written] of entriesOf(list)) {
    const here = place.at("components", index);
    if (typeof written?.id !== "string" || !written.id) {
      here.fault(`a component has no id: ${quote(written)}`);
      continue;
    }
    if (seen.has(written.id)) here.fault(`two components of one message have the id ${quote(written.id)}`);
    seen.add(written.id);
    components.set(written.id, readComponent({ component: components.get(written.id)?.type, ...written }, here, model.catalog));
  }
}

/** Returns the surfaces that are left at the end. @param {any} processor @param {any[]} catalogs */
export function replay(processor, catalogs) {
  const old = uiproofStream.messages.find(({ value }) => ofVersion8.some((kind) => value?.[kind]));
  if (old) {
    new Place(old.lines).fault("this is A2UI v0.8, and the host shows v0.9; ask for createSurface, updateComponents and updateDataModel");
    return [];
  }
  /** @type {Map<string, Surface>} */
  const surfaces = new Map();

  /** @param {any} body @param {Place} place */
  function create({ surfaceId, catalogId = catalogs[0].id, theme }, place) {
    const ids = catalogs.map(({ id }) => id);
    if (surfaces.has(surfaceId)) return place.fault(`the surface ${quote(surfaceId)} is created twice`);
    if (!ids.includes(catalogId)) place.at("catalogId").fault(`unknown catalogId ${quote(catalogId)}${hint(catalogId, ids)}`);
    processor.processMessages([{ createSurface: { surfaceId, theme, catalogId: ids.includes(catalogId) ? catalogId : ids[0] } }]);
    surfaces.set(surfaceId, { model: processor.model.getSurface(surfaceId), components: new Map(), place });
  }

  /** Returns the surface that a message is for, or the one to show it on all the same. @param {string} surfaceId @param {Place} place */
  function surfaceFor(surfaceId, place) {
    if (!surfaces.has(surfaceId)) {
      place.at("surfaceId").fault(`the surface ${quote(surfaceId)} was not created before this message${hint(surfaceId, surfaces.keys())}`);
      if (surfaces.size === 0) create({ surfaceId }, place);
    }
    return /** @type {Surface} */ (surfaces.get(surfaceId) ?? [...surfaces.values()].at(-1));
  }

  for (const { value, lines } of uiproofStream.messages) {
    const kind = checkEnvelope(value, new Place(lines));
    if (!kind) continue;
    const body = value[kind];
    const place = new Place(lines).at(kind);
    if (kind === "createSurface") {
      create(body, place);
      continue;
    }
    const surface = surfaceFor(body.surfaceId, place);
    if (kind === "updateComponents") {
      addComponents(surface, body.components, place);
      continue;
    }
    try {
      processor.processMessages([{ [kind]: { ...body, surfaceId: kind === "deleteSurface" ? body.surfaceId : surface.model.id } }]);
    } catch (error) {
      place.called(kind).fault(/** @type {Error} */ (error).message);
    }
    if (kind === "deleteSurface") surfaces.delete(body.surfaceId);
  }
  if (surfaces.size === 0 && !isInvalid()) new Place({}).fault("the messages leave no surface to show");
  return [...surfaces.values()];
}
