import { AccessTokens } from "./access-tokens.js";
import type { Connection } from "./connection.js";
import type { Deadline } from "./deadline.js";
import { ExchangeError } from "./failures.js";
import { Network, type ApiRequest } from "./network.js";
import type { ApiResponse } from "./responses.js";
import { Turns } from "./waiting.js";

export { progressOf } from "./failures.js";
export type { ApiRequest };

/** Sends one request with the credentials, and gives whatever answers. */
export type Exchange = (request: ApiRequest, deadline: Deadline) => Promise<ApiResponse>;

/** One HTTP exchange with the API's origin, which is the only one that gets its credentials. */
export class Transport {
  readonly #connection: Connection;
  readonly #network: Network;
  readonly #turns: Turns;
  readonly #tokens: AccessTokens | undefined;

  constructor(connection: Connection) {
    const { oauth2, parallel, redactor } = connection;
    this.#connection = connection;
    this.#network = new Network(connection);
    this.#turns = new Turns(parallel);
    this.#tokens = oauth2 && new AccessTokens(oauth2, this.#network, redactor);
  }

  isOwnOrigin(url: URL): boolean {
    return url.origin === new URL(this.#connection.baseUrl).origin;
  }

  async exchange(request: ApiRequest, deadline: Deadline): Promise<ApiResponse> {
    if (!this.isOwnOrigin(request.url)) {
      throw new ExchangeError(
        `${request.url.origin} is not the API's address. Set \`url\` instead.`,
        "refused",
      );
    }
    // The token is taken after the turn, so that it cannot expire in the queue.
    return this.#turns.take(deadline, async () => {
      const tokens = this.#tokens;
      if (!tokens || request.headers.has("authorization")) return this.#send(request, deadline);
      const token = await tokens.get(deadline);
      const response = await this.#send(request, deadline, token);
      if (response.status !== 401) return response;
      tokens.discard(token);
      return this.#send(request, deadline, await tokens.get(deadline));
    });
  }

  async #send(request: ApiRequest, deadline: Deadline, token?: string): Promise<ApiResponse> {
    const url = new URL(request.url);
    for (const [name, value] of this.#connection.query) url.searchParams.set(name, value);
    const headers = new Map([...request.headers, ...this.#connection.headers]);
    if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
    // The caller gets its own URL back, which holds no credential.
    return { ...(await this.#network.send({ ...request, url, headers }, deadline)), url: request.url };
  }
}
