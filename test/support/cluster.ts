import { spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, fetch } from "undici";
import { engine, putOnPath } from "./downloads";
import { bareScratch, writeTree } from "./paths";
import { freePort, waitFor } from "./run";

/** Starts etcd and kube-apiserver on loopback, and puts kubectl on PATH. No controllers run, so nothing rolls out. */
export async function startCluster() {
  const [etcd, apiServer] = [await engine("etcd"), await engine("kube-apiserver")];
  await putOnPath("kubectl");
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const cwd = writeTree(bareScratch(), {
    "sa.key": privateKey.export({ type: "pkcs1", format: "pem" }),
    "tokens.csv": `${token},admin,1,"system:masters"\n`,
  });
  const [clients, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const start = (program, flags) =>
    spawn(
      program,
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      { cwd, stdio: "ignore" },
    );
  const processes = [
    start(etcd, {
      "data-dir": "etcd",
      "unsafe-no-fsync": true,
      "listen-client-urls": clients,
      "advertise-client-urls": clients,
      "listen-peer-urls": peers,
      "initial-advertise-peer-urls": peers,
      "initial-cluster": `default=${peers}`,
    }),
    start(apiServer, {
      "etcd-servers": clients,
      "cert-dir": "certs",
      "secure-port": port,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none",
      "service-account-key-file": "sa.key",
      "service-account-signing-key-file": "sa.key",
      "service-account-issuer": url,
      "token-auth-file": "tokens.csv",
      "authorization-mode": "AlwaysAllow",
      "service-cluster-ip-range": "10.0.0.0/24",
      // With an etcd this old, the cache cannot serve a watch that starts at the present.
      "watch-cache": false,
      "disable-admission-plugins": "ServiceAccount",
    }),
  ];
  const exits = processes.map((child) => once(child, "exit"));
  const stop = async () => {
    for (const child of processes) child.kill("SIGKILL");
    await Promise.all(exits);
  };

  const caFile = join(cwd, "certs/apiserver.crt");
  /** Calls the API, and returns the status and the parsed body. */
  async function request(path, { method = "GET", body, type = "application/json" } = {}) {
    const response = await fetch(url + path, {
      method,
      dispatcher: new Agent({ connect: { ca: readFileSync(caFile) }, pipelining: 0 }),
      headers: { authorization: `Bearer ${token}`, "content-type": type },
      body: body && JSON.stringify(body),
    });
    const json = response.headers.get("content-type")?.includes("json");
    return { status: response.status, body: await (json ? response.json() : response.text()) };
  }

  /** Server-side apply with strict validation. */
  async function apply(object, manager = "test") {
    const base = object.apiVersion === "v1" ? "/api/v1" : `/apis/${object.apiVersion}`;
    const { name, namespaced } = await waitFor(`${object.kind} to be served`, async () =>
      (await request(base)).body.resources.find(
        (each) => each.kind === object.kind && !each.name.includes("/"),
      ),
    );
    const scope = namespaced ? `/namespaces/${object.metadata.namespace ?? "default"}` : "";
    const query = `fieldManager=${manager}&fieldValidation=Strict`;
    const path = `${base}${scope}/${name}/${object.metadata.name}?${query}`;
    return request(path, { method: "PATCH", body: object, type: "application/apply-patch+yaml" });
  }

  try {
    await waitFor("kube-apiserver", async () => (await request("/readyz")).status === 200, 240);
    await waitFor(
      "the default namespace",
      async () => (await request("/api/v1/namespaces/default")).status === 200,
    );
  } catch (error) {
    await stop();
    throw error;
  }
  writeTree(cwd, {
    kubeconfig: {
      apiVersion: "v1",
      kind: "Config",
      "current-context": "test",
      clusters: [{ name: "test", cluster: { server: url, "certificate-authority": caFile } }],
      users: [{ name: "admin", user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
    },
  });
  return { url, token, caFile, kubeconfig: join(cwd, "kubeconfig"), request, apply, stop };
}
