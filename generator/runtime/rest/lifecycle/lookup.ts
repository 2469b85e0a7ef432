// Asks the API for the object at one address.
import type { ApiResource, Call, JsonPath } from "../../../model/rest-api.js";
import { Misfit, scopeOf, send, unwrap, type CallValues } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import { bareRequest } from "../http/requests.js";
import { bodyOf, type ApiResponse } from "../http/responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import { printJson } from "../values/json.js";
import { Refusal } from "../values/refusal.js";
import {
  isEmpty,
  isFields,
  isSet,
  keysOf,
  member,
  pickFields,
  valueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { fieldsFromWire, fitsObject, keysInResponse } from "../values/wire.js";
import { addressFields, addressUnder } from "./address.js";
import { firstMet } from "./conditions.js";
import type { ResourceContext } from "./context.js";
import { readExtras } from "./extra-reads.js";
import { assertGone, isDoubtful, saysNotFound } from "./not-found.js";
import { unwrapOverride } from "./overrides.js";

const DEEPEST_ENVELOPE = 2;
const LONGEST_PAUSE_MS = 4000;

export interface Reading {
  readonly wire: Value;
  /** Null is kept: it is the API's word that a field has no value. */
  readonly fields: Fields;
  /** The address that was asked for, or the one that the object names where the API redirected. */
  readonly address: readonly Value[];
  readonly redirected?: boolean;
  readonly etag?: string;
}

/** A response's fields by code name. A parent's wire name may mean something else there, as `id` does. */
export function fieldsInResponse({ resource, node }: ResourceContext, wire: Value | undefined): Fields {
  const given = resource.id.flatMap(({ field, at }) =>
    field === undefined || at || node.child(field).field?.wireName !== "id" ? [] : field,
  );
  return pickFields(fieldsFromWire(wire, node, "keep"), (name) => !given.includes(name));
}

/** The place, below `wire`, of an object that passes `test`. */
export function findEnvelope(
  wire: Value | undefined,
  test: (inner: Value) => boolean,
  depth = DEEPEST_ENVELOPE,
): JsonPath | undefined {
  const keys = depth === 0 ? [] : keysOf(wire).filter((key) => isFields(member(wire, key)));
  const direct = keys.find((key) => test(member(wire, key) ?? null));
  if (direct !== undefined) return [direct];
  return keys.flatMap((key) => {
    const below = findEnvelope(member(wire, key), test, depth - 1);
    return below ? [[key, ...below]] : [];
  })[0];
}

/** The index of the item that has the last parts of `address`. A server may change the case of a name. */
export function indexOfItem(
  items: readonly Value[],
  keys: readonly JsonPath[],
  address: readonly Value[],
): number {
  const wanted = address.slice(-keys.length).map(String);
  const indexBy = (matches: (shown: string, part: string) => boolean): number =>
    items.findIndex((item) =>
      keys.every((at, index) => matches(String(valueAt(item, at)), wanted[index] ?? "")),
    );
  const exact = indexBy((shown, part) => shown === part);
  return exact >= 0
    ? exact
    : indexBy((shown, part) => [part, part.toUpperCase(), part.toLowerCase()].includes(shown));
}

/** An undeclared key whose object has far more of the fields. An envelope's own keys may match one by chance. */
function betterEnvelope(node: SchemaNode, wire: Value | undefined): string | undefined {
  const keys = keysInResponse(node);
  const count = (value: Value | undefined): number =>
    keysOf(value).filter((key) => keys.includes(key)).length;
  return keysOf(wire).find((key) => !keys.includes(key) && count(member(wire, key)) > 2 * count(wire));
}

function misfit(
  context: ResourceContext,
  call: Call,
  response: ApiResponse,
  address: readonly Value[],
  cause: Misfit,
): Error {
  const { resource, node } = context;
  const body = bodyOf(response);
  const fits = (inner: Value): boolean => !isEmpty(inner) && fitsObject(inner, node);
  const inner = betterEnvelope(node, valueAt(body, call.unwrap ?? []));
  const place = inner
    ? [...(call.unwrap ?? []), inner]
    : call.unwrap && body !== undefined && fits(body)
      ? []
      : findEnvelope(body, fits);
  if (!place) return cause;
  const where = place.length > 0 ? `inside "${place.join(".")}"` : "with no envelope";
  return new Refusal(
    `${cause.message} Its fields are ${where}.`,
    {
      override: unwrapOverride(resource, place, address),
    },
    cause,
  );
}

/** Some APIs keep what is deleted, and mark it. */
function isGone(context: ResourceContext, wire: Value | undefined, values: CallValues): boolean {
  const isInput = (context.node.fields.get("deleted")?.field?.input ?? "none") !== "none";
  if (member(wire, "deleted") === true && !isInput) return true;
  return firstMet(context.resource.goneWhen ?? [], wire, scopeOf(context, values)) !== undefined;
}

function objectIn(
  context: ResourceContext,
  call: Call,
  response: ApiResponse,
  values: CallValues,
): Value | undefined {
  const { resource, node } = context;
  try {
    const wire = unwrap(call, response);
    const hasErrors = (body: Value | undefined): boolean =>
      !isEmpty(member(body, "errors") ?? member(body, "error"));
    if (wire === null && !hasErrors(bodyOf(response))) return resource.singleton ? {} : undefined;
    if (isGone(context, wire, values)) return undefined;
    const idKeys = resource.id.flatMap(({ at }) => at?.slice(-1) ?? []);
    const blank = isEmpty(wire) && !resource.singleton && showsAnyOf(context, values.fields);
    if (wire === null || blank || !fitsObject(wire, node, idKeys) || betterEnvelope(node, wire))
      throw new Misfit(call, response, "the object");
    return wire ?? {};
  } catch (error) {
    throw error instanceof Misfit ? misfit(context, call, response, values.address, error) : error;
  }
}

/** Whether reads must show something of this object: an id that the server made, or a value that it has. */
function showsAnyOf({ resource, node }: ResourceContext, known: Fields): boolean {
  const keys = keysInResponse(node);
  if (keys.includes("") || keys.length === 0) return false;
  const isShown = (name: string): boolean =>
    !addressFields(resource).includes(name) &&
    isSet(known[name]) &&
    keys.includes(node.child(name).field?.wireName ?? "");
  return resource.id.at(-1)?.field === undefined || keysOf(known).some(isShown);
}

/** An item is missing from a list of several pages only if two passes over it agree. */
async function findInList(
  context: ResourceContext,
  call: Call,
  { keys, paging }: NonNullable<ApiResource["readFromList"]>,
  values: CallValues,
): Promise<Value | undefined> {
  for (let pass = 1, earlier = ""; ; pass++) {
    const { items, paged } = await readList(context, { call, paging }, values);
    const item = items[indexOfItem(items, keys, values.address)];
    const ids = paged && printJson(items.map((each) => keys.map((at) => valueAt(each, at) ?? null)));
    if (item !== undefined || !ids || ids === earlier) return item;
    await context.deadline.pause(
      pass > 1 ? context.deadline.backoffMs(pass, LONGEST_PAUSE_MS) : 0,
      "waiting for the list to stop changing",
    );
    earlier = ids;
  }
}

async function request(
  context: ResourceContext,
  read: Call,
  values: CallValues,
): Promise<Reading | undefined> {
  const { resource } = context;
  const { address } = values;
  if (resource.readFromList) {
    const wire = await findInList(context, read, resource.readFromList, values);
    return wire === undefined || isGone(context, wire, values)
      ? undefined
      : { wire, fields: fieldsInResponse(context, wire), address };
  }
  const expected = resource.goneOn?.map(({ status }) => status);
  const response = await send(context, read, values, { repeatable: true, expected });
  const wire = objectIn(context, read, response, values);
  if (wire === undefined) return undefined;
  const fields = fieldsInResponse(context, wire);
  const path = ({ pathname }: URL): string => pathname.replace(/\/$/, "");
  const redirected = path(response.url) !== path(bareRequest(read, scopeOf(context, values)).url);
  return {
    wire,
    fields,
    address: redirected ? addressUnder(resource, address, fields) : address,
    redirected,
    etag: response.headers.get("etag"),
  };
}

/**
 * The object, or undefined if there is none. With "any", every 404 is taken at its word, which serves where
 * nothing leaves the state on that account.
 */
export async function lookUp(
  context: ResourceContext,
  { fields, address }: CallValues,
  notFound: "proven" | "any" = "proven",
): Promise<Reading | undefined> {
  const { read } = context.resource;
  const values = { fields, address };
  if (!read) return undefined;
  for (let again = false; ; again = true) {
    try {
      const reading = await request(context, read, values);
      if (reading) context.noteSecrets(reading.fields, reading.address);
      return reading;
    } catch (error) {
      if ((again || notFound === "any") && saysNotFound(context, error)) return undefined;
      await assertGone(context, error, values);
      // The gateway may have answered for the API a moment ago, and no longer.
      if (!isDoubtful(context, error)) return undefined;
    }
  }
}

/** The reading with the fields that further requests fill. */
export async function withExtras(
  context: ResourceContext,
  reading: Reading,
  known: Fields,
): Promise<Reading> {
  const { fields, address } = reading;
  const values = { fields: { ...known, ...fields }, address };
  const extras = await readExtras(context, context.resource.extraReads, values, context.node);
  return { ...reading, fields: { ...fields, ...extras } };
}
