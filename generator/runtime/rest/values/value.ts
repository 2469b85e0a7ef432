import type { JsonPath } from "../../../model/rest-api.js";

/** JSON. A bigint is an integer that a double cannot hold, and occurs only in wire values. */
export type Value = null | boolean | number | bigint | string | readonly Value[] | Fields;

export interface Fields {
  readonly [key: string]: Value;
}

/** How the engine spells a value that a preview cannot know yet. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isScalar(value: Value | undefined): value is boolean | number | bigint | string {
  return value !== undefined && typeof value !== "object";
}

/** An own member, so that "constructor" is a name like any other. Null counts as no value. */
export function member(value: Value | undefined, key: string): Value | undefined {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? ((value as Fields)[key] ?? undefined)
    : undefined;
}

export function valueAt(value: Value | undefined, path: JsonPath): Value | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return value ?? undefined;
  if (step === "*" && isList(value)) return value.map((item) => valueAt(item, rest) ?? null);
  return valueAt(member(value, step), rest);
}

export function withValueAt(root: Value | undefined, path: JsonPath, value: Value): Value {
  const [step, ...rest] = path;
  const fields = isFields(root) ? root : {};
  if (step === undefined) return isFields(value) ? { ...fields, ...value } : value;
  return { ...fields, [step]: withValueAt(member(root, step), rest, value) };
}

/** An object of the entries that have a value. */
export function fieldsOf(entries: Iterable<readonly [string, Value | undefined]>): Fields {
  return Object.fromEntries([...entries].filter((entry): entry is [string, Value] => entry[1] !== undefined));
}

export function mapFields(fields: Fields, map: (value: Value, key: string) => Value | undefined): Fields {
  return fieldsOf(Object.entries(fields).map(([key, value]) => [key, map(value, key)]));
}

export function pickFields(fields: Fields, wanted: (key: string) => boolean): Fields {
  return mapFields(fields, (value, key) => (wanted(key) ? value : undefined));
}

export function keysOf(...values: readonly (Value | undefined)[]): string[] {
  return [...new Set(values.flatMap((value) => (isFields(value) ? Object.keys(value) : [])))];
}

export function hasUnknown(value: Value | undefined): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(hasUnknown)
    : value === UNKNOWN;
}

export function isEmpty(value: Value | undefined): boolean {
  return value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Names a place in a value for later look-up. The items of a list share the key "*". */
export function childPath(path: string, key: string): string {
  return `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}
