import type { JsonObject } from "../load/document.js";
import type { Diagnostics, Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { isUndeliverable } from "../runtime/pulumi/undeliverable.js";
import { kindKey, type KindClass } from "./catalogue.js";
import { fit, type Report } from "./fit.js";
import { isCrd, isSecret, placeIn, titleOf, type Manifest } from "./manifests.js";
import { inOrder, type Ordered } from "./order.js";
import type { Converted, Program } from "./program.js";
import { withoutServerFields } from "./server-fields.js";

export interface ConversionContext {
  readonly target: string;
  readonly classes: ReadonlyMap<string, KindClass>;
  readonly diagnostics: Diagnostics;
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
function warnOfEngineLimits(
  { item, needs }: Ordered<Converted>,
  { target, diagnostics }: ConversionContext,
): void {
  const { manifest, args } = item;
  const warn = (path: string, message: string, fix: string): void =>
    diagnostics.warn({ ...placeIn(manifest, path), code: "undeliverable", message, fix });
  if (target === "pulumi") {
    for (const key of Object.keys(args).filter(isUndeliverable)) {
      warn(key, "Pulumi cannot send a top-level field of this name.", "Use a CDKTF SDK for this object.");
    }
    return;
  }
  if (!isCrd(manifest) && needs.some((each) => isCrd(each.manifest))) {
    diagnostics.warn({
      ...placeIn(manifest),
      code: "crd-in-same-stack",
      message: "Terraform cannot plan an object until its CRD is in the cluster.",
      fix: "Apply the CRD first, with -target or from a stack of its own.",
    });
  }
  if (!isSecret(manifest)) return;
  for (const key of ["finalizers", "ownerReferences"].filter((each) => each in Object(args.metadata))) {
    warn(`metadata.${key}`, "Terraform's Secret has no such field.", "Remove it from the program.");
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
  for (const original of manifests) {
    const kindClass = classes.get(kindKey(original));
    if (!kindClass) {
      diagnostics.warn(unknownKind(original, classes));
      leftOut.push(`${titleOf(original)} (${original.apiVersion})`);
      continue;
    }
    const { manifest, removed } = withoutServerFields(original, kindClass, diagnostics);
    const { file } = manifest;
    for (const field of removed) serverFields.set(file, (serverFields.get(file) ?? new Set()).add(field));
    converted.push({ manifest, kindClass, args: argumentsOf(manifest, kindClass, diagnostics) });
  }
  for (const [file, fields] of serverFields) {
    const message = `The server or a tool sets these, so they were left out: ${[...fields].sort().join(", ")}.`;
    diagnostics.warn({ code: "server-fields", file, message });
  }
  const resources = inOrder(converted, diagnostics);
  for (const resource of resources) warnOfEngineLimits(resource, context);
  return { target, resources, leftOut };
}
