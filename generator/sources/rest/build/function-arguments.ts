import type { RestField } from "../../../model/rest.js";
import type { Paging, Source } from "../../../model/rest-api.js";
import { ANY } from "../../../model/types.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { fixedSource, optionsOf } from "../document/parameters.js";
import { isScalar } from "../document/payloads.js";
import { isItem } from "../document/route.js";
import { newDraft, plainField, type FieldDraft } from "../infer/field-drafts.js";
import { parentName, pathField } from "../infer/path-parameters.js";
import { bare, camelName } from "../words.js";
import type { Building } from "./building.js";
import { valueOf } from "./calls.js";
import type { Scope } from "./type-builder.js";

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

/** What the provider does with a list, beyond sending the request. */
export interface ListHandling {
  readonly paging: Paging | undefined;
  readonly findBy: readonly RestField[];
  readonly filters: boolean;
}

export interface FunctionArguments {
  readonly fields: ReadonlyMap<FieldDraft, RestField>;
  /** The argument for a path parameter's name, or for another parameter. */
  readonly sourceOf: (parameter: DeclaredParameter | string) => Source | undefined;
}

export function buildArguments(
  building: Building,
  operation: Operation,
  list: ListHandling,
  scope: Scope,
): FunctionArguments {
  const { payloads, builder, settingFor } = building;
  const { route, document, trail } = operation;
  const drafts = new Map<string, FieldDraft>();
  const byParameter = new Map<DeclaredParameter | string, FieldDraft>();
  const add = (field: RestField, name?: string): FieldDraft => {
    const { wireName } = field;
    const key = drafts.has(wireName) ? `${wireName} ${drafts.size}` : wireName;
    const draft = newDraft(key, { wireName, name, inputs: [field] });
    drafts.set(key, draft);
    return draft;
  };

  for (const name of route.parameters.filter((each) => !settingFor.has(each))) {
    const own = isItem(route) && name === route.parameters.at(-1);
    byParameter.set(
      name,
      add(pathField(building, operation, name), own ? camelName(name) : parentName(operation, name)),
    );
  }
  const filters = list.filters
    ? payloads.fields(payloads.lower(document, { value: FILTER_ARGUMENTS, trail }))
    : [];
  for (const field of filters) add(field);
  for (const { name, type, doc } of list.findBy)
    add({ ...plainField(name, isScalar(type) ? type : ANY), doc }, name);

  const taken = new Set([...filters, ...list.findBy].map(({ name }) => bare(name)));
  const pageParameter = list.paging && "parameter" in list.paging ? list.paging.parameter : undefined;
  for (const parameter of optionsOf(building, operation)) {
    if (parameter.name === pageParameter || fixedSource(building, operation, parameter)) continue;
    const field = payloads.parameter(operation, parameter);
    const name = taken.has(bare(parameter.name)) ? camelName(`${parameter.in} ${parameter.name}`) : undefined;
    if (field) byParameter.set(parameter, add(field, name));
  }

  const sides = { inputs: [[...drafts.values()].flatMap(({ inputs }) => inputs)], outputs: [] };
  const fields = builder.rootFields(drafts.values(), sides, scope);
  return {
    fields,
    sourceOf: (parameter) => {
      const draft = byParameter.get(parameter);
      return valueOf(draft && fields.get(draft));
    },
  };
}
