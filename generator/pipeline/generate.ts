import type { SourceDocument } from "../load/document.js";
import { displayPath } from "../load/locate.js";
import { Diagnostics, SpecsmithError } from "../model/diagnostics.js";
import { deletesPatchTargets, FIRST_SAFE_PLUGIN } from "../model/kubernetes-plugin.js";
import type { Model } from "../model/model.js";
import { reach } from "../model/reach.js";
import { didYouMean } from "../model/suggest.js";
import type { OutputFiles } from "../output/file.js";
import { defaultFolder } from "../output/paths.js";
import { writePackage } from "../output/write.js";
import { createRenderer } from "../print/templates.js";
import type { TargetContext } from "../targets/target.js";
import { TARGETS, type GenerateOptions, type GenerateResult, type Target } from "./options.js";
import { FAMILY_NAMES, readModel } from "./read-model.js";
import { readUserTemplates } from "./user-templates.js";

const DEFAULT_PACKAGE_VERSION = "0.0.0";
const PACKAGE_NAME = /^(?=.{1,214}$)(?:@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;
const VERSION = /^\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?$/;

function checkOptions(options: GenerateOptions): void {
  const { name, target, packageVersion, pluginVersion, providerSource, client } = options;
  const refuse = (message: string, fix: string): never => {
    throw new SpecsmithError({ code: "invalid-option", message, fix });
  };
  if (name !== undefined && !PACKAGE_NAME.test(name)) {
    refuse(
      `"${name}" is not a valid npm package name.`,
      "Use lower-case letters, digits and hyphens, as in @acme/crds.",
    );
  }
  if (target !== undefined && !TARGETS.includes(target)) {
    refuse(`There is no target "${target}".`, didYouMean(target, TARGETS) ?? `Use ${TARGETS.join(", ")}.`);
  }
  const isForPulumi = target === undefined || target === "pulumi";
  if (client && !isForPulumi)
    refuse(`--client does not go with --target ${target}.`, "Generate a Pulumi package for it.");
  if (providerSource !== undefined && isForPulumi)
    refuse("--provider-source is for a Terraform provider.", "Add --target terraform, cdktf or cdktn.");
  for (const version of [packageVersion, pluginVersion]) {
    if (version !== undefined && !VERSION.test(version))
      refuse(`"${version}" is not a version.`, "Write it like 4.31.0.");
  }
  if (pluginVersion !== undefined && deletesPatchTargets(pluginVersion)) {
    refuse(
      `Version ${pluginVersion} of the Kubernetes plugin deletes the target of a Patch, for any kind that it does not know.`,
      `Use ${FIRST_SAFE_PLUGIN} or later.`,
    );
  }
}

interface Emission {
  readonly model: Model;
  readonly documents: readonly SourceDocument[];
  readonly target: Target;
  readonly client: boolean;
}

async function emit(
  { model, documents, target, client }: Emission,
  context: TargetContext,
): Promise<OutputFiles> {
  const refuse = (reason: string, fix: string): never => {
    const message = `--target ${target} cannot be built from ${FAMILY_NAMES[model.family]}: ${reason}.`;
    throw new SpecsmithError({ code: "wrong-target", file: documents[0]?.file, message, fix });
  };
  if (target !== "pulumi" && model.family === "rest")
    return (await import("./terraform-provider.js")).emitWithProvider(model, context, target);
  if (target === "terraform")
    return refuse("a provider is made from a REST document", "Use --target cdktf or cdktn.");
  if (target !== "pulumi" && model.family !== "rest")
    return (await import("../targets/cdktf/index.js")).emitCdktf(model, context, target);
  if (model.family === "terraform")
    return refuse("no Pulumi plugin would serve it", "Use --target cdktf or cdktn.");
  if (model.family === "kubernetes") {
    return (await import("../targets/pulumi-kubernetes/index.js")).emitPulumiKubernetes(model, context);
  }
  const clientTypes = client ? await (await import("./wire-types.js")).wireTypes(documents) : undefined;
  return (await import("../targets/pulumi-rest/index.js")).emitPulumiRest(model, context, clientTypes);
}

function defaultNameOf({ family, defaultName }: Model, target: Target = "pulumi"): string {
  return family === "rest" && target !== "pulumi" ? `${target}-${defaultName}` : defaultName;
}

function countTypes(model: Model): number {
  if (model.family === "terraform") return model.shapes.length;
  const { types, resources } = model;
  return reach(
    types,
    resources.map(({ type }) => ({ type: { kind: "object", id: type } })),
  ).plain.size;
}

/** Generates one package. A fault in the input rejects with a `SpecsmithError`, and changes no file. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const started = performance.now();
  checkOptions(options);
  const render = createRenderer(options.templates ? readUserTemplates(options.templates) : undefined);
  const diagnostics = new Diagnostics();
  const { model, documents, substituted } = await readModel(options, diagnostics);
  const name = options.name ?? defaultNameOf(model, options.target);
  const out = options.out ?? defaultFolder(name);
  const target = options.target ?? (model.family === "terraform" ? "cdktf" : "pulumi");

  const files = await emit(
    { model, documents, target, client: options.client === true },
    {
      name,
      version: options.packageVersion ?? DEFAULT_PACKAGE_VERSION,
      origins: [...new Set(documents.map(({ origin }) => origin))].sort(),
      render,
      diagnostics,
      strict: options.strict === true,
      pluginVersion: options.pluginVersion,
      providerSource: options.providerSource,
    },
  );
  const { written, removed, ...totals } = await writePackage(
    options.format ? (await import("./format.js")).formatted(files, out) : files,
    {
      folder: displayPath(out),
      dryRun: options.check,
      beforeCommit: () => diagnostics.throwIfFailed(),
      onProgress: options.onProgress,
    },
  );
  return {
    name,
    out,
    target,
    sources: [...new Set(documents.map(({ file }) => file))],
    substituted,
    counts: { resources: model.resources.length, types: countTypes(model), files: totals.files },
    written,
    removed,
    warnings: diagnostics.warnings,
    seconds: (performance.now() - started) / 1000,
  };
}
