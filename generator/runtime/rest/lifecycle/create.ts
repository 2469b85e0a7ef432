import { fieldsSentBy } from "../../../model/rest-sources.js";
import { emptyAnswer } from "../http/call-context.js";
import { isUncertain, messageOf } from "../http/responses.js";
import { satisfies } from "../values/compare.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  fieldsOf,
  isScalar,
  keysOf,
  mapFields,
  member,
  pickFields,
  UNKNOWN,
  type Fields,
} from "../values/value.js";
import { addressFields, addressFromInputs, fieldsInAddress } from "./address.js";
import { applyChanges } from "./apply.js";
import { confirm } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import {
  sendCreate,
  survey,
  unknownOutcome,
  type Created,
  type Ground,
  type Order,
} from "./create-request.js";
import { managedPart } from "./drift.js";
import { assertOldIsAsAsked } from "./existing.js";
import { fieldsInResponse, lookUp } from "./lookup.js";
import { keyOf } from "./namesakes.js";
import { nameAddedItems, nameBlindSpots, nameSideEffects, nameUnreadable } from "./notices.js";
import { hold, holdForGood, inTurn, newClaim, renewed, reserve } from "./ownership.js";
import { changesOf, isPlainlyUpdatable, lastingInputs } from "./plan.js";
import { Progress, Unfinished } from "./progress.js";
import { serverOf } from "./server.js";
import { excluding, type State } from "./state.js";
import { followTask, TaskFailed } from "./tasks.js";
import { withApplied, type Shortfall, type Write } from "./verdict.js";
import { letReadsCatchUp, lookUpPatiently } from "./waits.js";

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

/** What to keep if no read follows. The answer's lists and maps tell later drift from what the server added. */
function beforeAnyRead({ state, inputs }: Write, node: SchemaNode): State {
  const stored = mapFields(inputs, (want, name) => {
    const [answered, child] = [member(state.fields, name), node.child(name)];
    const isShown = !isScalar(want) && satisfies(answered, want, child, { extraItems: true });
    return isShown ? managedPart(answered, [want], child) : undefined;
  });
  return { ...state, fields: { ...state.fields, ...inputs }, stored };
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
  const progress = new Progress(write.creates ? beforeAnyRead(write, node) : write.state);
  const following = response && followTask(context, resource.create, response, progress.state);
  // A task that has failed may still have left an object, which is ours unless it was there before.
  const failure = await following?.then(
    () => undefined,
    (error: unknown) => error,
  );
  // With no look beforehand, an object under the program's name may be the very cause of the failure.
  if (failure && ground.vacant === false)
    throw failure instanceof TaskFailed ? failure : unknownOutcome(messageOf(failure), failure);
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
    const misfit = ground.present && response && emptyAnswer(resource.create, response);
    await confirm(context, progress, { write, answer, misfit, queued, waits: resource.ready, canMend });

    const inputs = lastingInputs(context, order.inputs);
    const unsent = excluding(keysOf(inputs), write.due);
    const changes = changesOf(context, { ...progress.state, pending: [] }, inputs).filter(
      ({ effect }) => effect === "update",
    );
    const met = unsent.filter((name) => !changes.some((change) => change.name === name));
    progress.state = withApplied(progress.state, inputs, met, node);
    await applyChanges(context, progress, { inputs, changes, unchecked: met });

    if (!resource.read) nameUnreadable(context, order.named !== undefined);
    nameBlindSpots(context, undefined, progress);
    nameAddedItems(context, undefined, progress.state);
    if (ground.present) nameSideEffects(context, ground.present, progress);
  });
}

/** Creates that may return each other's object go one by one, so that the look of each sees the last. */
function sendInTurn(context: ResourceContext, order: Order, ground: Ground): Promise<Created> {
  const { existing, create } = context.resource;
  if (!existing?.likely && !existing?.look?.one) return sendCreate(context, order, ground);
  const key = existing.look?.one && keyOf(context, { fields: order.inputs, address: [] });
  return context.holdings.inTurn(`create ${create.path} ${JSON.stringify(key)}`, () =>
    sendCreate(context, order, ground).catch(async (error: unknown) => {
      if (isUncertain((error as Error).cause)) await letReadsCatchUp(context);
      throw error;
    }),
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
      const created = await sendInTurn(context, order, ground);
      if (created.isOld) {
        assertOldIsAsAsked(context, inputs, created.wire);
        // What it held before is not known here, so a read that lags could pass for the result.
        await letReadsCatchUp(context);
      }
      const claim = renewed(context, order.claim);
      const state = await finish(context, { ...order, claim }, ground, created);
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
