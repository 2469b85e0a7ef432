import type { RestModel } from "../../model/rest.js";
import { typeAt, type Documented, type Property, type TypeId, type TypeRef } from "../../model/types.js";
import {
  functionToken,
  PLUGIN_DOWNLOAD_URL,
  PLUGIN_VERSION,
  resourceToken,
} from "../../runtime/rest/pulumi/tokens.js";

const ANY_VALUE = "pulumi.json#/Any";

function notes({ doc, deprecated, secret }: Documented & { readonly secret?: boolean }): object {
  return { description: doc, deprecationMessage: deprecated === "" ? "Deprecated." : deprecated, secret };
}

function namesOf(
  properties: readonly Property[],
  keep: (property: Property) => boolean,
): string[] | undefined {
  const names = properties.filter(keep).map(({ name }) => name);
  return names.length > 0 ? names : undefined;
}

const isRequired = ({ input }: Property): boolean => input === "required";
const isPresent = ({ output }: Property): boolean => output === "always";

/** The package in Pulumi's own schema language, which the engine and other languages' tools read. */
export function pulumiSchema(model: RestModel, settings: readonly Property[], packageName: string): object {
  const { name, types } = model;
  const mentioned = new Set<TypeId>();
  // Pulumi compares tokens without case, and a type may have a class's name, so types have a module of their own.
  const tokenOf = (id: TypeId): string => `${name}:types:${typeAt(types, id).name}`;

  function typeSpec(type: TypeRef): object {
    switch (type.kind) {
      case "object":
        mentioned.add(type.id);
        return { $ref: `#/types/${tokenOf(type.id)}` };
      case "array":
        return { type: "array", items: typeSpec(type.items) };
      case "map":
        return { type: "object", additionalProperties: typeSpec(type.values) };
      case "union": {
        const oneOf = type.members.filter(({ kind }) => kind !== "null").map(typeSpec);
        return oneOf.length > 1 ? { oneOf } : (oneOf[0] ?? { $ref: ANY_VALUE });
      }
      case "string":
      case "integer":
      case "number":
      case "boolean":
        return { type: type.kind };
      default:
        return { $ref: ANY_VALUE };
    }
  }
  const specsOf = (properties: readonly Property[]): Record<string, object> =>
    Object.fromEntries(
      properties.map((each) => [each.name, Object.assign(typeSpec(each.type), notes(each))]),
    );
  const objectSpec = (id: TypeId, required: (property: Property) => boolean): object => {
    const { properties } = typeAt(types, id);
    return { type: "object", properties: specsOf(properties), required: namesOf(properties, required) };
  };

  const resources = model.resources.map((resource) => {
    const { properties } = typeAt(types, resource.type);
    const inputs = properties.filter(({ input }) => input !== "none");
    const spec = { inputProperties: specsOf(inputs), requiredInputs: namesOf(inputs, isRequired) };
    return [
      resourceToken(model.name, resource.name),
      { ...notes(resource), ...objectSpec(resource.type, isPresent), ...spec },
    ];
  });
  const functions = model.functions.map(({ binding, ...rest }) => [
    functionToken(model.name, binding.name),
    {
      ...notes(rest),
      inputs: objectSpec(binding.args, isRequired),
      outputs: objectSpec(binding.result, isPresent),
    },
  ]);
  // A set's iterator also visits what is added on the way.
  const objects = Array.from(mentioned, (id) => [
    tokenOf(id),
    {
      ...notes(typeAt(types, id)),
      ...objectSpec(id, (property) => isRequired(property) && isPresent(property)),
    },
  ]);
  return {
    name,
    version: PLUGIN_VERSION,
    pluginDownloadURL: PLUGIN_DOWNLOAD_URL,
    meta: { moduleFormat: "([^/]*)(?:/.*)?" },
    language: { nodejs: { packageName } },
    config: { variables: specsOf(settings) },
    provider: { inputProperties: specsOf(settings) },
    resources: Object.fromEntries(resources),
    functions: Object.fromEntries(functions),
    types: Object.fromEntries(objects),
  };
}
