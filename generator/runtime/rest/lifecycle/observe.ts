// Brings what a read shows together with what is already known. Documents are often wrong about which fields
// come back, so that is learned from the read that follows a write.
import { checkInputs } from "../values/check.js";
import { equal, satisfies } from "../values/compare.js";
import { isPlainMask, looksMasked } from "../values/masks.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  isFields,
  isList,
  isScalar,
  keysOf,
  mapFields,
  member,
  memberOrNull,
  pickFields,
  withEntries,
  type Fields,
  type Value,
} from "../values/value.js";
import type { State } from "./state.js";

/** A write from which a read may learn what is withheld. */
export interface Lesson {
  readonly written: readonly string[];
  /** The fields before the write. What a read has shown once, it does not withhold. */
  readonly previous?: Fields;
  /** The read shows some of the write, so a field that it lacks is one that reads leave out. */
  readonly isCurrent: boolean;
}

interface Pass {
  readonly wasBlind: ReadonlySet<string>;
  readonly blind: Set<string>;
  /** Those of `wasBlind` that this read has not shown. */
  readonly unshown: Set<string>;
  readonly shownBefore: ReadonlySet<string>;
  /** The known value has just been written or returned. */
  readonly fresh: boolean;
  readonly trustsAbsence: boolean;
}

/** Whether the description says that no read gives a field's value. */
export function isNeverRead({ field }: SchemaNode): boolean {
  return field !== undefined && (field.masked === true || field.output === "never" || field.readAt === null);
}

/** Whether `value` says nothing of what the API holds, going by the description alone. */
export function isUnreadable(value: Value | undefined, node: SchemaNode): boolean {
  if (isNeverRead(node)) return true;
  return value == null
    ? node.secrecy === "own" || node.field?.sentOnly === true
    : node.secret && looksMasked(value);
}

function isWithheld(
  known: Value,
  live: Value | undefined,
  node: SchemaNode,
  path: string,
  pass: Pass,
): boolean {
  if (live != null && equal(known, live, node)) return false;
  if (node.secret && live !== "" && looksMasked(live)) return true;
  const isOutput = node.field?.input === "none";
  const learning = pass.fresh && !pass.shownBefore.has(path);
  if (isPlainMask(live) && (pass.fresh || pass.wasBlind.has(path))) return true;
  if (node.secrecy === "own" && (learning || pass.wasBlind.has(path) || (isOutput && !live))) return true;
  if (live != null) return false;
  if (pass.wasBlind.has(path) || node.field?.sentOnly) return true;
  const isDeclared = path.endsWith(childPath("", node.field?.name ?? ""));
  return (
    live === undefined &&
    learning &&
    (isOutput || (pass.trustsAbsence && isDeclared && !satisfies(live, known, node)))
  );
}

/** Whether two objects agree on every plain value that both show. */
function resemble(known: Value, live: Value, node: SchemaNode): boolean {
  return keysOf(known).every((key) => {
    const [left, right, child] = [member(known, key), member(live, key), node.child(key)];
    return child.secrecy === "own" || !isScalar(left) || !isScalar(right) || equal(left, right, child);
  });
}

/** For each live item, the known item that it stands for. The API may have reordered them. */
function counterparts(
  known: readonly Value[],
  live: readonly Value[],
  item: SchemaNode,
): (Value | undefined)[] {
  const free = new Map(known.entries());
  const take = (index: number): Value | undefined => {
    const value = free.get(index);
    free.delete(index);
    return value;
  };
  const alike = live.map((value, own) => {
    // Most items have kept their place, which spares a search.
    if (free.has(own) && resemble(free.get(own) ?? null, value, item)) return take(own);
    for (const [index, candidate] of free) if (resemble(candidate, value, item)) return take(index);
    return undefined;
  });
  return alike.map((value, index) => value ?? (known.length === live.length ? take(index) : undefined));
}

function merge(
  known: Value | undefined,
  live: Value | undefined,
  node: SchemaNode,
  path: string,
  pass: Pass,
): Value | undefined {
  if (known === undefined) return live;
  if (!isNeverRead(node)) {
    if (isFields(known) && isFields(live)) {
      const child = (key: string): Value | undefined =>
        merge(member(known, key), memberOrNull(live, key), node.child(key), childPath(path, key), pass);
      pass.unshown.delete(path);
      return withEntries(
        live,
        keysOf(known).map((key) => [key, child(key)]),
      );
    }
    if (isList(known) && isList(live) && live.some(isFields)) {
      const items = childPath(path, "*");
      pass.unshown.delete(path);
      const hidesNothing = !pass.fresh && ![...pass.wasBlind].some((each) => each.startsWith(items));
      if (node.field?.input === "none" && hidesNothing) return live;
      const partners = counterparts(known, live, node.item);
      return live.map((item, index) => merge(partners[index], item, node.item, items, pass) ?? null);
    }
    if (!isWithheld(known, live, node, path, pass)) {
      if (live != null) pass.unshown.delete(path);
      // A server that leaves out empty values still has the one that it was given.
      return live == null && node.field?.input !== "none" && satisfies(live, known, node) ? known : live;
    }
  }
  pass.blind.add(path);
  return known;
}

function collectShown(value: Value | undefined, node: SchemaNode, path: string, paths: Set<string>): void {
  if (value == null || isUnreadable(value, node)) return;
  paths.add(path);
  if (isList(value)) for (const item of value) collectShown(item, node.item, childPath(path, "*"), paths);
  for (const key of keysOf(value))
    collectShown(member(value, key), node.child(key), childPath(path, key), paths);
}

/** The state after a read. */
export function observe(state: State, live: Fields, node: SchemaNode, lesson?: Lesson): State {
  const [wasBlind, blind, unshown] = [new Set(state.blind), new Set<string>(), new Set(state.blind)];
  const merged = keysOf(state.fields).map((name) => {
    const [child, path] = [node.child(name), childPath("", name)];
    const written = lesson?.written.includes(name) === true;
    const shownBefore = new Set<string>();
    if (written) collectShown(member(lesson?.previous, name), child, path, shownBefore);
    const fresh = written || !state.seen;
    const pass = { wasBlind, blind, unshown, shownBefore, fresh, trustsAbsence: written && lesson.isCurrent };
    // A field that the document no longer has leaves the state.
    const known = node.fields.has(name) ? member(state.fields, name) : undefined;
    return [name, merge(known, memberOrNull(live, name), child, path, pass)] as const;
  });
  for (const path of unshown) blind.add(path);
  return { ...state, fields: withEntries(live, merged), blind: [...blind].toSorted(), seen: true };
}

/** The part of an output that could be given as an input. */
function asInput(value: Value, node: SchemaNode): Value | undefined {
  if (
    value === null ||
    node.field?.input === "none" ||
    node.field?.masked ||
    isPlainMask(value) ||
    (node.secret && looksMasked(value) && node.secrecy === "own")
  )
    return undefined;
  if (isList(value)) return value.map((item) => asInput(item, node.item) ?? null);
  return isFields(value) ? mapFields(value, (child, key) => asInput(child, node.child(key))) : value;
}

/** The fields that a program could have set, leaving out any that a read gives in another shape. */
export function inputsAmong(fields: Fields, node: SchemaNode): Fields {
  const candidates = mapFields(fields, (value, name) => asInput(value, node.child(name)));
  return pickFields(candidates, (name) => {
    const { problems } = checkInputs({ [name]: candidates[name] ?? null }, node);
    return problems.every((problem) => problem.missing);
  });
}
