// What a value holds beyond what was asked for.
import { MOST_LENIENT, pairItems, satisfies } from "./compare.js";
import type { SchemaNode } from "./schema-node.js";
import { childPath, isEmpty, isList, isScalar, keysOf, member, type Value } from "./value.js";

export interface Extra {
  /** A program owns all of a list's items and a map's keys, but only those fields of an object that it sets. */
  readonly kind: "item" | "key" | "field";
  readonly path: string;
  readonly value: Value;
  readonly node: SchemaNode;
}

function extraItems(have: readonly Value[], want: readonly Value[], list: SchemaNode, path: string): Extra[] {
  const node = list.item;
  const fits = (item: Value, wanted: Value): boolean => satisfies(item, wanted, node, MOST_LENIENT);
  const extra = (value: Value): Extra => ({ kind: "item", path, value, node });
  if (list.isSet && have.every(isScalar)) {
    const spellings = new Set(want.map(String));
    return have
      .filter((item) => !spellings.has(String(item)) && !want.some((each) => fits(item, each)))
      .map(extra);
  }
  const partners = new Map(pairItems(have, want, fits).map((spot, index) => [spot, want[index]]));
  return have.flatMap((item, spot) =>
    partners.has(spot) ? extrasOf(item, partners.get(spot), node, path) : [extra(item)],
  );
}

export function extrasOf(
  have: Value | undefined,
  want: Value | undefined,
  node: SchemaNode,
  path = "",
): Extra[] {
  if (isList(have)) return extraItems(have, isList(want) ? want : [], node, childPath(path, "*"));
  const kind = node.fields.size === 0 ? "key" : "field";
  return keysOf(have).flatMap((key): Extra[] => {
    const [value, wanted] = [member(have, key), member(want, key)];
    if (value === undefined || isEmpty(value)) return [];
    const [child, inner] = [node.child(key), childPath(path, key)];
    return wanted === undefined
      ? [{ kind, path: inner, value, node: child }]
      : extrasOf(value, wanted, child, inner);
  });
}

/** Whether `extra` is one of `others`: the same key, or an item or a field that holds what the other did. */
export function isAmong(extra: Extra, others: readonly Extra[]): boolean {
  const { kind, path, value, node } = extra;
  return others.some(
    (other) =>
      other.path === path &&
      (kind === "key" || satisfies(value, other.value, node, { spelling: "any case" })),
  );
}
