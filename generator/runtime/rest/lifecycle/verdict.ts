// Judges from a read what the API has made of a write.
import { equal, satisfies } from "../values/compare.js";
import { extrasOf, isAmong, type Extra } from "../values/extras.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  fieldsOf,
  isEmpty,
  isFields,
  keysOf,
  member,
  withEntries,
  type Fields,
  type Value,
} from "../values/value.js";
import { clearedValue, fromWire } from "../values/wire.js";
import { isInSync, storedForm, unwantedIn } from "./drift.js";
import { observe } from "./observe.js";
import { excluding, including, type State } from "./state.js";

export interface Write {
  /** The state before the write. */
  readonly state: State;
  /** All that must hold afterwards, whether or not it was sent. */
  readonly inputs: Fields;
  /** The inputs that it changes. One that `inputs` lack is being removed. */
  readonly due: readonly string[];
  /** It made the object, which had no earlier values. */
  readonly creates: boolean;
}

/** An input that the read does not bear out. */
export interface Shortfall {
  readonly name: string;
  /** "undone" is for one that held before, and that the write did not mean to change. */
  readonly kind: "differs" | "leftover" | "not-removed" | "undone";
  /** The write has changed its value, if not to the one asked for. */
  readonly moved?: boolean;
  readonly leftovers?: readonly Extra[];
  /** The program no longer sets the value, and the API was given nothing in its place, so to name it is enough. */
  readonly harmless?: boolean;
}

export interface Verdict {
  readonly state: State;
  readonly shortfalls: readonly Shortfall[];
  /** The read shows some of the write, so it does not lag. */
  readonly isCurrent: boolean;
}

/** Whether a value is what a removed input leaves. */
export function isCleared(value: Value | undefined, node: SchemaNode): boolean {
  const { defaultValue, enabledBy } = node.field ?? {};
  if (value === undefined || enabledBy !== undefined) return value === undefined;
  const blank = fromWire((defaultValue as Value | undefined) ?? clearedValue(node), node);
  return blank == null || isEmpty(blank) ? isEmpty(value) || value === false : equal(value, blank, node);
}

/** `given`, with whatever else an answer held within it, such as a secret that is shown once. */
function overlaid(answered: Value | undefined, given: Value | undefined): Value | undefined {
  if (!isFields(answered) || !isFields(given)) return given;
  return withEntries(
    answered,
    keysOf(given).map((key) => [key, overlaid(member(answered, key), given[key])]),
  );
}

/** The state as it would be if the API had done just what it was asked. */
export function assumeWritten({ state, inputs, due, creates }: Write): State {
  const value = (name: string): Value | undefined =>
    overlaid(creates ? member(state.fields, name) : undefined, member(inputs, name));
  return {
    ...state,
    fields: withEntries(
      state.fields,
      due.map((name) => [name, value(name)]),
    ),
  };
}

function removalShortfall(
  { state }: Write,
  seen: State,
  name: string,
  node: SchemaNode,
): Shortfall | undefined {
  const [now, applied] = [member(seen.fields, name), member(state.applied, name)];
  if (isCleared(now, node) || (node.secret && state.blind.includes(childPath("", name)))) return undefined;
  const clear = node.field?.clear ?? clearedValue(node);
  const stillApplied =
    applied !== undefined && satisfies(now, applied, node, { spelling: "any case", extraItems: true });
  // Null asks for the server's own choice, which may be what an earlier try has already led to.
  const unmoved = equal(now, member(state.fields, name), node) && clearedValue(node) != null;
  const stays = stillApplied || unmoved || equal(now, member(state.stored, name), node);
  if (!stays || node.field?.masked) return undefined;
  const leftovers = extrasOf(now, {}, node).filter(({ kind }) => kind === "key");
  return { name, kind: "not-removed", harmless: clear === undefined, leftovers };
}

