import {
  asObject,
  asString,
  descend,
  isObject,
  placeOf,
  type JsonObject,
  type Trail,
} from "../../load/document.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import type { Layer, Placement, Primitive, TerraformMember, ValueType } from "../../model/terraform.js";
import type { Documented } from "../../model/types.js";
import { expectObject, malformed, namedEntries, TERRAFORM_NAME, type NamedEntry } from "./expect.js";

/** A member as the schema has it: a tree, with no names for code and nothing shared. */
export interface Field extends Documented, Pick<TerraformMember, "wireName" | "input" | "writeOnly"> {
  readonly type: ValueType<Primitive | StructNode>;
  readonly trail: Trail;
}

export interface StructNode extends Omit<Placement, "layers"> {
  readonly fields: readonly Field[];
}

/** What the members of an object type inherit from the attribute that holds it. */
interface Usage {
  readonly input: Field["input"];
  readonly computed: boolean;
}

const PRIMITIVES: ReadonlyMap<unknown, Primitive> = new Map([
  ["string", "string"],
  ["number", "number"],
  ["bool", "boolean"],
]);

function isLayer(value: unknown): value is Layer {
  return value === "list" || value === "set" || value === "map";
}

/** Takes the collections off a type in Terraform's JSON notation. Objects and tuples are left to the caller. */
export function readType(type: unknown, trail: Trail): ValueType<Primitive | JsonObject> {
  const layers: Layer[] = [];
  let inner = type;
  for (; Array.isArray(inner) && isLayer(inner[0]); inner = inner[1]) layers.push(inner[0]);
  if (Array.isArray(inner) && inner[0] === "object" && isObject(inner[1]))
    return { layers, element: inner[1] };
  if (inner === "dynamic" || (Array.isArray(inner) && inner[0] === "tuple"))
    return { layers, element: "any" };
  const element = PRIMITIVES.get(inner);
  if (element === undefined) throw malformed(trail, "This is not a Terraform type.");
  return { layers, element };
}

function nestingLayers({ nesting_mode: mode }: JsonObject, trail: Trail): Layer[] {
  if (mode === "single" || mode === "group") return [];
  if (isLayer(mode)) return [mode];
  throw malformed(descend(trail, "nesting_mode"), "This should be single, group, list, set or map.");
}

export function documentationOf(value: JsonObject): Documented {
  const reason = asString(value.deprecation_message);
  return { doc: asString(value.description), deprecated: reason ?? (value.deprecated ? "" : undefined) };
}

function takesToken({ computed, input }: Usage): boolean {
  return !computed || input === "optional";
}

function dynamic(layers: readonly Layer[]): Field["type"] {
  return { layers: [...layers, "map"], element: "any" };
}

function plainType(type: unknown, usage: Usage, trail: Trail, diagnostics: Diagnostics): Field["type"] {
  const { layers, element } = readType(type, trail);
  if (typeof element === "string") return element === "any" ? dynamic(layers) : { layers, element };

  const oddKey = Object.keys(element).find((key) => !TERRAFORM_NAME.test(key));
  if (oddKey !== undefined) {
    diagnostics.warn({
      ...placeOf(trail),
      code: "untyped",
      message: `This object has the key "${oddKey}", which no reference can name, so it is left untyped.`,
      fix: "Write its keys as the provider spells them.",
    });
    return dynamic(layers);
  }
  const fields = Object.entries(element).map(([wireName, memberType]): Field => {
    const at = descend(trail, wireName);
    const lowered = plainType(memberType, usage, at, diagnostics);
    return { wireName, type: lowered, input: usage.input, writeOnly: false, trail: at };
  });
  return { layers, element: { syntax: "object", singleton: false, takesToken: takesToken(usage), fields } };
}

function attributeField(entry: NamedEntry, withinComputed: boolean, diagnostics: Diagnostics): Field {
  const { name, value, trail } = entry;
  const input = value.required ? "required" : value.optional ? "optional" : "none";
  const usage = { input, computed: withinComputed || Boolean(value.computed) } as const;

  let type: Field["type"];
  if (value.nested_type === undefined) {
    type = plainType(value.type, usage, descend(trail, "type"), diagnostics);
  } else {
    const at = descend(trail, "nested_type");
    const nested = expectObject(value.nested_type, at);
    const fields = namedEntries(nested, "attributes", at).map((child) =>
      attributeField(child, usage.computed, diagnostics),
    );
    type = {
      layers: nestingLayers(nested, at),
      element: { syntax: "nested", singleton: false, takesToken: takesToken(usage), fields },
    };
  }
  const { doc, deprecated } = documentationOf(value);
  return { doc, deprecated, wireName: name, type, input, writeOnly: Boolean(value.write_only), trail };
}

function blockField({ name, value, trail }: NamedEntry, diagnostics: Diagnostics): Field {
  const layers = nestingLayers(value, trail);
  const at = descend(trail, "block");
  const block = expectObject(value.block, at);
  const fields = blockFields(block, at, diagnostics);
  const singleton = value.max_items === 1 && (layers[0] === "list" || layers[0] === "set");
  const required =
    layers.length === 0
      ? fields.length > 0 && fields.every(({ input }) => input === "required")
      : typeof value.min_items === "number" && value.min_items > 0;
  const { doc, deprecated } = documentationOf(block);
  return {
    doc,
    deprecated,
    wireName: name,
    type: { layers, element: { syntax: "block", singleton, takesToken: !singleton, fields } },
    input: required ? "required" : "optional",
    writeOnly: false,
    trail,
  };
}

/** Attributes, then nested blocks, each in the schema's order. */
export function blockFields(block: JsonObject, trail: Trail, diagnostics: Diagnostics): Field[] {
  const attributes = namedEntries(block, "attributes", trail);
  const blocks = namedEntries(block, "block_types", trail);
  const twice = blocks.find(({ name }) => Object.hasOwn(asObject(block.attributes), name));
  if (twice) throw malformed(twice.trail, `"${twice.name}" is both an attribute and a block.`);
  return [
    ...attributes.map((entry) => attributeField(entry, false, diagnostics)),
    ...blocks.map((entry) => blockField(entry, diagnostics)),
  ];
}

export function structOf({ type }: Field): StructNode | undefined {
  return typeof type.element === "string" ? undefined : type.element;
}
