// Converts between a program's values, which have code names, and the API's.
import type { JsonPath } from "../../../model/rest-api.js";
import type { SchemaNode } from "./schema-node.js";
import {
  fieldsOf,
  isEmpty,
  isFields,
  isList,
  keysOf,
  mapFields,
  mapItems,
  member,
  valueOrNullAt,
  type Fields,
  type Value,
} from "./value.js";

const INTEGER = /^-?\d+$/;
const DECIMAL = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** Gives a scalar its declared type. An id is text in most engines, and is welcome where the API wants a number. */
export function coerceScalar(value: Value, node: SchemaNode): Value {
  if (typeof value === "string" && !node.accepts("string")) {
    const integer = INTEGER.test(value);
    if (node.accepts("number") ? DECIMAL.test(value) : node.accepts("integer") && integer)
      return integer && !Number.isSafeInteger(Number(value)) ? BigInt(value) : Number(value);
  }
  return textIfWanted(value, node);
}

function textIfWanted(value: Value, node: SchemaNode): Value {
  if (typeof value !== "number" && typeof value !== "bigint") return value;
  return node.accepts("string") && !node.accepts("integer") && !node.accepts("number")
    ? String(value)
    : value;
}

export interface Replacing {
  /** The value that this one replaces. What it has and this one lacks is cleared. */
  readonly before?: Value;
  /** The API merges objects and takes null as "remove" (RFC 7396). */
  readonly mergePatch?: boolean;
}

/** What stands for "no value" in a request, where the description gives a constant for it. */
export function clearedValue(node: SchemaNode): Value | undefined {
  const { clear, enabledBy } = node.field ?? {};
  if (clear && "value" in clear) return clear.value;
  if (enabledBy !== undefined) return { [enabledBy]: false };
  return node.defaultsToNull ? null : undefined;
}

export function toWire(value: Value, node: SchemaNode, { before, mergePatch }: Replacing = {}): Value {
  if (isList(value)) return value.map((item) => toWire(item, node.item));
  if (!isFields(value)) return coerceScalar(value, node);
  const wireName = (key: string): string => node.fields.get(key)?.field?.wireName ?? key;
  const insisted = [...node.fields].flatMap(([key, child]) =>
    child.defaultsToNull && !node.isUnion ? key : [],
  );
  const cleared = (key: string): Value | undefined => {
    const declared = node.fields.get(key);
    return mergePatch ? null : declared && clearedValue(declared);
  };
  const enabledBy = node.field?.enabledBy;
  return fieldsOf([
    ...[...keysOf(before), ...insisted]
      .filter((key) => !Object.hasOwn(value, key))
      .map((key) => [wireName(key), cleared(key)] as const),
    ...Object.entries(value).map(
      ([key, child]) =>
        [wireName(key), toWire(child, node.child(key), { before: member(before, key), mergePatch })] as const,
    ),
    ...(enabledBy === undefined ? [] : [[enabledBy, true] as const]),
  ]);
}

/** Where responses hold a field; undefined for one that is never read. */
export function placeInResponse({ field }: SchemaNode): JsonPath | undefined {
  if (!field || field.output === "never" || field.readAt === null) return undefined;
  return field.readAt ?? [field.wireName];
}

interface Layout {
  readonly declared: readonly (readonly [name: string, node: SchemaNode, place: JsonPath])[];
  readonly taken: ReadonlySet<string | undefined>;
}

const layouts = new WeakMap<SchemaNode, Layout>();

function layoutOf(node: SchemaNode): Layout {
  let layout = layouts.get(node);
  if (layout) return layout;
  const fields = [...node.fields];
  layout = {
    declared: fields.flatMap(([name, child]) => {
      const place = placeInResponse(child);
      return place ? [[name, child, place] as const] : [];
    }),
    taken: new Set(fields.flatMap(([name, child]) => [name, child.field?.wireName])),
  };
  layouts.set(node, layout);
  return layout;
}

/** The keys under which responses hold an object's declared fields. "" stands for a field that is the whole response. */
export function keysInResponse(node: SchemaNode): string[] {
  return layoutOf(node).declared.flatMap(([, child, [key = ""]]) => (child.field?.sentOnly ? [] : key));
}

/** Whether `wire` can be the object that `node` describes: it is empty, or shows a declared field or one of `otherKeys`. */
export function fitsObject(
  wire: Value | undefined,
  node: SchemaNode,
  otherKeys: readonly string[] = [],
): boolean {
  const keys = keysInResponse(node);
  if (keys.length === 0) return true;
  const whole = layoutOf(node).declared.find(([, , place]) => place.length === 0)?.[1];
  if (whole)
    return (
      wire !== undefined &&
      (whole.accepts("array") && !whole.isUnion && !whole.accepts("map") ? isList(wire) : true)
    );
  if (keys.includes("*")) return isList(wire);
  return isFields(wire) && (isEmpty(wire) || [...keys, ...otherKeys].some((key) => Object.hasOwn(wire, key)));
}

/** "keep" tells a field that the API shows as null from one that it does not show. */
export type Nulls = "keep" | "drop";

export function fromWire(
  wire: Value | undefined,
  node: SchemaNode,
  nulls: Nulls = "drop",
): Value | undefined {
  if (wire == null) return wire;
  const { trueFor, enabledBy } = node.field ?? {};
  if (trueFor) return trueFor.some((value) => value === wire);
  if (isList(wire)) return mapItems(wire, (item) => fromWire(item, node.item, nulls) ?? null);
  if (!isFields(wire)) return textIfWanted(wire, node);
  return enabledBy !== undefined && member(wire, enabledBy) === false
    ? null
    : fieldsFromWire(wire, node, nulls);
}

export function fieldsFromWire(wire: Value | undefined, node: SchemaNode, nulls: Nulls = "drop"): Fields {
  const { declared, taken } = layoutOf(node);
  const others =
    node.isOpen && isFields(wire)
      ? mapFields(wire, (value, key) =>
          taken.has(key) ? undefined : fromWire(value, node.child(key), nulls),
        )
      : undefined;
  if (others && declared.length === 0) return others;
  // No code name is "__proto__", so these can be assigned.
  const fields: Record<string, Value> = others ? { ...others } : {};
  for (const [name, child, place] of declared) {
    const value = fromWire(valueOrNullAt(wire, place), child, nulls);
    if (value !== undefined && (value !== null || nulls === "keep")) fields[name] = value;
  }
  return fields;
}
