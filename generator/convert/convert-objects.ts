import type { JsonObject } from "../load/document.js";
import type { Diagnostics, Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { isUndeliverable } from "../runtime/pulumi/undeliverable.js";
import { kindKey, type KindClass } from "./catalogue.js";
import { fit } from "./fit.js";
import { isSecret, placeIn, titleOf, type Manifest } from "./manifests.js";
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
  if (
    needs.some(
      (each) => each.manifest.kind === "CustomResourceDefinition" && each.manifest.kind !== manifest.kind,
    )
  ) {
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
    const { value, leftOut: fields } = withoutServerFields(original, kindClass, diagnostics);
    const manifest = {
      ...original,
      value,
      namespace: kindClass.clusterScoped ? undefined : original.namespace,
    };
    for (const field of fields)
      serverFields.set(manifest.file, (serverFields.get(manifest.file) ?? new Set()).add(field));
    const { apiVersion: _apiVersion, kind: _kind, ...written } = value;
    const args = fit(written, kindClass.inputs, "", (path, problem) =>
      diagnostics.warn({ ...placeIn(manifest, path), ...problem }),
    ) as JsonObject;
    if (isSecret(manifest) && (args.data ?? args.stringData)) {
      const message = "The program holds this Secret's values, as the input does.";
      const fix = "Read them from secret configuration before you commit it.";
      diagnostics.warn({ ...placeIn(manifest), code: "secret-in-program", message, fix });
    }
    converted.push({ manifest, kindClass, args });
  }
  for (const [file, fields] of serverFields) {
    const message = `These are the server's to set, so they were left out: ${[...fields].sort().join(", ")}.`;
    diagnostics.warn({ code: "server-fields", file, message });
  }
  const resources = inOrder(converted, diagnostics);
  for (const resource of resources) warnOfEngineLimits(resource, context);
  return { target, resources, leftOut };
}