function shortfallOf(
  write: Write,
  seen: State,
  name: string,
  root: SchemaNode,
  last: boolean,
): Shortfall | undefined {
  const { state, inputs, due, creates } = write;
  const [node, want] = [root.child(name), member(inputs, name)];
  if (want === undefined) return removalShortfall(write, seen, name, node);
  if (!due.includes(name) && isInSync(seen, name, want, root)) return undefined;

  const [now, before] = [member(seen.fields, name), member(state.fields, name)];
  const isNew = creates || state.unconfirmed.includes(name);
  const moved = isNew || !equal(now, before, node);
  // A value that has not moved is no respelling of a new one, unless this server is known to respell the field.
  const spelling = moved || member(state.stored, name) !== undefined ? "any case" : "equivalent";
  const rewritten = moved || last;
  if (!satisfies(now, want, node, { extraItems: true, spelling, rewritten }))
    return { name, kind: due.includes(name) ? "differs" : "undone", moved };
  const isFirstSight = isNew && (creates || member(state.stored, name) === undefined);
  if (isFirstSight || (rewritten && node.field?.rewritten)) return undefined;
  // What appears with a write is the server's own. What was there before, and should have gone, is left over.
  const earlier = [...extrasOf(before, want, node), ...extrasOf(member(state.applied, name), want, node)];
  const leftovers = unwantedIn(seen, name, want, node).filter((extra) => isAmong(extra, earlier));
  if (leftovers.length === 0) return undefined;
  // A key that was there before the program came to set the map, and will not go, is the server's own.
  const isFirst = member(state.applied, name) === undefined;
  const harmless = leftovers.every(({ kind }) => kind === "field" || (kind === "key" && isFirst));
  return {
    name,
    kind: "leftover",
    moved,
    leftovers,
    harmless,
  };
}

/** The state in which these inputs count as applied. */
export function withApplied(state: State, inputs: Fields, names: readonly string[], root: SchemaNode): State {
  const stored = (name: string): Value | undefined => {
    const want = member(inputs, name);
    return want === undefined ? undefined : storedForm(member(state.fields, name), want, root.child(name));
  };
  return {
    ...state,
    applied: withEntries(
      state.applied,
      names.map((name) => [name, member(inputs, name)]),
    ),
    stored: withEntries(
      state.stored,
      names.map((name) => [name, stored(name)]),
    ),
    pending: excluding(state.pending, names),
    unconfirmed: excluding(state.unconfirmed, names),
  };
}

/** With `last`, there will be no later read, and what is harmless counts as done. */
export function judge(write: Write, live: Fields, root: SchemaNode, last: boolean): Verdict {
  const { state, inputs, due, creates } = write;
  const previous = creates ? undefined : state.fields;
  // Without the write, as what reads withhold would else seem to have changed.
  const asRead = previous && observe(state, live, root).fields;
  const isCurrent = due.some(
    (name) =>
      (member(live, name) !== undefined || member(inputs, name) === undefined) &&
      (creates || !equal(member(asRead, name), member(previous, name), root.child(name))),
  );
  const seen = observe(assumeWritten(write), live, root, { written: due, previous, isCurrent });

  const names = including(due, keysOf(inputs));
  const shortfalls = names.flatMap((name) => shortfallOf(write, seen, name, root, last) ?? []);
  const open = shortfalls.filter(({ harmless }) => !(harmless && last)).map(({ name }) => name);
  const settled = withApplied(seen, inputs, excluding(names, open), root);
  const pending = creates ? [] : open.filter((name) => due.includes(name));
  return { state: { ...settled, pending: including(settled.pending, pending) }, shortfalls, isCurrent };
}

/** The state after a read that follows no write, other than a create that was never confirmed. */
export function absorb(state: State, live: Fields, root: SchemaNode): State {
  const due = state.unconfirmed;
  if (due.length === 0) return observe(state, live, root);
  const inputs = fieldsOf(due.map((name) => [name, member(state.applied, name)]));
  const judged = judge({ state, inputs, due, creates: true }, live, root, false).state;
  return { ...judged, stored: { ...judged.stored, ...state.stored }, pending: state.pending };
}
