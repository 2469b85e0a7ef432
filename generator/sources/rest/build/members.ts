import type { RestFunction, RestResource } from "../../../model/rest.js";
import { compareText } from "../../../model/types.js";
import { groundsOf } from "../infer/fact.js";
import { DerivedNames } from "../infer/names.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { FunctionDraft } from "../overrides/functions.js";
import type { ResourceDraft } from "../overrides/resources.js";
import { documentationOf, type Building } from "./building.js";
import { buildFunction } from "./function.js";
import { buildResource } from "./resource.js";

/** The resources and the functions, each sorted by name. */
export function buildMembers(
  building: Building,
  resourceDrafts: readonly ResourceDraft[],
  functionDrafts: readonly FunctionDraft[],
): (RestResource | RestFunction)[] {
  const byName = (left: { name: string }, right: { name: string }): number =>
    compareText(left.name, right.name);
  const sortedResources = resourceDrafts.toSorted(byName);
  const sortedFunctions = functionDrafts.toSorted(byName);
  const names = new DerivedNames(
    sortedResources.map(({ name }) => name),
    sortedFunctions.map(({ name }) => name),
  );
  /** By resource name, and by the key of each path that reads the resource. */
  const corrections = new Map<string, FieldRules>();

  const resources = sortedResources.map((merged): RestResource => {
    const { name, lifecycle, override } = merged;
    const rules = new FieldRules(merged.location.at("fields"), override.fields);
    const binding = buildResource(building, merged, rules);
    corrections.set(name, rules);
    const paths = merged.facts.isPart ? [] : [lifecycle.item, lifecycle.create.route];
    for (const { key } of paths) if (!corrections.has(key)) corrections.set(key, rules);
    return {
      ...documentationOf(building, lifecycle.create, override),
      name,
      module: "",
      file: names.file(name),
      argsName: names.of(name, "Args"),
      stateName: names.of(name, "State"),
      type: binding.type,
      grounds: merged.facts.grounds,
      selectors: [name, lifecycle.create.route.text],
      binding,
    };
  });

  const functions = sortedFunctions.map((merged): RestFunction => {
    const { name, operation, override, location } = merged;
    const inherited = corrections.get(override.like ?? operation.route.key);
    if (override.like && !inherited)
      location.at("like").missing(
        "resource",
        override.like,
        resources.map((each) => each.name),
      );
    return {
      ...documentationOf(building, operation, override),
      name,
      file: names.file(name),
      outputName: names.of(name, "Output"),
      argsName: names.of(name, "Args"),
      outputArgsName: names.of(name, "OutputArgs"),
      resultName: names.of(name, "Result"),
      selectors: [name, operation.route.text],
      grounds: { envelope: groundsOf(merged.answer), paging: merged.paging && groundsOf(merged.paging) },
      binding: buildFunction(building, merged, inherited),
    };
  });
  return [...resources, ...functions];
}
