import { ANY } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { itemsOf, type Payloads } from "../document/payloads.js";
import { requestObject, responseList, responseObject, type Unwrapped } from "./envelope.js";
import type { Lifecycle } from "./lifecycles.js";

/** A resource's object, as each of its operations carries it. */
export interface Bodies {
  readonly createRequest?: Unwrapped;
  readonly updateRequest?: Unwrapped;
  /** For a list, `type` is that of one item. */
  readonly read: Unwrapped;
  /** Undefined where the response is about something else, such as the job that was started. */
  readonly created?: Unwrapped;
  readonly updated?: Unwrapped;
}

/** Where the overrides say that a response holds the object. */
export type Unwraps = Partial<Record<"create" | "read" | "update", string>>;

const NOTHING: Unwrapped = { at: [], type: ANY };

export function unwrappedAt(payloads: Payloads, operation: Operation, dotted: string): Unwrapped {
  const type = payloads.response(operation)?.type;
  const at = payloads.resolve(type, dotted);
  return { at, type: payloads.at(type, at) ?? ANY };
}

function isAboutSomethingElse(payloads: Payloads, { type }: Unwrapped, read: Unwrapped): boolean {
  const [id, readId] = [payloads.objectIn(type), payloads.objectIn(read.type)];
  if (id === undefined || readId === undefined || id === readId) return false;
  const fields = payloads.fields(type);
  const strange = fields.filter(({ wireName }) => !payloads.field(read.type, wireName));
  const isJob = /(?:operation|job|task|action)(?:response|status)?$/i.test(payloads.definitionName(id) ?? "");
  return strange.length > fields.length / 2 && (isJob || strange.length > 6);
}

export function bodiesOf(payloads: Payloads, lifecycle: Lifecycle, unwraps: Unwraps = {}): Bodies {
  const { create, update, list } = lifecycle;
  const listed =
    list &&
    (unwraps.read === undefined ? responseList(payloads, list) : unwrappedAt(payloads, list, unwraps.read));
  const own =
    lifecycle.read &&
    (unwraps.read === undefined
      ? responseObject(payloads, lifecycle.read)
      : unwrappedAt(payloads, lifecycle.read, unwraps.read));
  const read = own ?? (listed ? { at: listed.at, type: itemsOf(listed.type) ?? ANY } : NOTHING);

  const returnedBy = (operation: Operation, dotted: string | undefined): Unwrapped | undefined => {
    if (dotted !== undefined) return unwrappedAt(payloads, operation, dotted);
    const response = payloads.response(operation)?.type ?? ANY;
    // An API wraps an object the same way everywhere, also where the document shows no response.
    const wrapped = own?.at.length
      ? response.kind === "any"
        ? ANY
        : payloads.at(response, own.at)
      : undefined;
    const found = own && wrapped ? { at: own.at, type: wrapped } : responseObject(payloads, operation);
    return isAboutSomethingElse(payloads, found, read) ? undefined : found;
  };
  const created = returnedBy(create, unwraps.create);
  const known = own ?? created ?? read;
  return {
    createRequest: requestObject(payloads, create, known),
    updateRequest: update && requestObject(payloads, update, known),
    read,
    created,
    updated: update && returnedBy(update, unwraps.update),
  };
}
