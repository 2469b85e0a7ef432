import { looksMasked } from "./redactor.js";
import type { SchemaNode } from "./schema-node.js";
import { childPath, isEmpty, isFields, isList, isScalar, keysOf, member, type Value } from "./value.js";

interface Leniency {
  /** The lists that compare as sets where the description does not say, as documents seldom do. */
  readonly anyOrder?: "scalars" | "all";
  /** `have` was written by someone else: what no read can show counts as matching, as does trimmed text. */
  readonly imported?: boolean;
}

type Test = (have: Value | undefined, want: Value | undefined, node: SchemaNode) => boolean;

/** One spelling for scalars that mean the same to the API. */
function canonical(value: Value, node: SchemaNode): string {
  const text = String(value);
  const instant = node.isTime ? Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text) : Number.NaN;
  return !Number.isNaN(instant) ? String(instant) : node.field?.ignoreCase ? text.toLowerCase() : text;
}

/** Whether each wanted item can be given its own partner. A subset test makes greedy pairing too weak. */
function canPair(
  have: readonly Value[],
  want: readonly Value[],
  fits: (have: Value, want: Value) => boolean,
): boolean {
  const partners = new Map<number, Value>();
  const place = (wanted: Value, tried: Set<number>): boolean => {
    const candidates = [...have.keys()].filter((index) => !tried.has(index));
    const fitting = (index: number): boolean => fits(have[index] ?? null, wanted);
    const spot =
      candidates.find((index) => !partners.has(index) && fitting(index)) ??
      candidates.find(
        (index) =>
          !tried.has(index) && fitting(index) && place(partners.get(index) ?? null, tried.add(index)),
      );
    if (spot !== undefined) partners.set(spot, wanted);
    return spot !== undefined;
  };
  return want.every((wanted) => place(wanted, new Set()));
}

function listsMatch(
  have: readonly Value[],
  want: readonly Value[],
  item: SchemaNode,
  asSet: boolean,
  test: Test,
): boolean {
  if (have.length === want.length && want.every((wanted, index) => test(have[index], wanted, item)))
    return true;
  if (!asSet) return false;
  if (have.every(isScalar) && want.every(isScalar)) {
    const haves = new Set(have.map((value) => canonical(value, item)));
    const wants = new Set(want.map((value) => canonical(value, item)));
    return haves.size === wants.size && [...wants].every((value) => haves.has(value));
  }
  return have.length === want.length && canPair(have, want, (left, right) => test(left, right, item));
}

function scalarsMatch(left: Value | undefined, right: Value | undefined, node: SchemaNode): boolean {
  return isScalar(left) && isScalar(right) && canonical(left, node) === canonical(right, node);
}

export function equal(left: Value | undefined, right: Value | undefined, node: SchemaNode): boolean {
  if (left == null || right == null) return left == null && right == null;
  if (isList(left) && isList(right)) return listsMatch(left, right, node.item, node.isSet ?? false, equal);
  if (!isFields(left) || !isFields(right)) return scalarsMatch(left, right, node);
  return keysOf(left, right).every((key) => equal(member(left, key), member(right, key), node.child(key)));
}

/** Whether `value` says nothing of what the API holds: it is withheld, or a stand-in. */
export function isUnreadable(value: Value | undefined, { field, secret }: SchemaNode): boolean {
  if (field?.masked || field?.output === "never" || field?.readAt === null) return true;
  return value == null ? secret || field?.sentOnly === true : secret && looksMasked(value);
}

/** Whether `have` holds all that `want` asks for. Keys that the server has added do not count. */
export function satisfies(
  have: Value | undefined,
  want: Value | undefined,
  node: SchemaNode,
  leniency: Leniency = {},
): boolean {
  const test: Test = (...args) => satisfies(...args, leniency);
  if (want == null || (leniency.imported && isUnreadable(have, node))) return true;
  // Servers leave empty values out, but an object that switches something on counts even when empty.
  if (isFields(want) && (isFields(have) || (have == null && node.field?.enabledBy === undefined))) {
    return Object.keys(want).every((key) => test(member(have, key), member(want, key), node.child(key)));
  }
  if (have == null) return isEmpty(want) && !isFields(want);
  if (isList(have) && isList(want)) {
    const lenient = leniency.anyOrder === "all" || (leniency.anyOrder === "scalars" && want.every(isScalar));
    return listsMatch(have, want, node.item, node.isSet ?? lenient, test);
  }
  if (leniency.imported && typeof want === "string" && have === want.trim()) return true;
  return scalarsMatch(have, want, node);
}

function countKeys(value: Value | undefined, path: string, counts: Map<string, number>): Map<string, number> {
  if (isList(value)) for (const item of value) countKeys(item, childPath(path, "*"), counts);
  for (const key of keysOf(value)) {
    const inner = childPath(path, key);
    countKeys(member(value, key), inner, counts.set(inner, (counts.get(inner) ?? 0) + 1));
  }
  return counts;
}

/** Whether `after` leaves out a key, at any depth, that `before` sets. */
export function dropsKeys(before: Value | undefined, after: Value): boolean {
  const kept = countKeys(after, "", new Map());
  return [...countKeys(before, "", new Map())].some(([path, count]) => count > (kept.get(path) ?? 0));
}
