// One provider process, whichever engine has started it.
import { setMaxListeners } from "node:events";
import { DEFAULT_TIMEOUT_SECONDS, type RestApi } from "../../../model/rest-api.js";
import type { CallContext } from "../http/call-context.js";
import { ApiClient } from "../http/client.js";
import type { Clock } from "../http/clock.js";
import { connectionOf } from "../http/connection.js";
import { Deadline } from "../http/deadline.js";
import { Transport, type Exchange } from "../http/transport.js";
import { Redactor } from "../values/redactor.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { Fields, Value } from "../values/value.js";
import { Holdings } from "./holdings.js";
import type { Ledger } from "./ledger.js";

/** A shorter value of a setting is a name, such as a tenant's, more often than a credential. */
const SHORTEST_CREDENTIAL = 8;

/** What the provider has of the world. A simulation replaces all of it. */
export interface World {
  readonly ledger: Ledger;
  readonly clock?: Clock;
  /** In place of the network. */
  readonly exchange?: Exchange;
}

/** Hands each secret on to a second redactor. */
class CredentialRedactor extends Redactor {
  readonly #all: Redactor;

  constructor(all: Redactor) {
    super(SHORTEST_CREDENTIAL);
    this.#all = all;
  }

  override add(value: Value): void {
    super.add(value);
    this.#all.add(value);
  }
}

export class Provider {
  readonly api: RestApi;
  readonly holdings: Holdings;
  /** Every secret that this process has seen. */
  readonly redactor = new Redactor();
  /** Those among them that come from the settings. */
  readonly credentials: Redactor = new CredentialRedactor(this.redactor);
  readonly #world: World;
  readonly #cancel = new AbortController();
  #configured?: Pick<CallContext, "client" | "baseUrl" | "settings">;

  constructor(api: RestApi, world: World) {
    this.api = api;
    this.holdings = new Holdings(world.ledger);
    this.#world = world;
    setMaxListeners(0, this.#cancel.signal);
  }

  configure(given: Fields, env: NodeJS.ProcessEnv): void {
    const connection = connectionOf(this.api, given, env, this.credentials);
    const transport = new Transport(connection);
    const exchange = this.#world.exchange ?? transport.exchange.bind(transport);
    const client = new ApiClient(
      { exchange, isOwnOrigin: (url) => transport.isOwnOrigin(url) },
      this.api.retryOn,
    );
    this.#configured = { client, baseUrl: connection.baseUrl, settings: connection.settings };
  }

  get isConfigured(): boolean {
    return this.#configured !== undefined;
  }

  cancel(): void {
    this.#cancel.abort();
  }

  contextFor(node: SchemaNode, seconds = DEFAULT_TIMEOUT_SECONDS): CallContext {
    if (!this.#configured) throw new Error("The provider has not been configured.");
    return {
      ...this.#configured,
      node,
      deadline: new Deadline(seconds, this.#cancel.signal, this.#world.clock),
    };
  }
}
