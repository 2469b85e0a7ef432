import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { publishedPackage, withoutEngines } from "../support/downloads";
import { bareScratch, root, scratch, writeTree } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { generate, mustRun } from "../support/run";

const args = [join(root, "test/cases/26-rest-allof-readonly/input.yaml"), "--name", "@corp/acme", "--client"];
/** A fresh clone: no package resolves from it. */
const clone = bareScratch();
const folder = join(clone, "sdk/acme");
const read = (path) => readFileSync(join(folder, path), "utf8");

beforeAll(() => generate(args, { cwd: clone }));

/** An API that holds one account. */
async function accountServer() {
  const seen = [];
  let account;
  const server = createServer(async (request, response) => {
    seen.push(`${request.method} ${request.url}`);
    if (request.method === "POST") account = { id: "1", name: "a", createdAt: new Date().toISOString() };
    response.writeHead(account ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(account ?? {}));
    if (request.method === "DELETE") account = undefined;
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, url: `http://127.0.0.1:${server.address().port}` };
}

test.skipIf(withoutEngines("pulumi"))(
  "the engine deploys with a plugin that has nothing installed",
  async () => {
    const installed = scratch();
    await generate(args, { cwd: installed });
    const { Account } = createRequire(import.meta.url)(join(installed, "sdk/acme"));
    const { seen, url } = await accountServer();
    const stack = await pulumiStack({ plugins: { acme: folder }, config: { "acme:url": url } });
    expect((await stack.up(() => void new Account("it", { name: "a" }))).changes).toEqual({ it: "create" });
    await stack.destroy();
    expect(seen).toEqual(expect.arrayContaining(["POST /v1/accounts", "DELETE /v1/accounts/1"]));
  },
);

test("the README names a plugin that starts on a fresh clone, and does so without its HTTP library", async () => {
  const cwd = bareScratch();
  await generate(args, { cwd });
  rmSync(join(cwd, "sdk/acme/_runtime/libraries/undici.js"));
  const [, path] = /^ +path: (.*)$/m.exec(read("README.md"));
  const plugin = spawn(join(cwd, path.replace("FOLDER", "sdk/acme"), "pulumi-resource-acme"), {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void plugin.kill());
  const [first] = await Promise.race([once(plugin.stdout, "data"), once(plugin, "exit")]);
  expect(String(first)).toMatch(/^\d+\n$/);
});

test("the package names no plugin to download, and depends only on what a program imports", () => {
  const manifest = JSON.parse(read("package.json"));
  expect(manifest.pulumi).toBeUndefined();
  expect(Object.keys(manifest.dependencies)).toEqual(["@pulumi/pulumi", "openapi-fetch"]);
  expect(JSON.parse(read("schema.json")).language.nodejs.packageName).toBe("@corp/acme");
});

test("the launcher for Windows starts the script beside it", () => {
  expect(read("bin/pulumi-resource-acme.cmd")).toBe('@node "%~dp0pulumi-resource-acme" %*\n');
});

test("each library has its licence beside it", () => {
  const provider = read("_runtime/libraries/provider.LICENSE.txt");
  for (const name of ["@grpc/grpc-js", "protobufjs"]) expect(provider).toContain(`===== ${name} `);
  expect(provider).toContain("Apache License");
  expect(read("_runtime/libraries/undici.LICENSE.txt")).toMatch(/^===== undici [^]*Permission is hereby/);
});

test("--format leaves the libraries as they are", async () => {
  const cwd = bareScratch();
  await generate([...args, "--format"], { cwd });
  const path = "_runtime/libraries/undici.js";
  expect(readFileSync(join(cwd, "sdk/acme", path), "utf8") === read(path)).toBe(true);
});

test("installed with pnpm, the SDK loads and the client calls the API", async () => {
  const cwd = writeTree(bareScratch(), { "package.json": { private: true } });
  await generate(args, { cwd });
  const pnpm = join(await publishedPackage("pnpm@10.34.11"), "bin/pnpm.cjs");
  const flags = ["--store-dir", bareScratch(), "--ignore-scripts", "--config.update-notifier=false"];
  await mustRun(process.execPath, [pnpm, "add", "file:./sdk/acme", "@pulumi/pulumi@3.248.0", ...flags], {
    cwd,
  });
  expect(existsSync(join(cwd, "node_modules/undici"))).toBe(false);

  const { url } = await accountServer();
  const program = `require("@corp/acme/client").createClient({ url: "${url}" })
    .POST("/accounts", { body: { name: "a" } })
    .then(({ data }) => console.log(require("@corp/acme").Account.name, data.id));`;
  expect((await mustRun(process.execPath, ["--eval", program], { cwd })).stdout).toBe("Account 1\n");
});
