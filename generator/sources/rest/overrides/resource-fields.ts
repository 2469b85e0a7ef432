import type { RestField } from "../../../model/rest.js";
import type { Api } from "../document/api.js";
import { onlyChecksPresence } from "../document/content.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { fixedSource, optionsOf } from "../document/parameters.js";
import { isScalar, itemsOf, membersOf } from "../document/payloads.js";
import { isItem, nounOf } from "../document/route.js";
import { isOwnId } from "../infer/address.js";
import { isIfMatch } from "../infer/behaviour.js";
import type { Unwrapped } from "../infer/envelope.js";
import { newDraft, plainField, type FieldDraft, type Sides } from "../infer/field-drafts.js";
import { parentName, pathField, qualifiedName } from "../infer/path-parameters.js";
import { bare, camelName, namesId } from "../words.js";
import { draftsOf } from "./field-drafts.js";
import { FieldRules } from "./field-rules.js";
import { writtenRequest } from "./outline.js";
import { referencesIn } from "./requests.js";
import type { ResourceDraft } from "./resources.js";

/** Gathers the top-level fields of a resource from its bodies, its paths and its other parameters. */
export class ResourceFields {
  readonly drafts: Map<string, FieldDraft>;
  readonly sides: Sides;
  /** The drafts that give the parameters of the create's path, by their names. */
  readonly inPath = new Map<string, FieldDraft>();
  /** The draft for a body that is no object with fields. */
  readonly wholeBody: FieldDraft | undefined;
  readonly #options = new Map<string, FieldDraft>();
  readonly #api: Api;
  readonly #resource: ResourceDraft;
  readonly #rules: FieldRules;

  constructor(api: Api, resource: ResourceDraft, rules: FieldRules) {
    const { payloads } = api;
    const { bodies, lifecycle, override, listItem, address, facts } = resource;
    this.#api = api;
    this.#resource = resource;
    this.#rules = rules;
    const sentBy = (body: Unwrapped | undefined, stage: "create" | "update"): readonly RestField[] => {
      const written = writtenRequest(override, stage)?.body;
      const listed = written && referencesIn(written).map((name) => name.split(".")[0]);
      const sent = payloads.fields(body?.type).filter(({ wireName }) => !listed || listed.includes(wireName));
      // What a read always has, a list of edits need not.
      return bodies.createPatches
        ? sent.map((field) => (field.input === "required" ? { ...field, input: "optional" } : field))
        : sent;
    };
    const read = payloads.fields(bodies.read.type);
    // What only a create returns is not there after an import.
    const answered = payloads
      .fields(bodies.created?.type)
      .filter(
        ({ wireName }) =>
          !bodies.taskFields?.includes(wireName) ||
          (rules.has(wireName) && !payloads.field(bodies.read.type, wireName)),
      );
    const created = answered.map((field): RestField => {
      const once = read.length > 0 && field.output === "always";
      return once ? { ...field, output: "maybe" } : field;
    });
    this.sides = {
      inputs: [sentBy(bodies.createRequest, "create"), sentBy(bodies.updateRequest, "update")],
      outputs: [read, created, bodies.besideCreated],
      readsNothing: lifecycle.read && onlyChecksPresence(lifecycle.read),
    };
    this.drafts = draftsOf(payloads, this.sides, rules, "");

    for (const draft of this.drafts.values())
      if (draft.inputs[0]?.defaultValue !== undefined) draft.input = "optional";

    for (const key of Object.keys({ ...listItem?.merges?.put, ...listItem?.merges?.remove }))
      this.drafts.delete(key);
    for (const { at } of listItem ? address : []) {
      const key = at && this.drafts.get(at.join("."));
      if (key) key.input = "required";
    }

    this.wholeBody = writtenRequest(override, "create")?.body ? undefined : this.#addWholeBody();
    for (const name of lifecycle.create.route.parameters)
      if (!api.settingFor.has(name)) this.#addPathParameter(name);
    for (const operation of [
      lifecycle.create,
      lifecycle.read ?? lifecycle.list,
      lifecycle.update,
      lifecycle.delete,
    ]) {
      if (operation) for (const parameter of optionsOf(api, operation)) this.#addOption(operation, parameter);
    }
    for (const key of override.updatable ?? []) {
      const draft = this.drafts.get(key);
      if (draft?.inputs.length === 0) draft.input ??= "optional";
    }
    const version = this.drafts.get(facts.lock.value.field ?? "");
    if (version) version.input = "none";
    this.#settleId();
  }

  /** The draft that gives a query or header parameter. */
  forOption({ name }: DeclaredParameter): FieldDraft | undefined {
    return this.#options.get(name);
  }

