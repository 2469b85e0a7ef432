import type { BodyPart, Call, Source } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import type { Operation } from "../document/operations.js";
import { nameIn } from "../document/route.js";
import { isOwnId } from "../infer/address.js";
import type { Unwrapped } from "../infer/envelope.js";
import type { FieldRules } from "../overrides/field-rules.js";
import type { ResourcePlan } from "../plan/resources.js";
import type { Assembly } from "./assembly.js";
import { referencesIn, valueOf, type CallParts, type Calls } from "./calls.js";
import type { ResourceSlots } from "./resource-slots.js";
import { fieldsBelow, type Slot } from "./slots.js";

/** A resource whose fields are settled. */
export interface SettledResource {
  readonly assembly: Assembly;
  readonly plan: ResourcePlan;
  readonly rules: FieldRules;
  readonly slots: ResourceSlots;
  readonly fields: ReadonlyMap<Slot, RestField>;
  readonly calls: Calls;
}

export interface UpdateTerms {
  readonly whole: boolean;
  /** The fields that the update must not change. */
  readonly taken: ReadonlySet<string>;
  /** The fields that it takes, though the document does not say so. */
  readonly added: readonly string[];
}

/** Decides which fields and which parts of the id go into each request of a resource. */
export class ResourceCalls {
  readonly #resource: SettledResource;

  constructor(resource: SettledResource) {
    this.#resource = resource;
  }

  /** A parameter takes the part of the id that is in the same place in the object's path, or has the same name. */
  pathSource({ route }: Operation, name: string): Source | undefined {
    const { address, lifecycle } = this.#resource.plan;
    const index = address.findIndex(({ parameter }) => parameter === nameIn(lifecycle.item, route, name));
    if (index >= 0) return { id: index };
    if (name === "id" && address.length > 0) return { id: address.length - 1 };
    return this.#given(nameIn(lifecycle.create.route, route, name));
  }

  /** A request about an object that exists. */
  call(operation: Operation, parts: Omit<CallParts, "path"> & Partial<CallParts>): Call {
    const { assembly, slots, fields, calls } = this.#resource;
    const option: CallParts["option"] = (parameter) => {
      const slot = slots.forOption(parameter);
      if (slot) return valueOf(fields.get(slot));
      const value = parameter.required
        ? assembly.payloads.parameter(operation, parameter)?.defaultValue
        : undefined;
      return value === undefined ? undefined : { value: String(value) };
    };
    return calls.call(operation, { path: (name) => this.pathSource(operation, name), option, ...parts });
  }

  create(): Call {
    const { plan, rules, slots } = this.#resource;
    const { lifecycle, bodies, override, written, spot } = plan;
    const forActions = new Set(
      (override.actions ?? []).flatMap(({ on, body }) => [...on, ...referencesIn(body)]),
    );
    const inPath = new Set(slots.inPath.values());
    const body = this.#bodyOf(bodies.createRequest, (slot) => {
      if (this.#declared(bodies.createRequest, slot)) return true;
      // An input that only the overrides know of goes with the create, unless it is there for another request.
      const [key = ""] = slot.keys;
      const rule = rules.peek(key);
      if ((rule?.input ?? rule?.default ?? rule?.defaultFrom) === undefined || inPath.has(slot)) return false;
      if (rule?.input === "required") return true;
      return !forActions.has(key) && (rule?.add === true || !this.#declared(bodies.updateRequest, slot));
    });
    return this.call(lifecycle.create, {
      path: (name) => this.#given(name),
      body,
      unwrap: bodies.besideCreated.length > 0 ? [] : bodies.created?.at,
      written: written.create,
      spot: spot.at("create"),
    });
  }

  update(operation: Operation, { whole, taken, added }: UpdateTerms): Call {
    const { assembly, plan } = this.#resource;
    const { bodies, written, address, spot } = plan;
    const request = bodies.updateRequest;
    const id = address.findLastIndex(isOwnId);
    const [idName] = address[id]?.at ?? [];
    const body = this.#bodyOf(request, (slot, { name }) => {
      const declared = this.#declared(request, slot);
      if (slot.wireName === idName) return false;
      if (!taken.has(name)) return declared !== undefined || added.includes(name);
      return declared !== undefined && (whole || declared.input === "required");
    });
    const idField = idName === undefined ? undefined : assembly.payloads.field(request?.type, idName);
    if (request && idField && idField.input !== "none") {
      body?.push({ at: [...request.at, idField.wireName], from: { id }, required: true });
    }
    return this.call(operation, {
      body,
      unwrap: bodies.updated?.at,
      written: written.update,
      spot: spot.at("update"),
    });
  }

  /** A delete has a body only where the API insists on one. */
  delete(operation: Operation): Call {
    const { assembly, plan, calls } = this.#resource;
    const declared = assembly.payloads.fields(assembly.payloads.request(operation)?.type);
    const parts = declared.flatMap(({ wireName, input }): BodyPart[] => {
      const from = input === "required" ? valueOf(calls.peek(wireName)) : undefined;
      return from ? [{ at: [wireName], from }] : [];
    });
    const body = parts.length > 0 ? parts : undefined;
    return this.call(operation, { body, written: plan.written.delete, spot: plan.spot.at("delete") });
  }

  #given(parameter: string): Source | undefined {
    const { slots, fields } = this.#resource;
    const slot = slots.inPath.get(parameter);
    return valueOf(slot && fields.get(slot));
  }

  /** The slot's declaration in a request, where the request can carry it. */
  #declared(body: Unwrapped | undefined, { path, wireName, keys: [key = ""] }: Slot): RestField | undefined {
    const {
      assembly: { payloads },
      rules,
    } = this.#resource;
    const siblings = path ? fieldsBelow(payloads, payloads.fields(body?.type), path.slice(0, -1)) : [];
    const found = siblings.find((each) => each.wireName === wireName);
    return found?.input !== "none" || rules.peek(key)?.input ? found : undefined;
  }

  #bodyOf(
    body: Unwrapped | undefined,
    carries: (slot: Slot, field: RestField) => boolean,
  ): BodyPart[] | undefined {
    const { slots, fields } = this.#resource;
    const parts = [...fields].flatMap(([slot, field]): BodyPart[] => {
      const path = slot === slots.wholeBody ? [] : slot.path;
      if (!path || field.input === "none" || (path.length > 0 && !carries(slot, field))) return [];
      const required = this.#declared(body, slot)?.input === "required" || undefined;
      return [{ at: [...(body?.at ?? []), ...path], from: { field: [field.name] }, required }];
    });
    return body || parts.length > 0 ? parts : undefined;
  }
}
