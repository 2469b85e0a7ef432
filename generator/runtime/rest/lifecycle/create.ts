import type { Source } from "../../../model/rest-api.js";
import type { CallValues } from "../http/call-context.js";
import { fieldsSentBy } from "../http/requests.js";
import { bodyOf, isUncertain, messageOf, type ApiResponse } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  fieldsOf,
  keysOf,
  member,
  pickFields,
  UNKNOWN,
  valueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { addressFields, addressFromInputs, addressOfCreated, knownParts } from "./address.js";
import { applyChanges } from "./apply.js";
import { confirm } from "./confirm.js";
import type { ResourceContext } from "./context.js";
import { assertNew, assertVacant, idsBefore } from "./existing.js";
import type { Found } from "./locate.js";
import { fieldsInResponse, lookUp } from "./lookup.js";
import { nameAddedItems, nameBlindSpots, nameSideEffects } from "./notices.js";
import { inputsAmong } from "./observe.js";
import { heldByRival, holdForGood, inTurn, isPredecessor, newClaim, reserve, rivalFor } from "./ownership.js";
import { changesOf, isPlainlyUpdatable, lastingInputs } from "./plan.js";
import { Progress, Unfinished } from "./progress.js";
import { stateFromRead } from "./read.js";
import { serverOf } from "./server.js";
import { excluding, type Claim, type State } from "./state.js";
import { followTask, TaskFailed } from "./tasks.js";
import { withApplied, type Shortfall, type Write } from "./verdict.js";
import { lookUpPatiently } from "./waits.js";
import { sendWrite } from "./write.js";

interface Order {
  readonly inputs: Fields;
  readonly claim: Claim;
  /** The address, where the inputs give all of it. */
  readonly named: readonly Value[] | undefined;
}

/** What is known of the place before the create is sent. */
interface Ground {
  readonly vacant?: boolean;
  /** The object that is always there. */
  readonly present?: Found;
}

interface Created {
  readonly address: readonly Value[];
  readonly wire?: Value;
  /** Absent where the answer was lost, or its task has been followed already. */
  readonly response?: ApiResponse;
}

/** The fields that a preview shows: the inputs, and an unknown for all else. */
export function previewCreate(node: SchemaNode, inputs: Fields): Fields {
  return fieldsOf([...node.fields.keys()].map((name) => [name, member(inputs, name) ?? UNKNOWN]));
}

async function survey(context: ResourceContext, { inputs, claim, named }: Order): Promise<Ground> {
  const { read, singleton } = context.resource;
  if (!named || !read) return {};
  const holding = { fields: inputs, address: named, claim };
  if (!singleton) return { vacant: await assertVacant(context, holding) };
  const reading = await lookUp(context, holding, "any");
  return { present: reading && { reading, state: await stateFromRead(context, reading, {}, claim) } };
}

function valuesFor({ resource, node }: ResourceContext, inputs: Fields, present: Fields): CallValues {
  const standIns = new Map<string, Source>();
  for (const [name, child] of node.fields) {
    const standIn = child.field?.fallback ?? (child.defaultsToNull ? { value: null } : undefined);
    if (standIn) standIns.set(name, standIn);
  }
  // Where the create is the whole update of an object that is always there, it must repeat what the program leaves unset.
  const { method, path } = resource.create;
  const whole = resource.updates.some(
    ({ call, sends, action }) => !action && sends === "whole" && call.method === method && call.path === path,
  );
  const outputs = pickFields(present, (name) => name === resource.versionField);
  return {
    fields: { ...outputs, ...(whole && inputsAmong(present, node)), ...inputs },
    address: knownParts(resource, inputs),
    standIns,
  };
}

function unknownOutcome(problem: string, cause?: unknown): Refusal {
  return new Refusal(
    `${problem}\nThe outcome is unknown: the object may have been created.`,
    { advice: { code: "find-and-import" } },
    cause,
  );
}

