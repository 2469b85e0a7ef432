import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import { Readable } from "node:stream";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadCluster } from "../../generator/load/cluster";
import { selfSigned } from "../http/support";
import { crd } from "../kubernetes/programs";
import { putOnPath, withoutEngines } from "../support/downloads";
import { scratch, writeTree } from "../support/paths";
import { cli, freePort, run, specsmith } from "../support/run";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const POD = {
  type: "object",
  "x-kubernetes-group-version-kind": [{ group: "", version: "v1", kind: "Pod" }],
};
const OPENAPI = {
  swagger: "2.0",
  info: { title: "Kubernetes", version: "v1.34.0" },
  paths: {},
  definitions: { "io.k8s.api.core.v1.Pod": POD },
};

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  return server.address().port;
}

describe.skipIf(withoutEngines("kubectl"))("--cluster, with kubectl", () => {
  let certificate;
  beforeAll(async () => {
    await putOnPath("kubectl");
    certificate = await selfSigned("cluster");
  });

  /** An API server with one CRD on each page. `answer` may take over the request for the OpenAPI document. */
  async function serve(kinds, answer = (response) => response.end(JSON.stringify(OPENAPI))) {
    const requests = [];
    const server = createServer(certificate, ({ method, url, headers }, response) => {
      // Some vendors' builds of kubectl ask this before every command.
      if (url.includes("/version")) return response.writeHead(404).end();
      requests.push({ method, url, token: headers.authorization });
      if (url.endsWith("/openapi/v2")) return answer(response);
      const page = Number(/continue=page%2B(\d)/.exec(url)?.[1] ?? 0);
      const metadata = page + 1 < kinds.length ? { continue: `page+${page + 1}` } : {};
      const list = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinitionList", metadata };
      response.end(JSON.stringify({ ...list, items: [crd({ kind: kinds[page] })] }));
    });
    const port = await listen(server);
    return { port, server: `https://127.0.0.1:${port}`, requests };
  }

  const kubeconfig = (name, { server }, { cluster, user = { token: "t" } } = {}) => ({
    "current-context": name,
    clusters: [{ name, cluster: { server, "certificate-authority": certificate.certFile, ...cluster } }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  });

  /** Keeps kubectl from the user's own settings and cluster, and from its default address. */
  async function project(files, list = Object.keys(files)) {
    const cwd = writeTree(scratch(), files);
    const env = {
      HOME: cwd,
      KUBECONFIG: list.map((name) => join(cwd, name)).join(delimiter),
      KUBERNETES_MASTER: (await serve(["Fallback"])).server,
      KUBERNETES_SERVICE_HOST: "",
    };
    return { cwd, env };
  }

  async function read({ cwd, env }, args = [], more = {}) {
    const result = await specsmith(["generate", "--out", "out", "--cluster", ...args], {
      cwd,
      env: { ...env, ...more },
    });
    const readme = join(cwd, "out/README.md");
    const text = existsSync(readme) ? readFileSync(readme, "utf8") : "";
    return { ...result, kinds: /`example.com\/v1` *\| (.*?) *\|/.exec(text)?.[1] };
  }

  test("every page of CRDs is read, with GET requests alone, also when offline", async () => {
    const cluster = await serve(["Apple", "Pear"]);
    const place = await project({ a: kubeconfig("a", cluster) });
    expect(await read(place, [], { SPECSMITH_OFFLINE: "1" })).toMatchObject({
      status: 0,
      kinds: "Apple, Pear",
    });
    expect(cluster.requests).toEqual(
      ["/openapi/v2", `${CRDS}?limit=500`, `${CRDS}?continue=page%2B1&limit=500`].map((url) => ({
        method: "GET",
        url,
        token: "Bearer t",
      })),
    );
  });

  test.for([
    ["the first file's context is current", ["a", "b"], [], "Apple"],
    ["a context of a later file can be named", ["a", "b"], ["b"], "Pear"],
    ["the first use of a name counts", ["a", "twin"], [], "Apple"],
    ["a file may come twice", ["b", "a", "b"], [], "Pear"],
    ["a missing file is passed over", ["absent", "b", "a"], [], "Pear"],
  ])("in a list of kubeconfigs, %s", async ([, list, args, kinds]) => {
    const [apple, pear] = [await serve(["Apple"]), await serve(["Pear"])];
    const files = { a: kubeconfig("a", apple), b: kubeconfig("b", pear), twin: kubeconfig("a", pear) };
    expect(await read(await project(files, list), args)).toMatchObject({ status: 0, kinds });
  });

  const plugin = (script) => ({
    exec: {
      apiVersion: "client.authentication.k8s.io/v1",
      interactiveMode: "IfAvailable",
      provideClusterInfo: true,
      command: process.execPath,
      args: ["-e", script],
    },
  });
  const LOG_IN = `const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    console.error("Open the login page");
    console.log(JSON.stringify({ ...info, status: { token: info.spec.cluster.server } }));`;

  test("a credential plugin gets KUBERNETES_EXEC_INFO, and its prompt reaches a terminal", async () => {
    const cluster = await serve(["Apple"]);
    const place = await project({ a: kubeconfig("a", cluster, { user: plugin(LOG_IN) }) });
    expect(await read(place)).toMatchObject({ status: 0, stderr: "", kinds: "Apple" });
    expect(cluster.requests[0].token).toBe(`Bearer ${cluster.server}`);
    writeTree(place.cwd, { "terminal.cjs": "process.stderr.isTTY = true;" });
    const { stderr } = await run(
      process.execPath,
      ["-r", "./terminal.cjs", cli, "generate", "--cluster"],
      place,
    );
    expect(stderr).toContain("Open the login page");
  });

  test("a credential plugin's complaint is shown", async () => {
    const user = plugin(`console.error("Your login has expired"); process.exit(1)`);
    expect(await read(await project({ a: kubeconfig("a", await serve(["Apple"]), { user }) }))).toMatchObject(
      {
        status: 2,
        stderr: expect.stringMatching(/cluster a: .*Your login has expired/),
      },
    );
  });

  test("HTTPS_PROXY applies", async () => {
    const { port } = await serve(["Apple"]);
    const tunnels = new Set();
    const proxy = createProxy().on("connect", ({ url }, socket) => {
      tunnels.add(url);
      const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
      socket.on("error", () => onward.destroy()).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    // Go never proxies loopback. It does proxy this address, which needs no lookup and is still this machine.
    const address = `0.0.0.0:${port}`;
    const cluster = { "tls-server-name": "127.0.0.1" };
    const place = await project({ a: kubeconfig("a", { server: `https://${address}` }, { cluster }) });
    const env = { HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy)}`, NO_PROXY: "", no_proxy: "" };
    expect(await read(place, [], env)).toMatchObject({ status: 0, kinds: "Apple" });
    expect([...tunnels]).toEqual([address]);
  });

  test("a server's path is kept, as is the name that its certificate must have", async () => {
    const { server, requests } = await serve(["Apple"]);
    const behindGateway = (cluster) =>
      project({ a: kubeconfig("a", { server: `${server}/clusters/c-1/` }, { cluster }) });
    expect(await read(await behindGateway())).toMatchObject({ status: 0, kinds: "Apple" });
    expect(requests.map(({ url }) => url)).toEqual([
      "/clusters/c-1/openapi/v2",
      `/clusters/c-1${CRDS}?limit=500`,
    ]);
    expect((await read(await behindGateway({ "tls-server-name": "127.0.0.2" }))).stderr).toContain(
      "valid for 127.0.0.1, not 127.0.0.2",
    );
  });

  test("a kuberc's default format does no harm", async () => {
    const defaults = [{ command: "get", options: [{ name: "output", default: "wide" }] }];
    const kuberc = { apiVersion: "kubectl.config.k8s.io/v1beta1", kind: "Preference", defaults };
    const place = await project({ a: kubeconfig("a", await serve(["Apple"])), ".kube/kuberc": kuberc }, [
      "a",
    ]);
    expect(await read(place)).toMatchObject({ status: 0, kinds: "Apple" });
  });

  test.for([
    ["an unreachable cluster", (config) => config, [], /cluster staging: .*refused[^]*kubectl get crds/],
    ["an unknown context", (config) => config, ["stagin"], /Did you mean "staging"/],
    ["no current context", (config) => ({ ...config, "current-context": "" }), [], /No context is current/],
    [
      "a context with no cluster",
      (config) => ({ ...config, clusters: [] }),
      [],
      /no usable context "staging"/,
    ],
    ["an empty kubeconfig", () => "", [], /config: No kubeconfig with a context/],
    ["a broken kubeconfig", () => "clusters: [", [], /config: The kubeconfig cannot be read: .*yaml/],
  ])("%s is explained", async ([, change, args, message]) => {
    const config = change(kubeconfig("staging", { server: `https://127.0.0.1:${await freePort()}` }));
    expect(await read(await project({ config }), args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
      kinds: undefined,
    });
  });

  test("with no kubectl on PATH, the error says so", async () => {
    const place = await project({ a: kubeconfig("a", await serve(["Apple"])) });
    expect(await read(place, [], { PATH: place.cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/kubectl, and there is none on PATH.\n +Install kubectl/),
    });
  });

  test("an answer past the size limit is refused", async () => {
    const megabytes = Array(500).fill(Buffer.alloc(1024 * 1024, " "));
    const cluster = await serve([], (response) => Readable.from(megabytes).pipe(response));
    expect((await read(await project({ a: kubeconfig("a", cluster) }))).stderr).toMatch(
      /cluster a: It is over 400 MB/,
    );
  });

  test.for([
    ["a silent server", { token: "t" }, "no answer in 30 s"],
    ["a login", plugin(LOG_IN), "no whole answer in 300 s"],
  ])("%s is not waited for without end", async ([, user, message]) => {
    const cluster = await serve([], () => vi.advanceTimersByTime(300_000));
    const { env } = await project({ a: kubeconfig("a", cluster, { user }) });
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    await expect(loadCluster(undefined)).rejects.toThrow(message);
  });
});
