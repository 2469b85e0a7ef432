// Carries out changes step by step, reading each one back.
import type { Update } from "../../../model/rest-api.js";
import { emptyAnswer } from "../http/call-context.js";
import { bodyOf, isRejection, isUncertain, messageOf, type ApiResponse } from "../http/responses.js";
import { fieldsOf, member, pickFields, valueAt, type Fields, type Value } from "../values/value.js";
import { addressAfter, addressFields, addressUnder, isSameAddress, ownId } from "./address.js";
import { confirm, type Sent } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import { relocated } from "./locate.js";
import { fieldsInResponse } from "./lookup.js";
import { assertRepeatable } from "./masked-inputs.js";
import { noteMove } from "./moves.js";
import { explainUpdateRejection } from "./rejections.js";
import { Vanished } from "./waits.js";
import { reserve } from "./ownership.js";
import { applies, type Change } from "./plan.js";
import type { Progress } from "./progress.js";
import { assertFree, followRename } from "./rename.js";
import { excluding, including, type State } from "./state.js";
import { followTask } from "./tasks.js";
import { callFor, valuesFor, type UpdateRequest } from "./update-request.js";
import type { Shortfall, Write } from "./verdict.js";
import { sendWrite } from "./write.js";

export interface Goal {
  /** All that the program sets, which is what requests draw on. */
  readonly inputs: Fields;
  readonly changes: readonly Change[];
  /** Inputs that need not hold afterwards. */
  readonly unchecked: readonly string[];
}

/** One update or action, with the inputs that it carries and those that later ones do. */
interface Step {
  readonly update: Update;
  readonly due: readonly string[];
  readonly later: readonly string[];
}

/** The due inputs and the program's others, which a server may require or reset without saying so. */
function withAllInputs(
  { resource }: ResourceContext,
  { update, due }: Step,
  { inputs, unchecked }: Goal,
): string[] {
  const others = excluding(update.fields, [...unchecked, ...addressFields(resource)]);
  return including(
    due,
    others.filter((name) => member(inputs, name) !== undefined),
  );
}

function isKeyLeft({ leftovers = [] }: Shortfall): boolean {
  return leftovers.some(({ kind, path }) => kind !== "item" && !path.includes("/*"));
}

async function sendUpdate(
  context: ResourceContext,
  progress: Progress,
  request: Omit<UpdateRequest, "state">,
): Promise<ApiResponse> {
  const { resource, node } = context;
  const { state, reading } = progress;
  const whole = { ...request, state };
  assertRepeatable(context, whole);
  const target = addressUnder(
    resource,
    state.address,
    pickFields(request.inputs, (name) => request.names.includes(name)),
  );
  const renames = !isSameAddress(target, state.address);
  const undoReservation = renames ? reserve(context, relocated(context, state, target)) : undefined;
  try {
    if (renames) await assertFree(context, state, target);
    if (renames) noteMove(context, state, target, "asked");
    return await sendWrite(context, {
      call: callFor(whole, node),
      current: { state, reading },
      values: (fields) => valuesFor(whole, fields, node),
      // A second try at a rename would find nothing under the old name.
      repeatable: renames ? false : request.update.sends === "inputs" || undefined,
    });
  } catch (error) {
    if (!isUncertain(error)) {
      if (renames) noteMove(context, state, target, "failed");
      undoReservation?.();
      throw error;
    }
    progress.advance({ ...state, movingTo: renames ? target : undefined });
    const outcome = `It is not known whether ${request.names.join(", ")} changed. The next update reads the object first and finishes the work.`;
    throw new Error(`${messageOf(error)}\n${outcome}`, { cause: error });
  }
}

/** Where the object may have gone if a changed input that held its id is, unknown to the document, its name. */
function addressIfRenamed(
  { address, fields }: State,
  due: readonly string[],
  inputs: Fields,
): Value[] | undefined {
  const name = due.find(
    (each) => String(member(fields, each)).toLowerCase() === ownId(address).toLowerCase(),
  );
  const value = name === undefined ? undefined : member(inputs, name);
  return typeof value === "string" && value !== "" ? [...address.slice(0, -1), value] : undefined;
}

