// Converts between a program's values, which have code names, and the API's.
import { parse, stringify } from "lossless-json";
import type { Json, JsonPath } from "../../../model/rest-api.js";
import type { SchemaNode } from "./schema-node.js";
import { fieldsOf, isFields, isList, mapFields, member, valueAt, type Fields, type Value } from "./value.js";

const INTEGER = /^-?\d+$/;
const DECIMAL = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

function parseNumber(text: string): number | bigint {
  return INTEGER.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}

/** Like `JSON.parse`, but large integers keep every digit. */
export function parseJson(text: string): Value {
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Value;
}

export function printJson(value: Value): string {
  return stringify(value) ?? "null";
}

/** A Pulumi id is a string, and is welcome where the API wants a number. */
export function coerceScalar(value: Value, node: SchemaNode): Value {
  if (typeof value === "string" && !node.accepts("string")) {
    const numeric = node.accepts("number")
      ? DECIMAL.test(value)
      : node.accepts("integer") && INTEGER.test(value);
    if (numeric) return parseNumber(value);
  }
  const wantsText = node.accepts("string") && !node.accepts("integer") && !node.accepts("number");
  return typeof value === "number" && wantsText ? String(value) : value;
}

interface Replacing {
  /** The input that the value replaces. What it has and the value lacks is cleared. */
  readonly before?: Value;
  /** The API merges objects and takes null as "remove" (RFC 7396). */
  readonly mergePatch?: boolean;
}

/** What stands for "no value" in an update, where the description gives a constant for it. */
export function clearedValue(node: SchemaNode): Json | undefined {
  const { clear, enabledBy } = node.field ?? {};
  if (clear && "value" in clear) return clear.value;
  return enabledBy === undefined ? undefined : { [enabledBy]: false };
}

export function toWire(value: Value, node: SchemaNode, { before, mergePatch }: Replacing = {}): Value {
  if (isList(value)) return value.map((item) => toWire(item, node.item));
  if (!isFields(value)) return coerceScalar(value, node);
  const wireName = (key: string): string => node.fields.get(key)?.field?.wireName ?? key;
  const removed = Object.keys(isFields(before) ? before : {}).filter((key) => !Object.hasOwn(value, key));
  const cleared = (key: string): Value | undefined => {
    const declared = node.fields.get(key);
    return mergePatch ? null : declared && clearedValue(declared);
  };
  const enabledBy = node.field?.enabledBy;
  return fieldsOf([
    ...removed.map((key) => [wireName(key), cleared(key)] as const),
    ...Object.entries(value).map(
      ([key, child]) =>
        [wireName(key), toWire(child, node.child(key), { before: member(before, key), mergePatch })] as const,
    ),
    ...(enabledBy === undefined ? [] : [[enabledBy, true] as const]),
  ]);
}

function placeInResponse({ field }: SchemaNode): JsonPath | undefined {
  if (!field || field.output === "never" || field.readAt === null) return undefined;
  return field.readAt ?? [field.wireName];
}

/** Pulumi's numbers are doubles, so a larger integer becomes a string. */
export function fromWire(wire: Value | undefined, node: SchemaNode): Value | undefined {
  const trueFor = node.field?.trueFor;
  if (trueFor && wire !== undefined) return trueFor.some((value) => value === wire);
  if (typeof wire === "bigint") return String(wire);
  if (isList(wire)) return wire.map((item) => fromWire(item, node.item) ?? null);
  if (!isFields(wire)) return wire;
  const enabledBy = node.field?.enabledBy;
  return enabledBy !== undefined && member(wire, enabledBy) === false
    ? undefined
    : fieldsFromWire(wire, node);
}

export function fieldsFromWire(wire: Value | undefined, node: SchemaNode): Fields {
  const declared = [...node.fields].map(([name, child]) => {
    const place = placeInResponse(child);
    return [name, place && fromWire(valueAt(wire, place), child)] as const;
  });
  if (!node.isOpen || !isFields(wire)) return fieldsOf(declared);
  const taken = new Set([...node.fields].flatMap(([name, child]) => [name, child.field?.wireName]));
  const others = mapFields(wire, (value, key) =>
    taken.has(key) ? undefined : fromWire(value, node.child(key)),
  );
  return { ...others, ...fieldsOf(declared) };
}
