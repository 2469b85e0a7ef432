import {
  asArray,
  asObject,
  descend,
  isObject,
  rootTrail,
  type SourceDocument,
  type Trail,
} from "../../../load/document.js";
import { dereference, resolveRef, type Located } from "../../../load/refs.js";
import { SpecsmithError, type Problem } from "../../../model/diagnostics.js";
import { Inheritance } from "../../json-schema/inheritance.js";

/**
 * The `$ref` that leads nowhere, if `step` meets one. Other faults are left to the code that needs the value: a
 * file that cannot be read may be there on the next run, so it must not change what is generated.
 */
export function danglingRefIn(step: () => unknown): Problem | undefined {
  try {
    step();
    return undefined;
  } catch (error) {
    if (!(error instanceof SpecsmithError)) throw error;
    return error.diagnostics.find(({ code }) => code === "ref-dangling");
  }
}

function gatherRefs(node: object, refs: Set<string>): void {
  for (const key in node) {
    const child = (node as Record<string, unknown>)[key];
    if (typeof child === "object" && child !== null) gatherRefs(child, refs);
    else if (key === "$ref" && typeof child === "string") refs.add(child);
  }
}

/** False for a sound document in one file, which one quick pass spares a walk through each operation. */
export function mayDangle(document: SourceDocument): boolean {
  if (document.linked) return true;
  const refs = new Set<string>();
  gatherRefs(asObject(document.value), refs);
  return [...refs].some((ref) => danglingRefIn(() => resolveRef(document, ref, rootTrail(document.file))));
}

/** Follows the references in a document's schemas, through the keywords that give a type. */
export class SchemaReferences {
  readonly #document: SourceDocument;
  readonly #inheritance: Inheritance;
  /** References behind which nothing dangles. */
  readonly #sound = new Set<string>();

  constructor(document: SourceDocument) {
    this.#document = document;
    this.#inheritance = new Inheritance(document);
  }

  /** Throws at the first reference within reach of `start` that cannot be followed. */
  follow(start: Located): void {
    const refs = new Set<string>();
    // YAML anchors repeat a schema with no reference.
    const seen = new Set<unknown>();
    const pending = [start];
    const add = (value: unknown, parent: Trail, key: string | number): void => {
      if (isObject(value)) pending.push({ value, trail: { parent, key } });
    };
    for (let next; (next = pending.pop());) {
      const { value: schema, trail } = next;
      if (!isObject(schema) || seen.has(schema)) continue;
      seen.add(schema);
      const { $ref, properties } = schema;
      if (typeof $ref === "string" && !this.#sound.has($ref) && !refs.has($ref)) {
        refs.add($ref);
        pending.push(resolveRef(this.#document, $ref, trail));
      }
      if (isObject(properties)) {
        const own = { value: properties, trail: descend(trail, "properties") };
        for (const set of new Set([own, dereference(this.#document, own)])) {
          for (const [name, property] of Object.entries(asObject(set.value))) add(property, set.trail, name);
        }
      }
      if (schema.discriminator !== undefined)
        pending.push(...(this.#inheritance.subtypesOf(schema, trail) ?? []));
      add(schema.items, trail, "items");
      add(schema.additionalProperties, trail, "additionalProperties");
      for (const keyword of ["allOf", "oneOf", "anyOf"]) {
        if (keyword in schema)
          asArray(schema[keyword]).forEach((part, index) => add(part, descend(trail, keyword), index));
      }
    }
    for (const ref of refs) this.#sound.add(ref);
  }
}
