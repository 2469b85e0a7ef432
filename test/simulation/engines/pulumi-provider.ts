// One plugin process, as the engine calls it. Each call is an operation that the referee watches.
import { PartialFailure, Plugin } from "../../../generator/runtime/rest/pulumi/plugin";
import { functionToken, resourceToken } from "../../../generator/runtime/rest/pulumi/tokens";
import { copied, plainTextOf, secretTextOf, UNKNOWN, withSecretsMarked } from "./pulumi-values";

export class PulumiProvider {
  #plugin;
  #watch;
  #api;

  constructor(api, { host, config, watch }) {
    this.#plugin = new Plugin(api, host);
    this.#plugin.configure(this.#plugin.checkConfig(config), {});
    [this.#watch, this.#api] = [watch, api];
  }

  check(record, inputs) {
    return this.#call({ verb: "check", record }, { inputs }, async ({ urn }) => {
      const checked = await this.#plugin.check(urn, withSecretsMarked(inputs));
      if (checked.problems.length > 0)
        throw new Error(checked.problems.map(({ reason }) => reason).join("\n"));
      return { inputs: checked.inputs };
    });
  }

  /** `resource` is given where the engine is planning it, and not for the diffs that it makes on the side. */
  diff(record, inputs, resource?) {
    const operation = { verb: resource ? "plan" : "diff", record, resource };
    return this.#call(operation, revisionOf(record, inputs), async (request) => {
      const { changes, deleteBeforeReplace } = await this.#plugin.diff(request);
      const replaces = changes.some((change) => change.replaces);
      return { changes, replaces, deleteBeforeReplace, same: changes.length === 0 && !record.initErrors };
    });
  }

  create(record, inputs, { resource, preview }) {
    const operation = { verb: preview ? "preview" : "create", record, resource };
    return this.#call(operation, { inputs, preview }, async (request) => {
      const saved = await this.#plugin.create(request);
      if (!preview && !saved.id) throw new Error("provider did not return an ID from Create");
      return saved;
    });
  }

  update(record, inputs, { resource, preview }) {
    const operation = { verb: preview ? "preview" : "update", record, resource };
    const request = { ...revisionOf(record, inputs), ignoreChanges: [], preview };
    return this.#call(operation, request, (sent) => this.#plugin.update(sent));
  }

  delete(record) {
    const { id, outputs } = record;
    return this.#call({ verb: "delete", record }, { id, outputs }, (request) => this.#plugin.delete(request));
  }

  refresh(record) {
    const { id, inputs, outputs } = record;
    return this.#call({ verb: "refresh", record }, { id, inputs, outputs }, (request) => this.#read(request));
  }

  lookUp(record, resource) {
    const request = { id: resource.importId, outputs: {} };
    return this.#call({ verb: "lookUp", record, resource }, request, (sent) => this.#read(sent));
  }

  /** The step that ends an import which the engine has accepted. It calls nothing. */
  adopt(record, resource) {
    return this.#call({ verb: "import", record, resource }, {}, () => {});
  }

  listThings() {
    const { name, into } = this.#api.functions.find(({ call }) => call.path === "/things");
    return this.#call({ verb: "list" }, {}, async () => {
      const { result } = await this.#plugin.invoke(functionToken(this.#api.name, name), {});
      return { items: result[into ?? "items"] };
    });
  }

  async #read(request) {
    return (await this.#plugin.read(request)) ?? { gone: true };
  }

  #urnOf({ kind, label }) {
    return `urn:pulumi:dev::simulation::${resourceToken(this.#api.name, kind.name)}::${label}`;
  }

  #call({ verb, record, resource }, request, send) {
    const toldSecrets = () => `${secretTextOf(request)} ${JSON.stringify(request.inputs?.password)}`;
    return this.#watch({ verb, record, resource, toldSecrets }, async () => {
      const urn = record && this.#urnOf(record);
      try {
        const result = copied(await send({ urn, ...request }));
        return { ok: true, ...result, plainText: plainTextOf(result) };
      } catch (error) {
        const saved = error instanceof PartialFailure ? copied(error.saved) : undefined;
        const message = this.#plugin.describe(error);
        const isBug = error instanceof TypeError || error instanceof ReferenceError;
        return {
          ok: false,
          kept: !!saved,
          ...saved,
          message,
          bug: isBug && error,
          plainText: plainTextOf(saved),
        };
      }
    });
  }

  /** The input by which a child names its parent, from what the parent's step gave. */
  parentInput(kind, parent) {
    const { field } = this.#api.resources.find(({ name }) => name === kind.name).id[0];
    const value = parent?.kind.key === "name" ? parent.outputs.name : parent?.id;
    return { [field]: value || UNKNOWN };
  }
}

function revisionOf({ id, inputs: oldInputs, outputs }, inputs) {
  return { id, oldInputs, outputs, inputs };
}
