import { fieldsSentBy } from "../http/requests.js";
import type { SchemaNode } from "../values/schema-node.js";
import { childPath, fieldsOf, keysOf, member, pickFields, UNKNOWN, type Fields } from "../values/value.js";
import { addressFields, addressFromInputs, fieldsInAddress } from "./address.js";
import { applyChanges } from "./apply.js";
import { confirm } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import { sendCreate, survey, type Created, type Ground, type Order } from "./create-request.js";
import { fieldsInResponse, lookUp } from "./lookup.js";
import { nameAddedItems, nameBlindSpots, nameSideEffects, nameUnreadable } from "./notices.js";
import { hold, holdForGood, inTurn, newClaim, reserve } from "./ownership.js";
import { changesOf, isPlainlyUpdatable, lastingInputs } from "./plan.js";
import { Progress, Unfinished } from "./progress.js";
import { serverOf } from "./server.js";
import { excluding, type State } from "./state.js";
import { followTask, TaskFailed } from "./tasks.js";
import { withApplied, type Shortfall, type Write } from "./verdict.js";
import { lookUpPatiently } from "./waits.js";

/** The fields that a preview shows: the inputs, and an unknown for all else. */
export function previewCreate(node: SchemaNode, inputs: Fields): Fields {
  return fieldsOf([...node.fields.keys()].map((name) => [name, member(inputs, name) ?? UNKNOWN]));
}

/** The create as a write to confirm. Inputs that only an update can set are left for that. */
function writeOf(
  context: ResourceContext,
  { inputs, claim }: Order,
  { present }: Ground,
  created: Created,
): Write {
  const { resource } = context;
  const carried = [...fieldsSentBy(resource.create), ...addressFields(resource)];
  const lasting = lastingInputs(context, inputs);
  const unsent = keysOf(lasting).filter(
    (name) => !carried.includes(name) && resource.updates.some(({ fields }) => fields.includes(name)),
  );
  const sent = pickFields(lasting, (name) => !unsent.includes(name));
  const due = keysOf(sent);
  const steering = pickFields(inputs, (name) => resource.ignoreChangesOn?.includes(name) === true);
  if (present) {
    const state = withApplied(present.state, lasting, addressFields(resource), context.node);
    const pending = excluding(keysOf(lasting), addressFields(resource));
    const fields = { ...state.fields, ...steering };
    return { state: { ...state, fields, pending }, inputs: sent, due, creates: false };
  }
  const answer = pickFields(fieldsInResponse(context, created.wire), (name) => !unsent.includes(name));
  const state: State = {
    ...serverOf(context),
    fields: { ...fieldsInAddress(resource, created.address, context.node), ...answer, ...steering },
    address: created.address,
    applied: sent,
    stored: {},
    // That a read finds the object at its address bears out the fields in the address, shown or not.
    blind: addressFields(resource).map((name) => childPath("", name)),
    unconfirmed: due,
    // Only a read that follows a write tells the server's form of a value from drift, so these may need another.
    pending: [
      ...unsent,
      ...due.filter(
        (name) => context.node.child(name).field?.rewritten && isPlainlyUpdatable(resource, name),
      ),
    ],
    seen: false,
    claim,
  };
  if (!created.isOld) return { state, inputs: sent, due, creates: true };
  // What an old object does not show has not been written, so this is judged as an update of it.
  return {
    state: { ...state, applied: {}, unconfirmed: [], pending: keysOf(lasting) },
    inputs: sent,
    due,
    creates: false,
  };
}

/** From the moment that the object's id is known, every failure carries the state with it. */
async function finish(
  context: ResourceContext,
  order: Order,
  ground: Ground,
  created: Created,
): Promise<State> {
  const { resource, node } = context;
  const { response } = created;
  const write = writeOf(context, order, ground, created);
  const progress = new Progress(
    write.creates ? { ...write.state, fields: { ...write.state.fields, ...write.inputs } } : write.state,
  );
  const following = response && followTask(context, resource.create, response, progress.state);
  // A task that has failed may still have left an object, which is ours unless it was there before.
  const failure = await following?.then(
    () => undefined,
    (error: unknown) => error,
  );
  if (
    failure instanceof TaskFailed &&
    (resource.singleton || !(await lookUp(context, progress.state, "any").catch(() => true)))
  )
    throw failure;

  progress.advance(progress.state);
  hold(context, progress.state);
  return progress.track(async () => {
    const task = await following;
    const queued = response?.status === 202 && !task;
    if (queued && resource.read) await lookUpPatiently(context, progress.state, Infinity);
    // Some servers take an input in the create, and act on it only in an update.
    const canMend = ({ name, kind }: Shortfall): boolean =>
      (kind === "differs" || kind === "leftover") &&
      isPlainlyUpdatable(resource, name) &&
      !addressFields(resource).includes(name);
    const answer = task ? {} : fieldsInResponse(context, created.wire);
    await confirm(context, progress, { write, answer, queued, waits: resource.ready, canMend });

    const inputs = lastingInputs(context, order.inputs);
    const unsent = excluding(keysOf(inputs), write.due);
    const changes = changesOf(context, { ...progress.state, pending: [] }, inputs).filter(
      ({ effect }) => effect === "update",
    );
    const met = unsent.filter((name) => !changes.some((change) => change.name === name));
    progress.state = withApplied(progress.state, inputs, met, node);
    await applyChanges(context, progress, { inputs, changes, unchecked: met });

    if (!resource.read) nameUnreadable(context, order.named !== undefined);
    nameBlindSpots(context, undefined, progress.state);
    nameAddedItems(context, undefined, progress.state);
    if (ground.present) nameSideEffects(context, ground.present, progress);
  });
}

/** Creates that may return each other's object go one by one, so that each sees the last in the list. */
function sendInTurn(context: ResourceContext, order: Order, ground: Ground): Promise<Created> {
  const { existing, create } = context.resource;
  return context.holdings.inTurn(existing?.likely ? `create ${create.path}` : undefined, () =>
    sendCreate(context, order, ground),
  );
}

export function createResource(context: ResourceContext, inputs: Fields): Promise<State> {
  const named = addressFromInputs(context.resource, inputs);
  const order = { inputs, named, claim: newClaim(context) };
  const holding = named && { fields: inputs, address: named, claim: order.claim };
  return inTurn(context, holding, async () => {
    const undoReservation = holding && reserve(context, holding);
    try {
      const ground = await survey(context, order);
      const state = await finish(context, order, ground, await sendInTurn(context, order, ground));
      // Only now, since a claim that never reaches the state must not outlive this process.
      holdForGood(context, state);
      return state;
    } catch (error) {
      if (error instanceof Unfinished) holdForGood(context, error.state);
      else undoReservation?.();
      throw error;
    }
  });
}
