// Notes what the real catalogue has, as the instructions write it.
import { basicCatalog } from "@a2ui/lit/v0_9";

const inner = (schema) => (schema._def.innerType ? inner(schema._def.innerType) : (schema._def.schema ?? schema));
for (const { name, schema } of [...basicCatalog.components.values(), ...basicCatalog.functions.values()]) {
  const props = Object.entries(inner(schema).shape).map(([key, prop]) => {
    const choices = inner(prop)._def.values ?? inner(prop).options?.[0]._def.values;
    const fields = key !== "checks" && inner(prop).element?.shape;
    return `${key}${inner(prop) !== prop && prop._def.innerType ? "?" : ""}${choices ? `(${choices.join("|")})` : ""}${fields ? `[{${Object.keys(fields)}}]` : ""}`;
  });
  uiproof.note(`- ${name}: ${props.join(", ")}`);
}

export { basicCatalog };
