// Terraform's provider methods on decoded values. It only converts: the lifecycle decides everything.
import { REAL_CLOCK } from "../http/clock.js";
import { settingsNode } from "../http/connection.js";
import { secretParts } from "../lifecycle/address.js";
import { maskedInputs } from "../lifecycle/masked-inputs.js";
import { Provider, type World } from "../lifecycle/provider.js";
import { importResource, refreshResource } from "../lifecycle/read.js";
import type { State } from "../lifecycle/state.js";
import { parseJson } from "../values/json.js";
import { SchemaNode } from "../values/schema-node.js";
import { secretsIn } from "../values/secret-parts.js";
import { hasUnknown } from "../values/value.js";
import { applyChange } from "./applying.js";
import { dataSourceBlock, providerBlock, resourceBlock, type TerraformApi } from "./blocks.js";
import type { Cty } from "./cty.js";
import { readDataSource, type DataSource } from "./data-source.js";
import { Exchange, type Diagnostic } from "./exchange.js";
import { encodeHandover, handoverIn, JUST_IMPORTED, ownerOf } from "./handover.js";
import { fieldsIn, inputsIn } from "./inputs.js";
import { stateIn } from "./notes.js";
import { withNullsSent } from "./nulls.js";
import { objectOf } from "./outputs.js";
import { planChange, planCreate, planDelete } from "./planning.js";
import { upgraded } from "./upgrade.js";
import { faultsIn, faultsInTimeouts, timeoutOf, type Fault } from "./validation.js";
import { currentView, type Kind } from "./view.js";

export interface Answer {
  readonly diagnostics: readonly Diagnostic[];
  /** The state, or the planned one. */
  readonly value: Cty;
  /** Terraform's private data. */
  readonly handover?: string;
  readonly replaces?: readonly string[];
}

export class Plugin {
  readonly #api: TerraformApi;
  readonly #provider: Provider;
  readonly #startedAt: number;
  readonly #kinds = new Map<string, Kind>();
  readonly #dataSources = new Map<string, DataSource>();
  #isApplying = false;

  constructor(api: TerraformApi, world: World) {
    this.#api = api;
    this.#provider = new Provider(api, world);
    this.#startedAt = Math.floor((world.clock ?? REAL_CLOCK).now());
  }

  cancel(): void {
    this.#provider.cancel();
  }

