import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dump } from "js-yaml";
import { create } from "tar";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { crd, generateSdk } from "../kubernetes/programs";
import { bareScratch, readTree, scratch, writeTree } from "../support/paths";
import { generate, specsmith } from "../support/run";

const [widget, gadget] = [crd(), crd({ kind: "Gadget" })];
const both = `${dump(widget)}---\n${dump(gadget)}`;
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const from = (files, args, options) => generateSdk(args, { folder: writeTree(scratch(), files), ...options });
const code = ({ out }) => ({ ...readTree(out), "README.md": undefined });

describe("every way to give the same CRDs gives the same package", () => {
  let expected;
  beforeAll(async () => {
    expected = code(await from({ "both.yaml": both }, ["both.yaml"]));
  });
  const bare = ({ apiVersion: _apiVersion, kind: _kind, ...rest }) => rest;
  const noise = {
    "in/README.md": "# Notes",
    "in/kustomization.yaml": "resources: [a.yaml]",
    "in/empty.yaml": "",
    "in/templates/service.yaml": "{{- if .Values.on }}\nkind: Service\n{{- end }}",
    "in/node_modules/other/crd.json": crd({ kind: "Stray" }),
  };

  test.for([
    ["two files", { "a.yaml": dump(widget), "b.json": gadget }, ["b.json", "a.yaml"]],
    ["a file named twice", { "a.yaml": both }, ["a.yaml", "./a.yaml"]],
    [
      "a folder with other files in it",
      { ...noise, "in/a.yml": dump(widget), "in/deep/B.YAML": dump(gadget) },
      ["in"],
    ],
    [
      "a glob",
      { "in/a.yaml": dump(widget), "in/x/b.yaml": dump(gadget), "in/c.json": crd({ kind: "Stray" }) },
      ["in/**/*.yaml"],
    ],
    [
      "a List dump",
      { "list.yaml": dump({ apiVersion: "v1", kind: "List", items: [widget, gadget] }) },
      ["list.yaml"],
    ],
    [
      "a typed list",
      {
        "l.json": {
          apiVersion: widget.apiVersion,
          kind: `${widget.kind}List`,
          items: [widget, gadget].map(bare),
        },
      },
      ["l.json"],
    ],
    [
      "a BOM, CRLF, comments and empty documents",
      { "w.yaml": `\uFEFF# top\n---\n---\n${both}---\n# end\n`.replaceAll("\n", "\r\n") },
      ["w.yaml"],
    ],
    ["JSON with a BOM, under any name", { crds: `\uFEFF${JSON.stringify([widget, gadget])}` }, ["crds"]],
  ])("%s", async ([, files, args]) => {
    const sdk = await from(files, args);
    expect(code(sdk)).toEqual(expected);
    expect(sdk.stderr).toBe("");
  });

  test("standard input", async () => {
    expect(code(await from({}, ["-"], { input: both }))).toEqual(expected);
  });
});

