import type { Call } from "../../../model/rest-api.js";
import { Misfit } from "../http/call-context.js";
import { Refusal } from "../values/refusal.js";
import { equal } from "../values/compare.js";
import { childPath, isSet, keysOf, member, pickFields, type Fields } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { locate, type Found } from "./locate.js";
import { addressFields } from "./address.js";
import { lookUp, type Reading } from "./lookup.js";
import { assertGone, withGoneOverride } from "./not-found.js";
import { inputsAmong, observe } from "./observe.js";
import { overrideFor } from "./overrides.js";
import { inTurn, release, successorOf } from "./ownership.js";
import { isOnAnotherServer } from "./server.js";
import type { State } from "./state.js";
import { followTask } from "./tasks.js";
import { patienceOf, patiently, readBack, waitForAll } from "./waits.js";
import { sendWrite } from "./write.js";

/** Whether another resource holds the object, in which case this one only lets go of it. */
function leavesToSuccessor(context: ResourceContext, state: State): boolean {
  const successor = successorOf(context, state);
  if (successor === undefined) return false;
  release(context, state);
  const holder = successor === context.owner ? "its replacement" : successor;
  context.warn(
    `The object now belongs to ${holder}, so the old resource has left the state without a delete.`,
  );
  return true;
}

function withReading({ node }: ResourceContext, { state, reading }: Found): Found {
  return { state: reading ? observe(state, reading.fields, node) : state, reading };
}

/** Runs the actions that a delete needs first, as a volume is detached. */
async function prepareForDelete(context: ResourceContext, found: Found): Promise<Found> {
  const { resource } = context;
  let current = withReading(context, found);
  for (const { call, fields, waits = resource.ready } of resource.beforeDelete ?? []) {
    const { state } = current;
    if (!fields.some((name) => isSet(member(state.fields, name)))) continue;
    const values = (now: Fields): Pick<State, "fields" | "address"> => ({
      fields: now,
      address: state.address,
    });
    await followTask(context, call, await sendWrite(context, { call, current, values }), state);
    await waitForAll(context, waits, values(pickFields(state.fields, (name) => !fields.includes(name))));
    if (resource.read) current = withReading(context, { state, reading: await readBack(context, state) });
  }
  return current;
}

async function assertDeleted(context: ResourceContext, state: State, slow: boolean): Promise<void> {
  const reading = await patiently(context, {
    awaited: "the object to be deleted",
    probe: () =>
      lookUp(context, state).catch((error: unknown) =>
        Promise.reject(withGoneOverride(context, error, state, [403])),
      ),
    done: (found) => !found,
    seconds: slow ? Infinity : undefined,
  });
  if (!reading) return;
  const { resource } = context;
  const before = state.fields;
  // A state that the delete has brought about, such as "archived", may be how this API marks what is gone.
  const marks = Object.entries(reading.fields).filter(
    ([name, value]) =>
      /status|state|delet|archiv|active/i.test(name) &&
      value !== member(before, name) &&
      (typeof value === "boolean" || /^[a-z_]+$/i.test(String(value))) &&
      value !== null,
  );
  const [name, value] = marks.find(([, each]) => !/ing$/i.test(String(each))) ?? [];
  const override =
    name !== undefined
      ? overrideFor(resource, "that is how the API keeps what is deleted", {
          goneWhen: { [context.node.child(name).field?.wireName ?? name]: [value as string | boolean] },
        })
      : overrideFor(resource, "it does go away later", { waitUntilGone: true });
  throw new Refusal(
    `The API accepted the delete, but after ${patienceOf(context)} s a read still finds the object.`,
    { advice: { code: "forget" }, override },
  );
}

/** An object that a delete only resets is never gone, and its defaults may be what the program had set. */
async function awaitReset(context: ResourceContext, state: State): Promise<void> {
  const { node } = context;
  const shown = keysOf(inputsAmong(state.fields, node)).filter(
    (name) =>
      !addressFields(context.resource).includes(name) &&
      !state.blind.includes(childPath("", name)) &&
      isSet(member(state.fields, name)),
  );
  const isReset = (reading: Reading | undefined): boolean => {
    const fields = reading && observe(state, reading.fields, node).fields;
    return shown.some((name) => !equal(member(fields, name), member(state.fields, name), node.child(name)));
  };
  if (shown.length === 0) return;
  const reading = await patiently(context, {
    awaited: "the object to be reset",
    probe: () => lookUp(context, state),
    done: isReset,
  });
  if (!isReset(reading))
    context.warn(
      `The API accepted the delete, but ${shown.join(", ")} has not changed. It has left the state as it is.`,
    );
}

/** A read that tells nothing need not stop a delete, unless it takes one to know that the object is ours. */
async function locateForDelete(context: ResourceContext, state: State): Promise<Found | undefined> {
  try {
    // Reads that have never found the object are no evidence that it is gone.
    return (await locate(context, state)) ?? (state.seen ? undefined : { state });
  } catch (error) {
    const misfit = error instanceof Misfit || (error as Error).cause instanceof Misfit;
    const hasIdentity = context.resource.identity?.some((name) => member(state.fields, name) !== undefined);
    if (!misfit || hasIdentity || isOnAnotherServer(context, state)) throw error;
    return { state };
  }
}

async function remove(context: ResourceContext, call: Call, stored: State): Promise<void> {
  const { resource } = context;
  const found = await locateForDelete(context, stored);
  if (!found || leavesToSuccessor(context, found.state)) return;
  const current = await prepareForDelete(context, found);
  const { state } = current;
  let slow = resource.waitUntilGone === true;
  try {
    const response = await sendWrite(context, {
      call,
      current,
      values: (fields) => ({ fields, address: state.address }),
      removes: true,
    });
    const task = await followTask(context, call, response, state);
    slow ||= response.status === 202 && !task;
  } catch (error) {
    // Where there is a read, it decides whether a delete that failed, as after a lost answer, has left anything.
    if (!resource.read) await assertGone(context, error, state);
    else if (await lookUp(context, state).catch(() => true)) throw error;
    return;
  }
  if (!resource.read) return;
  await (resource.singleton ? awaitReset(context, state) : assertDeleted(context, state, slow));
}

export async function deleteResource(context: ResourceContext, state: State): Promise<void> {
  const call = context.resource.delete;
  if (!call)
    context.warn(
      "The API has no operation that deletes this object. It has left the state, but still exists as it was.",
    );
  else if (isOnAnotherServer(context, state) || !leavesToSuccessor(context, state))
    await inTurn(context, state, () => remove(context, call, state));
  release(context, state);
}