  /** Settings that are not known yet leave it unconfigured, as a default must not stand in for one. */
  configure(config: Cty, env: NodeJS.ProcessEnv): Promise<Answer> {
    return this.#answer(null, (exchange) => {
      const settings = fieldsIn(providerBlock(this.#api).attributes, config);
      exchange.remember(secretsIn(settings, settingsNode(this.#api)));
      if (!hasUnknown(settings)) this.#provider.configure(settings, env);
      return {};
    });
  }

  validate(type: string, config: Cty): Promise<Answer> {
    return this.#faults(() => {
      const { attributes, node, resource } = this.#kind(type);
      return [...faultsIn(attributes, config, node, resource), ...faultsInTimeouts(config)];
    });
  }

  validateData(type: string, config: Cty): Promise<Answer> {
    return this.#faults(() => {
      const { args, node } = this.#dataSource(type);
      return faultsIn(args, config, node);
    });
  }

  upgrade(type: string, json: string): Promise<Answer> {
    return this.#answer(null, () => ({ value: upgraded(this.#kind(type).attributes, parseJson(json)) }));
  }

  read(type: string, prior: Cty, handover = ""): Promise<Answer> {
    return this.#onResource(type, prior, async (exchange, kind, stored) => {
      if (!stored || handover === JUST_IMPORTED) return {};
      if (!this.#provider.isConfigured) {
        exchange.report("warning", "The provider's settings are not known yet, so the object was not read.");
        return {};
      }
      const state = await refreshResource(
        exchange.contextFor(kind, { owner: ownerOf(type, stored) }),
        stored,
      );
      return { value: state ? currentView(kind, state, prior, exchange.outlet(kind, prior)) : null };
    });
  }

  import(type: string, id: string): Promise<Answer> {
    return this.#answer(null, async (exchange) => {
      const kind = this.#kind(type);
      exchange.remember(secretParts(kind, id.split(",")));
      const context = exchange.contextFor(kind, { owner: ownerOf(type) });
      const { state } = (await importResource(context, id, {})) ?? {};
      if (!state) throw new Error(`There is no object with the id "${id}".`);
      const view = currentView(kind, state, null, exchange.outlet(kind));
      // A config that is generated from this state must pass `validate`, and must not write a mask over a value.
      // The next read brings these back.
      const masked = maskedInputs(context, state.fields);
      if (masked.length > 0) context.warn(`Reads mask ${masked.join(", ")}, so the value is not imported.`);
      const faulty = faultsIn(kind.attributes, view, kind.node).map(({ path }) => path[0]);
      const unfit = kind.attributes.filter(
        ({ name, key = "", input }) =>
          masked.includes(key) || (input === "optional" && faulty.includes(name)),
      );
      return { value: { ...view, ...objectOf(unfit, () => null) }, handover: JUST_IMPORTED };
    });
  }

  plan(
    type: string,
    { prior, config, handover = "" }: { prior: Cty; config: Cty; handover?: string },
  ): Promise<Answer> {
    return this.#onResource(type, prior, async (exchange, declared, state) => {
      const given = config === null ? {} : inputsIn(declared.attributes, config, declared.node);
      const job = { kind: declared, stored: state, inputs: given };
      const { kind, stored, inputs } = withNullsSent(this.#api.types, job, prior);
      // The second half of a replacement is planned as a create, with what the first half has handed over.
      const about = { owner: ownerOf(type, stored, handoverIn(handover)), plannedAt: this.#startedAt };
      const context = this.#provider.isConfigured ? exchange.contextFor(kind, about) : undefined;
      if (config === null) {
        // An apply plans each delete again. By then the delete itself can see who holds the object.
        if (context && stored && !this.#isApplying) planDelete(context, stored);
        return { value: null, handover: encodeHandover(about) };
      }
      exchange.learn(kind, { fields: inputs });
      const planning = { kind, context, config, inputs };
      const { planned, replaces, adopted } = stored
        ? await planChange(planning, prior, stored)
        : planCreate(planning);
      return {
        value: planned,
        replaces,
        handover: encodeHandover({ ...about, adopted, ...(!hasUnknown(inputs) && { inputs: given }) }),
      };
    });
  }

  apply(
    type: string,
    { prior, planned, handover: text }: { prior: Cty; planned: Cty; handover: string },
  ): Promise<Answer> {
    this.#isApplying = true;
    return this.#onResource(type, prior, async (exchange, declared, state) => {
      const handed = handoverIn(text);
      const job = { kind: declared, stored: state, inputs: handed.inputs ?? {} };
      const { kind, stored, inputs } = handed.inputs ? withNullsSent(this.#api.types, job, prior) : job;
      const handover = { ...handed, inputs: handed.inputs && inputs };
      const operation = planned === null ? "delete" : stored ? "update" : "create";
      const seconds = timeoutOf(planned ?? prior, operation) ?? kind.resource.timeouts?.[operation];
      const about = { owner: ownerOf(type, stored, handover), plannedAt: handover.plannedAt };
      const context = exchange.contextFor(kind, about, seconds);
      return { value: await applyChange({ kind, context, exchange, handover }, stored, planned) };
    });
  }

  readData(type: string, config: Cty): Promise<Answer> {
    return this.#answer(null, async (exchange) => ({
      value: await readDataSource(this.#dataSource(type), config, this.#provider, exchange),
    }));
  }

  /** A failure leaves the value as it was. */
  async #answer(
    before: Cty,
    work: (exchange: Exchange) => Partial<Answer> | Promise<Partial<Answer>>,
  ): Promise<Answer> {
    const exchange = new Exchange(this.#provider);
    const answer = { diagnostics: exchange.diagnostics, value: before };
    try {
      return { ...answer, ...(await work(exchange)) };
    } catch (error) {
      exchange.fail(error);
      return answer;
    }
  }

  #onResource(
    type: string,
    prior: Cty,
    work: (exchange: Exchange, kind: Kind, stored: State | undefined) => Promise<Partial<Answer>>,
  ): Promise<Answer> {
    return this.#answer(prior, (exchange) => {
      const [kind, stored] = [this.#kind(type), prior === null ? undefined : stateIn(prior)];
      if (stored) exchange.learn(kind, stored);
      return work(exchange, kind, stored);
    });
  }

  #faults(find: () => readonly Fault[]): Promise<Answer> {
    return this.#answer(null, (exchange) => {
      for (const { message, remedy, path } of find()) exchange.report("error", message, remedy, path);
      return {};
    });
  }

  #kind(type: string): Kind {
    const known = this.#kinds.get(type);
    if (known) return known;
    const resource = this.#api.resources[this.#api.resourceTypes.indexOf(type)];
    if (!resource) throw new Error(`The provider has no resource type ${type}.`);
    const node = SchemaNode.ofType(this.#api.types, resource.type);
    const kind = { resource, node, attributes: resourceBlock(this.#api, resource).attributes };
    this.#kinds.set(type, kind);
    return kind;
  }

  #dataSource(type: string): DataSource {
    const known = this.#dataSources.get(type);
    if (known) return known;
    const fn = this.#api.functions[this.#api.dataSourceTypes.indexOf(type)];
    if (!fn) throw new Error(`The provider has no data source ${type}.`);
    const source = {
      ...dataSourceBlock(this.#api, fn),
      fn,
      node: SchemaNode.ofType(this.#api.types, fn.args),
    };
    this.#dataSources.set(type, source);
    return source;
  }
}
