// What new inputs would do to a resource that exists.
import {
  hasUnknown,
  isFields,
  isList,
  keysOf,
  mapFields,
  member,
  withEntries,
  type Fields,
  type Value,
} from "../values/value.js";
import { addressFields, addressUnder, importId, isSameAddress } from "./address.js";
import type { ResourceContext } from "./context.js";
import { locate, relocated } from "./locate.js";
import { addressAfterPlannedMoves } from "./moves.js";
import { nameReordered, nameUndecided } from "./notices.js";
import { assertAllowed, changesOf, type Change } from "./plan.js";
import type { State } from "./state.js";

export interface Revision {
  readonly state: State;
  readonly inputs: Fields;
  /** Paths within the inputs whose present values must survive. "*" is every key or item. */
  readonly ignored: readonly (readonly string[])[];
}

function withPresent(
  given: Value | undefined,
  live: Value | undefined,
  [key, ...rest]: readonly string[],
): Value | undefined {
  if (key === undefined) return live ?? undefined;
  const picks = (name: string): boolean => key === "*" || key === name;
  if (isList(given))
    return given.map((item, index) =>
      picks(String(index)) ? (withPresent(item, member(live, String(index)), rest) ?? item) : item,
    );
  if (!isFields(given)) return given;
  return withEntries(
    given,
    keysOf(given, live)
      .filter(picks)
      .map((name) => [name, withPresent(member(given, name), member(live, name), rest)]),
  );
}

/** The inputs, with the object's own value wherever they are ignored. */
export function inputsBeside({ inputs, ignored }: Revision, state: State): Fields {
  return mapFields(inputs, (value, name) =>
    ignored
      .filter(([key]) => key === name || key === "*")
      .reduce<Value | undefined>(
        (given, [, ...rest]) => withPresent(given, member(state.fields, name), rest) ?? given,
        value,
      ),
  );
}

export function ignoredWhole({ ignored }: Revision, name: string): boolean {
  return ignored.some(([key, ...rest]) => rest.length === 0 && (key === name || key === "*"));
}

export function changesIn(context: ResourceContext, revision: Revision, state: State): Change[] {
  return changesOf(context, state, inputsBeside(revision, state)).filter(
    ({ name }) => !ignoredWhole(revision, name),
  );
}

/** What an update would do. It reads only where a parent has changed, as the object may have moved with it. */
export async function planUpdate(context: ResourceContext, revision: Revision): Promise<Change[]> {
  const { resource } = context;
  const changes = changesIn(context, revision, revision.state);
  nameReordered(context, revision.state, changes);
  const isParent = ({ name, effect }: Change): boolean =>
    effect === "replace" && addressFields(resource).includes(name);
  const parents = changes.filter(isParent);
  const canMove = resource.id.slice(0, -1).some(({ field }) => parents.some(({ name }) => name === field));
  if (!canMove || !resource.read || parents.some(({ after }) => hasUnknown(after))) return changes;
  const { state, inputs } = revision;
  const planned = addressAfterPlannedMoves(context, state);
  const found = isSameAddress(planned, state.address)
    ? (await locate(context, state, inputs))?.state
    : relocated(context, state, planned);
  const remaining = found && changesIn(context, revision, found).map(({ name }) => name);
  return changes.map((change) =>
    isParent(change) && remaining && !remaining.includes(change.name)
      ? { ...change, effect: "update" }
      : change,
  );
}

/** Whether a replacement deletes first. With no read, that is the only way for a name to change just its case. */
export function deletesFirst({ resource }: ResourceContext, { state, inputs }: Revision): boolean {
  const [from = "", to = ""] = [state.address, addressUnder(resource, state.address, inputs)].map(importId);
  return (
    resource.deleteBeforeReplace === true ||
    (!resource.read && from !== to && from.toLowerCase() === to.toLowerCase())
  );
}

/** The fields that a preview shows. Those that the server sets keep their values, lest dependants seem to change. */
export function previewUpdate(context: ResourceContext, revision: Revision): Fields {
  const changes = changesIn(context, revision, revision.state);
  assertAllowed(context, changes);
  nameUndecided(context, changes);
  const made = changes.filter(({ after }) => after !== undefined);
  return withEntries(
    revision.state.fields,
    made.map(({ name, after }) => [name, after]),
  );
}
