import {
  asArray,
  asBoolean,
  asObject,
  asString,
  descend,
  isObject,
  placeOf,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../load/document.js";
import { LIMITS, pastLimit, tooDeep } from "../../load/limits.js";
import { dereference, type RefTarget } from "../../load/refs.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import {
  ANY,
  INTEGER,
  NULL,
  STRING,
  unionOf,
  type Property,
  type TypeId,
  type TypeRef,
} from "../../model/types.js";
import { Combiner, type Combined } from "./combine.js";
import { inFirstVariant } from "./first-variant.js";
import { Inheritance } from "./inheritance.js";
import { defaultOf, documentation, isNullable, isObjectShape, listedValues, typesOf } from "./keywords.js";
import { isPrimitive, primitiveType, typeOfValues } from "./primitives.js";

/** Where a type was found: a root name, then the wire names of the properties that lead to it. */
export interface Origin {
  readonly module: string;
  readonly path: readonly string[];
}

/** An object type that its source has yet to name. Properties are sorted, and named as on the wire. */
export interface DraftType extends Origin {
  readonly trail: Trail;
  doc: string | undefined;
  properties: Property[];
  extra: TypeRef | undefined;
}

/** The points at which Kubernetes, CRDs and REST documents read the same keywords differently. */
export interface Dialect {
  /** Where the type of a referenced definition belongs. By default it is named after the definition. */
  readonly originOf?: (target: RefTarget) => Origin | undefined;
  /** A type to use in place of what the keywords say. */
  readonly special?: (schema: Combined) => TypeRef | undefined;
  /** Keeps an object with no properties as a named type, not a map. */
  readonly keepsEmpty?: (schema: Combined) => boolean;
  /** Adds to a property what its schema says beyond the shared keywords. */
  readonly refine?: (property: Property, notes: JsonObject, required: boolean) => Property;
  readonly ignoreEnums?: boolean;
  /** For documents whose defaults are a language's zero values, and mean nothing to the server. */
  readonly ignoreDefaults?: boolean;
  /** Every object takes undeclared keys. */
  readonly openObjects?: boolean;
  /** Gives properties their `inExample`. */
  readonly guidesExamples?: boolean;
}

export interface LoweringOptions {
  readonly document: SourceDocument;
  readonly diagnostics: Diagnostics;
  /** New types are appended here; a `TypeId` indexes it. Several lowerings can share one. */
  readonly types: DraftType[];
  readonly dialect?: Dialect;
}

const PRESERVE_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED = "x-kubernetes-embedded-resource";
const INT_OR_STRING = unionOf([INTEGER, STRING]);
const NONE_REQUIRED: ReadonlySet<string> = new Set();
const IN_PROGRESS = Symbol("in progress");

/** Turns the schemas of one document (Swagger 2, OpenAPI 3.0 or 3.1, or a CRD) into model types. */
export class Lowering {
  readonly #options: LoweringOptions;
  readonly #dialect: Dialect;
  readonly #combiner: Combiner;
  /** Referenced and combined schemas, which can be met again, also within themselves. */
  readonly #shared = new Map<JsonObject, TypeRef | typeof IN_PROGRESS>();
  /** Objects get their id at once and their properties later, so cycles and long chains need no stack. */
  readonly #unfilled: [DraftType, Combined][] = [];
  /** How many referenced lists and maps are being lowered within each other. */
  #depth = 0;

  constructor(options: LoweringOptions) {
    this.#options = options;
    this.#dialect = options.dialect ?? {};
    this.#combiner = new Combiner(options.document, new Inheritance(options.document, options.diagnostics));
  }

  /** The schema with its references and combinators worked out, for a source that needs to look inside. */
  combine(schema: unknown, trail: Trail): Combined {
    return this.#combiner.combine(schema, trail);
  }

  lower(schema: unknown, trail: Trail, origin: Origin): TypeRef {
    return this.#filled(this.#lower(schema, trail, origin));
  }

