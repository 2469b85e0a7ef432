// OAuth2's client credentials grant: RFC 6749, sections 2.3.1, 4.4 and 5.
import type { Redactor } from "../values/redactor.js";
import { member } from "../values/value.js";
import type { Clock } from "./clock.js";
import { Deadline } from "./deadline.js";
import { ExchangeError, progressOf, type Progress } from "./failures.js";
import type { Network } from "./network.js";
import type { OAuth2Client } from "./oauth2-client.js";
import { bodyOf, describeResponse, messageOf, type ApiResponse } from "./responses.js";
import { beforeSending } from "./waiting.js";

const TIMEOUT_SECONDS = 30;
/** A token is renewed this long before it expires, or at half of a shorter life. */
const MARGIN_MS = 60_000;
const FITS_A_HEADER = /^[\x20-\x7e]+$/;

/** Where the client's id and secret go. */
type Authentication = "basic" | "body";

function formEncoded(text: string): string {
  return new URLSearchParams({ "": text }).toString().slice(1);
}

function refusesClient(response: ApiResponse): boolean {
  return response.status === 401 || member(bodyOf(response), "error") === "invalid_client";
}

/** Fetches a token when one is first needed, and again when it nears its end. */
export class AccessTokens {
  readonly #client: OAuth2Client;
  readonly #network: Network;
  readonly #redactor: Redactor;
  /** The way that last worked. */
  #authentication: Authentication;
  #current: { readonly token: string; readonly renewAt: number } | undefined;
  #fetching: Promise<string> | undefined;

  constructor(client: OAuth2Client, network: Network, redactor: Redactor) {
    this.#client = client;
    this.#network = network;
    this.#redactor = redactor;
    this.#authentication = client.secret === undefined ? "body" : "basic";
  }

  async get(deadline: Deadline): Promise<string> {
    if (this.#current && deadline.clock.now() < this.#current.renewAt) return this.#current.token;
    this.#fetching ??= this.#fetch(deadline.clock).finally(() => (this.#fetching = undefined));
    return beforeSending(this.#fetching, deadline, "an access token");
  }

  /** The API has refused this token. Another request may already have replaced it. */
  discard(token: string): void {
    if (this.#current?.token === token) this.#current = undefined;
  }

  async #fetch(clock: Clock): Promise<string> {
    const askedAt = clock.now();
    let authentication = this.#authentication;
    let response = await this.#ask(authentication, clock);
    if (authentication === "basic" && refusesClient(response)) {
      authentication = "body";
      response = await this.#ask(authentication, clock);
    }
    const body = bodyOf(response);
    const [token, type = "bearer"] = [member(body, "access_token"), member(body, "token_type")];
    this.#redactor.add([token ?? null, member(body, "refresh_token") ?? null]);
    if (response.status >= 300 || token === undefined) throw this.#refusal(response);
    if (typeof token !== "string" || !FITS_A_HEADER.test(token) || String(type).toLowerCase() !== "bearer") {
      throw this.#failure(`its answer, of type ${String(type)}, is no bearer token`, "refused");
    }
    // Without a stated life, the token serves until the API refuses it.
    const lifeMs = Number(member(body, "expires_in")) * 1000 || Infinity;
    this.#current = { token, renewAt: askedAt + Math.max(lifeMs - MARGIN_MS, lifeMs / 2) };
    this.#authentication = authentication;
    return token;
  }

  async #ask(authentication: Authentication, clock: Clock): Promise<ApiResponse> {
    const { tokenUrl, id, secret, scope } = this.#client;
    const headers = new Map([
      ...this.#client.headers,
      ["accept", "application/json"],
      ["content-type", "application/x-www-form-urlencoded"],
    ]);
    const form = new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) });
    if (authentication === "basic") {
      const pair = Buffer.from(`${formEncoded(id)}:${formEncoded(secret ?? "")}`).toString("base64");
      this.#redactor.add(pair);
      headers.set("authorization", `Basic ${pair}`);
    } else {
      form.set("client_id", id);
      if (secret !== undefined) form.set("client_secret", secret);
    }
    // Requests share this fetch, so it has a deadline of its own.
    const deadline = new Deadline(TIMEOUT_SECONDS, new AbortController().signal, clock);
    try {
      return await this.#network.send(
        { method: "POST", url: tokenUrl, headers, body: String(form) },
        deadline,
      );
    } catch (error) {
      const reason = messageOf(error) || String((error as NodeJS.ErrnoException).code);
      throw this.#failure(reason, progressOf(error) === "refused" ? "refused" : "unsent");
    }
  }

  #refusal(response: ApiResponse): ExchangeError {
    const { status } = response;
    const said = describeResponse(response);
    if (status >= 500 || status === 408 || status === 429) return this.#failure(said, "unsent");
    const redirects = status >= 300 && status < 400;
    const advice = refusesClient(response)
      ? "Check `clientId` and `clientSecret`."
      : member(bodyOf(response), "error") === "invalid_scope"
        ? "Check `scopes`."
        : `${redirects ? "A redirect is not followed. " : ""}Check \`tokenUrl\` and the client's settings.`;
    return this.#failure(`${said}\n${advice}`, "refused");
  }

  /** Whatever became of the token's request, the API's was not sent. */
  #failure(reason: string, progress: Exclude<Progress, "sent">): ExchangeError {
    const { origin, pathname } = this.#client.tokenUrl;
    const message = `no access token came from ${origin}${pathname}: ${reason}`;
    return new ExchangeError(this.#redactor.redact(message), progress);
  }
}
