import { upperFirst } from "../../../model/identifiers.js";
import type { ApiFunction, Paging } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { isNullable, itemsOf, type Payloads } from "../document/payloads.js";
import { nameIn, nounOf } from "../document/route.js";
import { unwrappedAt } from "../infer/bodies.js";
import { responseList, responseObject, type Unwrapped } from "../infer/envelope.js";
import { mentionsNextPage } from "../infer/paging.js";
import { looksSecret } from "../infer/secrets.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { FunctionOverride } from "../overrides/format.js";
import type { FunctionPlan } from "../plan/functions.js";
import { pascal, singular, wordsOf } from "../words.js";
import type { Assembly } from "./assembly.js";
import { Calls } from "./calls.js";
import { ExtraReads } from "./extra-reads.js";
import { assembleArguments } from "./function-arguments.js";
import { pagingOf } from "./paging.js";
import { slotsOf, type Slot } from "./slots.js";
import { rootScope, type Scope } from "./type-builder.js";

/** The part of a response that the overrides point to. */
function writtenAnswer(
  payloads: Payloads,
  operation: Operation,
  { unwrap, listAt }: FunctionOverride,
): Unwrapped | undefined {
  const dotted = listAt ?? unwrap;
  const found = dotted === undefined ? undefined : unwrappedAt(payloads, operation, dotted);
  if (!found || listAt === undefined || itemsOf(found.type)) return found;
  // The document describes one item where the API gives a list of them.
  return { at: found.at, type: { kind: "array", items: responseObject(payloads, operation).type } };
}

/** The part of a response that the function gives, and how it goes on. */
function answerOf(
  assembly: Assembly,
  { operation, override, spot }: FunctionPlan,
): Unwrapped & { paging?: Paging } {
  const { payloads } = assembly;
  const written = writtenAnswer(payloads, operation, override);
  const list = written ? itemsOf(written.type) && written : responseList(payloads, operation);
  if (!list) return written ?? responseObject(payloads, operation);
  const paging = pagingOf(assembly, operation, list, override.paging, spot);
  if (paging || written || override.paging || !mentionsNextPage(payloads, operation))
    return { ...list, paging };
  // One page must not pass for everything: where the way on is unknown, the program sees the whole response.
  return unwrappedAt(payloads, operation, "");
}

/** The one field of a result that is a list or a plain value. */
function soleField({ builder }: Assembly, name: string, answer: TypeRef, scope: Scope): RestField {
  const type = builder.outputType(answer, { ...scope, name: scope.name + pascal(singular(wordsOf(name))) });
  const isList = itemsOf(answer) !== undefined;
  const secret = !isList && looksSecret(scope.subject ?? "", type, "");
  const output = !isList && isNullable(answer) ? "maybe" : "always";
  return { name, wireName: name, type, input: "none", output, secret: secret || undefined };
}

/** Turns the plan of one function into its types and its call. `inherited` are the corrections to what it reads. */
export function assembleFunction(
  assembly: Assembly,
  plan: FunctionPlan,
  inherited: FieldRules | undefined,
): ApiFunction {
  const { name, operation, override, spot } = plan;
  const { payloads, builder, defaults } = assembly;
  const typeName = upperFirst(name);
  const { at, type, paging } = answerOf(assembly, plan);
  const items = itemsOf(type);
  const object = override.findBy ? items : items ? undefined : type;
  const id = payloads.objectIn(object);
  const into = id === undefined ? (override.into ?? (items ? "items" : "value")) : undefined;
  if ((override.findBy && !items) || (override.into && !into)) {
    spot.invalid(
      "`findBy` and `into` are for a list, and exclude each other.",
      "Name a list's path, or set `listAt`.",
    );
  }

  const rules = new FieldRules(spot.at("fields"), override.fields, inherited);
  const scope = rootScope(typeName, rules, pascal(nounOf(operation.route)));
  const sides = { inputs: [], outputs: [payloads.fields(object)] };
  const slots = into ? new Map<string, Slot>() : slotsOf(payloads, sides, rules, "");
  const extraReads = new ExtraReads(assembly, override.reads, spot.at("reads"), slots, rules);
  const results = builder.rootFields(slots.values(), sides, scope);
  const resultFields = [...(into ? [soleField(assembly, into, type, scope)] : []), ...results.values()];
  rules.reportUnused();

  const filters = items !== undefined && !override.findBy && (override.filters ?? defaults.filters ?? false);
  const found = new Calls(assembly, results, rules);
  const findBy = override.findBy?.flatMap((key, index) => found.field(key, spot.at("findBy", index)) ?? []);
  const argumentRules = new FieldRules(spot.at("args"), override.args);
  const handling = { paging, findBy: findBy ?? [], filters };
  const { fields, sourceOf } = assembleArguments(
    assembly,
    operation,
    handling,
    rootScope(typeName, argumentRules),
  );
  argumentRules.reportUnused();

  const calls = new Calls(assembly, fields, argumentRules);
  const open = id !== undefined && payloads.draft(id).extra !== undefined;
  return {
    token: `${assembly.name}:index/${name}:${name}`,
    name,
    args: builder.addRoot(`${typeName}Args`, fields.values()),
    result: builder.addRoot(`${typeName}Result`, resultFields, open ? ANY : undefined),
    call: calls.call(operation, { path: sourceOf, option: sourceOf, unwrap: at, spot }),
    into,
    paging,
    extraReads: extraReads.assemble(calls, results, ({ route }, parameter) =>
      sourceOf(nameIn(operation.route, route, parameter)),
    ),
    filters: filters || undefined,
    findBy: findBy?.map((field) => field.name),
  };
}
