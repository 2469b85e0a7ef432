import type { ObjectType } from "../../model/types.js";

/** The plugin turns these into their hyphenated forms at any depth, and back again in outputs. */
const RESPELT =
  /^x-kubernetes-(?:embedded-resource|int-or-string|list-map-keys|list-type|map-type|preserve-unknown-fields|validations)$/;

/** Gives the schema type within a CustomResourceDefinition the keys that the published SDK and the plugin use. */
export function withPluginSpelling(type: ObjectType): ObjectType {
  if (type.name !== "JSONSchemaProps") return type;
  const properties = type.properties.map((property) =>
    RESPELT.test(property.name) ? { ...property, name: property.name.replaceAll("-", "_") } : property,
  );
  return { ...type, properties };
}
