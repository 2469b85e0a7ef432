// The smallest configuration that the document allows, as HCL.
import type { Json, Limits } from "../../model/rest-api.js";
import type { RestField } from "../../model/rest.js";
import { elementNode, type Attribute, type AttributeType } from "../../runtime/rest/terraform/attributes.js";
import { allowedValues } from "../../runtime/rest/values/limits.js";
import type { SchemaNode } from "../../runtime/rest/values/schema-node.js";

const INDENT = "  ";
/** No example grows past these, whatever minimum a document states. */
const MOST = { characters: 4096, items: 16, depth: 12, variantDepth: 4 };
const FORMATS: ReadonlyMap<string | undefined, string> = new Map([
  ["date-time", "2030-01-01T00:00:00Z"],
  ["date", "2030-01-01"],
  ["email", "someone@example.com"],
  ["uri", "https://example.com"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

/** A quoted string in which nothing is a template. */
export function hclString(text: string): string {
  const escaped = text.replace(/["\\`\p{Cc}\p{Cs}\u2028\u2029]/gu, (sign) =>
    sign === '"' || sign === "\\"
      ? `\\${sign}`
      : /\p{Cs}/u.test(sign)
        ? "\ufffd"
        : `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `"${escaped.replace(/([$%])\{/g, "$1$1{")}"`;
}

/** With the equals signs aligned, as `terraform fmt` has them. */
function assignments(pairs: readonly (readonly [string, string])[]): string[] {
  const [single, several] = [false, true].map((spans) =>
    pairs.filter(([, value]) => value.includes("\n") === spans),
  );
  const width = Math.max(0, ...(single ?? []).map(([name]) => name.length));
  return [
    ...(single ?? []).map(([name, value]) => `${name.padEnd(width)} = ${value}`),
    ...(several ?? []).map(([name, value]) => `${name} = ${value}`),
  ];
}

function braced(lines: readonly string[]): string {
  return lines.length === 0 ? "{}" : `{\n${lines.join("\n").replace(/^/gm, INDENT)}\n}`;
}

function hclOf(value: Json): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? hclString(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(hclOf).join(", ")}]`;
  return braced(assignments(Object.entries(value).map(([key, each]) => [hclString(key), hclOf(each)])));
}

function numberWithin({
  minimum = -Infinity,
  maximum = Infinity,
  exclusiveMinimum = -Infinity,
  exclusiveMaximum = Infinity,
}: Limits): number {
  const [low, high] = [Math.max(minimum, exclusiveMinimum), Math.min(maximum, exclusiveMaximum)];
  const fits = (number: number): boolean =>
    number >= minimum && number <= maximum && number > exclusiveMinimum && number < exclusiveMaximum;
  return (
    [1, Math.ceil(low), Math.floor(low) + 1, Math.floor(high), Math.ceil(high) - 1].find(
      (each) => Number.isFinite(each) && fits(each),
    ) ?? (low + high) / 2
  );
}

function times<Item>({ minItems = 1, maxItems = Infinity }: Limits, item: (index: number) => Item): Item[] {
  return Array.from({ length: Math.min(Math.max(minItems, 1), maxItems, MOST.items) }, (_, index) =>
    item(index),
  );
}

/** The catalogue's nodes hold the model's own fields. */
function inExample({ field }: SchemaNode): RestField["inExample"] {
  return (field as RestField | undefined)?.inExample;
}

/** A first variant may well contain its own union, so variants are not followed far. */
function isNeeded(child: SchemaNode, depth: number): boolean {
  if (child.field?.input === "required") return !child.defaultsToNull;
  return depth < MOST.variantDepth && inExample(child) !== undefined;
}

/** Of a union, it is a value of the first member. `index` tells the items of a set apart. */
function sampleOf(node: SchemaNode, limits: Limits, index = 0, depth = 0): Json {
  const { value } = inExample(node) ?? {};
  if (value != null && typeof value !== "object") return value as Json;
  const allowed = allowedValues(node)?.filter((each) => each !== "");
  if (allowed?.length) return allowed[index % allowed.length] ?? null;
  const [first] = node.alternatives;
  if (first && "values" in first && Array.isArray(first.values)) return first.values[0] as Json;
  if (first?.kind === "boolean") return true;
  if (first?.kind === "integer" || first?.kind === "number") return numberWithin(limits) + index;
  if (first?.kind === "array")
    return depth > MOST.depth ? [] : times(limits, (each) => sampleOf(node.item, {}, each, depth + 1));
  if (first?.kind !== "string") {
    const needed =
      depth > MOST.depth || first?.kind !== "object"
        ? []
        : [...node.fields.values()].filter((child) => isNeeded(child, depth));
    return Object.fromEntries(
      needed.map((child) => [
        child.field?.wireName,
        sampleOf(child, child.field?.limits ?? {}, 0, depth + 1),
      ]),
    );
  }
  const text = FORMATS.get(node.format) ?? `example${index || ""}`;
  return text.padEnd(Math.min(limits.minLength ?? 0, MOST.characters), "x").slice(0, limits.maxLength);
}

function expressionOf(type: AttributeType, node: SchemaNode, limits: Limits, index = 0): string {
  if (type.kind === "object") return braced(exampleLines(type.attributes));
  if (type.kind === "map")
    return braced([`key = ${expressionOf(type.element, elementNode(type, node), {})}`]);
  if ("element" in type)
    return `[${times(limits, (each) => expressionOf(type.element, node.item, {}, each)).join(", ")}]`;
  const sample = sampleOf(node, limits, index);
  return type.kind === "json" && typeof sample === "object" ? `jsonencode(${hclOf(sample)})` : hclOf(sample);
}

function exampleLines(
  attributes: readonly Attribute[],
  also: readonly (string | undefined)[] = [],
): string[] {
  const shown = attributes.filter(
    ({ key, input, neededToCreate, node }) =>
      input === "required" ||
      neededToCreate ||
      (input === "optional" && key !== undefined && (also.includes(key) || isNeeded(node, 0))),
  );
  return assignments(
    shown.map(({ name, type, node }) => [name, expressionOf(type, node, node.field?.limits ?? {})]),
  );
}

/** `also` are optional fields to set. */
export function exampleBlock(
  keyword: "resource" | "data",
  type: string,
  attributes: readonly Attribute[],
  also: readonly (string | undefined)[],
): string {
  return `${keyword} "${type}" "example" ${braced(exampleLines(attributes, also))}`;
}
