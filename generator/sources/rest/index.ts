import type { SourceDocument } from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { RestFunction, RestModel, RestResource } from "../../model/rest.js";
import { select } from "../../model/select.js";
import { compareText } from "../../model/types.js";
import type { SourceContext } from "../source.js";
import { documentationOf, type Assembly } from "./build/assembly.js";
import { assembleFunction } from "./build/function.js";
import { assembleResource } from "./build/resource.js";
import { finishTypes } from "./build/type-table.js";
import { titleOf } from "./document/info.js";
import { inferSingleton } from "./infer/behaviour.js";
import { groundsOf } from "./infer/fact.js";
import { DerivedNames } from "./infer/names.js";
import { leftOutNotice, leftOutOf, nothingToGenerate } from "./left-out.js";
import { FieldRules } from "./overrides/field-rules.js";
import { mergeFunctions, type FunctionDraft } from "./overrides/functions.js";
import { mergeResources, type ResourceDraft } from "./overrides/resources.js";
import { prepare } from "./prepare.js";

function assembleAll(
  assembly: Assembly,
  resourceDrafts: readonly ResourceDraft[],
  functionDrafts: readonly FunctionDraft[],
): (RestResource | RestFunction)[] {
  const byName = (left: { name: string }, right: { name: string }): number =>
    compareText(left.name, right.name);
  const resourcePlans = resourceDrafts.toSorted(byName);
  const functionPlans = functionDrafts.toSorted(byName);
  const names = new DerivedNames(
    resourcePlans.map(({ name }) => name),
    functionPlans.map(({ name }) => name),
  );
  /** By resource name, and by the key of each path that reads the resource. */
  const corrections = new Map<string, FieldRules>();

  const resources = resourcePlans.map((plan): RestResource => {
    const { name, lifecycle, override } = plan;
    const rules = new FieldRules(plan.location.at("fields"), override.fields);
    const binding = assembleResource(assembly, plan, rules);
    corrections.set(name, rules);
    // A resource that takes over part of another object says nothing of what those paths give.
    const isPart = plan.listItem ?? (override.adopt && !inferSingleton(assembly, lifecycle).value);
    const paths = isPart ? [] : [lifecycle.item, lifecycle.create.route];
    for (const { key } of paths) if (!corrections.has(key)) corrections.set(key, rules);
    return {
      ...documentationOf(assembly, lifecycle.create, override),
      name,
      module: "",
      file: names.file(name),
      argsName: names.of(name, "Args"),
      stateName: names.of(name, "State"),
      type: binding.type,
      grounds: plan.facts.grounds,
      selectors: [name, lifecycle.create.route.text],
      binding,
    };
  });

  const functions = functionPlans.map((plan): RestFunction => {
    const { name, operation, override, location } = plan;
    const inherited = corrections.get(override.like ?? operation.route.key);
    if (override.like && !inherited)
      location.at("like").missing(
        "resource",
        override.like,
        resources.map((each) => each.name),
      );
    return {
      ...documentationOf(assembly, operation, override),
      name,
      file: names.file(name),
      outputName: names.of(name, "Output"),
      argsName: names.of(name, "Args"),
      outputArgsName: names.of(name, "OutputArgs"),
      resultName: names.of(name, "Result"),
      selectors: [name, operation.route.text],
      grounds: { envelope: groundsOf(plan.answer), paging: plan.paging && groundsOf(plan.paging) },
      binding: assembleFunction(assembly, plan, inherited),
    };
  });
  return [...resources, ...functions];
}

/** Infers resources and functions from the paths of a REST API's documents, and applies the overrides. */
export function readRest(documents: readonly SourceDocument[], context: SourceContext): RestModel {
  const [document, ...others] = documents;
  if (!document) throw new Error("There is no document to read.");
  const prepared = prepare([document, ...others], context);
  const { name, connection, assembly } = prepared;
  const { builder } = assembly;
  const merged = [mergeResources(prepared), mergeFunctions(prepared)] as const;
  const assembled = assembleAll(assembly, merged[0].drafts, merged[1].drafts);
  const leftOut = leftOutOf(
    prepared,
    merged.flatMap(({ refused }) => refused),
    assembled.map(({ binding }) => binding),
  );
  context.diagnostics.throwIfFailed();
  if (assembled.length === 0)
    throw new SpecsmithError({ file: document.file, ...nothingToGenerate(leftOut) });
  const notice = leftOutNotice(leftOut);
  if (notice) context.diagnostics.warn({ file: document.file, ...notice });

  const selected = select(assembled, context.selection);
  const resources = selected.filter((each) => "stateName" in each);
  const functions = selected.filter((each) => "resultName" in each);
  const roots = [
    ...resources.map(({ type }) => type),
    ...functions.flatMap(({ binding }) => [binding.args, binding.result]),
  ];
  const { types, newId } = finishTypes(builder.types, roots);
  return {
    family: "rest",
    name,
    defaultName: name,
    title: titleOf(document),
    connection,
    clientBasePath: prepared.clientBasePath,
    types,
    resources: resources.map((each) => ({
      ...each,
      type: newId(each.type),
      binding: { ...each.binding, type: newId(each.type) },
    })),
    functions: functions.map(({ binding, ...each }) => ({
      ...each,
      binding: { ...binding, args: newId(binding.args), result: newId(binding.result) },
    })),
    leftOut,
  };
}
