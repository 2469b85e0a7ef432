import { nullableMember } from "../model/reach.js";
import type { TypeId, TypeRef } from "../model/types.js";
import { literal } from "./text.js";

/** How one target spells the parts of a type that differ between targets. */
export interface TypeStyle {
  /** The name of an object type. `direct` is false within a map or a union of several types. */
  readonly object: (id: TypeId, direct: boolean) => string;
  readonly quantity: readonly string[];
  readonly enum?: (module: string, name: string) => string;
  /** Wraps an element of a list or a map, as in `Input<T>`. `any` is never wrapped. */
  readonly element?: (type: string) => string;
  /** The last word on the members of each type's union, such as adding a token type. */
  readonly adjust?: (type: TypeRef, members: readonly string[]) => readonly string[];
}

function element(type: TypeRef, style: TypeStyle, direct: boolean): readonly string[] {
  const members = unionMembers(type, style, direct);
  return style.element && type.kind !== "any" ? [style.element(members.join(" | "))] : members;
}

function spell(type: TypeRef, style: TypeStyle, direct: boolean): readonly string[] {
  switch (type.kind) {
    case "object":
      return [style.object(type.id, direct)];
    case "array": {
      const items = element(type.items, style, direct);
      return [items.length > 1 ? `(${items.join(" | ")})[]` : `${items[0]}[]`];
    }
    case "map":
      return [`{ [key: string]: ${element(type.values, style, false).join(" | ")} }`];
    case "union": {
      const nullable = nullableMember(type) !== undefined;
      return [...new Set(type.members.flatMap((member) => unionMembers(member, style, direct && nullable)))];
    }
    case "quantity":
      return style.quantity;
    case "enum":
      return [style.enum?.(type.module, type.name) ?? "string"];
    case "any":
    case "null":
      return [type.kind];
    default:
      return type.values?.map(literal) ?? [type.kind === "integer" ? "number" : type.kind];
  }
}

/** The members of the type's top-level union; just one for most types. */
function unionMembers(type: TypeRef, style: TypeStyle, direct = true): readonly string[] {
  const members = spell(type, style, direct);
  return style.adjust ? style.adjust(type, members) : members;
}

export function typeExpression(type: TypeRef, style: TypeStyle): string {
  return unionMembers(type, style).join(" | ");
}

/**
 * What to add to the union of an optional member. Every object inherits members such as `constructor`, so
 * tsc rejects `{}` unless the field's type allows for the inherited one.
 */
export function inheritedMember(name: string): string {
  return name in Object.prototype && !name.startsWith("__") ? ` | {}[${literal(name)}]` : "";
}

const QUANTITY_SUFFIXES = [
  "",
  "n",
  "u",
  "m",
  "k",
  "M",
  "G",
  "T",
  "P",
  "E",
  "Ki",
  "Mi",
  "Gi",
  "Ti",
  "Pi",
  "Ei",
];

/** The strings that Kubernetes parses as a quantity, for `--strict`. */
export const QUANTITY_LITERAL = `\`\${number}\${${QUANTITY_SUFFIXES.map(literal).join(" | ")}}\``;
