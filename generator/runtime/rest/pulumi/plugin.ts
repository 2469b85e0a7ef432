// The provider's methods, on plain values. Secrets arrive and leave in Pulumi's wrapping.
import { setMaxListeners } from "node:events";
import type { ApiResource, RestApi } from "../../../model/rest-api.js";
import { importId, pulumiId } from "../lifecycle/address.js";
import { changesOf, type Revision } from "../lifecycle/changes.js";
import { checkInputs, type Problem } from "../values/check.js";
import { ApiClient } from "../http/client.js";
import { createResource, previewCreate } from "../lifecycle/create.js";
import { Deadline } from "../http/deadline.js";
import { deleteResource } from "../lifecycle/delete.js";
import { pathsOf, type PathChange } from "./diff-paths.js";
import { invokeFunction } from "../lifecycle/functions.js";
import type { CallContext } from "../http/call-context.js";
import { Unfinished } from "../lifecycle/progress.js";
import { adopt, refresh } from "../lifecycle/read.js";
import { messageOf } from "../http/responses.js";
import { Secrets } from "./secrets.js";
import { Redactor } from "../values/redactor.js";
import type { Clock } from "../http/clock.js";
import type { Ledger } from "../lifecycle/ledger.js";
import { connectionOf, settingsNode } from "../http/connection.js";
import { SchemaNode } from "../values/schema-node.js";
import { decodeState, encodeState, NOTES, type State } from "../lifecycle/state.js";
import { Transport, type Exchange } from "../http/transport.js";
import { previewUpdate, updateResource } from "../lifecycle/update.js";
import { hasUnknown, isEmpty, type Fields } from "../values/value.js";

const DEFAULT_TIMEOUT_SECONDS = 20 * 60;
const LONGEST_MESSAGE = 2000;

export interface Saved {
  readonly id: string;
  readonly outputs: Fields;
}

/** A failure after which the engine must still save the resource. */
export class PartialFailure extends Error {
  readonly saved: Saved;

  constructor(message: string, saved: Saved) {
    super(message);
    this.saved = saved;
  }
}

export interface Checked {
  readonly inputs: Fields;
  readonly problems: readonly Problem[];
}

export interface Difference {
  readonly changes: readonly { name: string; replaces: boolean; paths: readonly PathChange[] }[];
  readonly deleteBeforeReplace: boolean;
}

interface ResourceRequest {
  readonly urn: string;
  /** In seconds; 0 or absent for the default. */
  readonly timeout?: number;
}

export interface RevisionRequest extends ResourceRequest {
  readonly outputs: Fields;
  readonly oldInputs: Fields;
  readonly inputs: Fields;
  readonly ignoreChanges?: readonly string[];
}

/** One request's view of a resource, which unwraps what the engine sent and wraps what goes back. */
interface Session {
  readonly resource: ApiResource;
  readonly node: SchemaNode;
  readonly secrets: Secrets;
  readonly warn: (message: string) => void;
}

/** What the plugin has of the world. A simulation replaces all of it. */
export interface Host {
  /** `urn` is "" for a warning that is about no resource. The text is already redacted. */
  readonly warn: (urn: string, message: string) => void;
  readonly ledger: Ledger;
  readonly clock?: Clock;
  /** In place of the network. */
  readonly exchange?: Exchange;
}

export class Plugin {
  readonly #api: RestApi;
  readonly #host: Host;
  readonly #redactor = new Redactor();
  readonly #cancel = new AbortController();
  /** The `creation` of each object that this process has made, by token and address. */
  readonly #creations = new Map<string, string | undefined>();
  #configured?: Pick<CallContext, "client" | "baseUrl" | "settings">;