  /** Lowers a schema that must become an object type, even where it declares no properties. */
  lowerObject(schema: Combined, origin: Origin): TypeId {
    const known = this.#shared.get(schema.shape);
    if (typeof known === "object" && known.kind === "object") return known.id;
    const id = this.#object(schema, origin);
    if (schema.target) this.#shared.set(schema.shape, { kind: "object", id });
    return this.#filled(id);
  }

  #filled<Result>(result: Result): Result {
    for (let next; (next = this.#unfilled.pop());) this.#fill(...next);
    return result;
  }

  #lower(schema: unknown, trail: Trail, origin: Origin): TypeRef {
    return this.#typeOf(this.#combiner.combine(schema, trail), origin, schema);
  }

  #typeOf(schema: Combined, origin: Origin, written?: unknown): TypeRef {
    if (written !== undefined && written !== null && typeof written !== "boolean" && !isObject(written)) {
      return this.#unsupported(schema.trail, "This is not a schema");
    }
    const type =
      this.#dialect.special?.(schema) ??
      (schema.shape === written ? this.#byKeywords(schema, origin) : this.#sharedType(schema, origin));
    return isNullable(schema.notes) ? unionOf([type, NULL]) : type;
  }

  #sharedType(schema: Combined, origin: Origin): TypeRef {
    const known = this.#shared.get(schema.shape);
    if (known === IN_PROGRESS) return this.#unsupported(schema.trail, "This list or map contains itself");
    if (known) return known;
    const { target } = schema;
    const home =
      target && (this.#dialect.originOf?.(target) ?? { module: origin.module, path: [target.name] });
    this.#shared.set(schema.shape, IN_PROGRESS);
    if (++this.#depth > LIMITS.nesting) throw tooDeep(placeOf(schema.trail));
    const type = this.#byKeywords(schema, home ?? origin);
    this.#depth--;
    this.#shared.set(schema.shape, type);
    return type;
  }

  #byKeywords(schema: Combined, origin: Origin): TypeRef {
    const { shape, members } = schema;
    if (asBoolean(schema.notes["x-kubernetes-int-or-string"]) || shape.format === "int-or-string") {
      return INT_OR_STRING;
    }
    if (members) return unionOf(members.map((member) => this.#typeOf(member, origin)));
    const names = typesOf(shape);
    const values = this.#dialect.ignoreEnums ? undefined : listedValues(shape);
    const [name] = names;
    if (name === undefined) {
      if (shape[EMBEDDED] || this.#dialect.keepsEmpty?.(schema)) return this.#named("object", schema, origin);
      return values ? typeOfValues(values) : ANY;
    }
    if (names.length === 1) return this.#named(name, schema, origin, values);
    return unionOf(names.map((each) => this.#named(each, schema, origin, values)));
  }

  #named(name: string, schema: Combined, origin: Origin, values?: readonly unknown[]): TypeRef {
    const { shape, trail } = schema;
    if (isPrimitive(name)) return primitiveType(name, asString(shape.format), values);
    if (name === "null") return NULL;
    // Swagger 2's type for an upload.
    if (name === "file") return primitiveType("string", "binary");
    if (name === "array") {
      const positional = [...asArray(shape.prefixItems), ...asArray(shape.items)];
      const items = positional.length
        ? ANY
        : this.#lower(shape.items, { parent: trail, key: "items" }, origin);
      const unordered = shape.uniqueItems === true || shape["x-kubernetes-list-type"] === "set";
      return unordered ? { kind: "array", items, unordered } : { kind: "array", items };
    }
    if (name !== "object") return this.#unsupported(trail, `"${name}" is not a JSON Schema type`);
    if (isObjectShape(shape) || shape[EMBEDDED] || this.#dialect.keepsEmpty?.(schema)) {
      return { kind: "object", id: this.#object(schema, origin) };
    }
    return { kind: "map", values: this.#extra(schema, origin) ?? ANY };
  }

  #extra({ shape, trail }: Combined, origin: Origin): TypeRef | undefined {
    const { additionalProperties, patternProperties } = shape;
    if (patternProperties !== undefined) return ANY;
    if (isObject(additionalProperties)) {
      return this.#lower(additionalProperties, { parent: trail, key: "additionalProperties" }, origin);
    }
    const open =
      additionalProperties === true || asBoolean(shape[PRESERVE_UNKNOWN]) || this.#dialect.openObjects;
    return open ? ANY : undefined;
  }

  #object(schema: Combined, { module, path }: Origin): TypeId {
    const { types } = this.#options;
    const { trail } = schema;
    if (path.length > LIMITS.nesting) throw tooDeep(placeOf(trail));
    if (types.length >= LIMITS.types) throw pastLimit(placeOf(trail), `There are over ${LIMITS.types} types`);
    const doc = asString(schema.shape.description);
    const draft: DraftType = { module, path, trail, doc, properties: [], extra: undefined };
    this.#unfilled.push([draft, schema]);
    return types.push(draft) - 1;
  }

  #fill(draft: DraftType, schema: Combined): void {
    const { module, path } = draft;
    const declared = this.#declaredProperties(schema);
    const properties = schema.shape[EMBEDDED] ? { ...EMBEDDED_PROPERTIES, ...declared } : declared;
    const listed = asArray(schema.shape.required);
    const required = listed.length > 0 ? new Set(listed.map(String)) : NONE_REQUIRED;
    const parent = descend(schema.trail, "properties");
    for (const name of Object.keys(properties).sort()) {
      const written = properties[name];
      const property = this.#combiner.combine(written, { parent, key: name });
      // Most properties are plain values, which need no path.
      const isLeaf = property.shape === written && isPrimitive(property.shape.type);
      const type = this.#typeOf(property, isLeaf ? draft : { module, path: [...path, name] }, written);
      const lowered = this.#property(name, type, property.notes, required.has(name));
      const inExample = this.#dialect.guidesExamples && inFirstVariant(this.#combiner, schema, name);
      if (inExample) Object.assign(lowered, { inExample });
      draft.properties.push(this.#dialect.refine?.(lowered, property.notes, required.has(name)) ?? lowered);
    }
    const { additionalProperties } = schema.shape;
    draft.extra = this.#extra(schema, additionalProperties ? { module, path: [...path, "value"] } : draft);
  }

  /** Many-file documents refer to a whole set of properties, though JSON Schema does not provide for it. */
  #declaredProperties({ shape, trail }: Combined): JsonObject {
    const declared = asObject(shape.properties);
    if (typeof declared.$ref !== "string") return declared;
    const { $ref: _ref, ...own } = declared;
    const start = { value: declared, trail: descend(trail, "properties") };
    return { ...asObject(dereference(this.#options.document, start).value), ...own };
  }

  #property(name: string, type: TypeRef, notes: JsonObject, required: boolean): Property {
    const { ignoreDefaults } = this.#dialect;
    const defaultValue = ignoreDefaults ? undefined : defaultOf(notes);
    const writeOnly = asBoolean(notes.writeOnly) === true;
    const mustBeGiven = required && defaultValue === undefined;
    return {
      name,
      wireName: name,
      type,
      input: asBoolean(notes.readOnly) ? "none" : mustBeGiven ? "required" : "optional",
      output: writeOnly ? "never" : required || defaultValue !== undefined ? "always" : "maybe",
      secret: writeOnly || notes.format === "password",
      defaultValue,
      doc: ignoreDefaults ? asString(notes.description) : documentation(notes),
      deprecated: asBoolean(notes.deprecated) ? "" : undefined,
    };
  }

  #unsupported(trail: Trail, what: string): TypeRef {
    this.#options.diagnostics.warn({
      ...placeOf(trail),
      code: "untyped-schema",
      message: `${what}, so it takes any value.`,
    });
    return ANY;
  }
}

/** The API server accepts these in an embedded resource, whether or not the schema lists them. */
const EMBEDDED_PROPERTIES: JsonObject = {
  apiVersion: { type: "string" },
  kind: { type: "string" },
  metadata: { type: "object" },
};
