// Carries out changes step by step, and checks what the API made of each.
import { followRename } from "./address.js";
import { applies, isSet, withChanges, type Change } from "./changes.js";
import { equal, isUnreadable, satisfies } from "./compare.js";
import { fieldsInResponse, liveFields } from "./lookup.js";
import { driftBetween, inputsAmong, observe } from "./observe.js";
import type { ResourceOperation } from "./operation.js";
import type { Progress } from "./progress.js";
import type { Slot } from "./slots.js";
import { sendUpdate, type Step, type UpdateRequest } from "./update-request.js";
import { member, pickFields, type Fields, type Value } from "./values.js";
import { readBack, waitForAll } from "./waits.js";

type Request = Omit<UpdateRequest, "state">;

function namesIn(steps: readonly Step[]): string[] {
  return [...new Set(steps.flatMap(({ due }) => due.map(({ name }) => name)))];
}

/** Whether a read shows a change, if only in the server's own spelling. */
function shows(live: Fields, before: Fields, { name, after }: Change, root: Slot): boolean {
  const [value, slot] = [member(live, name), root.child(name)];
  return (
    isUnreadable(value, slot) || satisfies(value, after, slot) || !equal(value, member(before, name), slot)
  );
}

/** `pending` names the fields that later steps still have to set. */
async function runStep(
  operation: ResourceOperation,
  step: Step,
  run: { request: Request; progress: Progress; pending: readonly string[] },
): Promise<void> {
  const { resource, slot, warn } = operation;
  const { request, progress, pending } = run;
  const before = progress.state;
  const { queued } = await sendUpdate(operation, step, { ...request, state: before });
  // Between a detach and the attach that follows it, the field has no value.
  const made = step.due.map((change) =>
    step.update.when === "had" && pending.includes(change.name) ? { ...change, after: undefined } : change,
  );
  const fields = withChanges(before.fields, made);
  const sent = { ...before, fields, pending, address: followRename(resource, before.address, fields) };
  progress.advance(sent);
  if (!resource.read) return;

  const showsAll = (wire: Value): boolean =>
    made.every((change) => shows(fieldsInResponse(operation, wire), before.fields, change, slot));
  if (queued) await readBack(operation, sent, showsAll);
  await waitForAll(operation, step.update.waits ?? resource.ready, sent);
  const live = await liveFields(operation, await readBack(operation, sent), sent);
  const seen = observe(sent, live, slot, namesIn([step]));
  progress.state = { ...seen, address: followRename(resource, seen.address, seen.fields) };
  for (const { name } of made.filter((change) => !shows(seen.fields, before.fields, change, slot))) {
    warn(`The API accepted the change to ${name}, but still reports the old value.`);
  }
}

/**
 * Some servers take a field that a PATCH leaves out as an order to reset it; Gitea does so for organisations
 * and webhooks. Where a read shows that, this is the step that sends everything again.
 */
function repairOf(
  { update, due }: Step,
  read: { before: Fields; after: Fields },
  request: Request,
  slot: Slot,
): Step | undefined {
  if (update.whole || update.call.method !== "PATCH") return undefined;
  const unsent = (name: string): boolean =>
    update.fields.includes(name) && !due.some((change) => change.name === name);
  const had = pickFields(inputsAmong(read.before, slot), unsent);
  const wanted = pickFields(request.inputs, (name) => unsent(name) && !request.ignored.includes(name));
  const wiped = pickFields(had, (name) => isSet(member(had, name)) && !isSet(member(read.after, name)));
  // A flag or an object that the program does not set may well have gone off with the change itself.
  const lostText = Object.values(wiped).some((value) => typeof value === "string");
  if (!lostText && driftBetween(read.before, read.after, wanted, slot).size === 0) return undefined;

  const reset = pickFields(
    had,
    (name) => !equal(member(had, name), member(read.after, name), slot.child(name)),
  );
  const restored = Object.entries({ ...reset, ...wanted }).map(([name, after]): Change => ({
    name,
    before: member(read.after, name),
    after,
    effect: "update",
  }));
  return { update, due: [...due, ...restored] };
}

/** Runs the updates that `changes` call for, in order, keeping `progress` true at each step. */
export async function applyChanges(
  operation: ResourceOperation,
  changes: readonly Change[],
  request: Request,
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
  progress.state = { ...start, pending: namesIn(steps) };

  for (const [index, step] of steps.entries()) {
    const run = { request, progress, pending: namesIn(steps.slice(index + 1)) };
    const before = progress.state.fields;
    await runStep(operation, step, run);
    const repair = repairOf(step, { before, after: progress.state.fields }, request, slot);
    if (!repair) continue;
    const unrepaired = namesIn([repair]).filter((name) => member(request.inputs, name) !== undefined);
    progress.state = { ...progress.state, pending: [...new Set([...unrepaired, ...run.pending])] };
    await runStep(operation, repair, run);
  }
}
