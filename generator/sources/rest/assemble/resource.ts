import { lowerFirst } from "../../../model/identifiers.js";
import type { ApiResource, BodyPart, Call, IdPart, Source, Update } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { declaresStatus } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { sharedParameters } from "../document/route.js";
import { responseList, type Unwrapped } from "../infer/envelope.js";
import { inferWaits } from "../infer/waits.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { ActionOverride } from "../overrides/format.js";
import { operationFor } from "../overrides/requests.js";
import type { ResourcePlan } from "../plan/resources.js";
import { camelName } from "../words.js";
import type { Assembly } from "./assembly.js";
import { Calls, referencesIn, type CallParts } from "./calls.js";
import { ExtraReads } from "./extra-reads.js";
import { pagingOf } from "./paging.js";
import { ResourceSlots } from "./resource-slots.js";
import { fieldsBelow, type Slot } from "./slots.js";
import { rootScope } from "./type-builder.js";
import { assembleWaits, checkedPlace, type WaitContext } from "./waits.js";

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };

function valueOf(field: RestField | undefined): Source | undefined {
  return field && { field: [field.name] };
}

/** Turns the plan of one resource into its type and the calls that the provider makes. */
export class ResourceAssembler {
  readonly rules: FieldRules;
  readonly #assembly: Assembly;
  readonly #plan: ResourcePlan;
  readonly #slots: ResourceSlots;
  readonly #extraReads: ExtraReads;
  readonly #fields: Map<Slot, RestField>;
  readonly #calls: Calls;
  readonly #waits: WaitContext;

