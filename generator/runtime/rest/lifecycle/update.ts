import { Refusal } from "../values/refusal.js";
import {
  hasUnknown,
  isFields,
  isList,
  keysOf,
  mapFields,
  member,
  pickFields,
  withEntries,
  type Fields,
  type Value,
} from "../values/value.js";
import { addressFields } from "./address.js";
import { applyChanges } from "./apply.js";
import { confirm } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import { isInSync } from "./drift.js";
import { locate } from "./locate.js";
import { withExtras } from "./lookup.js";
import { nameAddedItems, nameBlindSpots, nameSideEffects } from "./notices.js";
import { heldByRival, hold, inTurn, rivalFor } from "./ownership.js";
import { assertAllowed, changesOf, isPlainlyUpdatable, lastingInputs, type Change } from "./plan.js";
import { Progress } from "./progress.js";
import { excluding, including, type State } from "./state.js";
import { absorb, withApplied } from "./verdict.js";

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
function inputsBeside({ inputs, ignored }: Revision, state: State): Fields {
  return mapFields(inputs, (value, name) =>
    ignored
      .filter(([key]) => key === name || key === "*")
      .reduce<Value | undefined>(
        (given, [, ...rest]) => withPresent(given, member(state.fields, name), rest) ?? given,
        value,
      ),
  );
}

function ignoredWhole({ ignored }: Revision, name: string): boolean {
  return ignored.some(([key, ...rest]) => rest.length === 0 && (key === name || key === "*"));
}

function changesIn(context: ResourceContext, revision: Revision, state: State): Change[] {
  return changesOf(context, state, inputsBeside(revision, state)).filter(
    ({ name }) => !ignoredWhole(revision, name),
  );
}

/** What an update would do. It reads only where a parent has changed, as the object may have moved with it. */
export async function planUpdate(context: ResourceContext, revision: Revision): Promise<Change[]> {
  const { resource } = context;
  const changes = changesIn(context, revision, revision.state);
  const isParent = ({ name, effect }: Change): boolean =>
    effect === "replace" && addressFields(resource).includes(name);
  const parents = changes.filter(isParent);
  const canMove = resource.id.slice(0, -1).some(({ field }) => parents.some(({ name }) => name === field));
  if (!canMove || !resource.read || parents.some(({ after }) => hasUnknown(after))) return changes;
  const found = await locate(context, revision.state, revision.inputs);
  const remaining = found ? changesIn(context, revision, found.state).map(({ name }) => name) : undefined;
  return changes.map((change) =>
    isParent(change) && remaining && !remaining.includes(change.name)
      ? { ...change, effect: "update" }
      : change,
  );
}

/** The fields that a preview shows. Those that the server sets keep their values, lest dependants seem to change. */
export function previewUpdate(context: ResourceContext, revision: Revision): Fields {
  const changes = changesIn(context, revision, revision.state);
  assertAllowed(context, changes);
  for (const { name } of changes.filter(({ effect }) => effect === "refuse"))
    context.warn(`${name} is not known yet. The API cannot update it, so a different value will be refused.`);
  const made = changes.filter(({ after }) => after !== undefined);
  return withEntries(
    revision.state.fields,
    made.map(({ name, after }) => [name, after]),
  );
}

async function update(context: ResourceContext, revision: Revision): Promise<State> {
  const { resource, node } = context;
  const found = await locate(context, revision.state, revision.inputs);
  if (!found) throw new Refusal("The object no longer exists.", { advice: { code: "refresh" } });
  const rival = rivalFor(context, found.state);
  if (rival) throw heldByRival(rival, found.state, "nothing was written");
  hold(context, found.state);
  const reading = found.reading && (await withExtras(context, found.reading, found.state.fields));
  const current = reading ? absorb(found.state, reading.fields, node) : found.state;
  const inputs = inputsBeside(revision, current);

  // A planned change is sent even if the read shows it, as the read may lag; but an action may not be safe to
  // repeat. Drift that only this read has shown is put right if the ordinary update can do it.
  const [planned, needed] = [
    changesIn(context, revision, found.state),
    changesIn(context, revision, current),
  ];
  const isIn = (list: readonly Change[], { name }: Change): boolean =>
    list.some((other) => other.name === name);
  const changes = [...needed, ...planned.filter((change) => !isIn(needed, change))].filter(
    (change) =>
      change.effect === "update" &&
      (isPlainlyUpdatable(resource, change.name) || (isIn(planned, change) && isIn(needed, change))),
  );
  const unmade = needed
    .filter((change) => change.after !== undefined && !isIn(changes, change))
    .map(({ name }) => name);
  const lasting = keysOf(lastingInputs(context, inputs)).filter((name) => !ignoredWhole(revision, name));
  // What the program sets anew and the object already has needs no request, and nor does what cannot be cleared.
  const untouched = including(keysOf(inputs), keysOf(current.applied)).filter(
    (name) =>
      !unmade.includes(name) &&
      !changes.some((change) => change.name === name) &&
      !ignoredWhole(revision, name),
  );
  const trusted = untouched.filter(
    (name) => member(inputs, name) !== undefined && !isInSync(current, name, inputs[name] ?? null, node),
  );
  const known = {
    ...current,
    fields: {
      ...current.fields,
      ...pickFields(inputs, (name) => trusted.includes(name) && member(current.fields, name) === undefined),
    },
  };
  const progress = new Progress(withApplied(known, inputs, untouched, node), reading);
  const unchecked = [...excluding(keysOf(inputs), lasting), ...unmade, ...trusted];

  return progress.track(async () => {
    await applyChanges(context, progress, { inputs, changes, unchecked });
    // With nothing to send, this is the engine's second go at an object whose wait failed.
    const due = unmade.filter((name) => progress.state.unconfirmed.includes(name));
    if (due.length > 0 || (changes.length === 0 && resource.ready)) {
      const write = {
        state: progress.state,
        inputs: pickFields(inputs, (name) => due.includes(name)),
        due,
        creates: true,
      };
      await confirm(context, progress, { write, answer: {}, queued: false, waits: resource.ready });
    }
    nameBlindSpots(context, revision.state, progress.state);
    nameAddedItems(context, revision.state, progress.state);
    if (changes.length > 0) nameSideEffects(context, { state: current, reading }, progress);
    const drifted = unmade.filter((name) => !isInSync(progress.state, name, inputs[name] ?? null, node));
    if (drifted.length === 0) return;
    progress.advance({ ...progress.state, pending: including(progress.state.pending, drifted) });
    throw new Error(
      `${drifted.join(", ")} changed elsewhere, and was left as it is, as no preview has shown what it takes to put it back. The next one does.`,
    );
  });
}

export function updateResource(context: ResourceContext, revision: Revision): Promise<State> {
  assertAllowed(context, changesIn(context, revision, revision.state));
  return inTurn(context, revision.state, () => update(context, revision));
}
