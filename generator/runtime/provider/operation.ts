import type { ApiResource, Call, ExtraRead } from "../../model/rest-api.js";
import type { ApiClient, SendOptions } from "./client.js";
import type { Deadline } from "./deadline.js";
import { buildRequest, type Scope } from "./requests.js";
import { bodyOf, responseOf, type ApiResponse } from "./responses.js";
import type { Slot } from "./slots.js";
import { fieldsOf, isEmpty, valueAt, type Fields, type Value } from "./values.js";
import { fromWire } from "./wire.js";

/** What one request from the engine needs in order to talk to the API. */
export interface Operation {
  readonly client: ApiClient;
  readonly baseUrl: string;
  readonly settings: Fields;
  readonly deadline: Deadline;
  /** The resource's properties, or the function's arguments. */
  readonly slot: Slot;
  readonly warn: (message: string) => void;
}

export interface ResourceOperation extends Operation {
  readonly resource: ApiResource;
}

/** The part of a scope that differs from call to call. */
export type CallValues = Omit<Scope, "baseUrl" | "settings" | "slot">;

export function scopeOf({ baseUrl, settings, slot }: Operation, values: CallValues): Scope {
  return { ...values, baseUrl, settings, slot };
}

export async function send(
  operation: Operation,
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

/** The fields of `slot` that further requests fill. */
export async function readExtras(
  operation: Operation,
  reads: readonly ExtraRead[] | undefined,
  values: CallValues,
  slot: Slot,
): Promise<Fields> {
  const results = await Promise.all(
    (reads ?? []).map(async ({ call, fields, absentOn = [] }) => {
      const absent = [404, ...absentOn];
      try {
        const wire = unwrap(call, await send(operation, call, values, { expected: absent }));
        return fields.map(({ name, at }) => [name, fromWire(valueAt(wire, at), slot.child(name))] as const);
      } catch (error) {
        if (absent.includes(responseOf(error)?.status ?? 0)) return [];
        throw error;
      }
    }),
  );
  return fieldsOf(results.flat());
}
