// Places in a response, as the overrides write them. They may name what the document lacks.
import { distance } from "fastest-levenshtein";
import type { RestField } from "../../../model/rest.js";
import type { JsonPath } from "../../../model/rest-api.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { isScalar, itemsOf, membersOf, Payloads } from "../document/payloads.js";
import { responseList, responseObject, type Unwrapped } from "../infer/envelope.js";
import { bare } from "../words.js";
import { OverrideLocation } from "./location.js";

/** Reports `dotted` if it is all but the name of one of `fields`, and so more likely a typo than a correction. */
export function checkSpelling(
  payloads: Payloads,
  fields: readonly RestField[],
  dotted: string,
  location: OverrideLocation,
): void {
  const keys = dotted.split(".");
  let known = fields;
  for (const [depth, key] of keys.entries()) {
    const field = known.find(({ wireName }) => wireName === key || wireName === dotted);
    if (field?.wireName === dotted) return;
    if (field) {
      known = payloads.fields(itemsOf(field.type) ?? field.type);
      continue;
    }
    const near = known
      .filter(({ wireName }) => distance(bare(key), bare(wireName)) <= (key.length > 5 ? 2 : 1))
      .map(({ wireName }) => keys.with(depth, wireName).join("."));
    return near.length > 0 ? location.missing("response field", dotted, near) : undefined;
  }
}

/** The keys of a dotted place in `type`. */
export function placeIn(
  payloads: Payloads,
  type: TypeRef | undefined,
  dotted: string,
  location: OverrideLocation,
): JsonPath {
  checkSpelling(payloads, payloads.fields(itemsOf(type) ?? type), dotted, location);
  return payloads.resolve(type, dotted);
}

/** An `unwrap`, and how far it reaches. */
export interface Envelope {
  readonly dotted: string;
  readonly scope: "request" | "resource" | "defaults";
  readonly location: OverrideLocation;
}

/** The envelope around every answer to `operation`, unless its schema plainly describes that already. */
export function outerOf(payloads: Payloads, operation: Operation, envelope: Envelope | undefined): JsonPath {
  if (envelope?.scope !== "defaults" || envelope.dotted === "") return [];
  const keys = envelope.dotted.split(".");
  const found = [responseObject(payloads, operation), responseList(payloads, operation)];
  const isDescribed = (start: number): boolean =>
    found.some((each) => keys.slice(start).every((key, index) => each?.at[index] === key));
  return keys.slice(0, [...keys.keys(), keys.length].find(isDescribed));
}

/**
 * Where the answer to `operation` holds its object or list, if `envelope` settles that. `own` are the object's
 * own fields, which are no envelope even if they have its name.
 */
export function declaredPlace(
  payloads: Payloads,
  operation: Operation,
  envelope: Envelope | undefined,
  own: readonly RestField[] = [],
): Unwrapped | undefined {
  if (!envelope || (envelope.scope === "defaults" && envelope.dotted !== "")) return undefined;
  const { dotted, scope, location } = envelope;
  const response = payloads.response(operation)?.type ?? ANY;
  const keys = dotted.split(".");
  for (const start of keys.keys()) {
    const at = payloads.resolve(response, keys.slice(start).join("."));
    const type = payloads.at(response, at);
    const isOwn = scope === "resource" && own.some(({ wireName }) => wireName === at[0]);
    if (
      type &&
      !isOwn &&
      !at.includes("*", start > 0 ? 0 : at.length) &&
      !(at[0] === "*" && scope === "resource")
    )
      return { at, type, outer: keys.slice(0, start) };
  }
  if (response.kind === "any" || response.kind === "map") {
    const isPayload = response.kind === "map" && scope === "resource";
    return isPayload ? { at: [], type: response, outer: keys } : { at: keys, type: ANY };
  }
  const holders = payloads.fields(response).filter(({ type }) => !membersOf(type).some(isScalar));
  checkSpelling(payloads, holders, dotted, location);
  return {
    at: [],
    type: (responseList(payloads, operation) ?? responseObject(payloads, operation)).type,
    outer: keys,
  };
}
