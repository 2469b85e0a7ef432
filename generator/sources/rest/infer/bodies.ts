import type { RestField } from "../../../model/rest.js";
import type { JsonPath } from "../../../model/rest-api.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import { isJsonPatch } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { isScalar, itemsOf, membersOf, Payloads } from "../document/payloads.js";
import { nounOf } from "../document/route.js";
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
  /** The create answers with a task, and not with the object. */
  readonly taskOnly?: boolean;
  /** The fields of `created` that are about its task. */
  readonly taskFields?: readonly string[];
  /** The update is a JSON Patch, with an edit for each field of the create. */
  readonly patches?: boolean;
  /** So is the create, with an edit for each field of the read. */
  readonly createPatches?: boolean;
}

/** Where a response is known to hold the object. */
export type Places = Partial<Record<"create" | "read" | "update", Unwrapped>>;

const JOB = /^(?:operation|job|task|action)$/;
const NOTHING: Unwrapped = { at: [], type: ANY };

/** What the answer to a create says of the object. */
export function createdFields(payloads: Payloads, { created, taskFields = [] }: Bodies): RestField[] {
  return payloads.fields(created?.type).filter(({ wireName }) => !taskFields.includes(wireName));
}

/** Where the create's call finds a place of the object. It takes the answer whole if it wants what lies beside. */
export function inCreateAnswer({ created, besideCreated }: Bodies, at: JsonPath): JsonPath {
  return created && besideCreated.length > 0 ? [...created.at, ...at] : at;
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

export function bodiesOf(payloads: Payloads, lifecycle: Lifecycle, places: Places, isPatch: boolean): Bodies {
  const { create, update, list } = lifecycle;
  const written = places.read;
  const listed =
    list &&
    (written ?? responseList(payloads, list) ?? { at: [], type: responseObject(payloads, list).type });
  const own = lifecycle.read && (written ?? readObject(payloads, lifecycle.read, create));
  const read = own ?? (listed ? { ...listed, type: itemsOf(listed.type) ?? listed.type } : NOTHING);

  const returnedBy = (operation: Operation, place: Unwrapped | undefined): Unwrapped | undefined => {
    if (place && !place.outer?.length) return place;
    const found = place ?? writtenObject(payloads, operation, own ?? (listed && { at: [], type: read.type }));
    return isAboutSomethingElse(payloads, lifecycle, found.type, read.type) ? undefined : found;
  };
  const created = returnedBy(create, places.create);
  const known = own ?? created ?? read;
  const createPatches = isJsonPatch(payloads.request(create)?.mediaType);
  const createRequest = createPatches ? { at: [], type: known.type } : requestObject(payloads, create, known);
  const patches = update && (isPatch || payloads.takesJsonPatch(update));
  const updateRequest = patches ? createRequest : update && requestObject(payloads, update, known);
  return {
    // A create whose body the document does not describe takes what the update does.
    createRequest: createRequest?.type.kind === "any" ? (updateRequest ?? createRequest) : createRequest,
    updateRequest,
    read,
    created,
    patches,
    createPatches,
    besideCreated: own && created ? besideObject(payloads, create, created, own) : [],
    // Most APIs have no envelopes, and then the update's response need not be looked at.
    updated:
      update && (known.at.length > 0 || places.update !== undefined)
        ? returnedBy(update, places.update)
        : undefined,
  };
}
