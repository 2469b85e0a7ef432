import type { Call } from "../../../model/rest-api.js";
import type { SchemaNode } from "../values/schema-node.js";
import { valueOrNullAt, type Fields, type Value } from "../values/value.js";
import type { ApiClient, SendOptions } from "./client.js";
import type { Deadline } from "./deadline.js";
import { buildRequest, type Scope } from "./requests.js";
import { bodyOf, deniesSuccess, describeResponse, type ApiResponse } from "./responses.js";

/** What one request from the engine needs in order to talk to the API. */
export interface CallContext {
  readonly client: ApiClient;
  readonly baseUrl: string;
  readonly settings: Fields;
  readonly deadline: Deadline;
  /** The resource's properties, or the function's arguments. */
  readonly node: SchemaNode;
}

/** The part of a scope that differs from call to call. */
export type CallValues = Omit<Scope, "baseUrl" | "settings" | "node">;

/** An answer that reports success, but is not what the document describes. */
export class Misfit extends Error {
  readonly response: ApiResponse;

  /** It quotes only a denial, as any other body may hold secrets that nothing marks. */
  constructor({ method }: Call, response: ApiResponse, expected: string) {
    const said = deniesSuccess(response) ? `: ${describeResponse(response)}` : "";
    const empty = /\S/.test(response.text) ? "" : ": it is empty";
    super(
      `The answer to ${method} ${response.url.pathname} is not ${expected} that the document describes${said}${empty}.`,
    );
    this.response = response;
  }
}

/** The misfit of a 200 with no body, where the document says that it has the object. */
export function emptyAnswer(call: Call, response: ApiResponse): Misfit | undefined {
  const isEmpty = call.answersWithObject && response.status === 200 && !/\S/.test(response.text);
  return isEmpty ? new Misfit(call, response, "the object") : undefined;
}

export function scopeOf({ baseUrl, settings, node }: CallContext, values: CallValues): Scope {
  return { ...values, baseUrl, settings, node };
}

export async function send(
  context: CallContext,
  call: Call,
  values: CallValues,
  options?: SendOptions,
): Promise<ApiResponse> {
  return context.client.send(await buildRequest(call, scopeOf(context, values)), context.deadline, options);
}

/** What a response holds inside its envelope, which may be null. Only a 204 gives undefined. */
export function unwrap(call: Call, response: ApiResponse): Value | undefined {
  const inner = valueOrNullAt(bodyOf(response), call.unwrap ?? []);
  if ((inner === undefined && response.status !== 204) || deniesSuccess(response))
    throw new Misfit(call, response, call.unwrap ? `the object in "${call.unwrap.join(".")}"` : "the object");
  return inner;
}
