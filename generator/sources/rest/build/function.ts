import { upperFirst } from "../../../model/identifiers.js";
import type { RestField } from "../../../model/rest.js";
import type { ApiFunction } from "../../../model/rest-api.js";
import { ANY } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import { isNullable, itemsOf } from "../document/payloads.js";
import { nameIn, nounOf } from "../document/route.js";
import { besideList } from "../infer/envelope.js";
import { groundsOf } from "../infer/fact.js";
import type { FieldDraft } from "../infer/field-drafts.js";
import { draftsOf } from "../overrides/field-drafts.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { FunctionDraft } from "../overrides/functions.js";
import { pascal, singular } from "../words.js";
import type { Building } from "./building.js";
import { Calls } from "./calls.js";
import { ExtraReads } from "./extra-reads.js";
import { buildArguments } from "./function-arguments.js";
import { rootScope, type Scope } from "./type-builder.js";

/** The one field of a result that is a list or a plain value. */
function soleField(
  { builder }: Building,
  name: string,
  { answer: { value }, secret }: FunctionDraft,
  scope: Scope,
): RestField {
  const answer = value.type;
  const type = builder.outputType(answer, { ...scope, name: scope.name + pascal(singular(wordsOf(name))) });
  const isList = itemsOf(answer) !== undefined;

  const output = !isList && isNullable(answer) ? "maybe" : "always";
  return {
    name,
    wireName: name,
    type,
    input: "none",
    output,
    secret: secret?.value,
    grounds: secret && { secret: groundsOf(secret) },
  };
}

/** Turns the draft of one function into its types and its call. `inherited` are the corrections to what it reads. */
export function buildFunction(
  building: Building,
  merged: FunctionDraft,
  inherited: FieldRules | undefined,
): ApiFunction {
  const { name, operation, override, location } = merged;
  const { payloads, builder } = building;
  const typeName = upperFirst(name);
  const [answer, paging] = [merged.answer.value, merged.paging?.value];
  const { type } = answer;
  const items = itemsOf(type);
  const object = override.findBy ? items : items ? undefined : type;
  const id = payloads.objectIn(object);
  const into = id === undefined ? (override.into ?? (items ? "items" : "value")) : undefined;
  if ((override.findBy && !items) || (override.into && !into)) {
    location.invalid(
      "`findBy` and `into` are for a list, and exclude each other.",
      "Name a list's path, or set `listAt`.",
    );
  }

  const rules = new FieldRules(location.at("fields"), override.fields, inherited);
  const scope = rootScope(typeName, rules, {
    subject: pascal(nounOf(operation.route)),
    keepsSecrets: merged.keepsSecrets,
  });
  const sides = { inputs: [], outputs: [payloads.fields(object)] };
  const drafts = into ? new Map<string, FieldDraft>() : draftsOf(payloads, sides, rules, "");
  const extraReads = new ExtraReads(building, merged, merged.outer, drafts, rules);
  const results = builder.rootFields(drafts.values(), sides, scope);
  const resultFields = [...(into ? [soleField(building, into, merged, scope)] : []), ...results.values()];
  rules.reportUnused();

  const filters = items !== undefined && !override.findBy && merged.filters;
  const found = new Calls(building, results, rules);
  const findBy = override.findBy?.flatMap(
    (key, index) => found.field(key, location.at("findBy", index)) ?? [],
  );
  const argumentRules = new FieldRules(location.at("args"), override.args);
  const handling = { paging, findBy: findBy ?? [], filters };
  const { fields, sourceOf } = buildArguments(
    building,
    operation,
    handling,
    rootScope(typeName, argumentRules),
  );
  argumentRules.reportUnused();

  const calls = new Calls(building, fields, argumentRules);
  const open = id !== undefined && payloads.draft(id).extra !== undefined;
  return {
    name,
    args: builder.addRoot(`${typeName}Args`, fields.values()),
    result: builder.addRoot(`${typeName}Result`, resultFields, open ? ANY : undefined),
    call: calls.call(operation, {
      path: sourceOf,
      option: sourceOf,
      unwrap: answer,
      besideList: items && besideList(payloads, operation, answer),
      location,
    }),
    into,
    paging,
    extraReads: extraReads.assemble(calls, results, ({ route }, parameter) =>
      sourceOf(nameIn(operation.route, route, parameter)),
    ),
    filters: filters || undefined,
    findBy: findBy?.map((field) => field.name),
  };
}
