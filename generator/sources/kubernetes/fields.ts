import { apiVersionOf } from "../../model/kubernetes.js";
import {
  ANY,
  compareText,
  typeAt,
  unionOf,
  type Property,
  type TypeId,
  type TypeRef,
} from "../../model/types.js";
import type { DraftType } from "../json-schema/lower.js";
import type { Kind } from "./kind.js";

export const METADATA_DOC = "The object's name, namespace, labels and annotations.";

export function field(name: string, type: TypeRef, facts: Partial<Property> = {}): Property {
  return { name, wireName: name, type, input: "optional", output: "maybe", ...facts };
}

/** Adds or replaces properties. A replaced one keeps its comment. */
export function setFields(draft: DraftType, fields: readonly Property[]): void {
  const byName = new Map(draft.properties.map((property) => [property.name, property]));
  for (const property of fields) {
    byName.set(property.name, { ...property, doc: byName.get(property.name)?.doc ?? property.doc });
  }
  draft.properties = [...byName.values()].sort((left, right) => compareText(left.name, right.name));
}

function identityFields(apiVersion: string, kind: string): Property[] {
  const constant = (name: string, value: string, doc: string): Property =>
    field(name, { kind: "string", values: [value] }, { output: "always", doc });
  return [
    constant("apiVersion", apiVersion, "The group and version of this object's schema."),
    constant("kind", kind, "The kind of this object."),
  ];
}

export interface FieldContext {
  readonly types: DraftType[];
  readonly objectMeta: TypeId;
  readonly strict: boolean;
}

function demandsFields(type: TypeRef, types: readonly DraftType[]): boolean {
  return (
    type.kind === "object" && typeAt(types, type.id).properties.some(({ input }) => input === "required")
  );
}

/** Applies what holds for the top level of every kind, whatever its schema says. */
export function completeKind(kind: Kind, { types, objectMeta, strict }: FieldContext): void {
  const draft = typeAt(types, kind.type);
  const has = (name: string): boolean => draft.properties.some((property) => property.name === name);
  const open = draft.extra ? ["spec", "status"].filter((name) => !has(name)) : [];
  setFields(draft, [
    ...identityFields(apiVersionOf(kind), kind.kind),
    ...(has("metadata")
      ? []
      : [field("metadata", { kind: "object", id: objectMeta }, { doc: METADATA_DOC })]),
    ...open.map((name) => field(name, ANY)),
  ]);
  draft.properties = draft.properties.map((property): Property => {
    const { name, type } = property;
    if (kind.kind === "Secret" && (name === "data" || name === "stringData"))
      return { ...property, secret: true };
    if (name !== "metadata" && name !== "spec") return property;
    // A built-in spec is never absent on the server, only empty, so its required fields make it required too.
    const demanded = strict && !kind.custom && name === "spec" && demandsFields(type, types);
    return { ...property, input: demanded ? "required" : property.input, output: "always" };
  });
  if (kind.list) setFields(typeAt(types, kind.list.type), identityFields(apiVersionOf(kind), kind.list.kind));
}

/** Go writes an unset time as null, so manifests made by kubectl and other tools have `creationTimestamp: null`. */
export function acceptUnsetTimestamp(objectMeta: DraftType): void {
  objectMeta.properties = objectMeta.properties.map((property) =>
    property.name === "creationTimestamp"
      ? { ...property, type: unionOf([property.type, { kind: "null", inputOnly: true }]) }
      : property,
  );
}

/** Kubernetes ignores `readOnly` and `writeOnly`, so they must not hide a field. */
export function exposed(property: Property): Property {
  const isHidden = property.input === "none" || property.output === "never";
  return isHidden ? { ...property, input: "optional", output: "maybe" } : property;
}
