// Brings what a read shows together with what is already known. Documents are often wrong about which fields
// come back, so that is learned from the read that follows each write.
import { checkInputs } from "../values/check.js";
import { equal, isUnreadable, satisfies } from "../values/compare.js";
import { looksMasked } from "../values/redactor.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { State } from "./state.js";
import {
  childPath,
  fieldsOf,
  isFields,
  isList,
  isScalar,
  keysOf,
  mapFields,
  member,
  pickFields,
  type Fields,
  type Value,
} from "../values/value.js";

interface Merge {
  readonly wasUnread: ReadonlySet<string>;
  readonly unread: Set<string>;
  /** The known value has just been written, so a read that lacks it has withheld it. */
  readonly learning: boolean;
}

/** Whether two objects agree on every plain value that both show. */
function resemble(known: Value, live: Value, node: SchemaNode): boolean {
  return keysOf(known).every((key) => {
    const [left, right, child] = [member(known, key), member(live, key), node.child(key)];
    return child.secret || !isScalar(left) || !isScalar(right) || equal(left, right, child);
  });
}

/** For each live item, the known item that it stands for. The API may have reordered them. */
function counterparts(
  known: readonly Value[],
  live: readonly Value[],
  item: SchemaNode,
): (Value | undefined)[] {
  const free = new Map(known.entries());
  const take = (index: number | undefined): Value | undefined => {
    const value = free.get(index ?? -1);
    free.delete(index ?? -1);
    return value;
  };
  const alike = live.map((value) => {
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
  pass: Merge,
): Value | undefined {
  if (known === undefined) return live;
  if (isFields(known) && isFields(live)) {
    const child = (key: string): Value | undefined =>
      merge(member(known, key), member(live, key), node.child(key), childPath(path, key), pass);
    return { ...live, ...fieldsOf(keysOf(known).map((key) => [key, child(key)])) };
  }
  if (isList(known) && isList(live) && live.some(isFields)) {
    const partners = counterparts(known, live, node.item);
    return live.map(
      (item, index) => merge(partners[index], item, node.item, childPath(path, "*"), pass) ?? null,
    );
  }
  const mayDiffer = live === undefined || (node.secret && !equal(known, live, node));
  const withheld = mayDiffer && (pass.learning || pass.wasUnread.has(path));
  if (withheld) pass.unread.add(path);
  // A secret input that reads used to show, and that is now blank, has been cleared.
  const cleared = live === "" && node.field?.input !== "none" && !node.field?.masked;
  return withheld || (isUnreadable(live, node) && !cleared) ? known : live;
}

/** The state after a read. */
export function observe(state: State, live: Fields, node: SchemaNode): State {
  const wasUnread = new Set(state.unread);
  const unread = new Set<string>();
  const merged = mapFields(state.fields, (known, name) =>
    merge(known, member(live, name), node.child(name), childPath("", name), {
      wasUnread,
      unread,
      learning: state.unconfirmed.includes(name),
    }),
  );
  return { ...state, fields: { ...live, ...merged }, unread: [...unread].toSorted(), unconfirmed: [] };
}

/** The part of an output that could be given as an input. */
function asInput(value: Value, node: SchemaNode): Value | undefined {
  if (node.field?.input === "none" || node.field?.masked || (node.secret && looksMasked(value)))
    return undefined;
  if (isList(value)) return value.map((item) => asInput(item, node.item) ?? null);
  return isFields(value) ? mapFields(value, (child, key) => asInput(child, node.child(key))) : value;
}

/** The fields that a program could have set, leaving out any that a read gives in another shape. */
export function inputsAmong(fields: Fields, node: SchemaNode): Fields {
  const candidates = mapFields(fields, (value, name) => asInput(value, node.child(name)));
  return pickFields(candidates, (name) => {
    const { problems } = checkInputs(
      pickFields(candidates, (other) => other === name),
      node,
    );
    return problems.every((problem) => problem.missing);
  });
}

/** The part of an output that the program manages: the keys that its inputs set, and every key of a map. */
function managedPart(
  value: Value | undefined,
  inputs: readonly Value[],
  node: SchemaNode,
): Value | undefined {
  if (value == null || node.field?.input === "none") return undefined;
  if (isList(value)) {
    const items = inputs.filter(isList).flat();
    return value.map((item) => managedPart(item, items, node.item) ?? null);
  }
  if (!isFields(value)) return value;
  return mapFields(value, (child, key) => {
    const given = inputs.map((input) => member(input, key)).filter((input) => input !== undefined);
    const managed = node.isMap || inputs.length === 0 || given.length > 0;
    return managed ? managedPart(child, given, node.child(key)) : undefined;
  });
}

/**
 * The inputs that were changed elsewhere between two states, with the values that they now have. Comparing
 * two reads, and not a read with the input, keeps a server's own spelling of a value from looking like drift.
 */
export function driftSince(
  before: State,
  after: State,
  inputs: Fields,
  node: SchemaNode,
): Map<string, Value | undefined> {
  const drift = new Map<string, Value | undefined>();
  for (const [name, child] of node.fields) {
    const input = member(inputs, name);
    if (input === undefined || before.unconfirmed.includes(name)) continue;
    const was = managedPart(member(before.fields, name), [input], child);
    const is = managedPart(member(after.fields, name), [input], child);
    // A server that has reordered a list of objects once will do so again.
    const leniency = { anyOrder: satisfies(was, input, child) ? "scalars" : "all" } as const;
    const same = (other: Value | undefined): boolean =>
      satisfies(is, other, child, leniency) && satisfies(other, is, child, leniency);
    if (!same(was) && !same(input)) drift.set(name, is);
  }
  return drift;
}
