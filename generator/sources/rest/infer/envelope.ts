import type { RestField } from "../../../model/rest.js";
import type { JsonPath } from "../../../model/rest-api.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import type { Operation } from "../document/operations.js";
import { hasKind, isBinary, itemsOf, Payloads } from "../document/payloads.js";
import { nounOf } from "../document/route.js";
import { bare, singular } from "../words.js";

/** What a body is about, and where the body holds it. */
export interface Unwrapped {
  readonly at: JsonPath;
  readonly type: TypeRef;
  /** An envelope that the document does not show. `at` starts within it. */
  readonly outer?: JsonPath;
}

export function wholePlace({ outer = [], at }: Omit<Unwrapped, "type">): JsonPath {
  return [...outer, ...at];
}

const WRAPPER =
  /^(?:data|result|results|item|items|response|payload|value|values|records|entries|elements|content|list|objects|resources|rows|hits)$/;
const ABOUT_THE_RESPONSE =
  /^(?:meta|metadata|links?|included|jsonapi|errors?|messages?|warnings?|success|ok|status|statuscode|code|kind|object|etag|url|uri|href|self|selflink|requestid|traceid|timestamp|time|took|elapsed|usage|msg|errno|errcode|apiversion|resultinfo|responsemetadata|start|end|first|last|size|length|unreachable)$|^@|pag(?:e|ing|ination)|cursor|next|prev|total|count|limit|offset|more|continuation|marker|truncated/;
const IDENTITY = /^(?:id|uuid|name)$/;

/** Whether a field is about the response itself, and not about what it carries. */
export function isAside({ wireName }: RestField): boolean {
  return ABOUT_THE_RESPONSE.test(bare(wireName));
}

function isNamedFor({ wireName }: RestField, noun: readonly string[]): boolean {
  return noun.length > 0 && singular(wordsOf(wireName)).join("").endsWith(noun.join(""));
}

function hasIdentity(fields: readonly RestField[]): boolean {
  return fields.some(({ wireName }) => IDENTITY.test(bare(wireName)));
}

function objectEnvelope(payloads: Payloads, type: TypeRef, noun: readonly string[]): RestField | undefined {
  const fields = payloads.fields(type);
  if (hasIdentity(fields)) return undefined;
  const objects = fields.filter((field) => hasKind(field.type, "object"));
  const inner = objects.find((field) => isNamedFor(field, noun)) ?? objects.find((field) => !isAside(field));
  if (!inner) return undefined;
  // Where one call can also make several, the plural sits beside the singular.
  if (!fields.every((field) => field === inner || isAside(field) || isNamedFor(field, noun)))
    return undefined;
  const wraps =
    WRAPPER.test(bare(inner.wireName)) || isNamedFor(inner, noun) || hasIdentity(payloads.fields(inner.type));
  return wraps ? inner : undefined;
}

/** The object in a response, out of its envelope if it has one. */
export function responseObject(payloads: Payloads, operation: Operation): Unwrapped {
  const type = payloads.response(operation)?.type ?? ANY;
  const inner = objectEnvelope(payloads, type, nounOf(operation.route));
  return inner ? { at: [inner.wireName], type: inner.type } : { at: [], type };
}

/** The object in a request. `returned` is the same object as responses give it. */
export function requestObject(
  payloads: Payloads,
  operation: Operation,
  returned: Unwrapped,
): Unwrapped | undefined {
  const type = payloads.request(operation)?.type;
  if (!type) return undefined;
  // Generators write this for a JSON body that the server reads as a stream.
  if (isBinary(type)) return { at: [], type: ANY };
  const [only, ...others] = payloads.fields(type).filter(({ input }) => input !== "none");
  const wraps =
    only &&
    others.length === 0 &&
    hasKind(only.type, "object") &&
    !payloads.field(returned.type, only.wireName) &&
    (only.wireName === returned.at[0] ||
      only.wireName === "data" ||
      isNamedFor(only, nounOf(operation.route)));
  return wraps ? { at: [only.wireName], type: only.type } : { at: [], type };
}

function listIn(
  payloads: Payloads,
  type: TypeRef,
  noun: readonly string[],
  depth: number,
): Unwrapped | undefined {
  const fields = payloads.fields(type);
  if (fields.length === 0) return itemsOf(type) && { at: [], type };
  const named = (field: RestField): boolean => WRAPPER.test(bare(field.wireName)) || isNamedFor(field, noun);
  const [only, ...others] = fields.filter(
    (field) => !isAside(field) || (named(field) && itemsOf(field.type)),
  );
  const lists = [only ?? [], others].flat().filter((field) => itemsOf(field.type));
  const paged = fields.some(({ wireName }) => /page|cursor|next/i.test(wireName));
  const inner = others.length === 0 ? only : paged && lists.length === 1 ? lists.find(named) : undefined;
  if (!inner || depth > 1) return undefined;
  // Without a telling name, a lone list of plain values is a setting rather than a collection.
  if (!named(inner) && itemsOf(inner.type) && !hasKind(itemsOf(inner.type) ?? ANY, "object"))
    return undefined;
  if (!itemsOf(inner.type) && !/^(?:data|result|response|embedded)$/.test(bare(inner.wireName)))
    return undefined;
  const list = listIn(payloads, inner.type, noun, depth + 1);
  return list && { at: [inner.wireName, ...list.at], type: list.type };
}

/** The list in a response, where the response is one and holds nothing else of substance. */
export function responseList(payloads: Payloads, operation: Operation): Unwrapped | undefined {
  return listIn(payloads, payloads.response(operation)?.type ?? ANY, nounOf(operation.route), 0);
}

/** Where a response may leave out the list at `at`: the other keys that it can have. */
export function besideList(
  payloads: Payloads,
  operation: Operation,
  { at, outer = [] }: Unwrapped,
): string[] | undefined {
  const response = payloads.response(operation)?.type;
  const list = payloads.field(payloads.at(response, at.slice(0, -1)), at.at(-1) ?? "");
  if (!list || (list.output === "always" && list.defaultValue === undefined)) return undefined;
  return outer.length > 0
    ? []
    : payloads.fields(response).flatMap(({ wireName }) => (wireName === at[0] ? [] : wireName));
}
