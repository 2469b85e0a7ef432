// Sends a create, and makes sure that what it answers with is new.
import type { Source } from "../../../model/rest-api.js";
import { fieldsIn } from "../../../model/rest-sources.js";
import type { CallValues } from "../http/call-context.js";
import { bodyOf, isUncertain, messageOf, type ApiResponse } from "../http/responses.js";
import { equal } from "../values/compare.js";
import { Refusal } from "../values/refusal.js";
import { member, pickFields, valueAt, type Fields, type Value } from "../values/value.js";
import { addressOfCreated, knownParts } from "./address.js";
import type { ResourceContext } from "./context.js";
import { assertNew, assertVacant } from "./existing.js";
import type { Found } from "./locate.js";
import { fieldsInResponse, findEnvelope, lookUp } from "./lookup.js";
import { assertNoNamesake } from "./namesakes.js";
import { inputsAmong } from "./observe.js";
import { heldByRival, isPredecessor, rivalFor } from "./ownership.js";
import { explainCreateRejection } from "./rejections.js";
import { unwrapOverride } from "./overrides.js";
import { stateFromRead } from "./read.js";
import type { Claim } from "./state.js";
import { followTask, TaskFailed } from "./tasks.js";
import { lookUpPatiently } from "./waits.js";
import { sendWrite } from "./write.js";

export interface Order {
  readonly inputs: Fields;
  readonly claim: Claim;
  /** The address, where the inputs give all of it. */
  readonly named: readonly Value[] | undefined;
}

/** What is known of the place before the create is sent. */
export interface Ground {
  readonly vacant?: boolean;
  /** The object that is always there. */
  readonly present?: Found;
}

export interface Created {
  readonly address: readonly Value[];
  readonly wire?: Value;
  /** Absent where the answer was lost, or its task has been followed already. */
  readonly response?: ApiResponse;
  /** It is the object that this resource was to replace. */
  readonly isOld?: boolean;
}

export async function survey(context: ResourceContext, { inputs, claim, named }: Order): Promise<Ground> {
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

export function unknownOutcome(problem: string, cause?: unknown): Refusal {
  return new Refusal(
    `${problem}\nThe outcome is unknown: the object may have been created.`,
    { advice: { code: "find-and-import" } },
    cause,
  );
}

export async function sendCreate(
  context: ResourceContext,
  order: Order,
  { vacant, present }: Ground,
): Promise<Created> {
  const { resource, deadline } = context;
  const { inputs, claim, named } = order;
  const call = resource.create;
  const place = { fields: inputs, address: knownParts(resource, inputs) };
  // An object that is there and is to get no new values needs no write, which might reset those that it has.
  const carried = (call.body ?? []).flatMap(({ from }) => fieldsIn(from));
  const isNew = (name: string): boolean =>
    name in inputs && !equal(member(present?.reading?.fields, name), inputs[name], context.node.child(name));
  if (present && carried.length > 0 && !carried.some(isNew)) return { address: present.state.address };
  const mayExist = !vacant && !resource.singleton;
  const listed = mayExist
    ? await assertNoNamesake(context, valuesFor(context, inputs, {}), claim)
    : undefined;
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
    if (!isUncertain(error) || resource.singleton) throw explainCreateRejection(context, error);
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
  const own = resource.id.at(-1);
  const ownField = own?.field === undefined ? undefined : context.node.child(own.field).field;
  const address = addressOfCreated(resource, {
    // An input that the server fills in where the program does not is in the answer under its own name.
    inputs: { ...(ownField && { [ownField.name]: member(wire, ownField.wireName) ?? null }), ...inputs },
    response,
    wire: task ? undefined : wire,
    idInTask: task && valueAt(task.finished, idAt),
  });
  if (!address) {
    const at = own?.at ?? [ownField?.wireName ?? "id"];
    const envelope = findEnvelope(body, (inner) => valueAt(inner, at) !== undefined);
    throw new Refusal(
      `The API answered the create with ${response.status} but gave no ${own?.name}.\n` +
        "The outcome is unknown: the object may have been created, or one that was there may have been changed.",
      { advice: { code: "find-and-import" }, override: envelope && unwrapOverride(resource, envelope, []) },
    );
  }

  context.noteSecrets(fieldsInResponse(context, wire), address);
  const holding = { fields: inputs, address, claim };
  const rival = rivalFor(context, holding);
  if (rival) throw heldByRival(rival, holding, "the object that the create answered with was not taken");
  const isOld = mayExist && isPredecessor(context, holding);
  if (mayExist && !isOld)
    assertNew(context, { response, wire, address, idsBefore: listed, sentAt, answeredAt });
  return task ? { address } : { address, wire, response, isOld };
}