async function sendCreate(
  context: ResourceContext,
  order: Order,
  { vacant, present }: Ground,
): Promise<Created> {
  const { resource, deadline } = context;
  const { inputs, claim, named } = order;
  const call = resource.create;
  const place = { fields: inputs, address: knownParts(resource, inputs) };
  const mayExist = !vacant && !resource.singleton;
  const listed = mayExist ? await idsBefore(context, place) : undefined;
  const sentAt = deadline.clock.now();

  let response: ApiResponse;
  try {
    const repeatable = named !== undefined && (call.method !== "POST" || call.path === resource.read?.path);
    response = await sendWrite(context, {
      call,
      current: present,
      values: (fields) => valuesFor(context, inputs, fields),
      repeatable,
    });
  } catch (error) {
    if (!isUncertain(error) || resource.singleton) throw error;
    const reading =
      vacant && named
        ? await lookUpPatiently(context, { ...place, address: named }).catch(() => undefined)
        : undefined;
    if (reading) return { address: reading.address };
    throw unknownOutcome(messageOf(error), error);
  }

  const answeredAt = deadline.clock.now();
  const body = bodyOf(response);
  const wire = valueAt(body, call.unwrap ?? []) ?? body;
  const idAt = named ? undefined : call.task?.idAt;
  const task =
    idAt &&
    (await followTask(context, call, response, place).catch((error: unknown) => {
      throw error instanceof TaskFailed ? error : unknownOutcome(messageOf(error), error);
    }));
  const address = addressOfCreated(resource, {
    inputs,
    response,
    wire: task ? undefined : wire,
    idInTask: task && valueAt(task.finished, idAt),
  });
  if (!address)
    throw unknownOutcome(
      `The API answered the create with ${response.status} but gave no ${resource.id.at(-1)?.name}.`,
    );

  context.noteSecrets(fieldsInResponse(context, wire), address);
  const holding = { fields: inputs, address, claim };
  const rival = rivalFor(context, holding);
  if (rival) throw heldByRival(rival, holding, "the object that the create answered with was not taken");
  if (mayExist && !isPredecessor(context, holding))
    assertNew(context, { response, wire, address, idsBefore: listed, sentAt, answeredAt });
  return task ? { address } : { address, wire, response };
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
    fields: { ...answer, ...steering },
    address: created.address,
    applied: sent,
    stored: {},
    // That a read finds the object at its address bears out the fields in the address, shown or not.
    blind: addressFields(resource).map((name) => childPath("", name)),
    unconfirmed: due,
    pending: unsent,
    seen: false,
    claim,
  };
  return { state, inputs: sent, due, creates: true };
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
  holdForGood(context, progress.state);
  return progress.track(async () => {
    const task = await following;
    const queued = response?.status === 202 && !task;
    if (queued && resource.read) await lookUpPatiently(context, progress.state, Infinity);
    // Some servers take an input in the create, and act on it only in an update.
    const canMend = ({ name, kind }: Shortfall): boolean =>
      write.creates &&
      kind === "differs" &&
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

    if (!resource.read)
      context.warn(
        "The API cannot read this object, so none of its inputs can be confirmed, and drift cannot be seen.",
      );
    nameBlindSpots(context, undefined, progress.state);
    nameAddedItems(context, undefined, progress.state);
    if (ground.present) nameSideEffects(context, ground.present, progress);
  });
}

export function createResource(context: ResourceContext, inputs: Fields): Promise<State> {
  const named = addressFromInputs(context.resource, inputs);
  const order = { inputs, named, claim: newClaim(context) };
  const holding = named && { fields: inputs, address: named, claim: order.claim };
  return inTurn(context, holding, async () => {
    const undoReservation = holding && reserve(context, holding);
    try {
      const ground = await survey(context, order);
      return await finish(context, order, ground, await sendCreate(context, order, ground));
    } catch (error) {
      if (!(error instanceof Unfinished)) undoReservation?.();
      throw error;
    }
  });
}