async function runStep(context: ResourceContext, progress: Progress, step: Step, goal: Goal): Promise<void> {
  const { resource } = context;
  const { update, due, later } = step;
  const { inputs, unchecked } = goal;
  const before = progress.state;
  const everything = withAllInputs(context, step, goal);
  const isPartial = update.sends === "changes" && !update.action && everything.length > due.length;
  const takesNulls =
    update.call.method !== "PUT" &&
    !update.action &&
    !/(?:json|merge)-patch/.test(update.call.contentType ?? "");

  /** Follows a write to its end. Between a detach and the attach that follows it, the field has no value. */
  const followed = async (response: ApiResponse): Promise<Sent> => {
    progress.advance(progress.state);
    const task = await followTask(context, update.call, response, progress.state);
    const wire = task || update.action ? undefined : valueAt(bodyOf(response), update.call.unwrap ?? []);
    const sentNow = fieldsOf(due.map((name) => [name, member(inputs, name)]));
    await followRename(
      context,
      progress,
      addressAfter(resource, progress.state.address, sentNow, isTheObject(context, wire) ? wire : undefined),
    );
    const write: Write = {
      state: { ...before, address: progress.state.address, claim: progress.state.claim },
      inputs: pickFields(inputs, (name) => !later.includes(name) && !unchecked.includes(name)),
      due,
      creates: false,
    };
    const queued = response.status === 202 && !task;
    return {
      write,
      update,
      answer: fieldsInResponse(context, wire),
      misfit: update.action ? undefined : emptyAnswer(update.call, response),
      queued,
      waits: update.waits ?? resource.ready,
    };
  };
  const sendAll = (nulls: boolean): Promise<ApiResponse> =>
    sendUpdate(context, progress, { update, inputs, names: isPartial ? everything : due, nulls });

  const first = await sendUpdate(context, progress, { update, inputs, names: due })
    .catch((error: unknown) => {
      if (isPartial && update.call.method === "PATCH" && isRejection(error)) return sendAll(false);
      throw error;
    })
    .catch((error: unknown) =>
      Promise.reject(explainUpdateRejection(context, update, due, { ...before.fields, ...inputs }, error)),
    )
    .then(followed);
  const canMend = (shortfall: Shortfall): boolean =>
    (takesNulls && isKeyLeft(shortfall)) ||
    (isPartial && shortfall.kind === "undone" && everything.includes(shortfall.name));
  const short = await confirm(context, progress, { ...first, canMend }).catch((error: unknown) => {
    const movingTo = error instanceof Vanished ? addressIfRenamed(before, due, inputs) : undefined;
    if (!movingTo) throw error;
    progress.state = { ...progress.state, movingTo };
    throw new Error(
      `The object is no longer at its address: the update may have renamed it to "${ownId(movingTo)}". A refresh looks there.`,
    );
  });
  if (short) {
    // There is one second request, which says everything. Where the API rejects it, the first one's read stands.
    const second = await sendAll(takesNulls && short.verdict.shortfalls.some(isKeyLeft)).then(
      followed,
      (error: unknown) => {
        if (isRejection(error)) return first;
        throw error;
      },
    );
    await confirm(context, progress, { ...second, isSecond: second !== first });
  }
  progress.state = { ...progress.state, pending: including(progress.state.pending, later) };
}

/** An answer that shows none of the object's fields is about something else, whose id is not the object's. */
function isTheObject(context: ResourceContext, wire: Parameters<typeof fieldsInResponse>[1]): boolean {
  return Object.keys(fieldsInResponse(context, wire)).some(
    (name) => context.node.child(name).field?.input !== "none",
  );
}

/** Runs the updates that the changes call for, in order, keeping `progress` true at each step. */
export async function applyChanges(context: ResourceContext, progress: Progress, goal: Goal): Promise<void> {
  const { fields, pending } = progress.state;
  const steps = context.resource.updates
    .map((update) => ({
      update,
      due: goal.changes
        .filter((change) => applies(update, change, member(fields, change.name), context.node))
        .map(({ name }) => name),
    }))
    .filter(({ due }) => due.length > 0);
  progress.state = {
    ...progress.state,
    pending: including(
      pending,
      steps.flatMap(({ due }) => due),
    ),
  };
  for (const [index, step] of steps.entries())
    await runStep(
      context,
      progress,
      { ...step, later: steps.slice(index + 1).flatMap(({ due }) => due) },
      goal,
    );
}
