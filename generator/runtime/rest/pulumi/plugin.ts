// Pulumi's provider methods on plain values. It only converts: the lifecycle decides everything.
import { isDeepStrictEqual } from "node:util";
import type { RestApi } from "../../../model/rest-api.js";
import { settingsNode } from "../http/connection.js";
import { messageOf } from "../http/responses.js";
import type { ResourceContext } from "../lifecycle/context.js";
import { createResource, previewCreate } from "../lifecycle/create.js";
import { deleteResource } from "../lifecycle/delete.js";
import { isInSync, managedPart } from "../lifecycle/drift.js";
import { invokeFunction } from "../lifecycle/functions.js";
import { nameLeft, nameTrusted } from "../lifecycle/notices.js";
import { hold, nameRival } from "../lifecycle/ownership.js";
import { adoptInputs } from "../lifecycle/plan.js";
import { Unfinished } from "../lifecycle/progress.js";
import { Provider, type World } from "../lifecycle/provider.js";
import { importResource, refreshResource } from "../lifecycle/read.js";
import type { State } from "../lifecycle/state.js";
import { deletesFirst, planUpdate, previewUpdate, type Revision } from "../lifecycle/revision.js";
import { updateResource } from "../lifecycle/update.js";
import { checkInputs, keysOfProperty, type Problem } from "../values/check.js";
import { remedyOf, type Remedy } from "../values/refusal.js";
import { SchemaNode } from "../values/schema-node.js";
import { shownText } from "../values/shown-text.js";
import { hasUnknown, isEmpty, mapFields, member, type Fields } from "../values/value.js";
import { wordsFor } from "./advice.js";
import { pathsOf, type PathChange } from "./diff-paths.js";
import { Secrets } from "./secrets.js";
import { decodeState, encodeState, IMPORTED, learnSecrets, NOTES, type Codec, type Saved } from "./state.js";
import { functionToken, resourceToken } from "./tokens.js";

/** A failure after which the engine must still save the resource. */
export class PartialFailure extends Error {
  readonly saved: Saved;

