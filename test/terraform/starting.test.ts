// What a provider's process does before Terraform's first call.
import { spawn } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:http2";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { selfSigned } from "../../generator/runtime/rest/terraform/certificate";
import { crud, documentOf } from "../rest/support";
import { listTree, scratch } from "../support/paths";
import { generatedProvider, pluginOf } from "./support/workspace";

const pemOf = (der) => new X509Certificate(der).toString();
const identity = ({ certificate, keyPem } = selfSigned()) => ({ cert: pemOf(certificate), key: keyPem });
const engine = identity();

let executable;
beforeAll(async () => {
  const { path, version } = pluginOf(await generatedProvider("acme", documentOf(crud("/things"))));
  executable = join(path, `terraform-provider-acme_v${version}`);
});

async function start(cwd) {
  const child = spawn(executable, { cwd, env: { PATH: process.env.PATH, PLUGIN_CLIENT_CERT: engine.cert } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [, , , address, , certificate] = String(await once(child.stdout, "data"))
    .trim()
    .split("|");
  const trust = { ca: pemOf(Buffer.from(certificate, "base64")), servername: "localhost" };

  /** Whether a call with this identity is answered. */
  function serves(client) {
    const session = connect(`https://${address}`, { ...trust, ...client }).on("error", () => {});
    const call = session.request({
      ":method": "POST",
      ":path": "/tfplugin6.Provider/GetFunctions",
      "content-type": "application/grpc",
    });
    call.end(Buffer.alloc(5));
    return new Promise((resolve) => {
      call
        .on("response", () => resolve(true))
        .on("error", () => resolve(false))
        .on("close", () => resolve(false));
    }).finally(() => session.destroy());
  }
  return { serves, stop: () => (child.kill("SIGTERM"), once(child, "exit")) };
}

test("only the engine's own certificate is served", async () => {
  const { serves } = await start(scratch());
  expect([await serves({}), await serves(identity()), await serves(engine)]).toEqual([false, false, true]);
});

test("the code cache is written once, and again if it is damaged", async () => {
  const cwd = scratch();
  async function cacheAfterRun() {
    const { serves, stop } = await start(cwd);
    expect(await serves(engine)).toBe(true);
    await stop();
    return listTree(cwd).map((file) => readFileSync(join(cwd, file), "latin1"));
  }
  const first = await cacheAfterRun();
  expect(first).not.toEqual([]);
  expect(await cacheAfterRun()).toEqual(first);
  for (const file of listTree(cwd)) writeFileSync(join(cwd, file), "cut short");
  expect(await cacheAfterRun()).not.toContain("cut short");
});
