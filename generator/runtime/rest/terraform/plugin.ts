// Terraform's provider methods on decoded values. It only converts: the lifecycle decides everything.
import { randomUUID } from "node:crypto";
import type { ApiFunction } from "../../../model/rest-api.js";
import { REAL_CLOCK } from "../http/clock.js";
import { settingsNode } from "../http/connection.js";
import { createResource } from "../lifecycle/create.js";
import { deleteResource } from "../lifecycle/delete.js";
import { invokeFunction } from "../lifecycle/functions.js";
import { adoptInputs } from "../lifecycle/plan.js";
import { Unfinished } from "../lifecycle/progress.js";
import { Provider, type World } from "../lifecycle/provider.js";
import { importResource, refreshResource } from "../lifecycle/read.js";
import type { State } from "../lifecycle/state.js";
import { updateResource } from "../lifecycle/update.js";
import { parseJson, printJson } from "../values/json.js";
import { SchemaNode } from "../values/schema-node.js";
import { secretsIn } from "../values/secret-parts.js";
import { hasUnknown, pickFields, type Fields } from "../values/value.js";
import {
  dataSourceBlock,
  providerBlock,
  resourceBlock,
  type DataSourceBlock,
  type TerraformApi,
} from "./blocks.js";
import { CTY_UNKNOWN, partOf, withoutUnknowns, type Cty } from "./cty.js";
import { Exchange, type Diagnostic } from "./exchange.js";
import { fieldsIn, inputsIn } from "./inputs.js";
import { stateIn } from "./notes.js";
import { filled, heldBy, into, objectOf } from "./outputs.js";
import { plannedValue } from "./planned-values.js";
import { planChange, planCreate } from "./planning.js";
import { upgraded } from "./upgrade.js";
import { faultsIn, faultsInTimeouts, timeoutOf, type Fault } from "./validation.js";
import { appliedView, currentView, secretParts, type Kind } from "./view.js";

export interface Answer {
  readonly diagnostics: readonly Diagnostic[];
  /** The state, or the planned one. */
  readonly value: Cty;
  /** Terraform's private data. */
  readonly handover?: string;
  readonly replaces?: readonly string[];
}

/** What a plan hands to its apply. The apply's own config lacks what `ignore_changes` has put in. */
interface Handover {
  readonly owner?: string;
  readonly plannedAt?: number;
  readonly inputs?: Fields;
  readonly adopted?: readonly string[];
}

/** The read that Terraform makes straight after an import would only repeat it. */
const JUST_IMPORTED = "imported";

function handoverIn(text: string): Handover {
  return text.startsWith("{") ? (parseJson(text) as Handover) : {};
}

/** Terraform does not say which resource a call is for. */
function ownerOf(type: string, id: string): string {
  return `another ${type} resource (${id.slice(0, 8)})`;
}

