import type { JsonPath } from "../../../model/rest-api.js";

/** A value that a preview cannot know yet. */
export const UNKNOWN: unique symbol = Symbol("unknown");

export type ScalarValue = boolean | number | bigint | string;

/** JSON. A bigint is an integer that a double cannot hold, and the only symbol is `UNKNOWN`. */
export type Value = null | ScalarValue | symbol | readonly Value[] | Fields;

export interface Fields {
  readonly [key: string]: Value;
}

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isScalar(value: Value | undefined): value is ScalarValue {
  return value !== undefined && typeof value !== "symbol" && typeof value !== "object";
}

/** An own member, so that "constructor" is a name like any other. */
export function memberOrNull(value: Value | undefined, key: string): Value | undefined {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as Fields)[key]
    : undefined;
}

/** An own member, where null counts as no value. */
export function member(value: Value | undefined, key: string): Value | undefined {
  return memberOrNull(value, key) ?? undefined;
}

/** Null where the way there holds a null, and undefined where it ends. */
export function valueOrNullAt(value: Value | undefined, path: JsonPath): Value | undefined {
  let found = value;
  for (const [index, step] of path.entries()) {
    if (found == null) break;
    if (step === "*" && isList(found))
      return found.map((item) => valueAt(item, path.slice(index + 1)) ?? null);
    found = memberOrNull(found, step);
  }
  return found;
}

export function valueAt(value: Value | undefined, path: JsonPath): Value | undefined {
  return valueOrNullAt(value, path) ?? undefined;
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

/** `fields` with these entries, of which one with no value removes its key. It is not copied if it has them. */
export function withEntries(fields: Fields, entries: Iterable<readonly [string, Value | undefined]>): Fields {
  const given = [...entries];
  if (given.every(([key, value]) => memberOrNull(fields, key) === value)) return fields;
  return fieldsOf(new Map([...Object.entries(fields), ...given]));
}

/** Gives back `fields` itself where nothing changes, so that a pass over a large value copies little. */
export function mapFields(fields: Fields, map: (value: Value, key: string) => Value | undefined): Fields {
  let copy: Record<string, Value> | undefined;
  for (const key of Object.keys(fields)) {
    const value = fields[key] as Value;
    const mapped = map(value, key);
    if (mapped === value) continue;
    // A spread makes even "__proto__" an own key, so the assignment cannot reach the prototype.
    copy ??= { ...fields };
    if (mapped === undefined) delete copy[key];
    else copy[key] = mapped;
  }
  return copy ?? fields;
}

/** Gives back `items` itself where nothing changes. */
export function mapItems(items: readonly Value[], map: (item: Value) => Value): readonly Value[] {
  let copy: Value[] | undefined;
  for (const [index, item] of items.entries()) {
    const mapped = map(item);
    if (mapped !== item) (copy ??= [...items])[index] = mapped;
  }
  return copy ?? items;
}

export function pickFields(fields: Fields, wanted: (key: string) => boolean): Fields {
  return mapFields(fields, (value, key) => (wanted(key) ? value : undefined));
}

export function keysOf(...values: readonly (Value | undefined)[]): string[] {
  if (values.length === 1) return isFields(values[0]) ? Object.keys(values[0]) : [];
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

/** Neither empty nor false. */
export function isSet(value: Value | undefined): boolean {
  return value !== false && !isEmpty(value);
}

/** Names a place in a value for later look-up. The items of a list share the key "*". */
export function childPath(path: string, key: string): string {
  return `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function keysInPath(path: string): string[] {
  return path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}
