import type { JsonObject } from "../load/document.js";
import type { Diagnostics, Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { isUndeliverable } from "../runtime/pulumi/undeliverable.js";
import { kindKey, type KindClass } from "./catalogue.js";
import { fit, type Report } from "./fit.js";
import { isSecret, placeIn, titleOf, type Manifest } from "./manifests.js";
import { inOrder } from "./order.js";
import { clusterScopes, placedIn } from "./placing.js";
import type { Converted, Program } from "./program.js";
import { withoutServerFields } from "./server-fields.js";

export interface ConversionContext {
  readonly target: string;
  readonly classes: ReadonlyMap<string, KindClass>;
  readonly diagnostics: Diagnostics;
  /** For the objects that name none. */
  readonly namespace?: string;
}

function unknownKind(manifest: Manifest, classes: ConversionContext["classes"]): Problem {
  const known = [...classes.keys()];
  const otherVersions = known.filter((key) => key.endsWith(` ${manifest.kind}`));
  const suggestion =
    otherVersions.length > 0
      ? `The SDK has ${otherVersions.join(", ")}.`
      : didYouMean(
          kindKey(manifest),
          known.filter((key) => key.startsWith(`${manifest.apiVersion} `)),
        );
  return {
    ...placeIn(manifest),
    code: "unknown-kind",
    message: `The SDK has no class for ${kindKey(manifest)}, so it was left out.`,
    fix: suggestion ?? "Generate an SDK that has the kind, and add it with --sdk.",
  };
}

/** What the types allow, but the engine cannot deploy. */
function warnOfEngineLimits({ manifest, args }: Converted, { target, diagnostics }: ConversionContext): void {
  for (const key of target === "pulumi" ? Object.keys(args).filter(isUndeliverable) : []) {
    diagnostics.warn({
      ...placeIn(manifest, key),
      code: "undeliverable",
      message: "Pulumi cannot send a top-level field of this name.",
      fix: "Use a CDKTF SDK for this object.",
    });
  }
}

function argumentsOf(manifest: Manifest, { inputs }: KindClass, diagnostics: Diagnostics): JsonObject {
  const report: Report = (path, problem) => diagnostics.warn({ ...placeIn(manifest, path), ...problem });
  const { apiVersion: _apiVersion, kind: _kind, ...written } = manifest.value;
  const args = fit(written, inputs, "", report) as JsonObject;
  if (!manifest.name && !manifest.generateName) {
    const message = "The object has neither a name nor a generateName, so kubectl would refuse it.";
    report("metadata.name", { code: "invalid-field", message, fix: "Give it a name." });
  }
  if (isSecret(manifest) && (args.data ?? args.stringData)) {
    const message = "The program holds this Secret's values, as the input does.";
    report("", {
      code: "secret-in-program",
      message,
      fix: "Read them from secret configuration before you commit it.",
    });
  }
  return args;
}

/** Turns each object into the arguments of its class, and reports all that does not carry over as it is. */
export function convertObjects(manifests: readonly Manifest[], context: ConversionContext): Program {
  const { target, classes, diagnostics } = context;
  const converted: Converted[] = [];
  const leftOut: string[] = [];
  const serverFields = new Map<string, Set<string>>();
  const isClusterScoped = clusterScopes(manifests);
  for (const original of manifests) {
    const kindClass = classes.get(kindKey(original));
    if (!kindClass) {
      diagnostics.warn(unknownKind(original, classes));
      leftOut.push(`${titleOf(original)} (${original.apiVersion})`);
      continue;
    }
    const clusterScoped = isClusterScoped(original, kindClass);
    const placed = clusterScoped ? original : placedIn(original, context.namespace);
    const { manifest, removed } = withoutServerFields(placed, { ...kindClass, clusterScoped }, diagnostics);
    const { file } = manifest;
    for (const field of removed) serverFields.set(file, (serverFields.get(file) ?? new Set()).add(field));
    converted.push({ manifest, kindClass, args: argumentsOf(manifest, kindClass, diagnostics) });
  }
  for (const [file, fields] of serverFields) {
    const message = `The server or a tool sets these, so they were left out: ${[...fields].sort().join(", ")}.`;
    diagnostics.warn({ code: "server-fields", file, message });
  }
  const resources = inOrder(converted, diagnostics);
  for (const { item } of resources) warnOfEngineLimits(item, context);
  return { target, resources, leftOut };
}
