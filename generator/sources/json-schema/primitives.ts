import { asBoolean } from "../../load/document.js";
import {
  ANY,
  BOOLEAN,
  INTEGER,
  NULL,
  NUMBER,
  STRING,
  unionOf,
  type PrimitiveType,
  type Scalar,
  type TypeRef,
} from "../../model/types.js";

type PrimitiveKind = PrimitiveType["kind"];

const PLAIN: Readonly<Record<PrimitiveKind, TypeRef>> = {
  string: STRING,
  integer: INTEGER,
  number: NUMBER,
  boolean: BOOLEAN,
};

export function isPrimitive(name: unknown): name is PrimitiveKind {
  return name === "string" || name === "integer" || name === "number" || name === "boolean";
}

/** A listed value as its declared type reads it, or undefined where a literal cannot stand for it. */
function literalOf(kind: PrimitiveKind, value: unknown): Scalar | undefined {
  if (typeof value === "object") return undefined;
  if (kind === "string") return String(value);
  if (kind === "boolean") return asBoolean(value);
  const number = typeof value === "boolean" || value === "" ? NaN : Number(value);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

export function primitiveType(kind: PrimitiveKind, format?: string, listed?: readonly unknown[]): TypeRef {
  const literals = listed?.filter((value) => value !== null).map((value) => literalOf(kind, value)) ?? [];
  if (literals.length > 0 && literals.every((value) => value !== undefined)) {
    return { kind, format, values: [...new Set(literals)] };
  }
  return format === undefined ? PLAIN[kind] : { kind, format };
}

/** The type of a schema that lists its values and names no type. */
export function typeOfValues(values: readonly unknown[]): TypeRef {
  if (values.some((value) => typeof value === "object" && value !== null)) return ANY;
  const kinds = (["string", "number", "boolean"] as const).flatMap((kind) => {
    const ofKind = values.filter((value) => typeof value === kind);
    return ofKind.length > 0 ? [primitiveType(kind, undefined, ofKind)] : [];
  });
  return unionOf(values.includes(null) ? [...kinds, NULL] : kinds);
}
