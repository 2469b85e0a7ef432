import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, onTestFinished, test } from "vitest";
import { scratch, writeTree } from "../support/paths";
import { cli, generate, run, specsmith } from "../support/run";
import { crd, note, object, providerSchema, restApi, text } from "./fixtures";

const widget = crd("Widget", object({ label: text }));
const api = restApi(note({ title: text }));
const packagesIn = (...path) => load(readFileSync(join(...path), "utf8")).packages;

test("it writes a commented config and nothing else, and generate builds from it", async () => {
  const cwd = writeTree(scratch(), {
    "my crds: #1/a.json": widget,
    "my crds: #1/b.json": crd("Gadget", object({})),
  });
  const flags = ["--name", "@acme/crds", "--only", "Widget", "--strict"];
  expect(await specsmith(["init", "my crds: #1/", ...flags], { cwd })).toEqual({
    status: 0,
    stdout: "Wrote specsmith.yaml, which lists @acme/crds (1 resource).\nNext: specsmith generate\n",
    stderr: "",
  });
  expect(readdirSync(cwd)).toEqual(["my crds: #1", "specsmith.yaml"]);
  expect(readFileSync(join(cwd, "specsmith.yaml"), "utf8")).toMatch(/^# yaml-language-server: \$schema=/);
  expect(packagesIn(cwd, "specsmith.yaml")).toEqual([
    {
      name: "@acme/crds",
      out: "sdk/crds",
      target: "pulumi",
      inputs: ["my crds: #1"],
      only: ["Widget"],
      strict: true,
    },
  ]);
  await generate([], { cwd });
  expect(existsSync(join(cwd, "sdk/crds/example/v1/widget.js"))).toBe(true);
});

test("inputs of different families become packages, with paths from the config's folder", async () => {
  const cwd = writeTree(scratch(), {
    "schemas/a.json": widget,
    "schemas/notes.json": api,
    "schemas/notes-beta.json": api,
    "schemas/provider.json": providerSchema({}),
    "more.json": crd("Gadget", object({})),
    "infra/.keep": "",
  });
  const config = ["--config", "infra/sdks.yaml"];
  expect(
    (await specsmith(["init", "schemas", "more.json", "--target", "cdktn", ...config], { cwd })).status,
  ).toBe(0);
  expect(packagesIn(cwd, "infra/sdks.yaml")).toMatchObject([
    { name: "crds", target: "cdktn", inputs: ["../schemas/a.json", "../more.json"] },
    { name: "cdktn-notes", target: "cdktn", inputs: ["../schemas/notes-beta.json"] },
    { name: "cdktn-notes-2", target: "cdktn", inputs: ["../schemas/notes.json"] },
    { name: "cdktn-acme", target: "cdktn", inputs: ["../schemas/provider.json"] },
  ]);
  await generate(config, { cwd });
  expect(readdirSync(join(cwd, "infra/sdk"))).toEqual(["cdktn-acme", "cdktn-notes", "cdktn-notes-2", "crds"]);
});

test("a URL is fetched once and pinned by its hash", async () => {
  const body = JSON.stringify(crd("Pinned", object({})));
  let requests = 0;
  const server = createServer((_request, response) => (requests++, response.end(body)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => server.close());
  const [cwd, url] = [scratch(), `http://127.0.0.1:${server.address().port}/crds.json`];
  expect((await specsmith(["init", url], { cwd, env: { SPECSMITH_OFFLINE: "" } })).status).toBe(0);
  const sha256 = createHash("sha256").update(body).digest("hex");
  expect(packagesIn(cwd, "specsmith.yaml")[0].inputs).toEqual([{ url, sha256 }]);
  await generate([], { cwd });
  expect(requests).toBe(1);
});

test("it never overwrites", async () => {
  const cwd = writeTree(scratch(), { "a.json": widget, "specsmith.yaml": "mine" });
  expect(await specsmith(["init", "a.json"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("never overwrites"),
  });
  expect(readFileSync(join(cwd, "specsmith.yaml"), "utf8")).toBe("mine");
});

test("a write that fails leaves no config, so init can be run again", async () => {
  const cwd = writeTree(scratch(), { "a.json": widget });
  const withNoRoom = ["-c", 'ulimit -f 0; exec "$@"', "bash", process.execPath, cli, "init", "a.json"];
  expect(await run("bash", withNoRoom, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot be written: EFBIG"),
  });
  expect(readdirSync(cwd)).toEqual(["a.json"]);
  expect((await specsmith(["init", "a.json"], { cwd })).status).toBe(0);
});

test.each([
  [[], "There is no input"],
  [["-"], "cannot read standard input"],
  [["missing.yaml"], "There is no such file"],
  [["http://me:password@127.0.0.1/a.json"], "holds a login"],
  [["a.json", "--only", "Wigdet"], 'Did you mean "Widget"'],
  [["a.json", "--name", "Bad Name"], "not a valid npm package name"],
  [["a.json", "--target", "terraform"], "a provider is made from a REST document"],
  [["a.json", "api.json", "--name", "both"], "make 2 packages"],
  [["a.json", "--config", "no/such/folder.yaml"], "cannot be written"],
])("init %j is refused, and writes nothing", async (args, message) => {
  const cwd = writeTree(scratch(), { "a.json": widget, "api.json": api });
  expect(await specsmith(["init", ...args], { cwd })).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(cwd)).toEqual(["a.json", "api.json"]);
});
