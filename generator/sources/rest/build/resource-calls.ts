import type { RestField } from "../../../model/rest.js";
import type { BodyPart, Call, JsonPath, Source, Task } from "../../../model/rest-api.js";
import { JSON_PATCH } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { nameIn } from "../document/route.js";
import { isOwnId } from "../infer/address.js";
import { besideList, type Unwrapped } from "../infer/envelope.js";
import type { LookDraft } from "../infer/existing.js";
import type { Fact } from "../infer/fact.js";
import { fieldsBelow, type FieldDraft } from "../infer/field-drafts.js";
import type { TaskDraft } from "../infer/tasks.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { Merges } from "../overrides/format.js";
import { writtenRequest } from "../overrides/outline.js";
import { outerOf } from "../overrides/places.js";
import { referencesIn } from "../overrides/requests.js";
import { ResourceFields } from "../overrides/resource-fields.js";
import type { ResourceDraft } from "../overrides/resources.js";
import type { Building } from "./building.js";
import { Calls, valueOf, type CallParts } from "./calls.js";

/** A resource whose fields are settled. */
export interface SettledResource {
  readonly building: Building;
  readonly merged: ResourceDraft;
  readonly rules: FieldRules;
  readonly drafts: ResourceFields;
  readonly fields: ReadonlyMap<FieldDraft, RestField>;
  readonly calls: Calls;
}

export interface UpdateTerms {
  readonly whole: boolean;
  /** The fields that the update must not change. */
  readonly taken: ReadonlySet<string>;
  /** The fields that it takes, though the document does not say so. */
  readonly added: readonly string[];
}

function objectOf(parts: readonly BodyPart[]): Source {
  const whole = parts.find(({ at }) => at.length === 0);
  const within = (key: string): BodyPart[] =>
    parts.flatMap(({ at, from }) => (at[0] === key ? { at: at.slice(1), from } : []));
  return (
    whole?.from ?? {
      object: Object.fromEntries(parts.map(({ at: [key = ""] }) => [key, objectOf(within(key))])),
    }
  );
}

/** Decides which fields and which parts of the id go into each request of a resource. */
export class ResourceCalls {
  readonly #resource: SettledResource;

  constructor(resource: SettledResource) {
    this.#resource = resource;
  }

  /** A parameter takes the part of the id that is in the same place in the object's path, or has the same name. */
  pathSource({ route }: Operation, name: string): Source | undefined {
    const { address, lifecycle } = this.#resource.merged;
    const index = address.findIndex(({ parameter }) => parameter === nameIn(lifecycle.item, route, name));
    if (index >= 0) return { id: index };
    if (name === "id" && address.length > 0) return { id: address.length - 1 };
    return this.#given(nameIn(lifecycle.create.route, route, name));
  }

  /** A request about an object that exists. */
  call(operation: Operation, parts: Omit<CallParts, "path"> & Partial<CallParts>): Call {
    const { building, merged, drafts, fields, calls } = this.#resource;
    const option: CallParts["option"] = (parameter) => {
      const draft = drafts.forOption(parameter);
      const field = draft && fields.get(draft);
      // A read that named the version would not see a later one.
      const pins =
        operation.method === "GET" &&
        field?.input === "none" &&
        field.wireName === merged.facts.lock.value.field;
      if (draft) return pins ? undefined : valueOf(field);
      const value = parameter.required
        ? building.payloads.parameter(operation, parameter)?.defaultValue
        : undefined;
      return value === undefined ? undefined : { value: String(value) };
    };
    return calls.call(operation, { path: (name) => this.pathSource(operation, name), option, ...parts });
  }

  /** A GET of something other than the object. */
  poll(operation: Operation, parts: Omit<CallParts, "path"> & Partial<CallParts>): Call {
    const { building, merged } = this.#resource;
    return this.call(operation, {
      unwrap: { outer: outerOf(building.payloads, operation, merged.facts.outer), at: [] },
      ...parts,
    });
  }

