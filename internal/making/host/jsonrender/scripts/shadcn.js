// The catalogue for a project that brings none.

import { defineCatalog } from "@json-render/core";
import { defineRegistry } from "@json-render/react";
import { schema } from "@json-render/react/schema";
import { shadcnComponents } from "@json-render/shadcn";
import { shadcnComponentDefinitions } from "@json-render/shadcn/catalog";

export const catalog = defineCatalog(schema, { components: shadcnComponentDefinitions, actions: {} });
export const { registry } = defineRegistry(catalog, { components: shadcnComponents });
