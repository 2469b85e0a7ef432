import type { Call } from "../../../model/rest-api.js";
import { Refusal } from "../values/refusal.js";
import { isSet, member, pickFields, type Fields } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { locate, type Found } from "./locate.js";
import { lookUp } from "./lookup.js";
import { assertGone, withGoneOverride } from "./not-found.js";
import { observe } from "./observe.js";
import { overrideFor } from "./overrides.js";
import { inTurn, release, successorOf } from "./ownership.js";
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
      : overrideFor(resource, "the API is only slow", { waitUntilGone: true });
  throw new Refusal(
    `The API accepted the delete, but after ${patienceOf(context)} s a read still finds the object.`,
    { advice: { code: "forget" }, override },
  );
}

async function remove(context: ResourceContext, call: Call, stored: State): Promise<void> {
  const { resource } = context;
  // Reads that have never found the object are no evidence that it is gone.
  const found = (await locate(context, stored)) ?? (stored.seen ? undefined : { state: stored });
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
    // A read decides whether a delete that found nothing, as after a lost answer, has worked.
    const gone = resource.read && !resource.singleton && !(await lookUp(context, state).catch(() => true));
    if (gone) return;
    await assertGone(context, error, state);
    if (resource.singleton && resource.read && (await lookUp(context, state))) throw error;
  }
  // Where the delete only resets the object, it will never be gone.
  if (resource.read && !resource.singleton) await assertDeleted(context, state, slow);
}

export async function deleteResource(context: ResourceContext, state: State): Promise<void> {
  const call = context.resource.delete;
  if (!call)
    context.warn(
      "The API has no operation that deletes this object. It has left the state, but still exists as it was.",
    );
  else if (!leavesToSuccessor(context, state))
    await inTurn(context, state, () => remove(context, call, state));
  release(context, state);
}
