import type { Call, Source, Update } from "../../model/rest-api.js";
import { followRename } from "./address.js";
import { applies, changesOf, type Change, type Revision } from "./changes.js";
import { equal, isUnreadable, satisfies } from "./compare.js";
import { fieldsInResponse, liveFields } from "./lookup.js";
import { driftBetween, observe } from "./observe.js";
import { send, type CallValues, type ResourceOperation } from "./operation.js";
import { Progress } from "./progress.js";
import { inputsAmong, readState } from "./read.js";
import { fieldsIn } from "./requests.js";
import { isUncertain, messageOf } from "./responses.js";
import type { State } from "./state.js";
import { fieldsOf, hasUnknown, member, pickFields, type Fields } from "./values.js";
import { readBack, waitForAll } from "./waits.js";
import { clearedValue } from "./wire.js";

export interface UpdateRequest extends Revision {
  /** Top-level inputs under the `ignoreChanges` option, whose present values must survive. */
  readonly ignored: readonly string[];
}

/** A change that the API cannot make is refused here and not in the diff, so that `replaceOnChanges` can act first. */
function assertAllowed(changes: readonly Change[]): void {
  const names = changes
    .filter(({ effect, after }) => effect === "refuse" && !hasUnknown(after))
    .map(({ name }) => name);
  if (names.length === 0) return;
  throw new Error(
    `The API has no update for ${names.join(", ")}, and replacing the object would destroy it, so nothing was changed. ` +
      `Undo the change, or allow the replacement: with the resource option \`replaceOnChanges: ${JSON.stringify(names)}\`, ` +
      "or for every such resource with `replaceOn` in the overrides file.",
  );
}

function withChanges(fields: Fields, changes: readonly Change[]): Fields {
  return fieldsOf(
    new Map([...Object.entries(fields), ...changes.map(({ name, after }) => [name, after] as const)]),
  );
}

/** The outputs that a preview shows. Those that the server sets keep their values, lest dependants seem to change. */
export function previewUpdate({ resource, slot, warn }: ResourceOperation, request: UpdateRequest): State {
  const changes = changesOf(resource, slot, request);
  assertAllowed(changes);
  for (const { name } of changes.filter(({ effect }) => effect === "refuse")) {
    warn(`${name} is not known yet. The API cannot update it, so a different value will be refused.`);
  }
  const made = changes.filter(({ effect, after }) => effect !== "leave" && after !== undefined);
  return { ...request.state, fields: withChanges(request.state.fields, made) };
}

/** A partial update carries what changed, what the API insists on, and an action's further arguments. */
function partialCall({ call, fields }: Update, changed: readonly string[], inputs: Fields): Call {
  const wanted = (name: string): boolean =>
    changed.includes(name) || (!fields.includes(name) && member(inputs, name) !== undefined);
  const body = call.body?.filter(
    ({ from, required }) => required || fieldsIn(from).length === 0 || fieldsIn(from).some(wanted),
  );
  return { ...call, body };
}

function valuesFor(
  operation: ResourceOperation,
  update: Update,
  due: readonly Change[],
  request: UpdateRequest,
): CallValues {
  const { state, inputs, oldInputs, ignored } = request;
  if (update.when === "had") return state;
  const standIns = new Map<string, Source>();
  for (const { name } of due.filter(({ after }) => after === undefined)) {
    const slot = operation.slot.child(name);
    const value = clearedValue(slot);
    const clear = slot.field?.clear ?? (value === undefined ? undefined : { value });
    if (clear) standIns.set(name, clear);
  }
  const current = {
    ...pickFields(state.fields, (name) => operation.slot.child(name).field?.input === "none"),
    ...inputsAmong(state.fields, operation),
  };
  const wanted = pickFields(inputs, (name) => !ignored.includes(name) || member(current, name) === undefined);
  const fields = withChanges({ ...current, ...wanted }, due);
  return { fields, address: state.address, standIns, before: oldInputs };
}

/** Sends one update or action, and tells whether the API has only queued it. */
async function sendUpdate(
  operation: ResourceOperation,
  update: Update,
  due: readonly Change[],
  request: UpdateRequest,
): Promise<boolean> {
  const names = due.map(({ name }) => name);
  const call = update.whole ? update.call : partialCall(update, names, request.inputs);
  // A second try at a rename would find nothing under the old name.
  const renames = operation.resource.id.some(({ field }) => field !== undefined && names.includes(field));
  try {
    const response = await send(
      operation,
      call,
      valuesFor(operation, update, due, request),
      renames ? { repeatable: false } : {},
    );
    return response.status === 202;
  } catch (error) {
    if (!isUncertain(error)) throw error;
    const advice = renames
      ? "If the object has its new name, remove it from the state and import it under that name."
      : "The next update reads the object first and finishes the work.";
    throw new Error(`${messageOf(error)}\nIt is not known whether ${names.join(", ")} changed. ${advice}`, {
      cause: error,
    });
  }
}

