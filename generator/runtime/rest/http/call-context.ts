import type { ApiResource, Call, ExtraRead } from "../../../model/rest-api.js";
import type { ApiClient, SendOptions } from "./client.js";
import type { Deadline } from "./deadline.js";
import { buildRequest, type Scope } from "./requests.js";
import { bodyOf, responseOf, type ApiResponse } from "./responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isEmpty, valueAt, type Fields, type Value } from "../values/value.js";
import { fromWire } from "../values/wire.js";

/** What one request from the engine needs in order to talk to the API. */
export interface CallContext {
  readonly client: ApiClient;
  readonly baseUrl: string;
  readonly settings: Fields;
  readonly deadline: Deadline;
  /** The resource's properties, or the function's arguments. */
  readonly node: SchemaNode;
  readonly warn: (message: string) => void;
}

export interface ResourceContext extends CallContext {
  readonly resource: ApiResource;
}

/** The part of a scope that differs from call to call. */
export type CallValues = Omit<Scope, "baseUrl" | "settings" | "node">;

export function scopeOf({ baseUrl, settings, node }: CallContext, values: CallValues): Scope {
  return { ...values, baseUrl, settings, node };
}

export async function send(
  operation: CallContext,
  call: Call,
  values: CallValues,
  options?: SendOptions,
): Promise<ApiResponse> {
  const request = await buildRequest(call, scopeOf(operation, values));
  return operation.client.send(request, operation.deadline, options);
}

/**
 * The object in a response. An answer of another shape is an error, as it would read as "everything is
 * unset".
 */
export function unwrap(call: Call, response: ApiResponse): Value | undefined {
  const body = bodyOf(response);
  const inner = valueAt(body, call.unwrap ?? []);
  if (inner === undefined && !isEmpty(body)) {
    throw new Error(
      `The answer to ${call.method} ${response.url.pathname} has no "${call.unwrap?.join(".")}".`,
    );
  }
  return inner;
}

/** The fields of `node` that further requests fill. */
export async function readExtras(
  operation: CallContext,
  reads: readonly ExtraRead[] | undefined,
  values: CallValues,
  node: SchemaNode,
): Promise<Fields> {
  const results = await Promise.all(
    (reads ?? []).map(async ({ call, fields, absentOn = [] }) => {
      const absent = [404, ...absentOn];
      try {
        const wire = unwrap(call, await send(operation, call, values, { expected: absent }));
        return fields.map(({ name, at }) => [name, fromWire(valueAt(wire, at), node.child(name))] as const);
      } catch (error) {
        if (absent.includes(responseOf(error)?.status ?? 0)) return [];
        throw error;
      }
    }),
  );
  return fieldsOf(results.flat());
}
