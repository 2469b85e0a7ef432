// Sends one write, under the lock that the API asks for.
import type { Call, ListRewrite } from "../../../model/rest-api.js";
import { scopeOf, send, type CallValues } from "../http/call-context.js";
import type { SendOptions } from "../http/client.js";
import { readPage } from "../http/paging.js";
import { assembleBody } from "../http/requests.js";
import { responseOf, type ApiResponse } from "../http/responses.js";
import { printJson } from "../values/json.js";
import { isFields, member, pickFields, valueAt, type Fields, type Value } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { indexOfItem, lookUp, type Reading } from "./lookup.js";
import { observe } from "./observe.js";
import type { State } from "./state.js";
import { patiently } from "./waits.js";

const CONFLICTS = [409, 412];
const MAX_CONFLICTS = 5;

export interface WriteRequest extends SendOptions {
  readonly call: Call;
  /** The object as it was last read; absent for a new one. */
  readonly current?: { readonly state: State; readonly reading?: Reading };
  /** The request's values, given the object's fields as they now are. */
  readonly values: (fields: Fields) => CallValues;
  readonly removes?: boolean;
}

/** A request that is ready to send, and the lock that it names. */
interface Prepared {
  readonly call: Call;
  readonly values: CallValues;
  readonly lock: string | undefined;
}

/** The parent's write, with its list as it is now but for this one item. */
async function withWholeList(
  context: ResourceContext,
  rewrite: ListRewrite,
  request: WriteRequest,
): Promise<Prepared> {
  const { read = request.call, readFromList, etag } = context.resource;
  const values = request.values(request.current?.state.fields ?? {});
  const { items, body, response } = await readPage(context, read, values);
  const index = indexOfItem(items, readFromList?.keys ?? [], values.address);
  const parts = request.call.body ?? [];
  // Keys that the document lacks are kept, and those that the program has removed are not.
  const old = items[index];
  const kept = isFields(old) ? pickFields(old, (key) => !parts.some(({ at }) => at[0] === key)) : {};
  const item = request.removes
    ? []
    : [{ ...kept, ...(assembleBody(parts, scopeOf(context, { ...values, mergePatch: false })) as Fields) }];
  const list = index < 0 ? [...items, ...item] : items.toSpliced(index, 1, ...item);
  const carried = rewrite.carry.map(({ from, to }) => [to, valueAt(body, from)] as const);
  const constants = [...carried, [rewrite.at, list] as const].flatMap(
    ([at, value]: readonly [readonly string[], Value | undefined]) =>
      value === undefined ? [] : { at, from: { value: value as never } },
  );
  const ifMatch = etag ? response.headers.get("etag") : undefined;
  return {
    call: { ...request.call, body: constants },
    values: { ...values, ifMatch },
    lock: printJson([ifMatch ?? null, body ?? null]),
  };
}

async function prepare(context: ResourceContext, request: WriteRequest, again: boolean): Promise<Prepared> {
  const { resource, node } = context;
  const { call, current } = request;
  if (resource.rewritesList) return withWholeList(context, resource.rewritesList, request);
  const reading = again && current ? await lookUp(context, current.state, "any") : current?.reading;
  const fields =
    again && current && reading ? observe(current.state, reading.fields, node).fields : current?.state.fields;
  const ifMatch = resource.etag ? reading?.etag : undefined;
  const version = resource.versionField === undefined ? undefined : member(fields, resource.versionField);
  const lock = (ifMatch ?? version) === undefined ? undefined : printJson([ifMatch ?? null, version ?? null]);
  return { call, values: { ...request.values(fields ?? {}), ifMatch, held: reading?.fields }, lock };
}

/** After a conflict, the write is made again from a read that shows the newer version. */
export async function sendWrite(context: ResourceContext, request: WriteRequest): Promise<ApiResponse> {
  let prepared = await prepare(context, request, false);
  for (let conflicts = 1; ; conflicts++) {
    const { call, values, lock } = prepared;
    try {
      return await send(context, call, values, { repeatable: request.repeatable });
    } catch (error) {
      if (
        lock === undefined ||
        conflicts === MAX_CONFLICTS ||
        !CONFLICTS.includes(responseOf(error)?.status ?? 0)
      )
        throw error;
      prepared = await patiently(context, {
        awaited: "a read to show the newer version",
        probe: () => prepare(context, request, true),
        done: (next) => next.lock !== lock,
      });
      if (prepared.lock === lock) throw error;
    }
  }
}