/** Runs the updates that `changes` call for, in order, keeping `progress` true at each step. */
export async function applyChanges(
  operation: ResourceOperation,
  changes: readonly Change[],
  request: Omit<UpdateRequest, "state">,
  progress: Progress,
): Promise<void> {
  const { resource, slot } = operation;
  const start = progress.state;
  const steps = resource.updates
    .map((update) => ({
      update,
      due: changes.filter((change) => applies(update, change, member(start.fields, change.name), slot)),
    }))
    .filter(({ due }) => due.length > 0);
  const pendingFrom = (index: number): string[] => [
    ...new Set(steps.slice(index).flatMap(({ due }) => due.map(({ name }) => name))),
  ];
  progress.state = { ...start, pending: pendingFrom(0) };

  for (const [index, { update, due }] of steps.entries()) {
    const before = progress.state;
    const queued = await sendUpdate(operation, update, due, { ...request, state: before });
    const pending = pendingFrom(index + 1);
    // Between a detach and the attach that follows it, the field has no value.
    const made = due.map((change) =>
      update.when === "had" && pending.includes(change.name) ? { ...change, after: undefined } : change,
    );
    const fields = withChanges(before.fields, made);
    progress.advance({ ...before, fields, pending, address: followRename(resource, before.address, fields) });

    const shows = (live: Fields, { name, after }: Change): boolean =>
      satisfies(member(live, name), after, slot.child(name), { trustUnreadable: true }) ||
      !equal(member(live, name), member(before.fields, name), slot.child(name));
    if (queued)
      await readBack(operation, progress.state, (wire) =>
        made.every((change) => shows(fieldsInResponse(operation, wire), change)),
      );
    await waitForAll(operation, update.waits ?? resource.ready, progress.state);
    if (!resource.read) continue;

    const live = await liveFields(operation, await readBack(operation, progress.state), progress.state);
    const seen = observe(
      progress.state,
      live,
      slot,
      made.map(({ name }) => name),
    );
    progress.state = { ...seen, address: followRename(resource, seen.address, seen.fields) };
  }
  warnOfIgnored(
    operation,
    steps.flatMap(({ due }) => due),
    start.fields,
    progress.state.fields,
  );
}

function warnOfIgnored(
  { slot, warn }: ResourceOperation,
  changes: readonly Change[],
  before: Fields,
  after: Fields,
): void {
  for (const { name, after: wanted } of new Set(changes)) {
    const [value, child] = [member(after, name), slot.child(name)];
    const ignored =
      wanted !== undefined && !satisfies(value, wanted, child) && equal(value, member(before, name), child);
    if (ignored && !isUnreadable(value, child))
      warn(`The API accepted the change to ${name}, but still reports the old value.`);
  }
}

export async function updateResource(operation: ResourceOperation, request: UpdateRequest): Promise<State> {
  const { resource, slot } = operation;
  const { state, inputs } = request;
  const planned = changesOf(resource, slot, request);
  assertAllowed(planned);
  const current = await readState(operation, state);
  if (!current)
    throw new Error(
      "The object no longer exists. Run `pulumi refresh`, and the next update creates it again.",
    );

  // An earlier try may have made some of the changes, and an action is not always safe to repeat.
  const needed = new Set(changesOf(resource, slot, { ...request, state: current }).map(({ name }) => name));
  const changes = planned.filter(({ name, effect }) => effect === "update" && needed.has(name));
  const progress = new Progress(current);
  return progress.track(async () => {
    // With nothing to send, this is the engine's second go at an object whose wait failed.
    if (changes.length === 0) {
      await waitForAll(operation, resource.ready, current);
      if (resource.ready) progress.state = (await readState(operation, current)) ?? current;
    }
    await applyChanges(operation, changes, request, progress);

    // Drift that this update has seen but not repaired is left for a refresh to report.
    const untouched = pickFields(inputs, (name) => !planned.some((change) => change.name === name));
    const drifted = [...driftBetween(state.fields, progress.state.fields, untouched, slot).keys()];
    const fields = {
      ...progress.state.fields,
      ...pickFields(state.fields, (name) => drifted.includes(name)),
    };
    progress.state = { ...progress.state, fields };
  });
}
