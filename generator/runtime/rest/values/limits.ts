// The enums and bounds that a document sets on inputs.
import type { ApiField, Json, Limits } from "../../../model/rest-api.js";
import type { Scalar, TypeRef } from "../../../model/types.js";
import { propertyPath, type Problem } from "./check.js";
import type { SchemaNode } from "./schema-node.js";
import { sameScalar } from "./spelling.js";
import { hasUnknown, isList, isScalar, keysOf, member, type Value } from "./value.js";

export interface Breach extends Problem {
  /** The fields on the way to it, and the last one's schema with no such limit. */
  readonly fields: readonly ApiField[];
  readonly schema: Json;
}

const MOST_LISTED = 20;

const BOUNDS: Readonly<
  Record<keyof Limits, readonly [holds: (size: number, bound: number) => boolean, words: string]>
> = {
  minimum: [(size, bound) => size >= bound, "be at least #"],
  maximum: [(size, bound) => size <= bound, "be at most #"],
  exclusiveMinimum: [(size, bound) => size > bound, "be more than #"],
  exclusiveMaximum: [(size, bound) => size < bound, "be less than #"],
  minLength: [(size, bound) => size >= bound, "have at least # characters"],
  maxLength: [(size, bound) => size <= bound, "have at most # characters"],
  minItems: [(size, bound) => size >= bound, "have at least # items"],
  maxItems: [(size, bound) => size <= bound, "have at most # items"],
};

/** The only values allowed, where every alternative lists its own. */
export function allowedValues({ alternatives }: SchemaNode): readonly Scalar[] | undefined {
  const lists = alternatives.map((type) =>
    "values" in type && Array.isArray(type.values) ? (type.values as Scalar[]) : undefined,
  );
  return lists.length > 0 && lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function sizeOf(value: Value, keyword: string): number | undefined {
  if (keyword.endsWith("Items")) return isList(value) ? value.length : undefined;
  if (keyword.endsWith("Length")) return typeof value === "string" ? [...value].length : undefined;
  return typeof value === "number" || typeof value === "bigint" ? Number(value) : undefined;
}

/** What a value must do and does not. A field's bounds are not those of its items. */
function demandsOn(value: Value, node: SchemaNode, isItem: boolean): string[] {
  const allowed = allowedValues(node);
  if (allowed && isScalar(value) && !allowed.some((each) => sameScalar(each, value, node))) {
    const listed = allowed.slice(0, MOST_LISTED).map((each) => JSON.stringify(each));
    return [`be one of ${listed.join(", ")}${allowed.length > MOST_LISTED ? " and others" : ""}`];
  }
  // Unknown items of a set may turn out to be equal.
  if (isItem || (node.isSet && hasUnknown(value))) return [];
  return Object.entries(node.field?.limits ?? {}).flatMap(([keyword, bound]) => {
    const [size, [holds, words]] = [sizeOf(value, keyword), BOUNDS[keyword as keyof Limits]];
    return size === undefined || holds(size, bound) ? [] : words.replace("#", String(bound));
  });
}

function plainSchema(type: TypeRef): Json {
  if (type.kind === "array") return { type: "array", items: plainSchema(type.items) };
  return ["string", "integer", "number", "boolean"].includes(type.kind) ? { type: type.kind } : {};
}

export function breachesOf(inputs: Value, root: SchemaNode): Breach[] {
  const walk = (
    value: Value,
    node: SchemaNode,
    property: string,
    fields: readonly ApiField[],
    isItem: boolean,
  ): Breach[] => {
    const own = demandsOn(value, node, isItem).map((demand) => ({
      property,
      reason: `${property} must ${demand}`,
      fields,
      schema: node.field ? plainSchema(node.field.type) : {},
    }));
    if (isList(value))
      return [
        ...own,
        ...value.flatMap((item, index) => walk(item, node.item, `${property}[${index}]`, fields, true)),
      ];
    // The members of a union may set different limits on one field.
    const inner = keysOf(node.isUnion ? undefined : value).flatMap((key) => {
      const declared = node.fields.get(key)?.field;
      return walk(
        member(value, key) ?? null,
        node.child(key),
        propertyPath(property, key),
        declared ? [...fields, declared] : fields,
        !declared,
      );
    });
    return [...own, ...inner];
  };
  return walk(inputs, root, "", [], true);
}
