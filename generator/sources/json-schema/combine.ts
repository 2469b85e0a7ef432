import {
  asArray,
  asObject,
  descend,
  isObject,
  placeOf,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../load/document.js";
import { LIMITS, pastLimit, tooDeep } from "../../load/limits.js";
import { dereference, refLoop, resolveRef, type Located, type RefTarget } from "../../load/refs.js";
import type { Inheritance } from "./inheritance.js";
import { declaresShape, isNullable, isObjectShape, typesOf } from "./keywords.js";

/** A schema with its `$ref`, `allOf`, `oneOf` and `anyOf` worked out. */
export interface Combined {
  /** The keywords that give the type. Its identity tells when two schemas are the same one. */
  readonly shape: JsonObject;
  /** Every keyword that applies here, such as a description beside a `$ref`. */
  readonly notes: JsonObject;
  readonly trail: Trail;
  /** The definition that gave the shape, where it has a name. */
  readonly target?: RefTarget;
  /** The alternatives of a union. At most one is an object with properties. */
  readonly members?: readonly Combined[];
}

type Combinator = "allOf" | "anyOf";

const MAX_STEPS = 2 * LIMITS.types;
/** A symbol is copied with a shape's keywords, and no document can hold it. */
const FIRST_VARIANT = Symbol("first variant");

/** Of a shape that merges alternative objects, the first of them. */
export function firstVariantOf(shape: JsonObject): Combined | undefined {
  return (shape as { [FIRST_VARIANT]?: Combined })[FIRST_VARIANT];
}

function hasCombinator(schema: JsonObject): boolean {
  return typeof schema.$ref === "string" || "allOf" in schema || "oneOf" in schema || "anyOf" in schema;
}

function ownKeywords(schema: JsonObject): JsonObject {
  const { $ref: _ref, allOf: _allOf, oneOf: _oneOf, anyOf: _anyOf, ...own } = schema;
  return own;
}

function plain(schema: JsonObject, trail: Trail): Combined {
  return { shape: schema, notes: schema, trail };
}

/** Whether a part changes the shape that it is combined with, beyond repeating its `type`. */
function refines({ shape, members }: Combined): boolean {
  const keywords = ["properties", "items", "enum", "const"];
  return (
    members !== undefined ||
    keywords.some((keyword) => keyword in shape) ||
    asArray(shape.required).length > 0 ||
    isObject(shape.additionalProperties)
  );
}

/** A list or a plain value, with what is said beside the reference to it that bears on its type. */
function withSiblings(referred: Combined, notes: JsonObject): Combined {
  const { shape, members } = referred;
  const keywords = declaresShape(shape) ? ["format", "uniqueItems"] : ["type", "format"];
  const changed = keywords.filter((key) => notes[key] !== undefined && notes[key] !== shape[key]);
  if (members || isObjectShape(shape) || changed.length === 0) return { ...referred, notes };
  const siblings = Object.fromEntries(changed.map((key) => [key, notes[key]]));
  return { ...referred, shape: { ...shape, ...siblings }, notes };
}

/**
 * Reduces combinators to one shape. Alternative objects become one object whose fields are optional unless
 * every alternative requires them, so that each field has one name and one type on the wire.
 */
export class Combiner {
  readonly #document: SourceDocument;
  readonly #done = new Map<JsonObject, Combined>();
  /** The schemas being worked out, outermost first. */
  readonly #active: JsonObject[] = [];
  /** The outermost active schema that was met again within itself. */
  #cutAt = Infinity;
  /** Results that lack what that cut left out. They serve only until that schema is worked out. */
  readonly #provisional = new Map<JsonObject, Combined>();
  #steps = 0;
  readonly #numbers = new Map<unknown, number>();
  readonly #joined = new Map<string, JsonObject>();
  readonly #joinedKinds = new Map<unknown, Combinator>();

  readonly #inheritance: Inheritance | undefined;
  /** Knows no inheritance, so that a subtype does not get the fields of its siblings through its base. */
  #declared?: Combiner;

  constructor(document: SourceDocument, inheritance?: Inheritance) {
    this.#document = document;
    this.#inheritance = inheritance;
  }

  combine(node: unknown, trail: Trail): Combined {
    const schema = asObject(node);
    const combines = hasCombinator(schema);
    if (!combines && schema.discriminator === undefined) return plain(schema, trail);
    const done = this.#done.get(schema) ?? this.#provisional.get(schema);
    if (done) return done;
    const subtypes = this.#inheritance?.subtypesOf(schema, trail);
    if (subtypes) {
      const family = this.#family({ value: schema, trail }, subtypes);
      this.#done.set(schema, family);
      return family;
    }
    if (!combines) return plain(schema, trail);

    const depth = this.#active.length;
    if (depth > LIMITS.nesting) throw tooDeep(placeOf(trail));
    if (++this.#steps > MAX_STEPS) throw pastLimit(placeOf(trail), "Its schemas combine in too many ways");
    const repeated = this.#active.indexOf(schema);
    if (repeated >= 0) {
      if (this.#active.slice(repeated).every((each) => typeof each.$ref === "string")) throw refLoop(trail);
      // A parent that lists its children in oneOf, while each child extends it with allOf.
      this.#cutAt = Math.min(this.#cutAt, repeated);
      return plain(ownKeywords(schema), trail);
    }

    this.#active.push(schema);
    try {
      const combined = this.#workOut(schema, trail);
      (this.#cutAt >= depth ? this.#done : this.#provisional).set(schema, combined);
      return combined;
    } finally {
      this.#active.pop();
      if (this.#cutAt >= depth && this.#cutAt !== Infinity) {
        this.#cutAt = Infinity;
        this.#provisional.clear();
      }
    }
  }

  /** A base with the fields of all its subtypes, which are optional. */
  #family({ value, trail }: Located, subtypes: readonly Located[]): Combined {
    const declared = (this.#declared ??= new Combiner(this.#document));
    const base = declared.combine(value, trail);
    const objects = subtypes
      .map((each) => declared.combine(each.value, each.trail))
      .filter(({ shape }) => isObjectShape(shape));
    // Where the base lists its alternatives, they say what it can be.
    const { oneOf, anyOf } = asObject(value);
    if (objects.length === 0 || base.members || (oneOf ?? anyOf)) return base;
    // A subtype can add fields to an object that the base declares. Any other field it can only narrow.
    const settled = Object.entries(asObject(base.shape.properties)).filter(
      ([, property]) =>
        !isObjectShape(asObject(dereference(this.#document, { value: property, trail }).value)),
    );
    const all = asObject(this.#merge([base, ...objects], "anyOf").properties);
    const properties = { ...all, ...Object.fromEntries(settled) };
    return { shape: { type: "object", ...base.shape, properties }, notes: base.notes, trail };
  }

  #workOut(schema: JsonObject, trail: Trail): Combined {
    const own = plain(ownKeywords(schema), trail);
    const each = (keyword: string): Combined[] =>
      asArray(schema[keyword]).map((node, index) => this.combine(node, descend(trail, keyword, index)));
    const parts = each("allOf");
    if (typeof schema.$ref === "string") {
      const target = resolveRef(this.#document, schema.$ref, trail);
      const referred = this.combine(target.value, target.trail);
      parts.unshift({ ...referred, target: referred.target ?? target });
    }
    parts.push(own);
    for (const branches of [each("oneOf"), each("anyOf")]) {
      const choice = branches.length > 0 ? this.#choice(branches, parts, trail) : undefined;
      if (choice) parts.unshift(choice);
    }

    // OpenAPI 3.1 spells nullable as a type, which must hold whichever part gives the shape.
    const nullable = parts.length > 1 && typesOf(own.shape).includes("null") ? { nullable: true } : {};
    const notes: JsonObject = Object.assign({}, ...parts.map((part) => part.notes), nullable);
    const refining = parts.filter(refines);
    const [only = parts.find((part) => part.target) ?? plain(notes, trail), ...others] = refining;
    if (others.length === 0 && (only.target || only.members)) return withSiblings(only, notes);
    const union = refining.find((part) => part.members);
    if (union && !refining.some((part) => isObjectShape(part.shape))) return { ...union, notes };
    const flat = parts.flatMap((part) => part.members?.filter(({ shape }) => isObjectShape(shape)) ?? [part]);
    return { shape: this.#merge(flat, "allOf"), notes, trail };
  }

  /** What `oneOf` or `anyOf` adds to its siblings; undefined where it only adds constraints. */
  #choice(branches: readonly Combined[], siblings: readonly Combined[], trail: Trail): Combined | undefined {
    const typed = siblings.filter(({ shape }) => declaresShape(shape));
    const all = branches.flatMap((branch) => branch.members ?? [branch]);
    const shaped = all.filter(({ shape }) => declaresShape(shape));
    if (typed.length === 0 && shaped.length < all.length) {
      if (!shaped.some(({ shape }) => isObjectShape(shape))) return undefined;
    }
    if (typed.length > 0) {
      if (typed.some(({ shape }) => typesOf(shape).includes("array") && !shape.items)) {
        return this.#alternatives(
          shaped.filter(({ shape }) => shape.items),
          trail,
        );
      }
      if (!typed.some(({ shape }) => isObjectShape(shape) || typesOf(shape).includes("object")))
        return undefined;
      const declared = new Set(typed.flatMap(({ shape }) => Object.keys(asObject(shape.properties))));
      const objects = shaped.filter(({ shape }) => isObjectShape(shape));
      const merged = this.#merge(objects, "anyOf");
      const added = Object.entries(asObject(merged.properties)).filter(([name]) => !declared.has(name));
      if (added.length === 0) return undefined;
      const required = objects.length === all.length ? merged.required : [];
      const shape = {
        properties: Object.fromEntries(added),
        required,
        [FIRST_VARIANT]: firstVariantOf(merged),
      };
      return plain(shape, trail);
    }
    return this.#alternatives(shaped, trail);
  }

  #alternatives(branches: readonly Combined[], trail: Trail): Combined | undefined {
    const distinct = [...new Map(branches.map((branch) => [branch.shape, branch])).values()];
    const objects = distinct.filter(({ shape }) => isObjectShape(shape));
    const members =
      objects.length > 1
        ? [plain(this.#merge(objects, "anyOf"), trail), ...distinct.filter((each) => !objects.includes(each))]
        : distinct;
    const nullable = branches.some(({ notes }) => isNullable(notes) || typesOf(notes).includes("null"));
    const [first, second] = members;
    if (!second) return first && nullable ? { ...first, notes: { ...first.notes, nullable } } : first;
    const everywhere = (flag: string): boolean => members.every(({ notes }) => notes[flag] === true);
    const notes = {
      ...(nullable && { nullable }),
      description: members.find((member) => member.notes.description)?.notes.description,
      readOnly: everywhere("readOnly"),
      writeOnly: everywhere("writeOnly"),
      format: members.some((member) => member.notes.format === "password") ? "password" : undefined,
    };
    return { shape: {}, notes, trail, members };
  }

  #merge(parts: readonly Combined[], combinator: Combinator): JsonObject {
    const shapes = parts.map(({ shape }) => shape);
    const merged: Record<string | symbol, unknown> = Object.assign({}, ...shapes);
    const [first] = parts;
    if (first && combinator === "anyOf") merged[FIRST_VARIANT] = firstVariantOf(first.shape) ?? first;
    const properties = new Map<string, unknown[]>();
    for (const shape of shapes) {
      for (const [name, property] of Object.entries(asObject(shape.properties))) {
        const found = properties.get(name);
        if (found) found.push(property);
        else properties.set(name, [property]);
      }
    }
    if (properties.size > 0) {
      merged.properties = Object.fromEntries(
        [...properties].map(([name, schemas]) => [name, this.#join(schemas, combinator)]),
      );
    }
    const items = shapes.flatMap((shape) => (isObject(shape.items) ? [shape.items] : []));
    if (items.length > 1) merged.items = this.#join(items, combinator);
    const lists = shapes.map((shape) => new Set(asArray(shape.required)));
    const required = [...new Set(lists.flatMap((list) => [...list]))];
    merged.required =
      combinator === "allOf" ? required : required.filter((name) => lists.every((list) => list.has(name)));
    return merged;
  }

  /** The same schemas always give the same object, which is what ends recursion through merged fields. */
  #join(schemas: readonly unknown[], combinator: Combinator): unknown {
    const members = new Set(
      schemas.flatMap((schema) =>
        this.#joinedKinds.get(schema) === combinator ? asArray(asObject(schema)[combinator]) : [schema],
      ),
    );
    if (members.size === 1) return schemas[0];
    for (const member of members)
      if (!this.#numbers.has(member)) this.#numbers.set(member, this.#numbers.size);
    const key = combinator + [...members].map((member) => this.#numbers.get(member)).join();
    let joined = this.#joined.get(key);
    if (!joined) {
      this.#joined.set(key, (joined = { [combinator]: [...members] }));
      this.#joinedKinds.set(joined, combinator);
    }
    return joined;
  }
}
