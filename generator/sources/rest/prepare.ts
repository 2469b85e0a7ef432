import type { SourceDocument } from "../../load/document.js";
import { messageOf, SpecsmithError } from "../../model/diagnostics.js";
import type { Connection, LeftOut } from "../../model/rest.js";
import type { SourceContext } from "../source.js";
import type { Building } from "./build/building.js";
import { TypeBuilder } from "./build/type-builder.js";
import type { Api } from "./document/api.js";
import { serverOf, titleOf, versionOf } from "./document/info.js";
import {
  labelOf,
  OperationIndex,
  readOperations,
  type Operation,
  type Refused,
} from "./document/operations.js";
import { Payloads } from "./document/payloads.js";
import { below, parseRoute } from "./document/route.js";
import { packageName } from "./infer/package-name.js";
import { mergeWiring } from "./overrides/connection.js";
import type { Planning } from "./overrides/entries.js";
import { checkedOverrides, OverrideLocation } from "./overrides/location.js";

function docCleaner(patterns: readonly string[], location: OverrideLocation): Building["cleanDoc"] {
  const expressions = patterns.flatMap((pattern, index) => {
    try {
      return [new RegExp(pattern, "g")];
    } catch (error) {
      return (
        location.at(index).invalid(`${messageOf(error)}.`, "Write it as JavaScript's RegExp takes it.") ?? []
      );
    }
  });
  return (doc) => doc && expressions.reduce((text, expression) => text.replace(expression, ""), doc);
}

/** Several documents make one package only if they describe one server. */
function checkOneServer(documents: readonly SourceDocument[]): void {
  const [first, other] = new Map(documents.map((document) => [serverOf(document, []), document.file]));
  if (!first || !other) return;
  throw new SpecsmithError({
    code: "mixed-inputs",
    file: other[1],
    message: `Its server is ${other[0] ?? "not given"}, but that of ${first[1]} is ${first[0] ?? "not given"}.`,
    fix: "Generate a package from each.",
  });
}

function hostOf(url = ""): string | undefined {
  return /^\w+:\/\/([^/]*)/.exec(url)?.[1];
}

/** Sets aside the operations from which nothing may be inferred, each with its reason. */
function setAsideOf(
  all: readonly Operation[],
  { api, overrides, root: location }: Omit<Planning, "candidates">,
  server: string | undefined,
): Refused[] {
  const exclusions = (overrides.exclude ?? []).map((pattern, index) => {
    const { key } = parseRoute(below(api.basePath, pattern));
    const matches = (other: string): boolean => `${other}/`.startsWith(`${key}/`);
    if (!all.some(({ route }) => matches(route.key))) {
      location
        .at("exclude", index)
        .under({ optional: true })
        .missing(
          "path",
          pattern,
          all.map(({ route }) => route.text),
        );
    }
    return matches;
  });
  return all.flatMap((operation): Refused | [] => {
    const { method, route, servers } = operation;
    const first = api.operations.at(method, route.key);
    if (first && first !== operation)
      return { operation, reason: `It has the same path as ${labelOf(first)}.` };
    if (exclusions.some((matches) => matches(route.key)))
      return { operation, reason: "The overrides exclude it.", intended: true };
    const elsewhere =
      servers.length > 0 && servers.every((url) => ![undefined, hostOf(server)].includes(hostOf(url)));
    return elsewhere
      ? { operation, reason: `It is served by ${servers[0]}, not by the API's own server.` }
      : [];
  });
}

export interface Prepared extends Planning {
  readonly name: string;
  readonly connection: Connection;
  readonly all: readonly Operation[];
  readonly setAside: readonly Refused[];
  readonly clientBasePath: string;
  readonly building: Building;
  readonly unusable: readonly LeftOut[];
}

/** Reads the documents' operations and the overrides, ready for planning. */
export function prepare(
  documents: readonly [SourceDocument, ...SourceDocument[]],
  context: SourceContext,
): Prepared {
  const [document] = documents;
  const { diagnostics } = context;
  const overrides = checkedOverrides(context.overrides);
  const location = OverrideLocation.root(context.overrides, { diagnostics, version: versionOf(document) });
  checkOneServer(documents);
  const read = documents.map((each) => readOperations(each, diagnostics));
  diagnostics.throwIfFailed();

  const declared = read.flatMap(({ operations }) => operations);
  const name = overrides.name ?? packageName(context.name, titleOf(document), context.forTerraform);
  const wiring = mergeWiring({
    reserved: context.reserved?.settings ?? [],
    name,
    document,
    operations: declared,
    override: overrides.provider ?? {},
    location: location.at("provider"),
  });
  const all = wiring.basePath
    ? declared.map((each) => ({ ...each, route: parseRoute(below(wiring.basePath, each.route.text)) }))
    : declared;
  const { defaults = {} } = overrides;
  const payloads = new Payloads(diagnostics);
  const cleanDoc = docCleaner(defaults.stripFromDocs ?? [], location.at("defaults", "stripFromDocs"));
  const builder = new TypeBuilder({
    reserved: context.reserved?.fields ?? [],
    snakeCase: context.forTerraform === true,
    document,
    payloads,
    diagnostics,
    cleanDoc,
    strict: context.strict === true,
    namesByPath: defaults.typeNames === "path",
  });
  const { connection, basePath, settingFor } = wiring;
  const api: Api = {
    operations: new OperationIndex(all),
    payloads,
    basePath,
    settingFor,
    credentials: connection.credentials,
  };
  const planning = { api, overrides, defaults, root: location, diagnostics };
  const setAside = setAsideOf(all, planning, serverOf(document, declared));
  const skipped = new Set(setAside.map(({ operation }) => operation));
  const inPaths = declared.some(({ route }) => below(wiring.basePath, route.text) !== route.text);
  const clientBasePath = inPaths
    ? ""
    : wiring.basePath.replace(/(?<=\{)[^{}]*(?=\})/g, (each) => wiring.settingFor.get(each) ?? each);
  return {
    ...planning,
    name,
    connection,
    building: { ...api, builder, cleanDoc },
    candidates: all.filter((operation) => !skipped.has(operation)),
    setAside,
    all,
    clientBasePath,
    unusable: read.flatMap(({ unusable }) => unusable),
  };
}
