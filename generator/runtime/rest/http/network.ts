import type { Dispatcher } from "undici";
import type { Call } from "../../../model/rest-api.js";
import { TooLarge } from "./body-bytes.js";
import type { Connection } from "./connection.js";
import type { Deadline } from "./deadline.js";
import { dispatcherFor } from "./dispatcher.js";
import { ExchangeError } from "./failures.js";
import { responseContent } from "./response-content.js";
import type { ApiResponse } from "./responses.js";
import { LONGEST_TIMER_MS } from "./waiting.js";

export interface ApiRequest {
  readonly method: Call["method"];
  readonly url: URL;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body?: string | Uint8Array;
  /** The caller has no use for all the text of a large success, if it gets the JSON in it. */
  readonly wantsJson?: boolean;
}

/** A write in flight outlives its deadline by this long, because its answer may hold the only copy of an id. */
const WRITE_GRACE_MS = 30_000;
/** The alerts with which a server ends a handshake, before it has read any request. */
const HANDSHAKE_ALERT = /^ERR_SSL_.*ALERT_(.*CERTIFICATE.*|UNKNOWN_CA|HANDSHAKE_FAILURE|ACCESS_DENIED)$/;

function explained(error: unknown, reads: boolean): unknown {
  // A read would only be as large again, while a write may have been carried out.
  if (error instanceof TooLarge) return new ExchangeError(error.message, reads ? "refused" : "sent");
  const alert = HANDSHAKE_ALERT.exec(String((error as NodeJS.ErrnoException).code))?.[1];
  if (alert === undefined) return error;
  const reason = alert.toLowerCase().replaceAll("_", " ");
  return new ExchangeError(
    `the server ended the TLS handshake (${reason}). If it wants a client certificate, set \`clientCert\` and \`clientKey\` to one that it trusts.`,
    "refused",
  );
}

/** Sends a request as it is, under the connection's certificates and proxies. It follows no redirect. */
export class Network {
  readonly #connection: Connection;
  readonly #dispatchers = new Map<string, Promise<Dispatcher>>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async send(
    { method, url, headers, body, wantsJson }: ApiRequest,
    deadline: Deadline,
  ): Promise<ApiResponse> {
    const { origin } = url;
    const dispatcher = this.#dispatchers.get(origin) ?? dispatcherFor(origin, this.#connection);
    this.#dispatchers.set(origin, dispatcher);

    const reads = method === "GET";
    const controller = new AbortController();
    const abort = (): void => controller.abort(new Error("no answer came in time"));
    const limitMs = deadline.remainingMs + (reads ? 1 : WRITE_GRACE_MS);
    const timer = setTimeout(abort, Math.min(limitMs, LONGEST_TIMER_MS));
    if (reads) deadline.cancelled.addEventListener("abort", abort);
    try {
      const response = await (
        await dispatcher
      ).request({
        origin,
        path: url.pathname + url.search,
        method,
        headers: Object.fromEntries([
          ["accept", "application/json, */*;q=0.1"],
          ["user-agent", "specsmith"],
          ...headers,
        ]),
        body,
        signal: controller.signal,
        idempotent: false,
        headersTimeout: reads ? undefined : 0,
      });
      const answered = new Map(
        Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
      );
      const status = response.statusCode;
      // Rules search all the text of an error.
      const parses = wantsJson === true && status < 300;
      const content = await responseContent(response.body, answered.get("content-encoding"), parses);
      return { url, status, headers: answered, ...content };
    } catch (error) {
      throw explained(error, reads);
    } finally {
      clearTimeout(timer);
      deadline.cancelled.removeEventListener("abort", abort);
    }
  }
}
