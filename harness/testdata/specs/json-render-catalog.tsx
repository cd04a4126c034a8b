import { defineCatalog } from "@json-render/core";
import { defineRegistry } from "@json-render/react";
import { schema } from "@json-render/react/schema";
import { z } from "zod";
import { shout } from "@/ui/shout";

export const catalog = defineCatalog(schema, {
  components: { Sign: { props: z.object({ text: z.string() }) } },
  actions: { ring: { params: z.object({ times: z.number() }) } },
});

export const { registry } = defineRegistry(catalog, {
  components: { Sign: ({ props }) => <h1 className="hidden sign">{shout(props.text)}</h1> },
});

export const functions = { welcome: ({ to }) => `Welcome to ${to}` };
