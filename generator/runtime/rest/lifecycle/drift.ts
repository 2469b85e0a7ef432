// Whether the server holds what the program asks for.
import { equal, satisfies } from "../values/compare.js";
import { extrasOf, isAmong, type Extra } from "../values/extras.js";
import type { SchemaNode } from "../values/schema-node.js";
import { isFields, isList, mapFields, member, type Value } from "../values/value.js";
import type { State } from "./state.js";

/** The part of an output that the program manages: the keys that its inputs set, and every key of a map. */
export function managedPart(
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
    const managed = node.fields.size === 0 || inputs.length === 0 || given.length > 0;
    return managed ? managedPart(child, given, node.child(key)) : undefined;
  });
}

/**
 * What an input holds and should not: all that the program has taken out of it, and the keys and items that
 * neither the program nor the server put there.
 */
export function unwantedIn(state: State, name: string, want: Value, node: SchemaNode): Extra[] {
  const [live, applied] = [member(state.fields, name), member(state.applied, name)];
  const extras = extrasOf(live, want, node);
  if (extras.length === 0) return [];
  const dropped = extrasOf(applied, want, node);
  const servers = extrasOf(member(state.stored, name), applied, node);
  return extras.filter((extra) => {
    if (isAmong(extra, dropped)) return true;
    if (extra.kind === "field") return false;
    const index = servers.findIndex(({ path }) => path === extra.path);
    // Each of the server's items excuses one, and a key excuses itself in every item.
    if (index >= 0 && extra.kind === "item") servers.splice(index, 1);
    return index < 0;
  });
}

export function isInSync(state: State, name: string, want: Value, root: SchemaNode): boolean {
  const [node, live, stored] = [root.child(name), member(state.fields, name), member(state.stored, name)];
  const unchanged = stored !== undefined && equal(member(state.applied, name), want, node);
  // Comparing two reads, and not a read with the input, keeps a server's own form from looking like drift.
  if (unchanged && equal(managedPart(live, [want], node), managedPart(stored, [want], node), node))
    return true;
  return (
    satisfies(live, want, node, { extraItems: true }) && unwantedIn(state, name, want, node).length === 0
  );
}

/** What `State.stored` keeps for an input that the server has been seen to hold. */
export function storedForm(live: Value | undefined, want: Value, node: SchemaNode): Value | undefined {
  const asGiven =
    satisfies(live, want, node) && extrasOf(live, want, node).every(({ kind }) => kind === "field");
  return asGiven ? undefined : managedPart(live, [want], node);
}