export class Plugin {
  readonly #api: TerraformApi;
  readonly #provider: Provider;
  readonly #startedAt: number;
  readonly #kinds = new Map<string, Kind>();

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
      const { block, node } = this.#dataSource(type);
      return faultsIn(block.args, config, node);
    });
  }

  upgrade(type: string, json: string): Promise<Answer> {
    return this.#answer(null, () => ({ value: upgraded(this.#kind(type).attributes, parseJson(json)) }));
  }

  read(type: string, prior: Cty, handover = ""): Promise<Answer> {
    return this.#answer(prior, async (exchange) => {
      if (handover === JUST_IMPORTED) return {};
      const [kind, stored] = [this.#kind(type), stateIn(prior)];
      if (!this.#provider.isConfigured) {
        exchange.report("warning", "The provider's settings are not known yet, so the object was not read.");
        return {};
      }
      exchange.learn(kind, stored);
      const state = await refreshResource(
        exchange.contextFor(kind, { owner: ownerOf(type, stored.claim.id) }),
        stored,
      );
      return { value: state ? currentView(kind, state, prior, exchange.outlet(kind, prior)) : null };
    });
  }

  import(type: string, id: string): Promise<Answer> {
    return this.#answer(null, async (exchange) => {
      const kind = this.#kind(type);
      exchange.remember(secretParts(kind, id.split(",")));
      const context = exchange.contextFor(kind, { owner: ownerOf(type, randomUUID()) });
      const { state } = (await importResource(context, id, {})) ?? {};
      if (!state) throw new Error(`There is no object with the id "${id}".`);
      const view = currentView(kind, state, null, exchange.outlet(kind));
      // A config that is generated from this state must pass `validate`. The next read brings these back.
      const faulty = faultsIn(kind.attributes, view, kind.node).map(({ path }) => path[0]);
      const unfit = kind.attributes.filter(
        ({ name, input }) => input === "optional" && faulty.includes(name),
      );
      return { value: { ...view, ...objectOf(unfit, () => null) }, handover: JUST_IMPORTED };
    });
  }

  plan(
    type: string,
    { prior, config, handover = "" }: { prior: Cty; config: Cty; handover?: string },
  ): Promise<Answer> {
    return this.#answer(prior, async (exchange) => {
      const [kind, stored] = [this.#kind(type), prior === null ? undefined : stateIn(prior)];
      // The second half of a replacement is planned as a create, with what the first half has handed over.
      const owner = stored
        ? ownerOf(type, stored.claim.id)
        : (handoverIn(handover).owner ?? ownerOf(type, randomUUID()));
      const about = { owner, plannedAt: this.#startedAt };
      if (config === null) return { value: null, handover: printJson(about) };
      const inputs = inputsIn(kind.attributes, config, kind.node);
      for (const each of [{ fields: inputs }, ...(stored ? [stored] : [])]) exchange.learn(kind, each);
      const context = this.#provider.isConfigured ? exchange.contextFor(kind, about) : undefined;
      const planning = { kind, context, config, inputs };
      const { planned, replaces, adopted } = stored
        ? await planChange(planning, prior, stored)
        : planCreate(planning);
      return {
        value: planned,
        replaces,
        handover: printJson({ ...about, adopted, ...(!hasUnknown(inputs) && { inputs }) }),
      };
    });
  }

  apply(
    type: string,
    { prior, planned, handover }: { prior: Cty; planned: Cty; handover: string },
  ): Promise<Answer> {
    return this.#answer(prior, async (exchange) => {
      const [kind, stored] = [this.#kind(type), prior === null ? undefined : stateIn(prior)];
      const { owner: planner, plannedAt, inputs, adopted = [] } = handoverIn(handover);
      const owner = stored ? ownerOf(type, stored.claim.id) : (planner ?? ownerOf(type, randomUUID()));
      const operation = planned === null ? "delete" : stored ? "update" : "create";
      const seconds = timeoutOf(planned ?? prior, operation) ?? kind.resource.timeouts?.[operation];
      const context = exchange.contextFor(kind, { owner, plannedAt }, seconds);
      for (const each of [{ fields: inputs ?? {} }, ...(stored ? [stored] : [])]) exchange.learn(kind, each);
      // The plan's reservation has done its work.
      context.holdings.setHeld(owner, []);
      if (stored && planned === null) {
        await deleteResource(context, stored);
        return { value: null };
      }
      if (!inputs) throw new Error("The plan has not handed over the inputs, so nothing was changed.");
      try {
        const taken = (state: State): State =>
          adoptInputs(
            kind,
            state,
            pickFields(inputs, (name) => adopted.includes(name)),
          );
        const state = await (stored
          ? updateResource(context, { state: taken(stored), inputs, ignored: [] })
          : createResource(context, inputs));
        return { value: appliedView(kind, state, planned, exchange.outlet(kind)) };
      } catch (error) {
        if (!(error instanceof Unfinished)) throw error;
        exchange.learn(kind, error.state);
        exchange.fail(error);
        return {
          value: currentView(kind, error.state, withoutUnknowns(planned), exchange.outlet(kind, null)),
        };
      }
    });
  }

  readData(type: string, config: Cty): Promise<Answer> {
    return this.#answer(null, async (exchange) => {
      const { fn, block, node } = this.#dataSource(type);
      const [args, resultNode] = [
        inputsIn(block.args, config, node),
        SchemaNode.ofType(this.#api.types, fn.result),
      ];
      exchange.remember(secretsIn(args, node));
      const result = await invokeFunction(this.#provider.contextFor(node), fn, args, resultNode);
      exchange.remember(secretsIn(result, resultNode));
      const outlet = exchange.outlet();
      const value = objectOf(block.attributes, (each) => {
        const given = plannedValue(each.type, each.node, partOf(config, each.name)) ?? CTY_UNKNOWN;
        return filled(
          each,
          given,
          block.results.includes(each) ? heldBy(each, result) : undefined,
          into(outlet, each),
        );
      });
      return { value };
    });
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

  #dataSource(type: string): { fn: ApiFunction; block: DataSourceBlock; node: SchemaNode } {
    const fn = this.#api.functions[this.#api.dataSourceTypes.indexOf(type)];
    if (!fn) throw new Error(`The provider has no data source ${type}.`);
    return { fn, block: dataSourceBlock(this.#api, fn), node: SchemaNode.ofType(this.#api.types, fn.args) };
  }
}
