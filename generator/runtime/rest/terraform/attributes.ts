// A resource's fields as Terraform's attributes. The generator and the provider both go by this one mapping.
import type { ApiField } from "../../../model/rest-api.js";
import type { TypeId } from "../../../model/types.js";
import type { SchemaNode } from "../values/schema-node.js";

export type AttributeType =
  /** "json" is text, for what Terraform's types cannot say: free-form, mixed and recursive values. */
  | { readonly kind: "string" | "number" | "bool" | "json" }
  | { readonly kind: "list" | "set" | "map"; readonly element: AttributeType }
  | { readonly kind: "object"; readonly attributes: readonly Attribute[] };

export interface Attribute {
  readonly name: string;
  /** The field's name. Absent for the attribute that holds an open object's undeclared keys. */
  readonly key?: string;
  readonly type: AttributeType;
  readonly node: SchemaNode;
  /** An optional attribute is computed too, as a server may fill it in. */
  readonly input: ApiField["input"];
  readonly sensitive: boolean;
  /** It is optional only so that an imported object can do without it. */
  readonly neededToCreate?: boolean;
  /** The API requires it, and is sent null where it is left out. */
  readonly sendsNull?: boolean;
}

export const UNDECLARED = "additional_properties";
/** Terraform spells a shared type out at each use, so a schema can grow without bound. */
export const MOST_ATTRIBUTES = 3000;
const DEEPEST = 10;
const JSON_TEXT: AttributeType = { kind: "json" };
const SCALARS: Readonly<Record<string, "string" | "number" | "bool">> = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "bool",
};

interface Walk {
  /** The object types on the way here. */
  readonly within: readonly TypeId[];
  /** How many more levels of objects are spelt out. */
  readonly depth: number;
  readonly computed: boolean;
  readonly tally: { attributes: number };
  /** Whether a secret lies within, by type. To search afresh at each use of a shared type takes gigabytes. */
  readonly secrecy: Map<string, boolean>;
}

/** The attributes of an object, or of each object in a list or a map. */
export function nestedIn(type: AttributeType): readonly Attribute[] | undefined {
  const inner = "element" in type ? type.element : type;
  return inner.kind === "object" ? inner.attributes : undefined;
}

export function elementNode(type: AttributeType, node: SchemaNode): SchemaNode {
  return type.kind === "map" ? node.child("") : node.item;
}

function collectionOf(kind: "list" | "map", node: SchemaNode, walk: Walk): AttributeType {
  const element = typeOf(kind === "map" ? node.child("") : node.item, walk);
  // Attributes can be optional only in objects that are at most one collection deep.
  if (element.kind === "json" || ("element" in element && nestedIn(element))) return JSON_TEXT;
  // In a set, a computed attribute would be part of an object's identity.
  return {
    kind: node.isSet && Object.values(SCALARS).some((each) => each === element.kind) ? "set" : kind,
    element,
  };
}

function typeOf(node: SchemaNode, walk: Walk): AttributeType {
  const [kind, ...others] = new Set(node.alternatives.map((type) => SCALARS[type.kind] ?? type.kind));
  if (others.length > 0) return JSON_TEXT;
  if (kind === "string" || kind === "number" || kind === "bool") return { kind };
  if (kind === "array" || kind === "map") return collectionOf(kind === "map" ? kind : "list", node, walk);
  const ids = node.alternatives.flatMap((type) => (type.kind === "object" ? type.id : []));
  const ends =
    walk.depth === 0 || walk.tally.attributes > MOST_ATTRIBUTES || ids.some((id) => walk.within.includes(id));
  if (kind !== "object" || ends || node.fields.size === 0) return JSON_TEXT;
  return {
    kind,
    attributes: attributesAt(node, { ...walk, within: [...walk.within, ...ids], depth: walk.depth - 1 }),
  };
}

function reachesSecret(node: SchemaNode, seen: Set<ApiField | undefined>): boolean {
  if (node.secret) return true;
  const kinds = node.alternatives.map(({ kind }) => kind);
  const unseen = [...node.fields.values()].filter(({ field }) => !seen.has(field) && seen.add(field));
  const inner = [
    ...unseen,
    ...(kinds.includes("array") ? [node.item] : []),
    ...(kinds.includes("map") ? [node.child("")] : []),
  ];
  return inner.some((each) => reachesSecret(each, seen));
}

function isSensitive(type: AttributeType, node: SchemaNode, { secrecy }: Walk): boolean {
  if (node.secret || type.kind !== "json") return node.secret;
  const key = JSON.stringify(node.alternatives);
  const found = secrecy.get(key) ?? reachesSecret(node, new Set());
  secrecy.set(key, found);
  return found;
}

function attributesAt(node: SchemaNode, walk: Walk): Attribute[] {
  walk.tally.attributes += node.fields.size;
  const declared = [...node.fields].map(([key, child]): Attribute => {
    const stated = walk.computed ? "none" : (child.field?.input ?? "optional");
    const input = stated === "required" && (node.isUnion || child.defaultsToNull) ? "optional" : stated;
    const type = typeOf(child, { ...walk, computed: input === "none" });
    // Only leaves are marked: a generated config gives a sensitive object as empty, which would clear it.
    return {
      name: key,
      key,
      type,
      node: child,
      input,
      sensitive: !nestedIn(type) && isSensitive(type, child, walk),
      sendsNull: stated === "required" && child.defaultsToNull && !node.isUnion,
    };
  });
  if (!node.isOpen || node.fields.size === 0) return declared;
  const name = freeName(UNDECLARED, (each) => node.fields.has(each));
  return [
    ...declared,
    { name, type: JSON_TEXT, node, input: walk.computed ? "none" : "optional", sensitive: node.secret },
  ];
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  return isTaken(name) ? freeName(`${name}_value`, isTaken) : name;
}

export interface Mapping {
  readonly attributes: readonly Attribute[];
  /** How many levels of objects there are, where the limit on attributes has made deeper ones JSON text. */
  readonly cutAt?: number;
}

/** The attributes of a top-level object, spelt out to the greatest depth that keeps within the limit. */
export function attributesOf(node: SchemaNode, computed = false): Mapping {
  const secrecy = new Map<string, boolean>();
  for (let depth = DEEPEST; ; depth--) {
    const tally = { attributes: 0 };
    const attributes = attributesAt(node, { within: [], depth, computed, tally, secrecy });
    if (tally.attributes <= MOST_ATTRIBUTES || depth === 0)
      return { attributes, cutAt: depth < DEEPEST ? depth : undefined };
  }
}