  constructor(api: RestApi, host: Host) {
    this.#api = api;
    this.#host = host;
    setMaxListeners(0, this.#cancel.signal);
  }

  /** An error's text, fit to be shown. It is cut only after redaction, which could not spot half a secret. */
  describe(error: unknown): string {
    const text = this.#redactor.redact(messageOf(error)).replace(/[^\P{Cc}\n]/gu, " ");
    if (text.length <= LONGEST_MESSAGE) return text;
    return `${text.slice(0, LONGEST_MESSAGE / 2)} ... ${text.slice(-LONGEST_MESSAGE / 2)}`;
  }

  checkConfig(config: Fields): Fields {
    const [secrets, node] = [new Secrets(this.#redactor), settingsNode(this.#api)];
    return secrets.wrap(secrets.unwrap(config, node), node);
  }

  configure(config: Fields, env: NodeJS.ProcessEnv): void {
    const given = new Secrets(this.#redactor).unwrap(config, settingsNode(this.#api));
    const connection = connectionOf(this.#api, given, env, this.#redactor);
    const transport = new Transport(connection);
    const exchange = this.#host.exchange ?? transport.exchange.bind(transport);
    const client = new ApiClient(
      { exchange, isOwnOrigin: (url) => transport.isOwnOrigin(url) },
      this.#api.retryOn,
    );
    this.#configured = { client, baseUrl: connection.baseUrl, settings: connection.settings };
  }

  cancel(): void {
    this.#cancel.abort();
  }

  check(urn: string, given: Fields): Checked {
    const { resource, node, secrets } = this.#session(urn);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, node), node, resource.atLeastOneOf);
    return { inputs: secrets.wrap(inputs, node), problems };
  }

  async diff(request: RevisionRequest): Promise<Difference> {
    const session = this.#session(request.urn);
    const { resource, node, secrets, warn } = session;
    const changes = changesOf(resource, node, revisionOf(session, request));
    for (const { name } of changes.filter(({ effect }) => effect === "leave")) {
      warn(
        `${name} is no longer set, but the API has no known way to clear it, so it keeps its present value.`,
      );
    }
    return {
      changes: changes
        .filter(({ effect }) => effect !== "leave")
        .map((change) => ({
          name: change.name,
          replaces: change.effect === "replace",
          paths: pathsOf(change, node, secrets),
        })),
      deleteBeforeReplace: resource.deleteBeforeReplace === true,
    };
  }

  async create(request: ResourceRequest & { inputs: Fields; preview?: boolean }): Promise<Saved> {
    const session = this.#session(request.urn);
    const { resource, node, secrets } = session;
    const inputs = secrets.unwrap(request.inputs, node);
    if (request.preview) return { id: "", outputs: secrets.wrap(previewCreate(node, inputs), node) };
    const operation = this.#operation(session, request.timeout || resource.timeouts?.create);
    return this.#save(session, createResource(operation, inputs));
  }

  /**
   * `inputs` are there in a refresh, and absent in an import or a `get`. The result is undefined if the
   * object is gone.
   */
  async read(
    request: ResourceRequest & { id: string; outputs: Fields; inputs?: Fields },
  ): Promise<(Saved & { inputs: Fields }) | undefined> {
    const session = this.#session(request.urn);
    const { node, secrets } = session;
    const operation = this.#operation(session);
    const outputs = secrets.unwrap(request.outputs, node);
    const refreshing = NOTES in outputs || (request.inputs !== undefined && !isEmpty(outputs));
    const reading = refreshing
      ? await refresh(operation, {
          state: decodeState(outputs),
          inputs: secrets.unwrap(request.inputs ?? {}, node),
        })
      : await adopt(operation, request.id, outputs);
    if (reading && !refreshing) this.#creations.delete(keyOf(session.resource, reading.state));
    return reading && { ...savedFrom(session, reading.state), inputs: secrets.wrap(reading.inputs, node) };
  }

  async update(request: RevisionRequest & { preview?: boolean }): Promise<Saved> {
    const session = this.#session(request.urn);
    const update = { ...revisionOf(session, request), ignored: request.ignoreChanges ?? [] };
    const operation = this.#operation(session, request.timeout || session.resource.timeouts?.update);
    if (request.preview) return savedFrom(session, previewUpdate(operation, update));
    return this.#save(session, updateResource(operation, update));
  }

  async delete(request: ResourceRequest & { outputs: Fields }): Promise<void> {
    const session = this.#session(request.urn);
    const { resource, node, secrets, warn } = session;
    const state = decodeState(secrets.unwrap(request.outputs, node));
    const latest = this.#creations.get(keyOf(resource, state));
    if (latest !== undefined && latest !== state.creation) {
      return warn(
        "This update has created an object with the same id, so the old one has left the state without a delete.",
      );
    }
    await deleteResource(this.#operation(session, request.timeout || resource.timeouts?.delete), state);
  }

  async invoke(token: string, given: Fields): Promise<{ result: Fields; problems: readonly Problem[] }> {
    const fn = this.#api.functions.find((candidate) => candidate.token === token);
    if (!fn) throw this.#unknownToken(token);
    const [node, resultNode] = [
      SchemaNode.ofType(this.#api.types, fn.args),
      SchemaNode.ofType(this.#api.types, fn.result),
    ];
    const secrets = new Secrets(this.#redactor);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, node), node);
    if (problems.length > 0 || hasUnknown(inputs)) return { result: {}, problems };
    const operation = this.#operation({ node, warn: this.#warner("") });
    return {
      result: secrets.wrap(await invokeFunction(operation, fn, inputs, resultNode), resultNode),
      problems,
    };
  }

  #session(urn: string): Session {
    const [, , types = ""] = urn.split("::");
    const token = types.slice(types.lastIndexOf("$") + 1);
    const resource = this.#api.resources.find((candidate) => candidate.token === token);
    if (!resource) throw this.#unknownToken(token);
    const node = SchemaNode.ofType(this.#api.types, resource.type);
    return {
      resource,
      node,
      secrets: new Secrets(this.#redactor),
      warn: this.#warner(urn),
    };
  }

  #operation<Subject extends Pick<CallContext, "node" | "warn">>(
    subject: Subject,
    seconds = DEFAULT_TIMEOUT_SECONDS,
  ): Subject & CallContext {
    if (!this.#configured) throw new Error("The provider has not been configured.");
    return {
      ...subject,
      ...this.#configured,
      deadline: new Deadline(seconds, this.#cancel.signal, this.#host.clock),
    };
  }

  #warner(subject: string): (message: string) => void {
    return (message) => this.#host.warn(subject, this.describe(message));
  }

  #unknownToken(token: string): Error {
    return new Error(
      `The generated ${this.#api.name} package has no ${token}. If another package made it, manage it with that package's plugin.`,
    );
  }

  async #save(session: Session, work: Promise<State>): Promise<Saved> {
    const record = (state: State): Saved => {
      this.#creations.set(keyOf(session.resource, state), state.creation);
      return savedFrom(session, state);
    };
    try {
      return record(await work);
    } catch (error) {
      throw error instanceof Unfinished ? new PartialFailure(error.message, record(error.state)) : error;
    }
  }
}

function keyOf(resource: ApiResource, state: State): string {
  return `${resource.token} ${importId(state.address)}`;
}

function revisionOf({ node, secrets }: Session, request: RevisionRequest): Revision {
  return {
    state: decodeState(secrets.unwrap(request.outputs, node)),
    oldInputs: secrets.unwrap(request.oldInputs, node),
    inputs: secrets.unwrap(request.inputs, node),
  };
}

function savedFrom({ node, secrets }: Session, state: State): Saved {
  return { id: pulumiId(state.address), outputs: secrets.wrap(encodeState(state), node) };
}
