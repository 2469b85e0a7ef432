import { asArray, asObject, asString, isObject, type JsonObject } from "./document.js";

export type SchemaKind = "crd" | "kubernetes-openapi" | "rest-openapi" | "terraform";

export const GROUP_VERSION_KIND = "x-kubernetes-group-version-kind";

/** The named schemas of a Swagger 2 or OpenAPI 3 document. */
export function definitionsOf(document: unknown): JsonObject {
  const { definitions, components } = asObject(document);
  return asObject(definitions ?? asObject(components).schemas);
}

/** Tells the kind of a document from its content; undefined where it holds no schema. */
export function schemaKindOf(value: unknown): SchemaKind | undefined {
  if (!isObject(value)) return undefined;
  if (asString(value.kind)?.toLowerCase() === "customresourcedefinition") return "crd";
  if ("provider_schemas" in value) return "terraform";
  const describesKinds = Object.values(definitionsOf(value)).some(
    (each) => asObject(each)[GROUP_VERSION_KIND],
  );
  // A REST API may embed Kubernetes types, but its operations are not tied to kinds.
  const paths = Object.entries(asObject(value.paths));
  const servesKinds = paths.length === 0 || paths.some(([path]) => /^\/apis?(?:\/|$)/.test(path));
  if (describesKinds && servesKinds) return "kubernetes-openapi";
  const version = value.openapi ?? value.swagger;
  return typeof version === "string" || typeof version === "number" ? "rest-openapi" : undefined;
}

export function isKubernetesObject(value: unknown): boolean {
  return typeof asObject(value).kind === "string" && (schemaKindOf(value) ?? "crd") === "crd";
}

/** An operator's source tree keeps patches to its CRDs beside them, under the same kind. */
export function isCrdPatch(crd: unknown): boolean {
  const { group, names } = asObject(asObject(crd).spec);
  return group === undefined && names === undefined;
}

/** The objects in a document: itself, or the items of a `List` dump or an array. */
export function unwrapLists(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(unwrapLists);
  const { apiVersion, kind, items, metadata } = asObject(value);
  if (typeof kind !== "string" || !kind.endsWith("List") || !Array.isArray(items)) return [value];
  // A list has no name, so this is an object whose own kind ends in List.
  if (kind !== "List" && (asObject(metadata).name ?? asObject(metadata).generateName)) return [value];
  // The API server leaves apiVersion and kind off the items of a typed list.
  const implied = kind === "List" ? {} : { apiVersion, kind: kind.slice(0, -"List".length) };
  return asArray(items).flatMap((item) => unwrapLists(isObject(item) ? { ...implied, ...item } : item));
}
