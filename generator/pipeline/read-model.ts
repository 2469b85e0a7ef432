import type { SourceDocument } from "../load/document.js";
import { readDataFile } from "../load/files.js";
import { displayPath } from "../load/locate.js";
import { schemaKindOf } from "../load/recognise.js";
import { SpecsmithError, type Diagnostics } from "../model/diagnostics.js";
import type { Model } from "../model/model.js";
import type { SourceContext } from "../sources/source.js";
import { RESERVED_NAMES } from "../targets/reserved-names.js";
import { loadDocuments, type LoadedDocuments } from "./documents.js";
import type { GenerateOptions } from "./options.js";

type Family = Model["family"];

export const FAMILY_NAMES: Readonly<Record<Family, string>> = {
  kubernetes: "Kubernetes OpenAPI or a CRD",
  rest: "a REST API document",
  terraform: "a Terraform provider schema",
};

/** Options that mean something for one family only. Elsewhere they would be ignored, so they are refused. */
const FAMILY_OPTIONS = [
  ["overrides", "--overrides", "rest"],
  ["overlays", "--overlay", "rest"],
  ["client", "--client", "rest"],
  ["providerSource", "--provider-source", "rest"],
  ["modules", "modules", "kubernetes"],
  ["pluginVersion", "--plugin-version", "kubernetes"],
  ["provider", "--provider", "terraform"],
] as const;

export function familyOfDocument({ value }: SourceDocument): Family {
  const kind = schemaKindOf(value);
  return kind === "terraform" ? "terraform" : kind === "rest-openapi" ? "rest" : "kubernetes";
}

function familyOf(documents: readonly SourceDocument[], options: GenerateOptions): Family {
  const [first, other] = new Map(documents.map((document) => [familyOfDocument(document), document.file]));
  const [family, file] = first ?? ["kubernetes", undefined];
  if (other) {
    throw new SpecsmithError({
      code: "mixed-inputs",
      file,
      message: `It is ${FAMILY_NAMES[family]}, but ${other[1]} is ${FAMILY_NAMES[other[0]]}.`,
      fix: "Generate a package from each.",
    });
  }
  for (const [option, flag, wanted] of FAMILY_OPTIONS) {
    if (![options[option]].flat().some(Boolean) || wanted === family) continue;
    const message = `${flag} is for ${FAMILY_NAMES[wanted]}, but this is ${FAMILY_NAMES[family]}.`;
    throw new SpecsmithError({ code: "invalid-option", file, message, fix: `Leave ${flag} out.` });
  }
  return family;
}

async function sourceOf(
  family: Family,
): Promise<(documents: readonly SourceDocument[], context: SourceContext) => Model> {
  if (family === "rest") return (await import("../sources/rest/index.js")).readRest;
  if (family === "terraform") return (await import("../sources/terraform/index.js")).readTerraform;
  return (await import("../sources/kubernetes/index.js")).readKubernetes;
}

/** Loads the inputs, tells their kind from their content, and builds the model. */
export async function readModel(
  options: GenerateOptions,
  diagnostics: Diagnostics,
): Promise<LoadedDocuments & { readonly model: Model }> {
  const loaded = await loadDocuments(options, diagnostics);
  const read = await sourceOf(familyOf(loaded.documents, options));
  const { name, only, exclude, modules, provider, target, strict } = options;
  const overrides = options.overrides
    ? readDataFile(options.overrides, displayPath(options.overrides))
    : undefined;
  options.onProgress?.("building the model");
  const context = {
    name,
    diagnostics,
    selection: { only, exclude },
    overrides,
    modules,
    provider,
    target,
    strict,
    forTerraform: target !== undefined && target !== "pulumi",
    reserved: RESERVED_NAMES,
  };
  const model = read(loaded.documents, context);
  diagnostics.throwIfFailed();
  return { ...loaded, model };
}
