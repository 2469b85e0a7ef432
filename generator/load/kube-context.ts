import { existsSync } from "node:fs";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { asArray, asObject, asString, type JsonObject } from "./document.js";
import { kubectl } from "./kubectl.js";

export interface KubeContext {
  readonly name: string;
  /** Hold every request to this cluster, even if the current context changes meanwhile. */
  readonly flags: readonly string[];
  /** What goes before the path of each request. */
  readonly basePath: string;
  readonly logsIn: boolean;
}

const POD_TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount/token";

/** kubectl's own test of whether it can use a pod's service account. */
function isInPod(): boolean {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  return Boolean(host && port) && existsSync(POD_TOKEN);
}

function entryOf(config: JsonObject, section: "context" | "cluster" | "user", name: unknown): JsonObject {
  const entries = asArray(config[`${section}s`]).map(asObject);
  return asObject(entries.find((entry) => entry.name === name)?.[section]);
}

/**
 * Behind a gateway such as Rancher, a server's address has a path. Older releases of kubectl drop it from a
 * raw request, and so read the gateway's own cluster. All agree once it is moved from the server to the request.
 */
function addressing(server: string, cluster: JsonObject): Pick<KubeContext, "flags" | "basePath"> {
  const [, origin, basePath = ""] = /^((?:\w+:\/\/)?[^/]*)(.*?)\/*$/.exec(server) ?? [];
  // --server alone would clear the name that the certificate is checked against.
  const flags = [`--server=${origin}`, `--tls-server-name=${asString(cluster["tls-server-name"]) ?? ""}`];
  return { flags: basePath ? flags : [], basePath };
}

/** The named context, or else the current one, in the kubeconfig as kubectl merges it. */
export async function findContext(named: string | undefined): Promise<KubeContext> {
  const file = process.env.KUBECONFIG || "~/.kube/config";
  const fail = (message: string, fix: string): SpecsmithError =>
    new SpecsmithError({ code: "kubeconfig", file, message, fix });
  const config = await kubectl(["config", "view", "--output=json"], { file })
    .then((output) => asObject(JSON.parse(output.toString())))
    .catch((error: unknown) => {
      if (error instanceof SpecsmithError) throw error;
      throw fail(`The kubeconfig cannot be read: ${messageOf(error)}.`, "Check it with kubectl config view.");
    });

  const name = named ?? asString(config["current-context"]) ?? "";
  if (!name && isInPod()) return { name: "of this pod", flags: [], basePath: "", logsIn: false };
  const names = asArray(config.contexts).map((entry) => asString(asObject(entry).name) ?? "");
  if (names.length === 0) throw fail("No kubeconfig with a context was found.", "Point KUBECONFIG at yours.");
  const context = entryOf(config, "context", name);
  const cluster = entryOf(config, "cluster", context.cluster);
  const server = asString(cluster.server);
  // With no server, kubectl would try whatever listens at localhost:8080.
  if (!server) {
    const fix = names.includes(name)
      ? "Give it a cluster that has a server."
      : (didYouMean(name, names) ?? `Name one of these after --cluster: ${names.join(", ")}.`);
    throw fail(name ? `There is no usable context "${name}".` : "No context is current.", fix);
  }
  const { flags, basePath } = addressing(server, cluster);
  const logsIn = Boolean(entryOf(config, "user", context.user).exec);
  return { name, flags: [`--context=${name}`, ...flags], basePath, logsIn };
}