describe("URLs, pins and npm packages", () => {
  const served = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const body = served.get(request.url.split("?")[0]);
    response.writeHead(body ? 200 : 404).end(body);
  });
  let base;
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    base = `http://127.0.0.1:${server.address().port}`;
    served.set("/crds.yaml", both);
  });
  afterAll(() => void server.close());

  const online = () => ({ SPECSMITH_OFFLINE: "", SPECSMITH_CACHE: bareScratch(), no_proxy: "127.0.0.1" });
  const project = (entry, files = {}) =>
    writeTree(scratch(), {
      "specsmith.yaml": dump({ mirrors: ["absent", "mirror"], packages: [{ name: "p", ...entry }] }),
      ...files,
    });
  const readme = (cwd) => readFileSync(join(cwd, "sdk/p/README.md"), "utf8");

  test("a URL is fetched with its credentials, which stay out of the package", async () => {
    const url = `${base.replace("//", "//me:hunter2@")}/crds.yaml?token=abc123`;
    const sdk = await from({}, [url], { env: online() });
    expect(requests.at(-1).headers.authorization).toBe(`Basic ${btoa("me:hunter2")}`);
    expect(sdk.read("README.md")).toContain(`${base}/crds.yaml`);
    expect(sdk.stdout + Object.values(readTree(sdk.out))).not.toMatch(/hunter2|abc123/);
  });

  test("a pin is fetched once, and then comes from the cache", async () => {
    const [env, inputs] = [online(), [{ url: `${base}/crds.yaml`, sha256: sha256(both) }]];
    const before = requests.length;
    await generate([], { cwd: project({ inputs }), env });
    await generate([], { cwd: project({ inputs }), env });
    expect(requests.length - before).toBe(1);
  });

  test("a mirror is used before the URL, and checked", async () => {
    const pins = dump([{ url: `${base}/gone.yaml`, sha256: sha256(both), file: "v1/crds.yaml" }]);
    const entry = { inputs: [{ pins: "pins.yaml" }], alternative: ["other.json"] };
    const files = { "pins.yaml": pins, "other.json": widget };
    const { stdout } = await generate([], {
      cwd: project(entry, { ...files, "mirror/v1/crds.yaml": both }),
      env: online(),
    });
    expect(stdout).toMatch(/^p: v1\/crds.yaml -> 2 resources, \d+ types, \d+ files in [\d.]+ s -> sdk\/p\n$/);
    const cwd = project(entry, { ...files, "mirror/v1/crds.yaml": `${both}# changed` });
    expect((await specsmith(["generate"], { cwd, env: online() })).stderr).toMatch(
      /wrong-hash.*mirror\/v1\/crds.yaml/,
    );
  });

  test("offline, no URL is tried, and only a config's alternative stands in", async () => {
    const inputs = [{ url: `${base}/crds.yaml`, sha256: sha256(both) }];
    const [before, env] = [requests.length, { ...online(), SPECSMITH_OFFLINE: "1" }];
    expect(await specsmith(["generate"], { cwd: project({ inputs }), env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("SPECSMITH_OFFLINE"),
    });
    const cwd = project({ inputs, alternative: ["old.json"] }, { "old.json": widget });
    expect((await generate([], { cwd, env })).stdout).toContain("old.json (the alternative)");
    expect(readme(cwd)).toContain("old.json");
    expect(requests.length).toBe(before);
  });

  test("a file inside an npm package", async () => {
    const folder = writeTree(bareScratch(), {
      "package/package.json": { name: "docs", version: "1.0.0" },
      "package/api/crds.yaml": both,
    });
    await create({ gzip: true, cwd: folder, file: join(folder, "docs.tgz") }, ["package"]);
    served.set("/docs.tgz", readFileSync(join(folder, "docs.tgz")));
    const versions = { "1.0.0": { name: "docs", version: "1.0.0", dist: { tarball: `${base}/docs.tgz` } } };
    served.set("/docs", JSON.stringify({ name: "docs", versions }));
    const env = {
      npm_config_registry: base,
      npm_config_cache: bareScratch(),
      npm_config_noproxy: "127.0.0.1",
    };

    const cwd = project({ inputs: ["npm:docs@1.0.0/api/crds.yaml"] });
    await generate([], { cwd, env });
    expect(readme(cwd)).toContain("npm:docs@1.0.0/api/crds.yaml");
    expect((await specsmith(["generate", "npm:docs@1.0.0/nope.yaml"], { cwd, env })).stderr).toContain(
      "no such file",
    );
    expect((await specsmith(["generate", "npm:git+file:/x"], { cwd, env })).stderr).toContain(
      "names no registry package",
    );
  });

  describe("$ref to other files", () => {
    const gvk = {
      "x-kubernetes-group-version-kind": [{ group: "example.com", version: "v1", kind: "Widget" }],
    };
    const metadata = { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" };
    const document = ($ref) =>
      JSON.stringify({
        swagger: "2.0",
        definitions: { "com.example.v1.Widget": { ...gvk, properties: { metadata, spec: { $ref } } } },
      });
    const parts = dump({
      Spec: { properties: { knob: { $ref: "#/Knob" } } },
      Knob: { properties: { turns: { type: "integer" } } },
    });

    test("is followed between local files and between URLs", async () => {
      served.set("/api/root.json", document("parts/all.yaml#/Spec")).set("/api/parts/all.yaml", parts);
      const local = await from({ "root.json": document("parts/all.yaml#/Spec"), "parts/all.yaml": parts }, [
        "root.json",
      ]);
      expect(Object.values(readTree(local.out)).join()).toContain("turns?");
      expect(code(await from({}, [`${base}/api/root.json`], { env: online() }))).toEqual(code(local));
    });

    test("cannot lead from a downloaded document to a local file", async () => {
      const cwd = writeTree(scratch(), { "private.yaml": parts });
      const target = `${pathToFileURL(join(cwd, "private.yaml"))}#/Spec`;
      served.set("/reads-local.json", document(target));
      writeTree(cwd, { "indirect.json": document(`${base}/hop.json`) });
      served.set("/hop.json", JSON.stringify({ $ref: target }));
      for (const input of [`${base}/reads-local.json`, "indirect.json"]) {
        const { status, stderr } = await specsmith(["generate", input], { cwd, env: online() });
        expect([status, stderr]).toEqual([2, expect.stringContaining("can lead only to http")]);
      }
    });
  });
});
