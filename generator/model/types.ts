export type Scalar = string | number | boolean;

/** An index into a model's `types`. Referring by id makes cycles free. */
export type TypeId = number;

/** References can chain further than the stack reaches. A pass that only saves space stops at this depth. */
export const MAX_FOLLOWED_DEPTH = 300;

export interface PrimitiveType {
  readonly kind: "string" | "integer" | "number" | "boolean";
  /** The only values allowed, where the schema lists them. */
  readonly values?: readonly Scalar[];
  readonly format?: string;
}

export type TypeRef =
  | PrimitiveType
  | { readonly kind: "any" }
  /** `inputOnly`: it is accepted as a way to say "unset", and is not part of the type that is read back. */
  | { readonly kind: "null"; readonly inputOnly?: true }
  /** A Kubernetes quantity: written as a number or a string, read back as a string. */
  | { readonly kind: "quantity" }
  /** One of a model's `enums`, which also exists as a constant at run time. */
  | { readonly kind: "enum"; readonly module: string; readonly name: string }
  | { readonly kind: "array"; readonly items: TypeRef; readonly unordered?: boolean }
  | { readonly kind: "map"; readonly values: TypeRef }
  | { readonly kind: "union"; readonly members: readonly TypeRef[] }
  | { readonly kind: "object"; readonly id: TypeId };

export interface Documented {
  readonly doc?: string;
  /** The reason, or "" where the schema gives none. */
  readonly deprecated?: string;
}

export interface Property extends Documented {
  /** The name in generated code. */
  readonly name: string;
  /** The name that the API knows. */
  readonly wireName: string;
  readonly type: TypeRef;
  readonly input: "required" | "optional" | "none";
  readonly output: "always" | "maybe" | "never";
  readonly secret?: boolean;
  /** What the server fills in. An SDK documents it and never sends it. */
  readonly defaultValue?: unknown;
  /** In an object that merges alternatives, the first of them needs it, with `value` if only that one will do. */
  readonly inExample?: { readonly value?: unknown };
}

export interface ObjectType extends Documented {
  readonly name: string;
  /** Folders below the package root, such as "apps/v1"; "" is the root. */
  readonly module: string;
  readonly properties: readonly Property[];
  /** The type of undeclared keys, where the object takes them. */
  readonly extra?: TypeRef;
  /** The name of the variant in which every field is optional, where there is one. */
  readonly patchName?: string;
}

export interface EnumType {
  readonly name: string;
  readonly module: string;
  /** Each value is also the name of its constant. */
  readonly values: readonly string[];
}

export interface Resource<Binding> extends Documented {
  /** The class name. */
  readonly name: string;
  readonly module: string;
  /** The file's name within its module, with no extension. */
  readonly file: string;
  /** The object type that holds the top-level properties. */
  readonly type: TypeId;
  /** The names by which `--only` and `--exclude` pick this resource. */
  readonly selectors: readonly string[];
  readonly binding: Binding;
}

export const ANY: TypeRef = { kind: "any" };
export const NULL: TypeRef = { kind: "null" };
export const STRING: TypeRef = { kind: "string" };
export const INTEGER: TypeRef = { kind: "integer" };
export const NUMBER: TypeRef = { kind: "number" };
export const BOOLEAN: TypeRef = { kind: "boolean" };

/** A flat union with no repeats. `any` absorbs everything else. */
export function unionOf(types: readonly TypeRef[]): TypeRef {
  const members = new Map<string, TypeRef>();
  for (const type of types.flatMap((each) => (each.kind === "union" ? each.members : [each]))) {
    if (type.kind === "any") return ANY;
    members.set(JSON.stringify(type), type);
  }
  const distinct = [...members.values()];
  return distinct.length > 1 ? { kind: "union", members: distinct } : (distinct[0] ?? ANY);
}

export function typeAt<Type>(types: readonly Type[], id: TypeId): Type {
  const type = types[id];
  if (type === undefined) throw new Error(`The model has no type ${id}.`);
  return type;
}

/** Calls `visit` for each object type that `type` mentions directly. */
export function forEachObject(type: TypeRef, visit: (id: TypeId) => void): void {
  if (type.kind === "object") visit(type.id);
  else if (type.kind === "array") forEachObject(type.items, visit);
  else if (type.kind === "map") forEachObject(type.values, visit);
  else if (type.kind === "union") for (const member of type.members) forEachObject(member, visit);
}

/** Orders by UTF-16 code unit, so that output does not depend on the locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}
