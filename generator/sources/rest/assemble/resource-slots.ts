import type { RestField } from "../../../model/rest.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { isScalar, itemsOf, membersOf } from "../document/payloads.js";
import { isItem, nounOf } from "../document/route.js";
import { isOwnId } from "../infer/address.js";
import type { Unwrapped } from "../infer/envelope.js";
import { parentName, pathField, qualifiedName } from "../infer/path-parameters.js";
import type { FieldRules } from "../overrides/field-rules.js";
import type { ResourcePlan } from "../plan/resources.js";
import { bare, camelName, namesId } from "../words.js";
import type { Assembly } from "./assembly.js";
import { referencesIn } from "./calls.js";
import { fixedSource, optionsOf } from "./parameters.js";
import { newSlot, plainField, slotsOf, type Sides, type Slot } from "./slots.js";

/** Gathers the top-level fields of a resource from its bodies, its paths and its other parameters. */
export class ResourceSlots {
  readonly slots: Map<string, Slot>;
  readonly sides: Sides;
  /** The slots that give the parameters of the create's path, by their names. */
  readonly inPath = new Map<string, Slot>();
  /** The slot for a body that is no object with fields. */
  readonly wholeBody: Slot | undefined;
  readonly #options = new Map<string, Slot>();
  readonly #assembly: Assembly;
  readonly #plan: ResourcePlan;
  readonly #rules: FieldRules;

  constructor(assembly: Assembly, plan: ResourcePlan, rules: FieldRules) {
    const { payloads } = assembly;
    const { bodies, lifecycle, written, override } = plan;
    this.#assembly = assembly;
    this.#plan = plan;
    this.#rules = rules;
    const sentBy = (body: Unwrapped | undefined, stage: "create" | "update"): readonly RestField[] => {
      const listed =
        written[stage]?.body && referencesIn(written[stage].body).map((name) => name.split(".")[0]);
      return payloads.fields(body?.type).filter(({ wireName }) => !listed || listed.includes(wireName));
    };
    const read = payloads.fields(bodies.read.type);
    // What only a create returns is not there after an import.
    const created = payloads.fields(bodies.created?.type).map((field): RestField => {
      const once = read.length > 0 && field.output === "always";
      return once ? { ...field, output: "maybe" } : field;
    });
    this.sides = {
      inputs: [sentBy(bodies.createRequest, "create"), sentBy(bodies.updateRequest, "update")],
      outputs: [read, created, bodies.besideCreated],
    };
    this.slots = slotsOf(payloads, this.sides, rules, "");

    for (const slot of this.slots.values())
      if (slot.inputs[0]?.defaultValue !== undefined) slot.input = "optional";

    this.wholeBody = written.create?.body ? undefined : this.#addWholeBody();
    for (const name of lifecycle.create.route.parameters)
      if (!assembly.settingFor.has(name)) this.#addPathParameter(name);
    for (const operation of [
      lifecycle.create,
      lifecycle.read ?? lifecycle.list,
      lifecycle.update,
      lifecycle.delete,
    ]) {
      if (operation)
        for (const parameter of optionsOf(assembly, operation)) this.#addOption(operation, parameter);
    }
    for (const key of override.updatable ?? []) {
      const slot = this.slots.get(key);
      if (slot?.inputs.length === 0) slot.input ??= "optional";
    }
    this.#settleId();
  }

  /** The slot that gives a query or header parameter. */
  forOption({ name }: DeclaredParameter): Slot | undefined {
    return this.#options.get(name);
  }

  #alike(name: string): Slot | undefined {
    return [...this.slots.values()].find(
      (slot) => bare(slot.name ?? slot.wireName) === bare(name) && !this.#rules.peek(slot.wireName)?.drop,
    );
  }

  #add(key: string, rest: Partial<Slot>): Slot {
    const slot = newSlot(this.slots.has(key) ? `{${key}}` : key, {
      wireName: key,
      path: undefined,
      readAt: null,
      ...rest,
    });
    this.slots.set(slot.keys[0] ?? key, slot);
    return slot;
  }

  #addWholeBody(): Slot | undefined {
    const { payloads } = this.#assembly;
    const { createRequest, read } = this.#plan.bodies;
    if (!createRequest || payloads.objectIn(createRequest.type) !== undefined) return undefined;
    const { type } = createRequest;
    const key = itemsOf(type) ? "items" : "value";
    const inputs = [
      plainField(key, type, type.kind === "any" || type.kind === "map" ? "optional" : "required"),
    ];
    const mirrored = this.#plan.lifecycle.read && read.type.kind === type.kind;
    return this.#add(
      key,
      mirrored ? { inputs, outputs: [plainField(key, read.type)], readAt: [], read: true } : { inputs },
    );
  }

  #addPathParameter(parameter: string): void {
    const { create } = this.#plan.lifecycle;
    const field = pathField(this.#assembly, create, parameter);
    const own = isItem(create.route) && parameter === create.route.parameters.at(-1);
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
    const { create, read } = this.#plan.lifecycle;
    // An optional header that a read takes too is about the connection, where `headers` serves.
    const isHeader = (each: DeclaredParameter): boolean =>
      each.in === "header" && each.name === parameter.name;
    if (!parameter.required && isHeader(parameter) && read?.parameters.some(isHeader)) return;
    if (this.#options.has(parameter.name) || fixedSource(this.#assembly, operation, parameter)) return;
    const field =
      operation === create || parameter.required
        ? this.#assembly.payloads.parameter(operation, parameter)
        : undefined;
    if (!field || (operation !== create && field.defaultValue !== undefined)) return;
    const twin = this.#alike(parameter.name);
    if (twin?.inputs.length && !parameter.required) return;
    twin?.inputs.push(field);
    if (twin && field.input === "required") twin.input = "required";
    this.#options.set(parameter.name, twin ?? this.#add(parameter.name, { inputs: [field] }));
  }

  /** Pulumi owns the name `id`. The API's `id` needs no field where it is that id, unless a create can set it. */
  #settleId(): void {
    const slot = [...this.slots.values()].find(
      ({ wireName, path }) => /^id$/i.test(wireName) && path?.length === 1,
    );
    if (!slot || slot.name !== undefined) return;
    const { address, lifecycle } = this.#plan;
    const settable = this.sides.inputs[0]?.some(
      (field) => field.wireName === slot.wireName && field.input !== "none",
    );
    if (!settable) slot.inputs = [];
    if (!settable && isOwnId(address.at(-1)) && !this.#rules.has(slot.wireName))
      this.slots.delete(slot.wireName);
    const qualified = camelName([...nounOf(lifecycle.item), "id"].join(" "));
    slot.name = qualified === "id" || this.#alike(qualified) ? "idValue" : qualified;
  }
}
