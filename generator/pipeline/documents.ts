import type { SourceDocument } from "../load/document.js";
import { loadSchemas } from "../load/schemas.js";
import { SpecsmithError, type Diagnostics } from "../model/diagnostics.js";
import type { ModelOptions } from "./options.js";

export interface LoadedDocuments {
  readonly documents: readonly SourceDocument[];
  readonly substituted: boolean;
}

/** A wrong hash or a broken file is not among these: that is a fault to report, not to work around. */
const CANNOT_BE_HAD: ReadonlySet<string> = new Set(["unavailable", "not-found"]);

async function loadNamed(options: ModelOptions, diagnostics: Diagnostics): Promise<SourceDocument[]> {
  const { inputs = [], mirrors = [], overlays, cluster, provider, onProgress } = options;
  if (inputs.length === 0 && !cluster && !provider) {
    const fix = "Name a file, a folder or a URL, or use --cluster or --provider.";
    throw new SpecsmithError({ code: "no-input", message: "There is no input.", fix });
  }
  const documents = await loadSchemas(inputs, { mirrors, overlays, diagnostics, onProgress });
  if (cluster) {
    onProgress?.("reading the cluster");
    const { loadCluster } = await import("../load/cluster.js");
    documents.push(...(await loadCluster(cluster === true ? undefined : cluster)));
  }
  if (provider && inputs.length === 0) {
    onProgress?.(`reading the schema of ${provider}`);
    const { loadProviderSchema } = await import("../load/terraform-provider.js");
    documents.push(await loadProviderSchema(provider));
  }
  return documents;
}

export async function loadDocuments(
  options: ModelOptions,
  diagnostics: Diagnostics,
): Promise<LoadedDocuments> {
  try {
    return { documents: await loadNamed(options, diagnostics), substituted: false };
  } catch (error) {
    const missing =
      error instanceof SpecsmithError && error.diagnostics.every(({ code }) => CANNOT_BE_HAD.has(code));
    if (!missing || !options.alternative?.length) throw error;
    const { file, message } = error.diagnostics[0] ?? {};
    diagnostics.warn({
      code: "alternative-input",
      file,
      message: `${message} The config's alternative is used instead.`,
    });
    const documents = await loadNamed(
      { ...options, inputs: options.alternative, cluster: false },
      diagnostics,
    );
    return { documents, substituted: true };
  }
}
