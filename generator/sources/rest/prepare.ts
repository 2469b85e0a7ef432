import type { SourceDocument } from "../../load/document.js";
import { messageOf, SpecsmithError } from "../../model/diagnostics.js";
import type { LeftOut } from "../../model/rest.js";
import type { SourceContext } from "../source.js";
import type { Assembly } from "./assemble/assembly.js";
import { assembleWiring } from "./assemble/connection.js";
import { TypeBuilder } from "./assemble/type-builder.js";
import { serverOf, titleOf, versionOf } from "./document/info.js";
import { labelOf, OperationIndex, readOperations, type Operation } from "./document/operations.js";
import { Payloads } from "./document/payloads.js";
import { below, parseRoute } from "./document/route.js";
import { packageName } from "./plan/package-name.js";
import { checkedOverrides, Spot } from "./overrides/spot.js";
import type { Planning } from "./plan/planning.js";

export const EXCLUDED = "The overrides exclude it.";

function docCleaner(patterns: readonly string[], spot: Spot): Assembly["cleanDoc"] {
  const expressions = patterns.flatMap((pattern, index) => {
    try {
      return [new RegExp(pattern, "g")];
    } catch (error) {
      return (
        spot.at(index).invalid(`${messageOf(error)}.`, "Write it as JavaScript's RegExp takes it.") ?? []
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
function candidatesOf(
  all: readonly Operation[],
  planning: Omit<Planning, "candidates">,
  server: string | undefined,
): Operation[] {
  const { api, overrides, spot, reasons } = planning;
  const exclusions = (overrides.exclude ?? []).map((pattern, index) => {
    const { key } = parseRoute(below(api.basePath, pattern));
    const matches = (other: string): boolean => `${other}/`.startsWith(`${key}/`);
    if (!all.some(({ route }) => matches(route.key))) {
      spot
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
  const reasonFor = (operation: Operation): string | undefined => {
    const { method, route, servers } = operation;
    const first = api.operations.at(method, route.key);
    if (first && first !== operation) return `It has the same path as ${labelOf(first)}.`;
    if (exclusions.some((matches) => matches(route.key))) return EXCLUDED;
    const elsewhere =
      servers.length > 0 && servers.every((url) => ![undefined, hostOf(server)].includes(hostOf(url)));
    return elsewhere ? `It is served by ${servers[0]}, not by the API's own server.` : undefined;
  };
  return all.filter((operation) => {
    const reason = reasonFor(operation);
    if (reason) reasons.set(operation.trail, reason);
    return !reason;
  });
}

export interface Prepared extends Planning {
  readonly all: readonly Operation[];
  readonly clientBasePath: string;
  readonly assembly: Assembly;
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
  const spot = Spot.root(context.overrides, { diagnostics, version: versionOf(document) });
  checkOneServer(documents);
  const read = documents.map((each) => readOperations(each, diagnostics));
  diagnostics.throwIfFailed();

  const declared = read.flatMap(({ operations }) => operations);
  const name = overrides.name ?? packageName(context.name, titleOf(document));
  const wiring = assembleWiring({
    name,
    document,
    operations: declared,
    override: overrides.provider ?? {},
    spot: spot.at("provider"),
  });
  const all = wiring.basePath
    ? declared.map((each) => ({ ...each, route: parseRoute(below(wiring.basePath, each.route.text)) }))
    : declared;
  const { defaults = {} } = overrides;
  const payloads = new Payloads(diagnostics);
  const cleanDoc = docCleaner(defaults.stripFromDocs ?? [], spot.at("defaults", "stripFromDocs"));
  const builder = new TypeBuilder({
    document,
    payloads,
    diagnostics,
    cleanDoc,
    strict: context.strict === true,
    namesByPath: defaults.typeNames === "path",
  });
  const assembly: Assembly = {
    ...wiring,
    name,
    operations: new OperationIndex(all),
    payloads,
    builder,
    defaults,
    cleanDoc,
    used: new Set(),
  };
  const planning = { api: assembly, overrides, spot, diagnostics, reasons: new Map() };
  const candidates = candidatesOf(all, planning, serverOf(document, declared));
  const inPaths = declared.some(({ route }) => below(wiring.basePath, route.text) !== route.text);
  const clientBasePath = inPaths
    ? ""
    : wiring.basePath.replace(/(?<=\{)[^{}]*(?=\})/g, (each) => wiring.settingFor.get(each) ?? each);
  return {
    ...planning,
    assembly,
    candidates,
    all,
    clientBasePath,
    unusable: read.flatMap(({ unusable }) => unusable),
  };
}
