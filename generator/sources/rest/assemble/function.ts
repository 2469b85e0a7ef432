import { upperFirst } from "../../../model/identifiers.js";
import type { ApiFunction, Paging, Source } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { ANY } from "../../../model/types.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { isNullable, itemsOf } from "../document/payloads.js";
import { isItem, nounOf, sharedParameters } from "../document/route.js";
import { unwrappedAt } from "../infer/bodies.js";
import { responseList, responseObject, type Unwrapped } from "../infer/envelope.js";
import { mentionsNextPage } from "../infer/paging.js";
import { looksSecret } from "../infer/secrets.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { FunctionPlan } from "../plan/functions.js";
import { bare, camelName, pascal, singular, wordsOf } from "../words.js";
import type { Assembly } from "./assembly.js";
import { Calls, valueOf } from "./calls.js";
import { ExtraReads } from "./extra-reads.js";
import { pagingOf } from "./paging.js";
import { fixedSource, optionsOf, parentName, pathField } from "./parameters.js";
import { newSlot, slotsOf, type Slot } from "./slots.js";
import { rootScope, type Scope } from "./type-builder.js";

const FILTER_ARGUMENTS = {
  properties: {
    filters: {
      description: "Keeps the items that match every one of these.",
      items: {
        required: ["name", "values"],
        properties: {
          name: { type: "string", description: "The field to test." },
          values: { items: { type: "string" }, description: "The field must match one of these." },
          matchBy: {
            type: "string",
            enum: ["exact", "substring", "regex"],
            description: "By default, exact.",
          },
        },
      },
    },
    orderBy: { type: "string", description: "The field to sort by." },
    order: { type: "string", enum: ["asc", "desc"] },
  },
};

/** The part of a response that the function gives, and how it goes on. */
function answerOf(
  assembly: Assembly,
  { operation, override, spot }: FunctionPlan,
): Unwrapped & { paging?: Paging } {
  const { payloads } = assembly;
  const written =
    override.unwrap === undefined ? undefined : unwrappedAt(payloads, operation, override.unwrap);
  const whole = { at: [], type: payloads.response(operation)?.type ?? ANY };
  if (written && payloads.fields(whole.type).length > 0 && !payloads.at(whole.type, written.at)) {
    spot.at("unwrap").missing(
      "response field",
      override.unwrap ?? "",
      payloads.fields(whole.type).map(({ name }) => name),
    );
  }
  const list = written ? itemsOf(written.type) && written : responseList(payloads, operation);
  if (!list) return written ?? responseObject(payloads, operation);
  const paging = pagingOf(assembly, operation, list, override.paging, spot);
  // One page must not pass for everything: where the way on is unknown, the program sees the whole response.
  return paging || written || override.paging || !mentionsNextPage(payloads, operation)
    ? { ...list, paging }
    : whole;
}

/** Turns the plan of one function into its types and its call. */
export class FunctionAssembler {
  readonly #assembly: Assembly;
  readonly #plan: FunctionPlan;
  readonly #argumentSlots = new Map<string, Slot>();
  readonly #byParameter = new Map<DeclaredParameter | string, Slot>();

  constructor(assembly: Assembly, plan: FunctionPlan) {
    this.#assembly = assembly;
    this.#plan = plan;
  }

