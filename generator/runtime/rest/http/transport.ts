import { rootCertificates } from "node:tls";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { getProxyForUrl } from "proxy-from-env";
import type { Dispatcher } from "undici";
import type { Call } from "../../../model/rest-api.js";
import type { Deadline } from "./deadline.js";
import type { ApiResponse } from "./responses.js";
import type { Connection } from "./connection.js";

export interface ApiRequest {
  readonly method: Call["method"];
  readonly url: URL;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body?: string | Uint8Array;
}

/** Sends one request with the credentials, and gives whatever answers. */
export type Exchange = (request: ApiRequest, deadline: Deadline) => Promise<ApiResponse>;

const MAX_CONNECTIONS = 32;
/** Shorter than any server's own limit, so that a create is never sent down a socket that is being closed. */
const KEEP_ALIVE_MS = 750;
/**
 * A write in flight outlives its deadline by this long, because its answer may hold the only copy of an
 * id.
 */
const WRITE_GRACE_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const FAILED_TO_CONNECT =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const REFUSED_TO_SEND = /CERT|^UNABLE_TO_|^ERR_(TLS|SSL_WRONG_VERSION)|^UND_ERR_(INVALID_ARG|PRX_TLS)$/;

/**
 * How far a request got before `error`: "refused" will fail again, and only "sent" can have reached the
 * API.
 */
export function progressOf(error: unknown): "refused" | "unsent" | "sent" {
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  if (REFUSED_TO_SEND.test(code) || message.startsWith("Proxy response")) return "refused";
  return FAILED_TO_CONNECT.test(code) && syscall !== "read" && syscall !== "write" ? "unsent" : "sent";
}

/** One HTTP exchange with the API's origin, which is the only one that it will talk to. */
export class Transport {
  readonly #connection: Connection;
  #dispatcher?: Promise<Dispatcher>;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  isOwnOrigin(url: URL): boolean {
    return url.origin === new URL(this.#connection.baseUrl).origin;
  }

  async exchange(request: ApiRequest, deadline: Deadline): Promise<ApiResponse> {
    const dispatcher = await (this.#dispatcher ??= this.#createDispatcher());
    const target = new URL(request.url);
    for (const [name, value] of this.#connection.query) target.searchParams.set(name, value);

    const reads = request.method === "GET";
    const controller = new AbortController();
    const abort = (): void => controller.abort(new Error("no answer came in time"));
    const limitMs = deadline.remainingMs + (reads ? 1 : WRITE_GRACE_MS);
    const timer = setTimeout(abort, Math.min(limitMs, LONGEST_TIMER_MS));
    if (reads) deadline.cancelled.addEventListener("abort", abort);
    try {
      const response = await dispatcher.request({
        origin: new URL(this.#connection.baseUrl).origin,
        path: target.pathname + target.search,
        method: request.method,
        headers: Object.fromEntries([
          ["accept", "application/json, */*;q=0.1"],
          ["user-agent", "specsmith"],
          ...request.headers,
          ...this.#connection.headers,
        ]),
        body: request.body,
        signal: controller.signal,
        idempotent: false,
        headersTimeout: reads ? undefined : 0,
      });
      const headers = new Map(
        Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
      );
      const bytes = await response.body.arrayBuffer();
      const zipped = headers.get("content-encoding") === "gzip" && bytes.byteLength > 0;
      const text = new TextDecoder().decode(zipped ? await promisify(gunzip)(bytes) : bytes);
      return { url: request.url, status: response.statusCode, headers, text };
    } finally {
      clearTimeout(timer);
      deadline.cancelled.removeEventListener("abort", abort);
    }
  }

  /** Loaded on first use: a preview with nothing to read never needs it. */
  async #createDispatcher(): Promise<Dispatcher> {
    const { Agent, ProxyAgent } = await import("undici");
    const { baseUrl, caCert, proxy = getProxyForUrl(baseUrl) } = this.#connection;
    const tls = caCert === undefined ? {} : { ca: [...rootCertificates, caCert] };
    const pool = {
      connections: MAX_CONNECTIONS,
      keepAliveTimeout: KEEP_ALIVE_MS,
      keepAliveMaxTimeout: KEEP_ALIVE_MS,
    };
    if (!proxy) return new Agent({ ...pool, connect: tls });
    // Plain HTTP is forwarded, as curl does it; HTTPS is tunnelled regardless.
    return new ProxyAgent({ ...pool, uri: proxy, requestTls: tls, proxyTls: tls, proxyTunnel: false });
  }
}
