import { once } from "node:events";
import { get as httpGet, type IncomingMessage } from "node:http";
import { get as httpsGet, type RequestOptions } from "node:https";
import { buffer } from "node:stream/consumers";
import type { KubeConfig } from "@kubernetes/client-node";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { asObject, asString, type SourceDocument } from "./document.js";
import { LIMITS } from "./limits.js";
import { decodeText, parseText } from "./parse.js";
import { unwrapLists } from "./recognise.js";

const CONNECT_SECONDS = 30;
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?limit=500";

async function loadKubeconfig(context: string | undefined): Promise<KubeConfig> {
  // The package's index also loads a client for every API group, which takes a second and is not needed.
  const config = new (await import("@kubernetes/client-node/dist/config.js")).KubeConfig();
  const fail = (message: string, fix: string): SpecsmithError =>
    new SpecsmithError({
      code: "kubeconfig",
      file: process.env.KUBECONFIG || "~/.kube/config",
      message,
      fix,
    });
  try {
    config.loadFromDefault();
  } catch (error) {
    const reason = messageOf(error).split("\n")[0];
    throw fail(`The kubeconfig cannot be read: ${reason}.`, "Check it with kubectl config view.");
  }
  // With no kubeconfig at all, the library makes up this context, for a server at localhost:8080.
  const names = config.getContexts().flatMap(({ name }) => (name === "loaded-context" ? [] : [name]));
  if (names.length === 0) throw fail("No kubeconfig with a context was found.", "Point KUBECONFIG at yours.");
  const wanted = context ?? config.getCurrentContext() ?? "";
  config.setCurrentContext(wanted);
  if (!names.includes(wanted) || !config.getCurrentCluster()) {
    const fix = didYouMean(wanted, names) ?? `Name one of these after --cluster: ${names.join(", ")}.`;
    throw fail(wanted ? `There is no usable context "${wanted}".` : "No context is current.", fix);
  }
  return config;
}

async function getJson(config: KubeConfig, path: string, file: string): Promise<unknown> {
  const url = new URL((config.getCurrentCluster()?.server ?? "").replace(/\/$/, "") + path);
  const options: RequestOptions = { signal: AbortSignal.timeout(LIMITS.downloadSeconds * 1000) };
  await config.applyToHTTPSOptions(options);
  options.headers = { ...options.headers, accept: "application/json" };
  const request = (url.protocol === "http:" ? httpGet : httpsGet)(url, options);
  const silence = setTimeout(() => request.destroy(new Error("no answer")), CONNECT_SECONDS * 1000);
  const [response] = (await once(request, "response").finally(() => clearTimeout(silence))) as [
    IncomingMessage,
  ];
  const bytes = await buffer(response);
  if (response.statusCode !== 200) {
    throw new Error(`GET ${url.pathname} gave ${response.statusCode} ${response.statusMessage}`);
  }
  return parseText(decodeText(bytes, file), file).values[0];
}

/**
 * Reads a cluster's OpenAPI document and its CRDs, with GET requests alone. The CRDs are read as well
 * because the server leaves defaults, nullability and the known keys of open objects out of the document.
 */
export async function loadCluster(context: string | undefined): Promise<SourceDocument[]> {
  const config = await loadKubeconfig(context);
  const file = `cluster ${config.getCurrentContext()}`;
  try {
    const values = [await getJson(config, "/openapi/v2", file)];
    for (let query: string | undefined = ""; query !== undefined;) {
      const page = await getJson(config, CRDS + query, file);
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
      message: `${config.getCurrentCluster()?.server} cannot be read: ${messageOf(error)}.`,
      fix: "Check that kubectl get crds works with this context.",
    });
  }
}
