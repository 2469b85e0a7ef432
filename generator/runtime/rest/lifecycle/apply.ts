// Carries out changes step by step, reading each one back.
import { followRename, importId } from "./address.js";
import { applies, withChanges, type Change } from "./changes.js";
import { fieldsInResponse, liveFields, lookUp } from "./lookup.js";
import { observe } from "./observe.js";
import type { ResourceContext } from "../http/call-context.js";
import type { Progress } from "./progress.js";
import { bodyOf, isRejection, messageOf } from "../http/responses.js";
import type { State } from "./state.js";
import { sendUpdate, type Step, type UpdateRequest } from "./update-request.js";
import { member, valueAt, type Value } from "../values/value.js";
import { keepsRemovedKey, reissuedSecrets, repairOf, shows, wasIgnored } from "./verify.js";
import { readBack, waitForAll } from "./waits.js";

type Request = Omit<UpdateRequest, "state">;

interface Run {
  readonly request: Request;
  readonly progress: Progress;
  /** The fields that later steps still have to set. */
  readonly pending: readonly string[];
}

function namesIn(steps: readonly Step[]): string[] {
  return [...new Set(steps.flatMap(({ due }) => due.map(({ name }) => name)))];
}

/** Whether the old address still holds the object, and does not merely redirect to the new one. */
async function keepsOldName(operation: ResourceContext, before: State): Promise<boolean> {
  const wire = await lookUp(operation, before, "hasty");
  if (wire === undefined) return false;
  const shown = followRename(operation.resource, before.address, fieldsInResponse(operation, wire));
  return importId(shown) === importId(before.address);
}

async function runStep(operation: ResourceContext, step: Step, run: Run): Promise<void> {
  const { resource, node } = operation;
  const { request, progress, pending } = run;
  const before = progress.state;
  const response = await sendUpdate(operation, step, { ...request, state: before });
  const queued = response.status === 202;
  for (const { name } of step.due) progress.written.add(name);
  // Between a detach and the attach that follows it, the field has no value.
  const made = step.due.map((change) =>
    step.update.when === "had" && pending.includes(change.name) ? { ...change, after: undefined } : change,
  );
  const fields = withChanges(before.fields, made);
  const address = followRename(resource, before.address, fields);
  const sent = { ...before, fields, address, pending, unconfirmed: namesIn([step]) };
  progress.advance(sent);
  if (!resource.read) return;
  if (importId(address) !== importId(before.address) && !queued && (await keepsOldName(operation, before))) {
    progress.state = before;
    throw new Error(`The API accepted the new name, but the object is still "${importId(before.address)}".`);
  }

  const showsAll = (wire: Value): boolean =>
    made.every((change) => shows(fieldsInResponse(operation, wire), before.fields, change, node));
  if (queued) await readBack(operation, sent, showsAll);
  await waitForAll(operation, step.update.waits ?? resource.ready, sent);
  const live = await liveFields(operation, await readBack(operation, sent), sent);
  const seen = observe(sent, live, node);
  const answer = fieldsInResponse(operation, valueAt(bodyOf(response), step.update.call.unwrap ?? []));
  progress.state = {
    ...seen,
    fields: { ...seen.fields, ...reissuedSecrets(answer, fields, live, node) },
    address: followRename(resource, address, seen.fields),
  };
}

/** Many servers merge a PATCH into maps without declaring it, and then only null removes a key. */
async function removeLeftoverKeys(
  operation: ResourceContext,
  { update, due }: Step,
  run: Run,
): Promise<void> {
  const { fields } = run.progress.state;
  const leftover = ({ name, before, after }: Change): boolean =>
    keepsRemovedKey(before, after, member(fields, name), operation.node.child(name));
  if (update.call.method !== "PATCH" || !due.some(leftover)) return;
  try {
    await runStep(operation, { update, due, mergePatch: true }, run);
  } catch (error) {
    if (!isRejection(error)) throw error;
    operation.warn(`The API keeps keys that the program has removed: ${messageOf(error)}`);
  }
}

/** Runs the updates that `changes` call for, in order, keeping `progress` true at each step. */
export async function applyChanges(
  operation: ResourceContext,
  changes: readonly Change[],
  request: Request,
  progress: Progress,
): Promise<void> {
  const { resource, node, warn } = operation;
  const start = progress.state;
  const steps = resource.updates
    .map((update) => ({
      update,
      due: changes.filter((change) => applies(update, change, member(start.fields, change.name), node)),
    }))
    .filter(({ due }) => due.length > 0);
  progress.state = { ...start, pending: namesIn(steps) };

  for (const [index, step] of steps.entries()) {
    const run = { request, progress, pending: namesIn(steps.slice(index + 1)) };
    const before = progress.state;
    await runStep(operation, step, run);
    await removeLeftoverKeys(operation, step, run);
    const repair = repairOf(step, { before, after: progress.state }, request, node);
    if (!repair) continue;
    const unrepaired = namesIn([repair]).filter((name) => member(request.inputs, name) !== undefined);
    progress.state = { ...progress.state, pending: [...new Set([...unrepaired, ...run.pending])] };
    await runStep(operation, repair, run);
  }

  // What stays pending stays in every preview, instead of passing for done.
  const ignored = changes
    .filter((change) => wasIgnored(change, start, progress.state, node))
    .map(({ name }) => name);
  for (const name of ignored)
    warn(`The API accepted the change to ${name}, but still reports the old value.`);
  progress.state = { ...progress.state, pending: ignored };
}