  /** What is read before there is an object. */
  look({ operation, found, one, by }: LookDraft): Call {
    const { building, merged, calls } = this.#resource;
    const { payloads } = building;
    const unwrap = { outer: outerOf(payloads, operation, merged.facts.outer), ...found };
    return calls.call(operation, {
      path: (name) =>
        by !== undefined && name === operation.route.parameters.at(-1)
          ? valueOf(calls.peek(by))
          : this.#given(nameIn(merged.lifecycle.create.route, operation.route, name)),
      body: operation.method === "POST" ? [] : undefined,
      unwrap,
      besideList: one ? undefined : besideList(payloads, operation, unwrap),
      written: writtenRequest(merged.override, "find"),
      location: merged.location.at("find"),
    });
  }

  /** `creates` is whether the write makes the object, whose id is then not known. */
  task(write: Operation, fact: Fact<TaskDraft> | undefined, creates = false): Task | undefined {
    if (!fact) return undefined;
    const { building, merged, calls } = this.#resource;
    const { poll, fromAnswer, idAt, ...ends } = fact.value;
    // What was inferred from the document lies within an envelope that the document does not show.
    const within = (operation: Operation | undefined, at: JsonPath): JsonPath =>
      operation && fact.origin === "guess"
        ? [...outerOf(building.payloads, operation, merged.facts.outer), ...at]
        : at;
    const path = (name: string): Source | undefined => {
      const [answer, own] = [fromAnswer.get(name), poll ? nameIn(write.route, poll.route, name) : name];
      return answer
        ? { answer: within(write, answer) }
        : creates
          ? this.#given(own)
          : this.pathSource(write, own);
    };
    const [until = [], failed = []] = [ends.until, ends.failed].map((conditions) =>
      conditions.map((each) => ({ ...each, at: within(poll, each.at) })),
    );
    return {
      ...ends,
      poll: poll && calls.call(poll, { path, location: merged.location }),
      until,
      failed,
      idAt: creates && idAt ? within(poll, idAt) : undefined,
    };
  }

  create(): Call {
    const { merged, rules, drafts } = this.#resource;
    const { lifecycle, bodies, override, location } = merged;

    const forActions = new Set(
      (override.actions ?? []).flatMap(({ on, body }) => [...on, ...referencesIn(body)]),
    );
    const inPath = new Set(drafts.inPath.values());
    const body = this.#bodyOf(bodies.createRequest, (draft) => {
      if (this.#declared(bodies.createRequest, draft)) return true;
      // An input that only the overrides know of goes with the create, unless it is there for another request.
      const [key = ""] = draft.keys;
      const rule = rules.peek(key);
      if ((rule?.input ?? rule?.default ?? rule?.defaultFrom) === undefined || inPath.has(draft))
        return false;
      if (rule?.input === "required") return true;
      return !forActions.has(key) && (rule?.add === true || !this.#declared(bodies.updateRequest, draft));
    });
    // An object that is always there has a version before it is created.
    const version = this.#version();
    if (
      version &&
      merged.facts.singleton.value &&
      bodies.createRequest &&
      this.#resource.building.payloads.field(bodies.createRequest.type, version.wireName)
    ) {
      body?.push({
        at: [...bodies.createRequest.at, version.wireName],
        from: { field: [version.name] },
        required: true,
      });
    }
    return this.call(lifecycle.create, {
      path: (name) => this.#given(name),
      body: this.#asItem(body, "put"),
      unwrap: bodies.besideCreated.length > 0 ? { outer: bodies.created?.outer, at: [] } : bodies.created,
      task: this.task(lifecycle.create, merged.task, true),
      contentType: bodies.createPatches ? JSON_PATCH : undefined,
      written: writtenRequest(override, "create"),
      location: location.at("create"),
    });
  }

