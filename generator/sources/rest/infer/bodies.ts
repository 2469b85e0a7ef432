import type { RestField } from "../../../model/rest.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { isScalar, itemsOf, membersOf, type Payloads } from "../document/payloads.js";
import { nounOf } from "../document/route.js";
import { wordsOf } from "../words.js";
import { isAside, requestObject, responseList, responseObject, type Unwrapped } from "./envelope.js";
import type { Lifecycle } from "./lifecycles.js";

/** A resource's object, as each of its operations carries it. */
export interface Bodies {
  readonly createRequest?: Unwrapped;
  readonly updateRequest?: Unwrapped;
  /** For a list, `type` is that of one item. */
  readonly read: Unwrapped;
  /** Undefined where the response is about something else, such as the job that was started. */
  readonly created?: Unwrapped;
  /** Values that only the create returns, and outside the object's envelope, such as a first password. */
  readonly besideCreated: readonly RestField[];
  readonly updated?: Unwrapped;
}

/** Where the overrides say that a response holds the object. */
export type Unwraps = Partial<Record<"create" | "read" | "update", string>>;

const JOB = /^(?:operation|job|task|action)$/;
const NOTHING: Unwrapped = { at: [], type: ANY };

export function unwrappedAt(payloads: Payloads, operation: Operation, dotted: string): Unwrapped {
  const type = payloads.response(operation)?.type;
  const at = payloads.resolve(type, dotted);
  return { at, type: payloads.at(type, at) ?? ANY };
}

/** The share of the fields of `type` that `other` has too. */
export function overlap(payloads: Payloads, type: TypeRef | undefined, other: TypeRef): number {
  const known = new Set(payloads.fields(other).map(({ wireName }) => wireName));
  const fields = payloads.fields(type);
  return fields.length === 0
    ? 0
    : fields.filter(({ wireName }) => known.has(wireName)).length / fields.length;
}

/** Whether a write answers with a job, with the parent, or with several objects. Their ids are not the object's. */
function isAboutSomethingElse(
  payloads: Payloads,
  { parentRead, item }: Lifecycle,
  type: TypeRef,
  read: TypeRef,
): boolean {
  const id = payloads.objectIn(type);
  if (id === undefined) return itemsOf(type) !== undefined && itemsOf(read) === undefined;
  if (id === payloads.objectIn(read)) return false;
  if (parentRead && id === payloads.objectIn(responseObject(payloads, parentRead).type)) return true;
  if (payloads.objectIn(read) === undefined || overlap(payloads, type, read) >= 0.5) return false;
  const isJob = wordsOf(payloads.definitionName(id) ?? "").some(
    (word) => JOB.test(word) && !nounOf(item).includes(word),
  );
  return isJob || (payloads.fields(type).length > 8 && overlap(payloads, read, type) < 0.5);
}

/** The object in the response to a write, which may wrap it more or less than a read does. */
function writtenObject(payloads: Payloads, operation: Operation, read: Unwrapped | undefined): Unwrapped {
  const response = payloads.response(operation)?.type ?? ANY;
  // An API wraps an object the same way everywhere, also where the document shows no response.
  const wrapped = read?.at.length
    ? response.kind === "any"
      ? ANY
      : payloads.at(response, read.at)
    : undefined;
  if (read && wrapped) return { at: read.at, type: wrapped };
  const found = responseObject(payloads, operation);
  if (!read || found.at.length > 0 || overlap(payloads, response, read.type) >= 0.5) return found;
  const inner = payloads.fields(response).find(({ type }) => overlap(payloads, read.type, type) >= 0.7);
  return inner ? { at: [inner.wireName], type: inner.type } : found;
}

/** The object in a read. A create that wraps it shows which part of a larger response it is. */
function readObject(payloads: Payloads, read: Operation, create: Operation): Unwrapped {
  const found = responseObject(payloads, read);
  const { at } = responseObject(payloads, create);
  const inner = found.at.length === 0 && at.length > 0 ? payloads.at(found.type, at) : undefined;
  return inner && payloads.objectIn(inner) !== undefined && !payloads.field(found.type, "id")
    ? { at, type: inner }
    : found;
}

/** To keep these, the provider must take the response whole, which loses nothing if a read gives all of the object. */
function besideObject(
  payloads: Payloads,
  create: Operation,
  created: Unwrapped,
  read: Unwrapped,
): RestField[] {
  if (created.at.length === 0 || overlap(payloads, created.type, read.type) < 1) return [];
  return payloads
    .fields(payloads.response(create)?.type)
    .filter(
      (field) =>
        membersOf(field.type).some(isScalar) && !isAside(field) && !payloads.field(read.type, field.wireName),
    );
}

export function bodiesOf(payloads: Payloads, lifecycle: Lifecycle, unwraps: Unwraps = {}): Bodies {
  const { create, update, list } = lifecycle;
  const reader = lifecycle.read ?? list;
  const written =
    reader && unwraps.read !== undefined ? unwrappedAt(payloads, reader, unwraps.read) : undefined;
  const listed = list && (written ?? responseList(payloads, list));
  const own = lifecycle.read && (written ?? readObject(payloads, lifecycle.read, create));
  const read = own ?? (listed ? { at: listed.at, type: itemsOf(listed.type) ?? ANY } : NOTHING);

  const returnedBy = (operation: Operation, dotted: string | undefined): Unwrapped | undefined => {
    if (dotted !== undefined) return unwrappedAt(payloads, operation, dotted);
    const found = writtenObject(payloads, operation, own ?? (listed && { at: [], type: read.type }));
    return isAboutSomethingElse(payloads, lifecycle, found.type, read.type) ? undefined : found;
  };
  const created = returnedBy(create, unwraps.create);
  const known = own ?? created ?? read;
  const createRequest = requestObject(payloads, create, known);
  const updateRequest = update && requestObject(payloads, update, known);
  return {
    // A create whose body the document does not describe takes what the update does.
    createRequest: createRequest?.type.kind === "any" ? (updateRequest ?? createRequest) : createRequest,
    updateRequest,
    read,
    created,
    besideCreated: own && created ? besideObject(payloads, create, created, own) : [],
    // Most APIs have no envelopes, and then the update's response need not be looked at.
    updated:
      update && (known.at.length > 0 || unwraps.update !== undefined)
        ? returnedBy(update, unwraps.update)
        : undefined,
  };
}
