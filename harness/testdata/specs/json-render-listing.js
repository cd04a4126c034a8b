// Notes what the real catalogue has, as the instructions write it.
import { shadcnComponentDefinitions, shadcnComponents } from "@json-render/shadcn";

for (const [name, { props, slots, events = [] }] of Object.entries(shadcnComponentDefinitions)) {
  const parts = Object.entries(props.shape).map(([key, prop]) => {
    const optional = prop.type === "nullable";
    const { options, element } = optional ? prop.unwrap() : prop;
    return `${key}${optional ? "?" : ""}${options ? `(${options.join("|")})` : ""}${element?.shape ? `[{${Object.keys(element.shape)}}]` : ""}`;
  });
  uiproof.note(`- ${name}: ${[...parts, ...(slots ? ["+children"] : []), ...events.map((event) => `@${event}`)].join(", ")}`);
}

export const catalog = { data: { components: shadcnComponentDefinitions } };
export const registry = Object.fromEntries(Object.keys(shadcnComponents).map((name) => [name, () => name]));
