import type { ResponseMatch } from "../../../model/rest-api.js";
import { Refusal } from "../values/refusal.js";
import { Stopped, type Deadline } from "./deadline.js";
import {
  deniesSuccess,
  describeResponse,
  isWebPage,
  matchesAny,
  messageOf,
  RequestError,
  type ApiResponse,
} from "./responses.js";
import { progressOf, type ApiRequest, type Transport } from "./transport.js";

const MAX_REDIRECTS = 5;
/** For faults. A request that is only throttled is tried until its deadline. */
const MAX_TRIES = 6;
const LONGEST_BACKOFF_MS = 30_000;
const NOTHING_DONE: readonly ResponseMatch[] = [{ status: 408 }, { status: 429 }];
const PASSING_FAULTS = [500, 502, 503, 504];

interface Failure {
  readonly reason: string;
  readonly response?: ApiResponse;
  readonly retry: "never" | "fault" | "throttled";
  readonly uncertain: boolean;
}

/** `Retry-After` holds seconds or an HTTP date. */
function retryAfterMs(response: ApiResponse | undefined, now: number): number {
  const header = response?.headers.get("retry-after") ?? "";
  return (/^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now) || 0;
}

function redirectOf({ method }: ApiRequest, response: ApiResponse): URL | undefined {
  // The method is kept. Other redirects ask for a GET, whose success would say nothing about a write.
  const followed = [307, 308, ...(method === "POST" ? [] : [301]), ...(method === "GET" ? [302, 303] : [])];
  const location = response.headers.get("location");
  return followed.includes(response.status) && location && URL.canParse(location, response.url.href)
    ? new URL(location, response.url)
    : undefined;
}

export interface SendOptions {
  /**
   * Without this, a request is sent again only when the API cannot have acted on it. By default, all but a
   * POST.
   */
  readonly repeatable?: boolean;
  /** Error statuses that are an answer to the caller, and so are not retried. */
  readonly expected?: readonly number[];
}

const OVERLOADED = new Refusal("The server is unavailable.", {
  override: { when: "the server cannot take several requests at once", yaml: "provider:\n  parallel: 1" },
});

/** Sends requests, with redirects and retries, and gives back only successful responses. */
export class ApiClient {
  readonly #transport: Pick<Transport, "exchange" | "isOwnOrigin">;
  readonly #nothingDone: readonly ResponseMatch[];

  constructor(
    transport: Pick<Transport, "exchange" | "isOwnOrigin">,
    retryOn: readonly ResponseMatch[] = [],
  ) {
    this.#transport = transport;
    this.#nothingDone = [...NOTHING_DONE, ...retryOn];
  }

  isOwnOrigin(url: URL): boolean {
    return this.#transport.isOwnOrigin(url);
  }

  async send(request: ApiRequest, deadline: Deadline, options: SendOptions = {}): Promise<ApiResponse> {
    const { repeatable = request.method !== "POST", expected = [] } = options;
    const label = `${request.method} ${request.url.pathname}`;
    deadline.check(`about to send ${label}`);
    let uncertain = false;
    for (let attempt = 0, faults = 0; ; attempt++) {
      const outcome = await this.#attempt(request, deadline);
      if (!("retry" in outcome)) return outcome;
      if (request.method === "GET" && !outcome.response) deadline.check(`waiting for ${label}`);
      uncertain ||= outcome.uncertain;
      const failure = (note = "", cause?: unknown): RequestError =>
        new RequestError(
          `${label} failed: ${outcome.reason}${note}`,
          { response: outcome.response, uncertain },
          cause ?? (outcome.response?.status === 503 ? OVERLOADED : undefined),
        );

      if (outcome.retry === "never" || expected.includes(outcome.response?.status ?? 0)) throw failure();
      if (outcome.uncertain && !repeatable) throw failure();
      if (outcome.retry === "fault" && ++faults === MAX_TRIES) throw failure(` (tried ${faults} times)`);
      const askedMs = retryAfterMs(outcome.response, deadline.clock.now());
      if (askedMs > deadline.remainingMs) {
        throw failure(` (the API asks to wait ${Math.ceil(askedMs / 1000)} s, which is past the timeout)`);
      }
      try {
        await deadline.pause(
          Math.max(askedMs, deadline.backoffMs(attempt + 1, LONGEST_BACKOFF_MS)),
          "waiting to retry",
        );
      } catch (error) {
        throw error instanceof Stopped ? failure(`\n${error.message}`, error) : error;
      }
    }
  }

  async #attempt(first: ApiRequest, deadline: Deadline): Promise<ApiResponse | Failure> {
    for (let request = first, redirects = 0; ; redirects++) {
      let response: ApiResponse;
      try {
        response = await this.#transport.exchange({ ...request, wantsJson: true }, deadline);
      } catch (error) {
        const progress = progressOf(error);
        const reason = messageOf(error) || String((error as { code?: unknown }).code);
        return { reason, retry: progress === "refused" ? "never" : "fault", uncertain: progress === "sent" };
      }
      const url = redirectOf(request, response);
      if (!url || !this.isOwnOrigin(url) || redirects === MAX_REDIRECTS)
        return this.#judge(request, response);
      request = { ...request, url };
    }
  }

  #judge(request: ApiRequest, response: ApiResponse): ApiResponse | Failure {
    const { status } = response;
    // "See Other" is how some APIs answer a create that worked.
    const succeeded =
      (status >= 200 &&
        status < 300 &&
        !isWebPage(response) &&
        !(request.method !== "GET" && deniesSuccess(response))) ||
      (status === 303 && request.method === "POST");
    if (succeeded) return response;
    const reason = describeResponse(response);
    if (status >= 300 && status < 400) {
      const target = response.headers.get("location")?.replace(/[?#].*/s, "") ?? "nowhere";
      const advice = `It redirects to ${target}, which is not followed. Check the provider's \`url\`.`;
      return { reason: `${reason}\n${advice}`, response, retry: "never", uncertain: status < 307 };
    }
    if (matchesAny(response, this.#nothingDone))
      return { reason, response, retry: "throttled", uncertain: false };
    const retry = PASSING_FAULTS.includes(status) ? "fault" : "never";
    return { reason, response, retry, uncertain: status < 300 || status >= 500 };
  }
}