  constructor(assembly: Assembly, plan: ResourcePlan) {
    const { override, spot } = plan;
    const rules = new FieldRules(spot.at("fields"), override.fields);
    this.rules = rules;
    this.#assembly = assembly;
    this.#plan = plan;
    this.#slots = new ResourceSlots(assembly, plan, rules);
    const { slots, sides } = this.#slots;
    this.#extraReads = new ExtraReads(assembly, override.reads, spot.at("reads"), slots, rules);
    this.#fields = assembly.builder.rootFields(slots.values(), sides, rootScope(plan.name, rules), true);
    rules.reportUnused();
    const calls = (this.#calls = new Calls(assembly, this.#fields, rules));
    const callOf: WaitContext["callOf"] = (operation, at) => this.#call(operation, { spot: at });
    this.#waits = { assembly, calls, rules, object: plan.bodies.read.type, callOf };
  }

  assemble(): ApiResource {
    const { name, lifecycle, bodies, override, written, spot } = this.#plan;
    const { payloads, builder } = this.#assembly;
    const read = lifecycle.read ?? lifecycle.list;
    const id = this.#idParts();
    const actions = (override.actions ?? []).flatMap((action, index) => this.#action(action, index));
    const replaced = this.#calls.names(override.replaceOn, spot.at("replaceOn"));
    const refused = this.#calls.names(override.createOnly, spot.at("createOnly"));
    const ignored = this.#calls.names(override.ignoreChangesOn, spot.at("ignoreChangesOn"));
    const parents = [...this.#slots.inPath.values()].flatMap((slot) => this.#fields.get(slot)?.name ?? []);
    const update = this.#update(
      new Set([...parents, ...replaced, ...refused, ...ignored, ...actions.flatMap(({ fields }) => fields)]),
    );
    const updates = [...update, ...actions.map(({ beforeDelete: _, ...action }) => action)];

    const inputs = [...this.#fields.values()]
      .filter(({ input }) => input !== "none")
      .map((field) => field.name);
    // An update that cannot be used is no reason to destroy, unless the overrides say that there is none.
    const fixed =
      updates.length > 0 || (lifecycle.changeable && override.update !== "none")
        ? id.flatMap(({ field }) => field ?? [])
        : inputs;
    const changeable = new Set([...refused, ...ignored, ...updates.flatMap(({ fields }) => fields)]);
    const inferred = read
      ? inferWaits(payloads, bodies.read.type, declaresStatus(lifecycle.create, 202))
      : {};
    const beforeDelete = actions
      .filter((action) => action.beforeDelete)
      .map(({ beforeDelete: _, ...action }) => action);
    return {
      token: `${this.#assembly.name}:index/${lowerFirst(name)}:${name}`,
      type: builder.addRoot(name, this.#finalFields(id)),
      id,
      create: this.#create(),
      singleton: (override.adopt ?? lifecycle.alwaysExists) || undefined,
      read:
        read && this.#call(read, { unwrap: bodies.read.at, written: written.read, spot: spot.at("read") }),
      readFromList: this.#readFromList(),
      extraReads: this.#extraReads.assemble(this.#calls, this.#fields, (operation) =>
        this.#pathOf(operation),
      ),
      updates,
      replaceOn: [
        ...new Set([...parents, ...replaced, ...fixed].filter((field) => !changeable.has(field))),
      ].sort(),
      ignoreChangesOn: ignored.length > 0 ? ignored : undefined,
      deleteBeforeReplace: override.deleteBeforeReplace,
      delete: this.#delete(),
      beforeDelete: beforeDelete.length > 0 ? beforeDelete : undefined,
      ...this.#waiting(inferred),
      atLeastOneOf: override.atLeastOneOf?.map((group, index) =>
        this.#calls.names(group, spot.at("atLeastOneOf", index)),
      ),
    };
  }

  #waiting(inferred: ReturnType<typeof inferWaits>): Partial<ApiResource> {
    const { override, spot, bodies } = this.#plan;
    const gone = Object.entries(override.goneWhen ?? {}).map(([dotted, oneOf]) => ({
      at: checkedPlace(this.#waits, bodies.read.type, dotted, spot.at("goneWhen", dotted)),
      oneOf,
    }));
    const timeouts = Object.entries(override.timeouts ?? {}).map(([stage, text]) => [
      stage,
      Number.parseInt(text) * (SECONDS[text.slice(-1)] ?? 1),
    ]);
    return {
      ready: assembleWaits(this.#waits, override.wait, spot.at("wait")) ?? inferred.ready,
      waitUntilGone: override.waitUntilGone ?? inferred.waitUntilGone,
      goneWhen: override.goneWhen ? gone : inferred.goneWhen,
      goneOn: override.goneOn,
      timeouts: override.timeouts && Object.fromEntries(timeouts),
    };
  }

  #finalFields(id: readonly IdPart[]): RestField[] {
    return [...this.#fields].map(([{ keys }, field]): RestField => {
      const rule = keys.map((key) => this.rules.peek(key)).find(Boolean);
      const from = rule?.defaultFrom && this.#calls.reference(rule.defaultFrom, rule.spot.at("defaultFrom"));
      const fallback = from || (rule?.default === undefined ? undefined : { value: rule.default });
      // An object cannot do without its name.
      return {
        ...field,
        fallback,
        clear: id.some((part) => part.field === field.name) ? undefined : field.clear,
      };
    });
  }

  #idParts(): IdPart[] {
    const { address, bodies, spot, override } = this.#plan;
    const { payloads } = this.#assembly;
    return address.map(({ parameter, given, at = [] }): IdPart => {
      const slot = given === undefined ? undefined : this.#slots.inPath.get(given);
      const key = at.join(".");
      const field = slot ? this.#fields.get(slot) : this.#calls.peek(key);
      const name = field?.name ?? camelName(parameter ?? key);
      if (slot) return { name, field: field?.name };
      const returned = [bodies.created, bodies.read].some((body) => payloads.at(body?.type, at));
      if (override.id && !field && !returned && key !== "id") this.#calls.field(key, spot.at("id"));
      const rule = this.rules.peek(key);
      // An input that is read from elsewhere only shares its name with the id.
      const held = field && field.input !== "none" && rule?.readAt === undefined ? field.name : undefined;
      return {
        name,
        field: held,
        at: bodies.created && (returned || !held) ? at : undefined,
        upTo: rule?.idUpTo,
      };
    });
  }

  /** A parameter takes the part of the id that is in the same place in the object's path, or has the same name. */
  #pathOf({ route }: Operation): CallParts["path"] {
    const { address, lifecycle } = this.#plan;
    return (name) => {
      const position = route.parameters.indexOf(name);
      const wanted =
        position < sharedParameters(route, lifecycle.item) ? lifecycle.item.parameters[position] : name;
      const index = address.findIndex(({ parameter }) => parameter === wanted);
      if (index >= 0) return { id: index };
      if (name === "id" && address.length > 0) return { id: address.length - 1 };
      const { route: createRoute } = lifecycle.create;
      return this.#given(
        position < sharedParameters(route, createRoute) ? (createRoute.parameters[position] ?? name) : name,
      );
    };
  }

  #given(parameter: string): Source | undefined {
    const slot = this.#slots.inPath.get(parameter);
    return valueOf(slot && this.#fields.get(slot));
  }

  #call(operation: Operation, parts: Omit<CallParts, "path"> & Partial<CallParts>): Call {
    const option: CallParts["option"] = (parameter) => {
      const slot = this.#slots.forOption(parameter);
      const fallback =
        !slot && parameter.required
          ? this.#assembly.payloads.parameter(operation, parameter)?.defaultValue
          : undefined;
      return fallback === undefined ? valueOf(slot && this.#fields.get(slot)) : { value: String(fallback) };
    };
    return this.#calls.call(operation, { path: this.#pathOf(operation), option, ...parts });
  }

  /** The slot's declaration in a request, where the request has one. */
  #declared(body: Unwrapped | undefined, { path, wireName, keys }: Slot): RestField | undefined {
    const { payloads } = this.#assembly;
    const found =
      path &&
      fieldsBelow(payloads, payloads.fields(body?.type), path.slice(0, -1)).find(
        (each) => each.wireName === wireName,
      );
    return found?.input !== "none" || this.rules.peek(keys[0] ?? "")?.input ? found : undefined;
  }

  #bodyOf(
    body: Unwrapped | undefined,
    carries: (slot: Slot, field: RestField) => boolean,
  ): BodyPart[] | undefined {
    const parts = [...this.#fields].flatMap(([slot, field]): BodyPart[] => {
      const path = slot === this.#slots.wholeBody ? [] : slot.path;
      if (!path || field.input === "none" || (path.length > 0 && !carries(slot, field))) return [];
      const required = this.#declared(body, slot)?.input === "required" || undefined;
      return [{ at: [...(body?.at ?? []), ...path], from: { field: [field.name] }, required }];
    });
    return body || parts.length > 0 ? parts : undefined;
  }

  #create(): Call {
    const { lifecycle, bodies, override, written, spot } = this.#plan;
    const forActions = new Set(
      (override.actions ?? []).flatMap(({ on, body }) => [...on, ...referencesIn(body)]),
    );
    const body = this.#bodyOf(bodies.createRequest, (slot) => {
      if (this.#declared(bodies.createRequest, slot)) return true;
      // An input that only the overrides know of goes with the create, unless it is there for another request.
      const key = slot.keys[0] ?? "";
      const rule = this.rules.peek(key);
      const elsewhere =
        (forActions.has(key) && rule?.input !== "required") ||
        (!rule?.add && this.#declared(bodies.updateRequest, slot) !== undefined);
      return (
        (rule?.input ?? rule?.default ?? rule?.defaultFrom) !== undefined &&
        !elsewhere &&
        ![...this.#slots.inPath.values()].includes(slot)
      );
    });
    const path = (name: string): Source | undefined => this.#given(name);
    return this.#call(lifecycle.create, {
      path,
      body,
      unwrap: bodies.created?.at,
      written: written.create,
      spot: spot.at("create"),
    });
  }

  /** `taken` are the fields that the update must not change. */
  #update(taken: ReadonlySet<string>): Update[] {
    const { lifecycle, bodies, override, written, address, spot } = this.#plan;
    const { payloads, defaults } = this.#assembly;
    const added = this.#calls.names(override.updatable, spot.at("updatable"));
    if (!lifecycle.update) return [];
    const request = bodies.updateRequest;
    const whole =
      (override.updates ?? defaults.updates ?? (lifecycle.update.method === "PUT" ? "whole" : "partial")) ===
      "whole";
    const idIndex = address.findLastIndex(({ at }) => at?.join() === "id");
    const body = this.#bodyOf(request, (slot, { name }) => {
      const declared = this.#declared(request, slot);
      if (idIndex >= 0 && slot.wireName === "id") return false;
      return taken.has(name)
        ? declared !== undefined && (whole || declared.input === "required")
        : declared !== undefined || added.includes(name);
    });
    const ownId = payloads.field(request?.type, "id");
    if (request && idIndex >= 0 && ownId && ownId.input !== "none")
      body?.push({ at: [...request.at, "id"], from: { id: idIndex }, required: true });

    const call = this.#call(lifecycle.update, {
      body,
      unwrap: bodies.updated?.at,
      written: written.update,
      spot: spot.at("update"),
    });
    const sent = [...(call.body ?? []), ...(call.parameters ?? [])].flatMap(({ from }) => fieldsIn(from));
    const fields = [...new Set(sent)].filter((name) => !taken.has(name));
    return [{ call, fields, whole: whole || undefined }];
  }

  #action(action: ActionOverride, index: number): (Update & { beforeDelete?: boolean })[] {
    const spot = this.#plan.spot.at("actions", index).under(action);
    const operation = operationFor(this.#assembly, action.request, spot.at("request"));
    const fields = this.#calls.names(action.on, spot.at("on"));
    if (!operation || fields.length === 0) return [];
    const call = this.#call(operation, { written: action, spot });
    const waits = assembleWaits(this.#waits, action.wait, spot.at("wait"));
    return [{ call, fields, whole: true, when: action.when, waits, beforeDelete: action.beforeDelete }];
  }

  #delete(): Call | undefined {
    const { lifecycle, written, spot } = this.#plan;
    const { payloads } = this.#assembly;
    if (!lifecycle.delete) return undefined;
    const body = payloads
      .fields(payloads.request(lifecycle.delete)?.type)
      .flatMap(({ wireName, input }): BodyPart[] => {
        const from = input === "required" ? valueOf(this.#calls.peek(wireName)) : undefined;
        return from ? [{ at: [wireName], from }] : [];
      });
    return this.#call(lifecycle.delete, {
      body: body.length > 0 ? body : undefined,
      written: written.delete,
      spot: spot.at("delete"),
    });
  }

  #readFromList(): ApiResource["readFromList"] {
    const { lifecycle, address, bodies, spot } = this.#plan;
    if (!lifecycle.list) return undefined;
    const list = responseList(this.#assembly.payloads, lifecycle.list) ?? bodies.read;
    return {
      idAt: address.at(-1)?.inList ?? ["id"],
      paging: pagingOf(this.#assembly, lifecycle.list, list, undefined, spot),
    };
  }
}

function fieldsIn(source: Source): string[] {
  if ("field" in source) return source.field.slice(0, 1);
  if ("object" in source) return Object.values(source.object).flatMap(fieldsIn);
  return "list" in source ? source.list.flatMap(fieldsIn) : [];
}