  constructor(cause: Error, saved: Saved) {
    super(cause.message, { cause });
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

export interface Host extends World {
  /** `urn` is "" for a warning that is about no resource. The text is already redacted. */
  readonly warn: (urn: string, message: string) => void;
}

export class Plugin {
  readonly #provider: Provider;
  readonly #host: Host;
  /** The resources that the program has. A refresh diffs without a check, also those that it no longer has. */
  readonly #checked = new Set<string>();

  constructor(api: RestApi, host: Host) {
    this.#provider = new Provider(api, host);
    this.#host = host;
  }

  /** An error's text, fit to be shown. */
  describe(error: unknown): string {
    return this.#shown(messageOf(error), remedyOf(error));
  }

  checkConfig(config: Fields): Fields {
    const [secrets, node] = [new Secrets(this.#provider.redactor), settingsNode(this.#provider.api)];
    return secrets.wrap(secrets.unwrap(config, node), node);
  }

  configure(config: Fields, env: NodeJS.ProcessEnv): void {
    const { redactor, api } = this.#provider;
    this.#provider.configure(new Secrets(redactor).unwrap(config, settingsNode(api)), env);
  }

  cancel(): void {
    this.#provider.cancel();
  }

  check(urn: string, given: Fields): Checked {
    const { resource, node, secrets } = this.#codec(urn);
    this.#checked.add(urn);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, node), node, resource.atLeastOneOf);
    const shown = problems.map((problem) => ({ ...problem, reason: this.#shown(problem.reason) }));
    return { inputs: secrets.wrap(inputs, node), problems: shown };
  }

  async diff(request: RevisionRequest): Promise<Difference> {
    const codec = this.#codec(request.urn);
    const { node, secrets } = codec;
    const context = this.#context(codec);
    const revision = revisionOf(codec, request);
    const { state } = revision;
    const inProgram = this.#checked.has(request.urn);
    if (inProgram) {
      nameRival(context, state);
      hold(context, state);
    }
    const changes = await planUpdate(context, revision);
    if (inProgram) {
      nameLeft(context, changes);
      nameTrusted(context, IMPORTED in request.oldInputs ? undefined : state, revision, changes);
    }
    return {
      changes: changes
        .filter(({ effect }) => effect !== "leave")
        .map((change) => ({
          name: change.name,
          replaces: change.effect === "replace",
          paths: pathsOf(change, state, node, secrets),
        })),
      deleteBeforeReplace: deletesFirst(context, revision),
    };
  }

  async create(request: ResourceRequest & { inputs: Fields; preview?: boolean }): Promise<Saved> {
    const codec = this.#codec(request.urn);
    const { resource, node, secrets } = codec;
    const inputs = secrets.unwrap(request.inputs, node);
    if (request.preview) return { id: "", outputs: secrets.wrap(previewCreate(node, inputs), node) };
    return save(codec, () =>
      createResource(this.#context(codec, request.timeout || resource.timeouts?.create), inputs),
    );
  }

  /** A refresh, an import or a `get`. The result is undefined if the object is gone. */
  async read(
    request: ResourceRequest & { id: string; outputs: Fields; inputs?: Fields },
  ): Promise<(Saved & { inputs: Fields }) | undefined> {
    const codec = this.#codec(request.urn);
    const { node, secrets } = codec;
    const { id, outputs, inputs } = request;
    const context = this.#context(codec);
    // The engine hands over the state that a `get` was given as both the inputs and the outputs.
    const isStored =
      NOTES in outputs || (inputs !== undefined && !isEmpty(outputs) && !isDeepStrictEqual(inputs, outputs));
    if (isStored) {
      const state = await refreshResource(context, decodeState(codec, outputs, inputs));
      const saved = state && encodeState(codec, state);
      return (
        saved && {
          ...saved,
          inputs: secrets.wrap(withDrift(secrets.unwrap(inputs ?? {}, node), state, node), node),
        }
      );
    }
    if (codec.resource.id.some(({ secret, field = "" }) => secret || node.child(field).secret))
      secrets.remember(id.split(","));
    const found = await importResource(context, id, secrets.unwrap(outputs, node));
    return (
      found && {
        ...encodeState(codec, found.state),
        inputs: secrets.wrap({ ...found.inputs, [IMPORTED]: true }, node),
      }
    );
  }

  async update(request: RevisionRequest & { preview?: boolean }): Promise<Saved> {
    const codec = this.#codec(request.urn);
    const revision = revisionOf(codec, request);
    const context = this.#context(codec, request.timeout || codec.resource.timeouts?.update);
    if (request.preview)
      return encodeState(codec, { ...revision.state, fields: previewUpdate(context, revision) });
    return save(codec, () => updateResource(context, revision));
  }

  async delete(request: ResourceRequest & { outputs: Fields }): Promise<void> {
    const codec = this.#codec(request.urn);
    const state = decodeState(codec, request.outputs, undefined);
    await deleteResource(this.#context(codec, request.timeout || codec.resource.timeouts?.delete), state);
  }

  async invoke(token: string, given: Fields): Promise<{ result: Fields; problems: readonly Problem[] }> {
    const { api, redactor, credentials } = this.#provider;
    const fn = api.functions.find(({ name }) => functionToken(api.name, name) === token);
    if (!fn) throw this.#unknownToken(token);
    const [node, resultNode] = [
      SchemaNode.ofType(api.types, fn.args),
      SchemaNode.ofType(api.types, fn.result),
    ];
    const secrets = new Secrets(redactor, credentials);
    const { inputs, problems } = checkInputs(secrets.unwrap(given, node), node);
    if (problems.length > 0 || hasUnknown(inputs)) return { result: {}, problems };
    const result = await invokeFunction(this.#provider.contextFor(node), fn, inputs, resultNode);
    return { result: secrets.wrap(result, resultNode), problems };
  }

  #codec(urn: string): Codec {
    const { api, redactor, credentials } = this.#provider;
    const [, , types = ""] = urn.split("::");
    const token = types.slice(types.lastIndexOf("$") + 1);
    const resource = api.resources.find(({ name }) => resourceToken(api.name, name) === token);
    if (!resource) throw this.#unknownToken(token);
    return {
      urn,
      resource,
      node: SchemaNode.ofType(api.types, resource.type),
      secrets: new Secrets(redactor, credentials),
    };
  }

  #context({ urn, resource, node, secrets }: Codec, seconds?: number): ResourceContext {
    return {
      ...this.#provider.contextFor(node, seconds),
      resource,
      holdings: this.#provider.holdings,
      owner: urn,
      stack: urn.split("::", 2).join("::"),
      warn: (message, remedy) => this.#host.warn(urn, this.#shown(message, remedy)),
      isMarkedSecret: (name) => secrets.marks(name),
      isMarkedSecretAt: (path) => secrets.covers(node, path),
      noteSecrets: (fields, address) => learnSecrets({ urn, resource, node, secrets }, { fields, address }),
    };
  }

  #shown(message: string, remedy: Remedy = {}): string {
    const { api, redactor } = this.#provider;
    return shownText(message, remedy, (advice) => wordsFor(advice, api.name), redactor);
  }

  #unknownToken(token: string): Error {
    return new Error(
      `The generated ${this.#provider.api.name} package has no ${token}. If another package made it, manage it with that package's plugin.`,
    );
  }
}

async function save(codec: Codec, work: () => Promise<State>): Promise<Saved> {
  try {
    return encodeState(codec, await work());
  } catch (error) {
    throw error instanceof Unfinished ? new PartialFailure(error, encodeState(codec, error.state)) : error;
  }
}

function revisionOf(
  codec: Codec,
  { outputs, oldInputs, inputs: given, ignoreChanges = [] }: RevisionRequest,
): Revision {
  const inputs = codec.secrets.unwrap(given, codec.node);
  const state = decodeState(codec, outputs, oldInputs);
  return {
    state: IMPORTED in oldInputs ? adoptInputs(codec, state, inputs) : state,
    inputs,
    ignored: ignoreChanges.map(keysOfProperty),
  };
}

/** Pulumi shows drift, and honours `ignoreChanges`, by the inputs that a refresh gives back. */
function withDrift(inputs: Fields, state: State, node: SchemaNode): Fields {
  return mapFields(inputs, (input, name) => {
    const applied = member(state.applied, name);
    if (applied === undefined || state.pending.includes(name) || isInSync(state, name, input, node))
      return input;
    return isInSync(state, name, applied, node)
      ? applied
      : managedPart(member(state.fields, name), [applied], node.child(name));
  });
}
