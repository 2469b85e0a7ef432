import type { SourceDocument } from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { RestModel } from "../../model/rest.js";
import { select } from "../../model/select.js";
import type { SourceContext } from "../source.js";
import { buildMembers } from "./build/members.js";
import { finishTypes } from "./build/type-table.js";
import { titleOf } from "./document/info.js";
import { leftOutNotice, leftOutOf, nothingToGenerate } from "./left-out.js";
import { mergeFunctions } from "./overrides/functions.js";
import { mergeResources } from "./overrides/resources.js";
import { prepare } from "./prepare.js";

/** Infers resources and functions from the paths of a REST API's documents, and applies the overrides. */
export function readRest(documents: readonly SourceDocument[], context: SourceContext): RestModel {
  const [document, ...others] = documents;
  if (!document) throw new Error("There is no document to read.");
  const prepared = prepare([document, ...others], context);
  const { name, connection, building } = prepared;
  const { builder } = building;
  const merged = [mergeResources(prepared), mergeFunctions(prepared)] as const;
  const built = buildMembers(building, merged[0].drafts, merged[1].drafts);
  const leftOut = leftOutOf(
    prepared,
    merged.flatMap(({ refused }) => refused),
    built.map(({ binding }) => binding),
  );
  context.diagnostics.throwIfFailed();
  if (built.length === 0) throw new SpecsmithError({ file: document.file, ...nothingToGenerate(leftOut) });
  const notice = leftOutNotice(leftOut);
  if (notice) context.diagnostics.warn({ file: document.file, ...notice });

  const selected = select(built, context.selection);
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