  update(operation: Operation, { whole, taken, added }: UpdateTerms): Call {
    const { building, merged } = this.#resource;
    const { bodies, override, facts, listItem, address, location } = merged;
    const request = bodies.updateRequest;
    const id = listItem ? -1 : address.findLastIndex(isOwnId);
    const [idName] = address[id]?.at ?? [];
    const body = this.#bodyOf(request, (draft, { name }) => {
      const declared = this.#declared(request, draft);
      if (draft.wireName === idName) return false;
      if (!taken.has(name)) return declared !== undefined || added.includes(name);
      return declared !== undefined && (whole || declared.input === "required");
    });
    const idField = idName === undefined ? undefined : building.payloads.field(request?.type, idName);
    if (request && !bodies.patches && idField && idField.input !== "none") {
      body?.push({ at: [...request.at, idField.wireName], from: { id }, required: true });
    }
    const version = this.#version();
    const inParameter = operation.parameters.some(
      (each) => this.#resource.drafts.forOption(each)?.wireName === version?.wireName,
    );
    const takesVersion =
      version &&
      (building.payloads.field(request?.type, version.wireName) ??
        (facts.lock.origin === "overrides" && !inParameter));
    if (request && version && takesVersion)
      body?.push({ at: [...request.at, version.wireName], from: { field: [version.name] }, required: true });
    return this.call(operation, {
      // An edit for a field that has not changed could only fail.
      body: bodies.patches ? body?.map(({ at, from }) => ({ at, from })) : this.#asItem(body, "put"),
      contentType: bodies.patches ? JSON_PATCH : undefined,
      unwrap: bodies.updated,
      task: this.task(operation, facts.tasks.update),
      written: writtenRequest(override, "update"),
      location: location.at("update"),
    });
  }

  /** A delete has a body only where the API insists on one. */
  delete(operation: Operation): Call {
    const { building, merged, calls } = this.#resource;
    const declared = building.payloads.fields(building.payloads.request(operation)?.type);
    const parts = declared.flatMap(({ wireName, input }): BodyPart[] => {
      const from =
        input === "required" || wireName === this.#version()?.wireName
          ? valueOf(calls.peek(wireName))
          : undefined;
      return from ? [{ at: [wireName], from }] : [];
    });
    const keys = merged.address.flatMap(({ inList: at }): BodyPart[] => {
      const from = at && valueOf(calls.peek(at.join(".")));
      return at && from ? [{ at, from }] : [];
    });
    const ofItem = merged.listItem?.merges ? this.#asItem(keys, "remove") : [];
    return this.call(operation, {
      body: merged.listItem ? ofItem : parts.length > 0 ? parts : undefined,
      task: this.task(operation, merged.facts.tasks.delete),
      written: writtenRequest(merged.override, "delete"),
      location: merged.location.at("delete"),
    });
  }

  #version(): RestField | undefined {
    const { merged, calls } = this.#resource;
    return calls.peek(merged.facts.lock.value.field ?? "");
  }

  /** For an item of a list that its parent's write merges: a list of this one item. */
  #asItem(parts: BodyPart[] | undefined, change: keyof Merges): BodyPart[] | undefined {
    const { listItem } = this.#resource.merged;
    if (!listItem?.merges) return parts;
    const constants = Object.entries(listItem.merges[change]).map(([key, value]): BodyPart => ({
      at: [key],
      from: { value },
    }));
    return [
      { at: listItem.at, from: { list: [objectOf([...(parts ?? []), ...constants])] }, required: true },
    ];
  }

  #given(parameter: string): Source | undefined {
    const { drafts, fields } = this.#resource;
    const draft = drafts.inPath.get(parameter);
    return valueOf(draft && fields.get(draft));
  }

  /** The draft's declaration in a request, where the request can carry it. */
  #declared(
    body: Unwrapped | undefined,
    { path, wireName, keys: [key = ""] }: FieldDraft,
  ): RestField | undefined {
    const {
      building: { payloads },
      rules,
    } = this.#resource;
    const siblings = path ? fieldsBelow(payloads, payloads.fields(body?.type), path.slice(0, -1)) : [];
    const found = siblings.find((each) => each.wireName === wireName);
    return found?.input !== "none" || rules.peek(key)?.input ? found : undefined;
  }

  #bodyOf(
    body: Unwrapped | undefined,
    carries: (draft: FieldDraft, field: RestField) => boolean,
  ): BodyPart[] | undefined {
    const { drafts, fields } = this.#resource;
    const parts = [...fields].flatMap(([draft, field]): BodyPart[] => {
      const path = draft === drafts.wholeBody ? [] : draft.path;
      if (!path || field.input === "none" || (path.length > 0 && !carries(draft, field))) return [];
      const required = this.#declared(body, draft)?.input === "required" || undefined;
      return [{ at: [...(body?.at ?? []), ...path], from: { field: [field.name] }, required }];
    });
    return body || parts.length > 0 ? parts : undefined;
  }
}
