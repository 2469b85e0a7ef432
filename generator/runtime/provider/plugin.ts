// The provider's methods, on plain values. Secrets arrive and leave in Pulumi's wrapping.
import { setMaxListeners } from "node:events";
import type { ApiResource, RestApi } from "../../model/rest-api.js";
import { importId, pulumiId } from "./address.js";
import { changesOf, type Revision } from "./changes.js";
import { checkInputs, type Problem } from "./check.js";
import { ApiClient } from "./client.js";
import { createResource, previewCreate } from "./create.js";
import { Deadline } from "./deadline.js";
import { deleteResource } from "./delete.js";
import { pathsOf, type PathChange } from "./diff-paths.js";
import { invokeFunction } from "./functions.js";
import type { Operation } from "./operation.js";
import { Unfinished } from "./progress.js";
import { adopt, refresh } from "./read.js";
import { messageOf } from "./responses.js";
import { Redactor, Secrets } from "./secrets.js";
import { connectionOf, settingsSlot } from "./settings.js";
import { Slot } from "./slots.js";
import { decodeState, encodeState, NOTES, type State } from "./state.js";
import { Transport } from "./transport.js";
import { previewUpdate, updateResource } from "./update.js";
import { hasUnknown, isEmpty, type Fields } from "./values.js";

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
}

/** One request's view of a resource, which unwraps what the engine sent and wraps what goes back. */
interface Session {
  readonly resource: ApiResource;
  readonly slot: Slot;
  readonly secrets: Secrets;
  readonly warn: (message: string) => void;
}

export class Plugin {
  readonly #api: RestApi;
  readonly #log: (line: string) => void;
  readonly #redactor = new Redactor();
  readonly #cancel = new AbortController();
  /** The `creation` of each object that this process has made, by token and address. */
  readonly #creations = new Map<string, string | undefined>();
  #configured?: Pick<Operation, "client" | "baseUrl" | "settings">;

  constructor(api: RestApi, log: (line: string) => void) {
    this.#api = api;
    this.#log = log;
    setMaxListeners(0, this.#cancel.signal);
  }

  /** An error's text, fit to be shown. It is cut only after redaction, which could not spot half a secret. */
  describe(error: unknown): string {
    const text = this.#redactor.redact(messageOf(error)).replace(/[^\P{Cc}\n]/gu, " ");
    if (text.length <= LONGEST_MESSAGE) return text;
    return `${text.slice(0, LONGEST_MESSAGE / 2)} ... ${text.slice(-LONGEST_MESSAGE / 2)}`;
  }

  checkConfig(config: Fields): Fields {
    const [secrets, slot] = [new Secrets(this.#redactor), settingsSlot(this.#api)];
    return secrets.wrap(secrets.unwrap(config, slot), slot);
  }

  configure(config: Fields, env: NodeJS.ProcessEnv): void {
    const given = new Secrets(this.#redactor).unwrap(config, settingsSlot(this.#api));
    const connection = connectionOf(this.#api, given, env, this.#redactor);
    const client = new ApiClient(new Transport(connection), this.#api.retryOn);
    this.#configured = { client, baseUrl: connection.baseUrl, settings: connection.settings };
  }

  cancel(): void {
    this.#cancel.abort();
  }

  check(urn: string, given: Fields): Checked {
    const { resource, slot, secrets } = this.#session(urn);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, slot), slot, resource.atLeastOneOf);
    return { inputs: secrets.wrap(inputs, slot), problems };
  }

  diff(request: RevisionRequest): Difference {
    const session = this.#session(request.urn);
    const { resource, slot, secrets, warn } = session;
    const changes = changesOf(resource, slot, revisionOf(session, request));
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
          paths: pathsOf(change, slot, secrets),
        })),
      deleteBeforeReplace: resource.deleteBeforeReplace === true,
    };
  }

  async create(request: ResourceRequest & { inputs: Fields; preview?: boolean }): Promise<Saved> {
    const session = this.#session(request.urn);
    const { resource, slot, secrets } = session;
    const inputs = secrets.unwrap(request.inputs, slot);
    if (request.preview) return { id: "", outputs: secrets.wrap(previewCreate(slot, inputs), slot) };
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
    const { slot, secrets } = session;
    const operation = this.#operation(session);
    const outputs = secrets.unwrap(request.outputs, slot);
    const refreshing = NOTES in outputs || (request.inputs !== undefined && !isEmpty(outputs));
    const reading = refreshing
      ? await refresh(operation, {
          state: decodeState(outputs),
          inputs: secrets.unwrap(request.inputs ?? {}, slot),
        })
      : await adopt(operation, request.id, outputs);
    if (reading && !refreshing) this.#creations.delete(keyOf(session.resource, reading.state));
    return reading && { ...savedFrom(session, reading.state), inputs: secrets.wrap(reading.inputs, slot) };
  }

  async update(
    request: RevisionRequest & { ignoreChanges?: readonly string[]; preview?: boolean },
  ): Promise<Saved> {
    const session = this.#session(request.urn);
    const update = { ...revisionOf(session, request), ignored: request.ignoreChanges ?? [] };
    const operation = this.#operation(session, request.timeout || session.resource.timeouts?.update);
    if (request.preview) return savedFrom(session, previewUpdate(operation, update));
    return this.#save(session, updateResource(operation, update));
  }

  async delete(request: ResourceRequest & { outputs: Fields }): Promise<void> {
    const session = this.#session(request.urn);
    const { resource, slot, secrets, warn } = session;
    const state = decodeState(secrets.unwrap(request.outputs, slot));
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
    const [slot, resultSlot] = [
      Slot.ofType(this.#api.types, fn.args),
      Slot.ofType(this.#api.types, fn.result),
    ];
    const secrets = new Secrets(this.#redactor);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, slot), slot);
    if (problems.length > 0 || hasUnknown(inputs)) return { result: {}, problems };
    const operation = this.#operation({ slot, warn: this.#warner(token) });
    return {
      result: secrets.wrap(await invokeFunction(operation, fn, inputs, resultSlot), resultSlot),
      problems,
    };
  }

  #session(urn: string): Session {
    const [, , types = "", ...name] = urn.split("::");
    const token = types.slice(types.lastIndexOf("$") + 1);
    const resource = this.#api.resources.find((candidate) => candidate.token === token);
    if (!resource) throw this.#unknownToken(token);
    const slot = Slot.ofType(this.#api.types, resource.type);
    return {
      resource,
      slot,
      secrets: new Secrets(this.#redactor),
      warn: this.#warner(`${token} ${name.join("::")}`),
    };
  }

  #operation<Subject extends Pick<Operation, "slot" | "warn">>(
    subject: Subject,
    seconds = DEFAULT_TIMEOUT_SECONDS,
  ): Subject & Operation {
    if (!this.#configured) throw new Error("The provider has not been configured.");
    return { ...subject, ...this.#configured, deadline: new Deadline(seconds, this.#cancel.signal) };
  }

  #warner(subject: string): (message: string) => void {
    return (message) => this.#log(`warning: ${this.describe(`${subject}: ${message}`)}`);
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

function revisionOf({ slot, secrets }: Session, request: RevisionRequest): Revision {
  return {
    state: decodeState(secrets.unwrap(request.outputs, slot)),
    oldInputs: secrets.unwrap(request.oldInputs, slot),
    inputs: secrets.unwrap(request.inputs, slot),
  };
}

function savedFrom({ slot, secrets }: Session, state: State): Saved {
  return { id: pulumiId(state.address), outputs: secrets.wrap(encodeState(state), slot) };
}
