import { Refusal } from "../values/refusal.js";
import { keysOf, pickFields, type Fields } from "../values/value.js";
import { applyChanges, type Goal } from "./apply.js";
import { confirm } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import { isInSync } from "./drift.js";
import { locate } from "./locate.js";
import { withExtras } from "./lookup.js";
import { nameKeptMasks } from "./masked-inputs.js";
import { nameAddedItems, nameBlindSpots, nameSideEffects } from "./notices.js";
import { heldByRival, hold, inTurn, rivalFor } from "./ownership.js";
import { adoptInputs, assertAllowed, isPlainlyUpdatable, lastingInputs, type Change } from "./plan.js";
import { Progress } from "./progress.js";
import { changesIn, ignoredWhole, inputsBeside, type Revision } from "./revision.js";
import { excluding, including, type State } from "./state.js";
import { absorb, withApplied } from "./verdict.js";

interface Work extends Goal {
  /** The state, with all that needs no request counted as applied. */
  readonly state: State;
  /** Inputs that do not hold, and that this update will not write. */
  readonly unmade: readonly string[];
}

function namesOf(changes: readonly Change[]): string[] {
  return changes.map(({ name }) => name);
}

function outOfSync(
  { node }: ResourceContext,
  state: State,
  inputs: Fields,
  names: readonly string[],
): string[] {
  return names.filter((name) => name in inputs && !isInSync(state, name, inputs[name] ?? null, node));
}

/**
 * A planned change is sent even if the read shows it, as the read may lag; but an action may not be safe to
 * repeat. Drift that only this read has shown is put right if the ordinary update can do it.
 */
function workFor(context: ResourceContext, revision: Revision, stored: State, current: State): Work {
  const inputs = inputsBeside(revision, current);
  const [planned, needed] = [changesIn(context, revision, stored), changesIn(context, revision, current)];
  const isInBoth = (name: string): boolean =>
    namesOf(planned).includes(name) && namesOf(needed).includes(name);
  const changes = [...needed, ...planned.filter(({ name }) => !isInBoth(name))].filter(
    ({ name, effect }) =>
      effect === "update" && (isPlainlyUpdatable(context.resource, name) || isInBoth(name)),
  );
  const unmade = excluding(namesOf(needed.filter(({ after }) => after !== undefined)), namesOf(changes));
  const lasting = keysOf(lastingInputs(context, inputs)).filter((name) => !ignoredWhole(revision, name));
  const removed = keysOf(current.applied).filter((name) => !ignoredWhole(revision, name));
  const untouched = excluding(including(lasting, removed), [...unmade, ...namesOf(changes)]);
  const adopted = adoptInputs(
    context,
    current,
    pickFields(inputs, (name) => untouched.includes(name)),
  );
  const state = withApplied(adopted, inputs, untouched, context.node);
  const unchecked = [
    ...excluding(keysOf(inputs), lasting),
    ...unmade,
    ...outOfSync(context, state, inputs, untouched),
  ];
  return { state, inputs, changes, unmade, unchecked };
}

/** The engine's second go at an object whose create failed: it waits again, and judges again. */
async function confirmAgain(
  context: ResourceContext,
  progress: Progress,
  { inputs, changes, unmade }: Work,
): Promise<void> {
  const { ready } = context.resource;
  const due = unmade.filter((name) => progress.state.unconfirmed.includes(name));
  if (due.length === 0 && (changes.length > 0 || !ready)) return;
  const write = {
    state: progress.state,
    inputs: pickFields(inputs, (name) => due.includes(name)),
    due,
    creates: true,
  };
  await confirm(context, progress, { write, answer: {}, queued: false, waits: ready });
}

async function update(context: ResourceContext, revision: Revision): Promise<State> {
  const found = await locate(context, revision.state, revision.inputs);
  if (!found) throw new Refusal("The object no longer exists.", { advice: { code: "refresh" } });
  const rival = rivalFor(context, found.state);
  if (rival) throw heldByRival(rival, found.state, "nothing was written");
  hold(context, found.state);
  const reading = found.reading && (await withExtras(context, found.reading, found.state.fields));
  const current = reading ? absorb(found.state, reading.fields, context.node) : found.state;
  const work = workFor(context, revision, found.state, current);
  const progress = new Progress(work.state, reading);

  return progress.track(async () => {
    await applyChanges(context, progress, work);
    await confirmAgain(context, progress, work);
    nameBlindSpots(context, revision.state, progress);
    nameKeptMasks(context, work.changes, progress.reading);
    nameAddedItems(context, revision.state, progress.state);
    if (work.changes.length > 0) nameSideEffects(context, { state: current, reading }, progress);
    const drifted = outOfSync(context, progress.state, work.inputs, work.unmade);
    if (drifted.length === 0) return;
    progress.advance({ ...progress.state, pending: including(progress.state.pending, drifted) });
    throw new Error(
      `The server no longer has the program's ${drifted.join(", ")}. That was left as it is, as no preview ` +
        "has shown what it takes to put it back. The next one does.",
    );
  });
}

export function updateResource(context: ResourceContext, revision: Revision): Promise<State> {
  assertAllowed(context, changesIn(context, revision, revision.state));
  return inTurn(context, revision.state, () => update(context, revision));
}
