// Values that Terraform holds as JSON text, under the API's own names.
import { parseJson, printJson } from "../values/json.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isFields, isList, type Value } from "../values/value.js";

/** The numbers and words that `jsonencode` writes. It uses no exponent, and no zero that could be left out. */
const ENCODED_SCALAR = /^(?:null|true|false|(?!-0$)-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?)$/;

/** An optional field's type does not keep its null, which is then what clears it. */
export function takesNull(node: SchemaNode): boolean {
  const clear = node.field?.clear;
  return node.accepts("null") || (clear !== undefined && "value" in clear && clear.value === null);
}

function renamed(value: Value, node: SchemaNode, to: "name" | "wireName"): Value {
  if (isList(value)) return value.map((item) => renamed(item, node.item, to));
  if (!isFields(value)) return value;
  const from = to === "name" ? "wireName" : "name";
  const declared = new Map([...node.fields.values()].map((child) => [child.field?.[from], child]));
  const entries = Object.entries(value).map(([key, each]) => {
    const child = declared.get(key);
    // As everywhere in HCL, null leaves out a field that cannot hold it.
    const isUnset = child && each === null && !takesNull(child);
    return [
      child?.field?.[to] ?? key,
      isUnset ? undefined : renamed(each, child ?? node.child(key), to),
    ] as const;
  });
  return fieldsOf(entries.toSorted(([left], [right]) => (left < right ? -1 : 1)));
}

/**
 * Undefined for text that is meant as JSON and is not. Where a field takes text, whatever else is not JSON of a
 * type that it takes stands for itself, and so does "1.10", which as a number would lose its spelling. But `null`
 * is always null, lest `jsonencode(null)` be sent as a string.
 */
export function fromJsonText(text: string, node: SchemaNode): Value | undefined {
  let value: Value;
  try {
    value = parseJson(text);
  } catch {
    return node.accepts("string") && !(/^\s*[[{]/.test(text) && takesStructure(node)) ? text : undefined;
  }
  const isRespelt = !/^\s*["[{]/.test(text) && !ENCODED_SCALAR.test(text);
  if (isRespelt && node.accepts("string")) return text;
  const takesNumber = node.accepts("number") || node.accepts("integer");
  const fits =
    { string: true, boolean: node.accepts("boolean"), object: value === null || takesStructure(node) }[
      typeof value as string
    ] ?? takesNumber;
  return fits || !node.accepts("string") ? renamed(value, node, "name") : text;
}

function takesStructure(node: SchemaNode): boolean {
  return node.accepts("array") || node.accepts("object") || node.accepts("map");
}

/** As `jsonencode` writes a number, for with an exponent it would be read back as a string. */
function withoutExponent(number: number): string {
  return printJson(number).replace(
    /(\d)\.?(\d*)e([-+]\d+)/,
    (_, first: string, rest: string, power: string) =>
      Number(power) < 0
        ? `0.${"0".repeat(-Number(power) - 1)}${first}${rest}`
        : first + rest.padEnd(Number(power), "0"),
  );
}

export function toJsonText(value: Value, node: SchemaNode): string {
  if (typeof value === "number") return withoutExponent(value);
  const standsForItself = typeof value === "string" && fromJsonText(value, node) === value;
  return standsForItself ? value : printJson(renamed(value, node, "wireName"));
}
