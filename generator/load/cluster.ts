import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { asObject, asString, type SourceDocument } from "./document.js";
import { findContext, type KubeContext } from "./kube-context.js";
import { kubectl } from "./kubectl.js";
import { decodeText, parseText } from "./parse.js";
import { unwrapLists } from "./recognise.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?limit=500";

async function getJson(
  { flags, basePath, logsIn }: KubeContext,
  path: string,
  file: string,
): Promise<unknown> {
  // A kuberc may give `get` a default format, which --raw refuses.
  const bytes = await kubectl(["get", `--raw=${basePath}${path}`, "--output=", ...flags], { file, logsIn });
  return parseText(decodeText(bytes, file), file).values[0];
}

/**
 * Reads a cluster's OpenAPI document and its CRDs, with GET requests alone. The CRDs are read as well
 * because the server leaves defaults, nullability and the known keys of open objects out of the document.
 */
export async function loadCluster(named: string | undefined): Promise<SourceDocument[]> {
  const context = await findContext(named);
  const file = `cluster ${context.name}`;
  try {
    const values = [await getJson(context, "/openapi/v2", file)];
    for (let query: string | undefined = ""; query !== undefined;) {
      const page = await getJson(context, CRDS + query, file);
      values.push(...unwrapLists(page));
      const next = asString(asObject(asObject(page).metadata).continue);
      query = next ? `&continue=${encodeURIComponent(next)}` : undefined;
    }
    // A context's name often holds an account id, so it stays out of the package.
    return values.map((value) => ({ file, origin: "a live cluster", value }));
  } catch (error) {
    if (error instanceof SpecsmithError) throw error;
    throw new SpecsmithError({
      code: "unavailable",
      file,
      message: `kubectl cannot read it: ${messageOf(error)}.`,
      fix: "Check that kubectl get crds works with this context.",
    });
  }
}
