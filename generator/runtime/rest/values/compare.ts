import type { SchemaNode } from "./schema-node.js";
import { isRespelling, sameScalar, type Spelling } from "./spelling.js";
import { isEmpty, isFields, isList, isScalar, keysOf, member, type Value } from "./value.js";

/** What may differ, beyond the field's own equivalence and the keys that a server adds. */
export interface Leniency {
  /** Lists may hold further items. */
  readonly extraItems?: boolean;
  /** Scalars may be in a server's spelling. */
  readonly spelling?: Spelling;
  /** A field that the overrides call rewritten may hold any value. */
  readonly rewritten?: boolean;
  /** Every list is a set. */
  readonly anyOrder?: boolean;
}

export const MOST_LENIENT: Leniency = { extraItems: true, spelling: "any case", rewritten: true };

type Fits = (have: Value, want: Value) => boolean;

/** For each wanted item, the index of its own partner, in any order. A subset test makes greedy pairing too weak. */
export function pairItems(
  have: readonly Value[],
  want: readonly Value[],
  fits: Fits,
): (number | undefined)[] {
  const wantedBy = new Map<number, number>();
  const place = (wanted: number, tried: Set<number>): boolean => {
    const suits = (spot: number): boolean =>
      !tried.has(spot) && fits(have[spot] ?? null, want[wanted] ?? null);
    const spot =
      wanted < have.length && !wantedBy.has(wanted) && suits(wanted)
        ? wanted
        : ([...have.keys()].find((each) => !wantedBy.has(each) && suits(each)) ??
          [...wantedBy].find(([each, rival]) => suits(each) && place(rival, tried.add(each)))?.[0]);
    if (spot !== undefined) wantedBy.set(spot, wanted);
    return spot !== undefined;
  };
  for (const wanted of want.keys()) place(wanted, new Set());
  const partners: (number | undefined)[] = want.map(() => undefined);
  for (const [spot, wanted] of wantedBy) partners[wanted] = spot;
  return partners;
}

function holdsInOrder(have: readonly Value[], want: readonly Value[], fits: Fits): boolean {
  let found = 0;
  for (const item of have) if (found < want.length && fits(item, want[found] ?? null)) found++;
  return found === want.length;
}

/** Whether every item of `part` is in `whole`. Most are spelt alike, which spares a search. */
function holdsScalars(whole: readonly Value[], part: readonly Value[], fits: Fits): boolean {
  const spellings = new Set(whole.map(String));
  return part.every((item) => spellings.has(String(item)) || whole.some((other) => fits(other, item)));
}

function listsMatch(
  have: readonly Value[],
  want: readonly Value[],
  fits: Fits,
  { extraItems, anyOrder }: Leniency,
): boolean {
  const sizeFits = extraItems ? have.length >= want.length : have.length === want.length;
  if (sizeFits && holdsInOrder(have, want, fits)) return true;
  if (!anyOrder) return false;
  if (have.every(isScalar) && want.every(isScalar))
    return holdsScalars(have, want, fits) && (extraItems || holdsScalars(want, have, (a, b) => fits(b, a)));
  return sizeFits && !pairItems(have, want, fits).includes(undefined);
}

/** Whether two values mean the same, in the field's own equivalence. */
export function equal(left: Value | undefined, right: Value | undefined, node: SchemaNode): boolean {
  if (left == null || right == null) return left == null && right == null;
  if (isList(left) && isList(right))
    return listsMatch(left, right, (a, b) => equal(a, b, node.item), { anyOrder: node.isSet });
  if (isFields(left) && isFields(right))
    return keysOf(left, right).every((key) => equal(member(left, key), member(right, key), node.child(key)));
  return isScalar(left) && isScalar(right) && sameScalar(left, right, node);
}

/** Whether `have` holds all that `want` asks for. */
export function satisfies(
  have: Value | undefined,
  want: Value | undefined,
  node: SchemaNode,
  leniency: Leniency = {},
): boolean {
  if (want == null || (leniency.rewritten && node.field?.rewritten && have != null)) return true;
  // Servers leave empty values out, but an object that switches something on counts even when empty.
  if (isFields(want) && (isFields(have) || (have == null && node.field?.enabledBy === undefined)))
    return keysOf(want).every((key) =>
      satisfies(member(have, key), member(want, key), node.child(key), leniency),
    );
  if (have == null) return !isFields(want) && (isEmpty(want) || isLeftOutZero(want, node));
  if (isList(have) && isList(want)) {
    const fits: Fits = (item, wanted) => satisfies(item, wanted, node.item, leniency);
    return listsMatch(have, want, fits, { ...leniency, anyOrder: leniency.anyOrder || node.isSet });
  }
  if (!isScalar(have) || !isScalar(want)) return false;
  const { spelling } = leniency;
  return sameScalar(have, want, node) || (spelling !== undefined && isRespelling(have, want, spelling));
}

/** Go's `omitempty` and Protocol Buffers leave out false and zero too. */
function isLeftOutZero(want: Value, { field }: SchemaNode): boolean {
  return (want === false || want === 0) && !field?.defaultValue;
}