  #alike(name: string): FieldDraft | undefined {
    return [...this.drafts.values()].find(
      (draft) => bare(draft.name ?? draft.wireName) === bare(name) && !this.#rules.peek(draft.wireName)?.drop,
    );
  }

  #add(key: string, rest: Partial<FieldDraft>): FieldDraft {
    const draft = newDraft(this.drafts.has(key) ? `{${key}}` : key, {
      wireName: key,
      path: undefined,
      readAt: null,
      ...rest,
    });
    this.drafts.set(draft.keys[0] ?? key, draft);
    return draft;
  }

  #addWholeBody(): FieldDraft | undefined {
    const { payloads } = this.#api;
    const { createRequest, read } = this.#resource.bodies;
    if (!createRequest || payloads.objectIn(createRequest.type) !== undefined) return undefined;
    const { type } = createRequest;
    const key = itemsOf(type) ? "items" : "value";
    const inputs = [
      plainField(key, type, type.kind === "any" || type.kind === "map" ? "optional" : "required"),
    ];
    const mirrored = this.#resource.lifecycle.read && read.type.kind === type.kind;
    return this.#add(
      key,
      mirrored ? { inputs, outputs: [plainField(key, read.type)], readAt: [], read: true } : { inputs },
    );
  }

  #addPathParameter(parameter: string): void {
    const { create } = this.#resource.lifecycle;
    const field = pathField(this.#api, create, parameter);
    const own =
      !this.#resource.listItem && isItem(create.route) && parameter === create.route.parameters.at(-1);
    const name = own && bare(parameter) !== "id" ? camelName(parameter) : parentName(create, parameter);
    const twin = this.#alike(name) ?? (own ? this.#alike(parameter) : undefined);
    const scalar =
      twin && [...twin.inputs, ...twin.outputs].every(({ type }) => membersOf(type).some(isScalar));
    // The `username` in the body of POST /users/{username}/orgs is not the one in its path.
    const differs =
      twin &&
      (this.inPath.has(twin.keys.at(-1) ?? "") ||
        (twin.inputs.length > 0 && (!scalar || !(own || namesId(name)))));
    if (twin && scalar && !differs) {
      Object.assign(twin, {
        name,
        input: "required",
        keys: [...twin.keys, parameter],
        inputs: [...twin.inputs, field],
      });
      this.inPath.set(parameter, twin);
      return;
    }
    if (twin && !differs) twin.name = `${name}Details`;
    this.inPath.set(
      parameter,
      this.#add(parameter, { name: differs ? qualifiedName(create, parameter) : name, inputs: [field] }),
    );
  }

  /** A create offers all its parameters as inputs, and the other operations those that they cannot do without. */
  #addOption(operation: Operation, parameter: DeclaredParameter): void {
    const { create, read } = this.#resource.lifecycle;
    const lock = this.#resource.facts.lock.value;
    if (lock.etag && isIfMatch(parameter)) return void this.#rules.take(parameter.name);
    const version =
      bare(parameter.name) === bare(lock.field ?? "") ? this.drafts.get(lock.field ?? "") : undefined;
    if (version) return void this.#options.set(parameter.name, version);
    // An optional header that a read takes too is about the connection, where `headers` serves.
    const isHeader = (each: DeclaredParameter): boolean =>
      each.in === "header" && each.name === parameter.name;
    if (!parameter.required && isHeader(parameter) && read?.parameters.some(isHeader)) return;
    if (this.#options.has(parameter.name) || fixedSource(this.#api, operation, parameter)) return;
    const field =
      operation === create || parameter.required
        ? this.#api.payloads.parameter(operation, parameter)
        : undefined;
    if (!field || (operation !== create && field.defaultValue !== undefined)) return;
    const twin = this.#alike(parameter.name);
    if (twin?.inputs.length && !parameter.required) return;
    twin?.inputs.push(field);
    if (twin && field.input === "required") twin.input = "required";
    this.#options.set(parameter.name, twin ?? this.#add(parameter.name, { inputs: [field] }));
  }

  /** Every resource has an `id` of its own. The API's `id` needs no field where it is that id, unless a create can set it or it is a secret. */
  #settleId(): void {
    const draft = [...this.drafts.values()].find(
      ({ wireName, path }) => /^id$/i.test(wireName) && path?.length === 1,
    );
    if (!draft || draft.name !== undefined) return;
    const { address, lifecycle } = this.#resource;
    const settable = this.sides.inputs[0]?.some(
      (field) => field.wireName === draft.wireName && field.input !== "none",
    );
    if (!settable) draft.inputs = [];
    if (isOwnId(address.at(-1)) && address.at(-1)?.secret)
      draft.outputs = draft.outputs.map((field) => ({ ...field, secret: true }));
    const secret = draft.outputs.some((field) => field.secret);
    if (!settable && !secret && isOwnId(address.at(-1)) && !this.#rules.has(draft.wireName))
      this.drafts.delete(draft.wireName);
    const qualified = camelName([...nounOf(lifecycle.item), "id"].join(" "));
    draft.name = qualified === "id" || this.#alike(qualified) ? "idValue" : qualified;
  }
}
