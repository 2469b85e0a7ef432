// Moves a resource to the address that an update gives its object.
import { responseOf } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import { isScalar, member, valueAt, type Value } from "../values/value.js";
import { importId, isSameAddress, ownId } from "./address.js";
import type { ResourceContext } from "./context.js";
import { relocated } from "./locate.js";
import { lookUp, type Reading } from "./lookup.js";
import { noteMove } from "./moves.js";
import { holdForGood, release, renewed } from "./ownership.js";
import type { Progress } from "./progress.js";
import type { State } from "./state.js";
import { patiently } from "./waits.js";

/** The name by which a read calls the object, where it gives one. */
function shownName({ resource }: ResourceContext, { wire, fields }: Reading): string | undefined {
  const { at, field = "" } = resource.id.at(-1) ?? {};
  const name = at ? valueAt(wire, at) : member(fields, field);
  return isScalar(name) ? String(name) : undefined;
}

/** The object at this address, unless the API redirected because another once had that name. */
export async function objectAt(
  context: ResourceContext,
  place: Pick<State, "fields" | "address">,
): Promise<Reading | undefined> {
  const reading = await lookUp(context, place);
  const name = reading?.redirected ? shownName(context, reading) : undefined;
  return name === undefined || name.toLowerCase() === ownId(place.address).toLowerCase()
    ? reading
    : undefined;
}

/** Throws where another object has the new name, which some servers would overwrite. */
export async function assertFree(
  context: ResourceContext,
  state: State,
  target: readonly Value[],
): Promise<void> {
  if (importId(target).toLowerCase() === importId(state.address).toLowerCase()) return;
  const other = await objectAt(context, relocated(context, state, target)).catch((error: unknown) => {
    // Some APIs deny or reject a read of what is not there, and then the rename must speak for itself.
    if ((responseOf(error instanceof Refusal ? error.cause : error)?.status ?? 500) >= 500) throw error;
  });
  if (other) throw new Error(`"${importId(target)}" already exists, so the object was not renamed.`);
}

/** Whether the old address has let go of the object, or shows it under its new name. */
async function hasMoved(context: ResourceContext, state: State, target: readonly Value[]): Promise<boolean> {
  const old = await lookUp(context, state);
  if (old && !old.redirected && shownName(context, old) !== ownId(target)) return false;
  return (await lookUp(context, relocated(context, state, target), "any")) !== undefined;
}

/** Waits for the object to be at `target`, and takes the state there. */
export async function followRename(
  context: ResourceContext,
  progress: Progress,
  target: readonly Value[],
): Promise<void> {
  const { state } = progress;
  if (isSameAddress(target, state.address)) return;
  progress.state = { ...state, movingTo: target };
  noteMove(context, state, target, "accepted");
  const moved =
    !context.resource.read ||
    (await patiently(context, {
      awaited: "the object to have its new name",
      probe: () => hasMoved(context, state, target),
      done: Boolean,
    }));
  if (!moved)
    throw new Error(`The API accepted the new name, but the object is still "${importId(state.address)}".`);
  noteMove(context, state, target, "confirmed");
  progress.state = { ...state, address: target, movingTo: undefined, claim: renewed(context, state.claim) };
  release(context, state);
  holdForGood(context, progress.state);
}