  /** `inherited` are the corrections to the resource that it reads. */
  assemble(inherited: FieldRules | undefined): ApiFunction {
    const { name, operation, override, spot } = this.#plan;
    const { payloads, builder, defaults } = this.#assembly;
    const typeName = upperFirst(name);
    const { at, type, paging } = answerOf(this.#assembly, this.#plan);
    const items = itemsOf(type);
    if (override.findBy && !items)
      spot.at("findBy").invalid("Its path gives no list.", "Name the list's path, or set `unwrap`.");

    const rules = new FieldRules(spot.at("fields"), override.fields, inherited);
    const scope = rootScope(typeName, rules, pascal(nounOf(operation.route)));
    const object = override.findBy ? items : items ? undefined : type;
    const sides = { inputs: [], outputs: [payloads.fields(object)] };
    const into =
      payloads.objectIn(object) === undefined ? (override.into ?? (items ? "items" : "value")) : undefined;
    const slots = into ? new Map<string, Slot>() : slotsOf(payloads, sides, rules, "");
    const extraReads = new ExtraReads(this.#assembly, override.reads, spot.at("reads"), slots, rules);
    const results = builder.rootFields(slots.values(), sides, scope);
    const whole = into ? [this.#wholeField(into, { at, type }, scope)] : [];
    rules.reportUnused();

    const filters = items && !override.findBy && (override.filters ?? defaults.filters);
    const found = new Calls(this.#assembly, results, rules);
    const findBy = override.findBy?.flatMap((key, index) => found.field(key, spot.at("findBy", index)) ?? []);
    const argumentRules = new FieldRules(spot.at("args"), override.args);
    const args = this.#arguments(paging, findBy ?? [], filters === true, rootScope(typeName, argumentRules));
    argumentRules.reportUnused();

    const calls = new Calls(this.#assembly, args, argumentRules);
    const argument = (key: DeclaredParameter | string): Source | undefined => {
      const slot = this.#byParameter.get(key);
      return valueOf(slot && args.get(slot));
    };
    const pathOf =
      ({ route }: Operation) =>
      (parameter: string) => {
        const position = route.parameters.indexOf(parameter);
        return argument(
          position < sharedParameters(route, operation.route)
            ? (operation.route.parameters[position] ?? parameter)
            : parameter,
        );
      };
    const id = payloads.objectIn(object);
    return {
      token: `${this.#assembly.name}:index/${name}:${name}`,
      args: builder.addRoot(`${typeName}Args`, args.values()),
      result: builder.addRoot(
        `${typeName}Result`,
        [...whole, ...results.values()],
        id !== undefined && payloads.draft(id).extra ? ANY : undefined,
      ),
      call: calls.call(operation, { path: argument, option: argument, unwrap: at, spot }),
      into,
      paging,
      extraReads: extraReads.assemble(calls, results, pathOf),
      filters: filters || undefined,
      findBy: findBy?.map((field) => field.name),
    };
  }

  #wholeField(name: string, { type }: Unwrapped, scope: Scope): RestField {
    const inner = { ...scope, name: scope.name + pascal(singular(wordsOf(name))) };
    const built = this.#assembly.builder.outputType(type, inner);
    const secret = !itemsOf(type) && looksSecret(scope.subject ?? "", built, "");
    const output = isNullable(type) && !itemsOf(type) ? "maybe" : "always";
    return { name, wireName: name, type: built, input: "none", output, secret: secret || undefined };
  }

  #addArgument(key: string, rest: Partial<Slot>): Slot {
    const slot = newSlot(this.#argumentSlots.has(key) ? `${key} ${this.#argumentSlots.size}` : key, {
      wireName: key,
      ...rest,
    });
    this.#argumentSlots.set(slot.keys[0] ?? key, slot);
    return slot;
  }

  #arguments(
    paging: Paging | undefined,
    findBy: readonly RestField[],
    filters: boolean,
    scope: Scope,
  ): Map<Slot, RestField> {
    const assembly = this.#assembly;
    const { payloads, builder, settingFor } = assembly;
    const { operation } = this.#plan;
    const { route } = operation;
    for (const name of route.parameters.filter((each) => !settingFor.has(each))) {
      const own = isItem(route) && name === route.parameters.at(-1);
      const rest = {
        name: own ? camelName(name) : parentName(operation, name),
        inputs: [pathField(assembly, operation, name)],
      };
      this.#byParameter.set(name, this.#addArgument(name, rest));
    }
    const ownFilters = filters
      ? payloads.fields(
          payloads.lower(operation.document, { value: FILTER_ARGUMENTS, trail: operation.trail }),
        )
      : [];
    for (const field of ownFilters) this.#addArgument(field.wireName, { inputs: [field] });
    for (const { name, type, doc } of findBy) {
      const scalar = itemsOf(type) || payloads.objectIn(type) !== undefined ? ANY : type;
      this.#addArgument(name, {
        name,
        inputs: [{ name, wireName: name, type: scalar, doc, input: "optional", output: "maybe" }],
      });
    }
    const taken = new Set([...ownFilters, ...findBy].map(({ name }) => bare(name)));
    for (const parameter of optionsOf(assembly, operation)) {
      const pages = paging && "parameter" in paging && paging.parameter === parameter.name;
      if (pages || fixedSource(assembly, operation, parameter)) continue;
      const field = payloads.parameter(operation, parameter);
      if (!field) continue;
      const name = taken.has(bare(parameter.name))
        ? camelName(`${parameter.in} ${parameter.name}`)
        : undefined;

      this.#byParameter.set(
        parameter,
        this.#addArgument(parameter.name, {
          name,
          inputs: [field],
        }),
      );
    }
    const slots = [...this.#argumentSlots.values()];
    return builder.rootFields(slots, { inputs: [slots.flatMap(({ inputs }) => inputs)], outputs: [] }, scope);
  }
}
