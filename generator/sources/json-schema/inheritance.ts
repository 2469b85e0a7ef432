import {
  asArray,
  asObject,
  descend,
  isObject,
  rootTrail,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../load/document.js";
import { isSchemaName } from "../../load/link.js";
import { definitionsOf } from "../../load/recognise.js";
import { dereference, resolveRef, type Located } from "../../load/refs.js";
import { SpecsmithError, type Diagnostics } from "../../model/diagnostics.js";

function mappingOf(schema: unknown): JsonObject {
  return asObject(asObject(asObject(schema).discriminator).mapping);
}

/** Swagger 2 gives the property's name, and OpenAPI 3 an object. */
function discriminates(schema: unknown): boolean {
  const { discriminator } = asObject(schema);
  return typeof discriminator === "string" || isObject(discriminator);
}

/** Which schemas of a document can stand in for one that has a `discriminator`. */
export class Inheritance {
  readonly #document: SourceDocument;
  readonly #diagnostics: Diagnostics | undefined;
  readonly #definitions: string;
  readonly #mapped = new Map<unknown, readonly Located[]>();
  #children?: Map<unknown, Located[]>;

  constructor(document: SourceDocument, diagnostics?: Diagnostics) {
    this.#document = document;
    this.#diagnostics = diagnostics;
    this.#definitions = asObject(document.value).definitions ? "/definitions" : "/components/schemas";
  }

  /** The subtypes of a base or of a subtype, at any depth. Undefined for a schema that is neither. */
  subtypesOf(schema: JsonObject, trail: Trail): Located[] | undefined {
    if (!discriminates(schema) && !this.#isSubtype({ value: schema, trail })) return undefined;
    const found = new Map<unknown, Located>([[schema, { value: schema, trail }]]);
    // A map's iterator also visits what is added on the way.
    for (const parent of found.values()) {
      for (const child of [...this.#mappedBy(parent), ...this.#childrenOf(parent.value)])
        if (!found.has(child.value)) found.set(child.value, child);
    }
    return [...found.values()].slice(1);
  }

  /** What extends a base but is not in its mapping may be any of the subtypes with more fields, as a response is. */
  #isSubtype(start: Located): boolean {
    if (!("allOf" in asObject(start.value)) && !("$ref" in asObject(start.value))) return false;
    const line = new Map([[start.value, start]]);
    for (const each of line.values()) {
      for (const parent of this.#parentsOf(each)) if (!line.has(parent.value)) line.set(parent.value, parent);
    }
    return [...line.values()].some((base) => {
      if (!discriminates(base.value)) return false;
      const mapped = this.#mappedBy(base).filter(({ value }) => value !== base.value);
      if (mapped.length > 0) return mapped.some(({ value }) => line.has(value));
      return this.#parentsOf(start).some((parent) =>
        this.#childrenOf(parent.value).some(({ value }) => value === start.value),
      );
    });
  }

  #parentsOf({ value, trail }: Located): Located[] {
    const { $ref, allOf, properties } = asObject(value);
    const links = asArray(allOf).map((part, index) => ({
      value: part,
      trail: descend(trail, "allOf", index),
    }));
    if ($ref !== undefined && properties !== undefined) links.push({ value, trail });
    return links.flatMap((link) => this.#definitionOf(link) ?? []);
  }

  #childrenOf(parent: unknown): readonly Located[] {
    if (!this.#children) {
      const children = new Map<unknown, Located[]>();
      const root = rootTrail(this.#document.file, this.#definitions);
      for (const [name, value] of Object.entries(definitionsOf(this.#document.value))) {
        const written = { value, trail: descend(root, name) };
        const child = "properties" in asObject(value) ? written : this.#definitionOf(written);
        if (!child) continue;
        for (const each of this.#parentsOf(child)) {
          if (!children.get(each.value)?.push(child)) children.set(each.value, [child]);
        }
      }
      this.#children = children;
    }
    return this.#children.get(parent) ?? [];
  }

  /** A reference that cannot be followed is reported where its schema is lowered, if it ever is. */
  #definitionOf(start: Located): Located | undefined {
    try {
      return dereference(this.#document, start);
    } catch (error) {
      if (error instanceof SpecsmithError) return undefined;
      throw error;
    }
  }

  #mappedBy({ value: base, trail }: Located): readonly Located[] {
    const mapped =
      this.#mapped.get(base) ??
      Object.entries(mappingOf(base)).flatMap(([key, to]) => {
        const ref = isSchemaName(String(to)) ? `#${this.#definitions}/${String(to)}` : String(to);
        return this.#mappingTarget(ref, descend(trail, "discriminator", "mapping", key)) ?? [];
      });
    this.#mapped.set(base, mapped);
    return mapped;
  }

  #mappingTarget(ref: string, from: Trail): Located | undefined {
    try {
      const target = resolveRef(this.#document, ref, from);
      return "properties" in asObject(target.value) ? target : dereference(this.#document, target);
    } catch (error) {
      if (!(error instanceof SpecsmithError)) throw error;
      for (const each of error.diagnostics)
        this.#diagnostics?.warn({ ...each, message: `${each.message} That subtype's fields are left out.` });
      return undefined;
    }
  }
}
