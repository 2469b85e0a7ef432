import {
  asArray,
  asObject,
  asString,
  descend,
  isObject,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../../load/document.js";
import { dereference, resolveRef } from "../../../load/refs.js";
import { isNullable, listedValues, typesOf } from "../../json-schema/keywords.js";

const TYPES: ReadonlySet<string> = new Set([
  "string",
  "number",
  "integer",
  "boolean",
  "array",
  "object",
  "null",
]);

function isPlainValue(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

/** Copies schemas in the plainest form of OpenAPI 3.1, with every reference led to `definitions`. */
export class WireSchemas {
  readonly #names = new Map<unknown, string>();
  readonly #taken = new Set<string>();
  readonly #unread: { name: string; document: SourceDocument; value: unknown; trail: Trail }[] = [];

  /** Ask for this last: it holds what the copies refer to. */
  definitions(): Record<string, unknown> {
    // An array's iterator also visits what is added on the way.
    return Object.fromEntries(
      Array.from(this.#unread.values(), ({ name, document, value, trail }) => [
        name,
        this.copy(document, value, trail, value),
      ]),
    );
  }

  /** `owner` is the definition that holds `node` outside any property, and so may not be referred to from it. */
  copy(document: SourceDocument, node: unknown, trail: Trail, owner?: unknown, inAllOf = false): JsonObject {
    const schema = asObject(node);
    const notes = {
      description: asString(schema.description),
      deprecated: schema.deprecated === true || undefined,
    };
    const ref = asString(schema.$ref);
    const extended = ref !== undefined && isObject(schema.properties);
    const reference =
      ref === undefined ? undefined : this.#reference(document, ref, trail, owner, inAllOf || extended);
    const own = reference && !extended ? reference : this.#keywords(document, schema, trail, owner);
    const copied = extended ? { allOf: [reference, own] } : own;
    return isNullable(schema) ? { ...notes, oneOf: [copied, { type: "null" }] } : { ...notes, ...copied };
  }

  #keywords(document: SourceDocument, schema: JsonObject, trail: Trail, owner: unknown): JsonObject {
    const within = (key: string, holder?: unknown): JsonObject | undefined =>
      isObject(schema[key]) ? this.copy(document, schema[key], descend(trail, key), holder) : undefined;
    const each = (key: string): JsonObject[] | undefined => {
      const parts = asArray(schema[key]).map((part, index) =>
        this.copy(document, part, descend(trail, key, index), owner, key === "allOf"),
      );
      return parts.length > 0 ? parts : undefined;
    };
    const types = typesOf(schema).filter((type) => TYPES.has(type));
    const values = listedValues(schema);
    const declared = asObject(dereference(document, { value: schema.properties, trail }).value);
    const properties = Object.entries(declared).map(([name, property]) => [
      name,
      this.copy(document, property, descend(trail, "properties", name)),
    ]);
    const combined = { allOf: each("allOf"), oneOf: each("oneOf"), anyOf: each("anyOf") };
    // openapi-typescript would take an object that lists no fields for one that may have none.
    const free =
      types.includes("object") && properties.length === 0 && !Object.values(combined).some(Boolean);
    const isReadOnly = (name: unknown): boolean => asObject(declared[String(name)]).readOnly === true;
    const parts = {
      type: types.length > 1 ? types : types[0],
      enum: values?.every(isPlainValue) ? values : undefined,
      items: types.includes("array") ? (within("items", owner) ?? {}) : undefined,
      properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
      // One type serves requests and responses, so what only the server sets cannot be required.
      required: asArray(schema.required).filter((name) => typeof name === "string" && !isReadOnly(name)),
      additionalProperties:
        within("additionalProperties") ?? (free || schema.additionalProperties === true || undefined),
      ...combined,
    };
    return Object.fromEntries(
      Object.entries(parts).filter(
        ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
      ),
    );
  }

  #reference(
    document: SourceDocument,
    ref: string,
    from: Trail,
    owner: unknown,
    inAllOf: boolean,
  ): JsonObject {
    const target = resolveRef(document, ref, from);
    const { value, trail } = dereference(document, target);
    // TypeScript refuses a type that is itself outside any property, as where a child extends the parent that lists it.
    if (owner !== undefined && this.#leadsTo(document, value, trail, owner, inAllOf, new Set())) {
      const { allOf: _all, oneOf: _one, anyOf: _any, items: _items, ...own } = asObject(value);
      return inAllOf ? this.#keywords(document, own, trail, undefined) : {};
    }
    let name = this.#names.get(value);
    if (name === undefined) {
      const wanted = target.name.replace(/[^\w.-]|^_/g, "-") || "schema";
      name = wanted;
      for (let count = 2; this.#taken.has(name); count++) name = `${wanted}-${count}`;
      this.#taken.add(name);
      this.#names.set(value, name);
      this.#unread.push({ name, document, value, trail });
    }
    return { $ref: `#/components/schemas/${name}` };
  }

  #leadsTo(
    document: SourceDocument,
    node: unknown,
    from: Trail,
    owner: unknown,
    viaAllOf: boolean,
    seen: Set<unknown>,
  ): boolean {
    const { value, trail } = dereference(document, { value: node, trail: from });
    if (value === owner) return true;
    if (!isObject(value) || seen.has(value)) return false;
    seen.add(value);
    const parts = [
      ...asArray(value.oneOf),
      ...asArray(value.anyOf),
      value.items,
      ...(viaAllOf ? asArray(value.allOf) : []),
    ];
    return parts.some((part) => this.#leadsTo(document, part, trail, owner, viaAllOf, seen));
  }
}
