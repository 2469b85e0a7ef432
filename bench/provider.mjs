// Measures a generated provider against a loopback API: its start-up, and a parallel deployment.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const require = createRequire(import.meta.url);
const RESOURCES = 200;
const STARTS = 7;
const LATENCY_MS = 50;

/** The accounts API of a test case, which answers each request after a delay. */
async function serveAccounts() {
  const accounts = new Map();
  const server = createServer(async (request, response) => {
    let account = accounts.get(request.url.split("/").at(-1));
    if (request.method === "POST") {
      account = { ...(await json(request)), id: String(accounts.size + 1) };
      accounts.set(account.id, account);
    }
    setTimeout(() => response.writeHead(account ? 200 : 404).end(JSON.stringify(account)), LATENCY_MS);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, accounts, url: `http://127.0.0.1:${server.address().port}` };
}

/** The median time until the plugin prints its port. */
export async function startupSeconds(plugin) {
  // Node would read these certificates before it runs any of the plugin.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const times = [];
  for (let count = 0; count < STARTS; count++) {
    const start = performance.now();
    const child = spawn(plugin, { env, stdio: ["ignore", "pipe", "inherit"] });
    await once(child.stdout, "data");
    times.push((performance.now() - start) / 1000);
    child.kill();
    await once(child, "exit");
  }
  return times.toSorted((left, right) => left - right)[Math.floor(STARTS / 2)];
}

async function deploy(folder) {
  const { server, accounts, url } = await serveAccounts();
  const { LocalWorkspace } = require("@pulumi/pulumi/automation");
  const { Account } = require(join(folder, "acme"));
  const plugins = { providers: [{ name: "acme", path: join(folder, "acme/bin") }] };
  writeFileSync(join(folder, "Pulumi.yaml"), JSON.stringify({ name: "bench", runtime: "nodejs", plugins }));
  const program = async () => {
    for (let count = 0; count < RESOURCES; count++) new Account(`a${count}`, { name: `a${count}` });
  };
  const envVars = {
    PULUMI_HOME: folder,
    PULUMI_BACKEND_URL: `file://${folder}`,
    PULUMI_CONFIG_PASSPHRASE: "",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  };
  try {
    const stack = await LocalWorkspace.createStack(
      { stackName: "dev", projectName: "bench", program },
      { workDir: folder, envVars },
    );
    await stack.setConfig("acme:url", { value: url });
    const start = performance.now();
    await stack.up({ parallel: RESOURCES });
    const seconds = (performance.now() - start) / 1000;
    if (accounts.size !== RESOURCES) throw new Error(`${RESOURCES} resources made ${accounts.size} objects.`);
    return { resources: RESOURCES, seconds };
  } finally {
    server.close();
  }
}

/** Gives `{ startupSeconds, deployment: { resources, seconds } }`. The deployment needs `pulumi` on PATH. */
export async function benchProvider() {
  const folder = mkdtempSync(join(tmpdir(), "specsmith-bench-"));
  try {
    symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
    const input = join(root, "test/cases/26-rest-allof-readonly/input.yaml");
    execFileSync(
      process.execPath,
      [join(root, "dist/cli.cjs"), "generate", input, "--name", "acme", "--out", "acme"],
      { cwd: folder, stdio: "pipe" },
    );
    const hasEngine =
      spawnSync("pulumi", ["version"], { env: { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true" } })
        .status === 0;
    return {
      startupSeconds: await startupSeconds(join(folder, "acme/bin/pulumi-resource-acme")),
      deployment: hasEngine ? await deploy(folder) : undefined,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
