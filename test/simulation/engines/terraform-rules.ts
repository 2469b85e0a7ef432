// Terraform's rules for what a provider returns, after internal/plans/objchange in OpenTofu 1.11. Each gives the
// paths that break it. They go by the schema as it is served, and by none of the provider's code.
import { isDeepStrictEqual } from "node:util";
import { ExtData } from "@msgpack/msgpack";

export const UNKNOWN = new ExtData(0, new Uint8Array(1));
export const isUnknown = (value) => value instanceof ExtData;
const isOpaque = (value) => value === null || isUnknown(value);
const isRecord = (value) => typeof value === "object" && !isOpaque(value) && !Array.isArray(value);
const mapValues = (value, map) =>
  Array.isArray(value)
    ? value.map(map)
    : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, map(each, key)]));

/** A block as one nested attribute, with its own blocks as further ones. */
export function asAttribute({ attributes, block_types: blocks = {} }) {
  const nested = mapValues(blocks, ({ block }) => ({ ...asAttribute(block), optional: true }));
  return { nested_type: { nesting_mode: "single", attributes: { ...attributes, ...nested } } };
}

const single = ({ nested_type: nested }) => ({ nested_type: { ...nested, nesting_mode: "single" } });

/** The value as Terraform holds it once it is decoded. One that is not of the type throws. */
export function conformed(attribute, value, path = "") {
  if (isOpaque(value)) return value;
  const { type, nested_type: nested } = attribute;
  const [kind, element] = nested
    ? [nested.nesting_mode, single(attribute)]
    : [[type].flat()[0], { type: type[1] }];
  const names = kind === "single" && Object.keys(nested.attributes);
  if (names && isRecord(value) && isDeepStrictEqual(Object.keys(value).toSorted(), names.toSorted()))
    return mapValues(value, (each, name) => conformed(nested.attributes[name], each, `${path}.${name}`));
  if (kind === "map" ? isRecord(value) : (kind === "list" || kind === "set") && Array.isArray(value)) {
    const items = mapValues(value, (each, key) => conformed(element, each, `${path}[${key}]`));
    return kind === "set" ? [...new Set(items)].toSorted() : items;
  }
  if (kind === "number" && Number.isFinite(Number.parseFloat(value))) return Number(value);
  if (typeof value === { string: "string", bool: "boolean" }[kind]) return value;
  throw new TypeError(`${path} is no ${kind}: ${JSON.stringify(value)}`);
}

/** A config has null for every attribute that it does not set. */
export function configOf({ nested_type: nested }, given) {
  if (!nested || given == null) return given ?? null;
  if (nested.nesting_mode !== "single")
    return mapValues(given, (each) => configOf(single({ nested_type: nested }), each));
  return mapValues(nested.attributes, (attribute, name) => configOf(attribute, given[name]));
}

/** A planned value is the config's, or the prior one, or that of something computed which the config leaves out. */
export function invalidInPlan(attribute, { prior, config, planned }, path = "") {
  const { nested_type: nested, computed } = attribute;
  if (isDeepStrictEqual(planned, config) || (config === null && computed)) return [];
  if (prior !== null && config !== null && isDeepStrictEqual(planned, prior)) return [];
  if (
    !nested ||
    isOpaque(config) ||
    isOpaque(planned) ||
    !isDeepStrictEqual(Object.keys(planned).toSorted(), Object.keys(config).toSorted())
  )
    return [path];
  return Object.keys(planned).flatMap((key) =>
    invalidInPlan(
      nested.nesting_mode === "single" ? nested.attributes[key] : single(attribute),
      { prior: prior?.[key] ?? null, config: config[key], planned: planned[key] },
      `${path}.${key}`,
    ),
  );
}

/** A later value may differ from a planned one only where that was unknown. */
export function incompatible(planned, actual, path = "") {
  if (isUnknown(planned) || isDeepStrictEqual(planned, actual)) return [];
  const areAlike = [planned, actual].every((each) => typeof each === "object" && !isOpaque(each));
  if (!areAlike || !isDeepStrictEqual(Object.keys(planned).toSorted(), Object.keys(actual).toSorted()))
    return [path];
  return Object.keys(planned).flatMap((key) => incompatible(planned[key], actual[key], `${path}.${key}`));
}

export function unknownsIn(value, path = "") {
  if (isUnknown(value)) return [path];
  return typeof value === "object"
    ? Object.entries(value ?? {}).flatMap(([key, each]) => unknownsIn(each, `${path}.${key}`))
    : [];
}

/** What a plan or `show` prints. */
export function shownText(attribute, value) {
  if (attribute.sensitive || isOpaque(value)) return "";
  const nested = attribute.nested_type;
  if (!nested) return JSON.stringify(value);
  const inner = (key) => (nested.nesting_mode === "single" ? nested.attributes[key] : single(attribute));
  return Object.keys(value)
    .map((key) => shownText(inner(key), value[key]))
    .join(" ");
}
