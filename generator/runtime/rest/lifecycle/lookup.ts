// Asks the API for one object, and tells "it is gone" from "something else answered".
import type { Condition, JsonPath } from "../../../model/rest-api.js";
import {
  readExtras,
  scopeOf,
  send,
  unwrap,
  type CallValues,
  type CallContext,
  type ResourceContext,
} from "../http/call-context.js";
import { readList } from "../http/paging.js";
import { buildRequest, resolveSource } from "../http/requests.js";
import { isWebPage, matchesAny, responseOf, type ApiResponse } from "../http/responses.js";
import { isEmpty, isList, pickFields, valueAt, type Fields, type Value } from "../values/value.js";
import { fieldsFromWire } from "../values/wire.js";

/** The values that a condition looks at: one, or one for each item where its path has a "*". */
export function valuesAt(wire: Value | undefined, { at }: Condition): readonly Value[] {
  const found = valueAt(wire, at) ?? null;
  const depth = at.filter((step) => step === "*").length;
  return depth > 0 && isList(found) ? ((found as unknown[]).flat(depth - 1) as Value[]) : [found];
}

export function meets(
  value: Value,
  condition: Condition,
  operation: CallContext,
  values: CallValues,
): boolean {
  const { is, noneOf } = condition;
  const oneOf = is ? [resolveSource(is, scopeOf(operation, values)) ?? null] : condition.oneOf;
  const among = (options: readonly Value[]): boolean =>
    options.some((option) => String(option).toLowerCase() === String(value).toLowerCase());
  if (!oneOf && !noneOf) return !isEmpty(value);
  return (!oneOf || among(oneOf)) && !(noneOf && among(noneOf));
}

/** A gateway's own 404 page says nothing about the object, unless the API still answers beside it. */
async function apiAnswersBeside(
  operation: ResourceContext,
  { url }: ApiResponse,
  values: CallValues,
): Promise<boolean> {
  const { read, create } = operation.resource;
  const request = { ...(await buildRequest(read ?? create, scopeOf(operation, values))), body: undefined };
  const collection = new URL(url);
  collection.pathname = url.pathname.replace(/\/[^/]+(\/?)$/, "$1");
  try {
    await operation.client.send({ ...request, method: "GET", url: collection }, operation.deadline);
    return true;
  } catch (error) {
    const response = responseOf(error);
    return response !== undefined && (response.status === 405 || !isWebPage(response));
  }
}

function isNotFound({ resource }: ResourceContext, error: unknown): boolean {
  const response = responseOf(error);
  return (
    response !== undefined &&
    matchesAny(response, [{ status: 404 }, { status: 410 }, ...(resource.goneOn ?? [])])
  );
}

/** Whether a "not found" can be trusted enough to drop the object from the state. */
export async function confirmsGone(
  operation: ResourceContext,
  error: unknown,
  values: CallValues,
): Promise<boolean> {
  const response = responseOf(error);
  if (!response || !isNotFound(operation, error)) return false;
  if (!isWebPage(response) || matchesAny(response, operation.resource.goneOn)) return true;
  return apiAnswersBeside(operation, response, values);
}

/** A server may change the case of a name that the caller picked. */
function itemWithId(items: readonly Value[], idAt: JsonPath, id: string): Value | undefined {
  const idOf = (item: Value): string => String(valueAt(item, idAt));
  const folded = [id.toUpperCase(), id.toLowerCase()];
  return items.find((item) => idOf(item) === id) ?? items.find((item) => folded.includes(idOf(item)));
}

/**
 * The object in wire form, or undefined if it is gone. A resource with no read gives an empty object.
 * A hasty look-up takes any 404 at its word, and serves where nothing leaves the state on that account.
 */
export async function lookUp(
  operation: ResourceContext,
  values: CallValues,
  manner: "careful" | "hasty" = "careful",
): Promise<Value | undefined> {
  const { read, readFromList, goneWhen = [], goneOn = [] } = operation.resource;
  if (!read) return {};
  let wire: Value | undefined;
  try {
    if (readFromList) {
      const items = await readList(operation, { call: read, paging: readFromList.paging }, values);
      wire = itemWithId(items, readFromList.keys[0] ?? [], String(values.address.at(-1)));
    } else {
      const expected = goneOn.map(({ status }) => status);
      wire = unwrap(read, await send(operation, read, values, { repeatable: true, expected })) ?? {};
      if (typeof wire === "string" && /^\s*[[{<]/.test(wire))
        throw new Error(`The answer to ${read.method} ${read.path} is not a JSON object.`);
    }
  } catch (error) {
    const gone =
      manner === "hasty" ? isNotFound(operation, error) : await confirmsGone(operation, error, values);
    if (gone) return undefined;
    throw error;
  }
  const deleted = goneWhen.some((condition) =>
    valuesAt(wire, condition).some((value) => meets(value, condition, operation, values)),
  );
  return deleted ? undefined : wire;
}

/** A response's fields by code name. A parent's wire name may mean something else there, as `id` does. */
export function fieldsInResponse({ resource, node }: ResourceContext, wire: Value | undefined): Fields {
  const given = resource.id.flatMap(({ field, at }) => (at ? [] : (field ?? [])));
  return pickFields(fieldsFromWire(wire, node), (name) => !given.includes(name));
}

/** All that reads show of an object, given the answer to its main read. */
export async function liveFields(
  operation: ResourceContext,
  wire: Value,
  values: CallValues,
): Promise<Fields> {
  const { resource, node } = operation;
  const fields = fieldsInResponse(operation, wire);
  const extraValues = { ...values, fields: { ...values.fields, ...fields } };
  return { ...fields, ...(await readExtras(operation, resource.extraReads, extraValues, node)) };
}
