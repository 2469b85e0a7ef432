import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { create } from "tar";
import { beforeAll, describe, expect, test } from "vitest";
import { publishedPackage } from "../support/downloads";
import { root, scratch, shared, withoutShared, writeTree } from "../support/paths";
import { generate, mustRun, specsmith } from "../support/run";
import { crd, diffOf, note, object, providerSchema, restApi, text, whole } from "./fixtures";

let cwd;
const diff = (...args) => specsmith(["diff", ...args], { cwd });
const ofWidget = (lines) => lines.filter((line) => /\.Widget(?:\.|$)/.test(line));

beforeAll(async () => {
  cwd = writeTree(scratch(), {
    "old/widget.json": crd("Widget", object({ size: whole, colour: text, owner: text })),
    "old/gadget.json": crd("Gadget", object({ on: text })),
    "new/widget.json": crd("Widget", object({ size: text, owner: text, "odd|name": text }, ["owner"])),
    "new/gizmo.json": crd("Gizmo", object({ on: text })),
    "grown.json": crd("Gadget", object({ on: text, off: text })),
  });
  for (const side of ["old", "new"]) await generate([side, "--out", `sdk-${side}`], { cwd });
});

describe("CRDs", () => {
  test("schemas, folders, tarballs and a mix of them give one report", async () => {
    const { lines, changes, status, bump } = await diffOf(["old", "new"], cwd);
    expect({ status, bump }).toEqual({ status: 1, bump: "major" });
    expect(ofWidget(lines)).toEqual([
      "! changed input example.v1.Widget.spec.owner",
      "! changed input example.v1.Widget.spec.size",
      "! changed output example.v1.Widget.spec.size",
      "! removed input example.v1.Widget.spec.colour",
      "! removed output example.v1.Widget.spec.colour",
      'added input example.v1.Widget.spec["odd|name"]',
      'added output example.v1.Widget.spec["odd|name"]',
    ]);
    expect(lines).toContain("! removed resource example.v1.Gadget");
    expect(lines).toContain("added resource example.v1.Gizmo");
    expect(lines.filter((line) => line.includes("removed type"))).toEqual([]);
    await create({ gzip: true, file: join(cwd, "old.tgz"), cwd }, ["sdk-old"]);
    for (const sides of [
      ["sdk-old", "sdk-new"],
      ["old.tgz", "new/*.json"],
    ]) {
      expect((await diffOf(sides, cwd)).changes).toEqual(changes);
    }
  });

  test("--strict shows which outputs may be absent, and --target the constructs", async () => {
    expect((await diffOf(["old", "new", "--strict"], cwd)).lines).toContain(
      "changed output example.v1.Widget.spec.owner",
    );
    const { lines } = await diffOf(["old", "new", "--target", "cdktn"], cwd);
    expect(lines).toContain("! removed input example.v1.Widget.spec.colour");
    expect(lines).toContain("! removed output example.v1.Widget.object.spec.colour");
    expect(lines.filter((line) => line.includes("removed type"))).toEqual([]);
  });

  test("--only takes a kind that is on one side alone, but not one that is on neither", async () => {
    expect((await diffOf(["old", "new", "--only", "Gizmo"], cwd)).lines).toEqual(
      ["Gizmo", "GizmoList", "GizmoPatch"].map((name) => `added resource example.v1.${name}`),
    );
    const { status, stderr } = await diff("old", "new", "--only", "Wigdet");
    expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "Widget"')]);
  });

  test("the exit code follows --fail-on", async () => {
    const grown = ["old/gadget.json", "grown.json"];
    expect(await diffOf(grown, cwd)).toMatchObject({ status: 0, bump: "minor", breaking: false });
    expect((await diff(...grown, "--fail-on", "any")).status).toBe(1);
    expect((await diff("sdk-old", "sdk-new", "--fail-on", "never")).status).toBe(0);
    expect(await diff("sdk-old", "old", "--fail-on", "any")).toEqual({
      status: 0,
      stdout: "sdk-old -> old\n\nNo changes. Suggested version bump: none.\n",
      stderr: "",
    });
  });

  test("text and Markdown", async () => {
    expect((await diff("sdk-old", "sdk-new")).stdout).toContain(
      "  changed input     example.v1.Widget.spec.size: number -> string\n" +
        "                      also example.v1.WidgetPatch.spec.size\n",
    );
    const { stdout } = await diff("sdk-old", "sdk-new", "--format", "markdown");
    expect(stdout).toMatch(/^### Breaking changes \(\d+\)\n\n\| Change \| Path \| Detail \|$/m);
    expect(stdout).toContain('| added input | `example.v1.Widget.spec["odd\\|name"]`<br>also ');
  });

  test("the library gives the report that the CLI prints", async () => {
    const library = pathToFileURL(join(root, "dist/index.js"));
    const script = `const { diff, formatDiff } = await import("${library}");
      process.stdout.write(formatDiff(await diff({ old: "sdk-old", new: "sdk-new" })));`;
    const { stdout } = await mustRun(process.execPath, ["--input-type=module", "-e", script], { cwd });
    expect(stdout).toBe((await diff("sdk-old", "sdk-new")).stdout);
  });
});

test("REST documents, and a change of overrides", async () => {
  const folder = writeTree(scratch(), {
    "v1.json": restApi(note({ title: text, word_count: whole })),
    "v2.json": restApi(note({ title: text, word_count: text })),
    "none.yaml": "resources: {}",
    "renamed.yaml": "resources: { Note: { path: /notes, fields: { title: { name: heading } } } }",
  });
  expect((await diffOf(["v1.json", "v2.json"], folder)).lines).toEqual(
    expect.arrayContaining(["! changed output Note.wordCount", "! changed output getNote.wordCount"]),
  );
  const flags = ["--old-overrides", "none.yaml", "--overrides", "renamed.yaml"];
  expect((await diffOf(["v1.json", "v1.json", ...flags], folder)).lines).toEqual(
    expect.arrayContaining(["! removed input Note.title", "added input Note.heading"]),
  );
});

test("Terraform provider schemas, with no word of the accessors that repeat an input", async () => {
  const optional = (type) => ({ type, optional: true });
  const mounts = (attributes) => ({ mount: { nesting_mode: "list", block: { attributes } } });
  const folder = writeTree(scratch(), {
    "v1.json": providerSchema(
      { size_gb: optional("number") },
      { ...mounts({ path: optional("string") }), old: mounts({}).mount },
    ),
    "v2.json": providerSchema(
      { zone: { type: "string", computed: true } },
      mounts({ path: optional("number") }),
    ),
  });
  expect((await diffOf(["v1.json", "v2.json"], folder)).lines).toEqual([
    "! changed input disk.Disk.mount[].path",
    "! changed output disk.Disk.mount[].path",
    "! removed input disk.Disk.old",
    "! removed input disk.Disk.sizeGb",
    "! removed output disk.Disk.old",
    "! removed output disk.Disk.sizeGb",
    "added output disk.Disk.zone",
  ]);
});

test("a published package reads the same from the registry as from a folder", async () => {
  const spec = "@pulumi/linode@5.1.1";
  expect(await diffOf([`npm:${spec}`, await publishedPackage(spec)], cwd)).toMatchObject({
    old: `npm:${spec}`,
    changes: [],
  });
  const { lines } = await diffOf([await publishedPackage(spec), "sdk-old"], cwd);
  expect(lines).toEqual(
    expect.arrayContaining(["! removed resource Volume", "! removed function getVolume"]),
  );
});

test.skipIf(withoutShared)("Kubernetes 1.35 against 1.36 (needs ../shared)", async () => {
  const sides = ["1.35", "1.36"].map((version) => shared(`specs/kubernetes/swagger-${version}.json`));
  const { lines, changes } = await diffOf(sides, cwd);
  expect(lines).toEqual(
    expect.arrayContaining([
      "! removed resource scheduling.v1alpha1.Workload",
      "added resource scheduling.v1alpha2.Workload",
      "! changed input batch.v1.CronJob.spec",
      "! removed input apps.v1.Deployment.spec.template.spec.workloadRef",
    ]),
  );
  expect(changes.length).toBeLessThan(100);
});

describe("bad input gives a short message", () => {
  const index = 'export * from "./disk";';
  test.each([
    ["a missing path", {}, ["nowhere"], "There is no such file"],
    ["a file that is no tarball", { "a.tgz": "<html>" }, ["a.tgz"], "cannot be read as a tarball"],
    ["a missing tarball", {}, ["a.tgz"], "There is no such file"],
    ["a package that lacks a file", { "a/index.d.ts": index }, ["a"], 'imports "./disk"'],
    ["a file cut short", { "a/index.d.ts": index, "a/disk.d.ts": "export class A {" }, ["a"], "at disk.d.ts"],
    ["a broken package.json", { "a/index.d.ts": "", "a/package.json": "{" }, ["a"], "not valid JSON"],
    ["a package of something else", { "a/index.d.ts": "export {};" }, ["a"], "no resource or function"],
    [
      "a package that is not built",
      { "a/index.ts": "", "a/package.json": { pulumi: {} } },
      ["a"],
      "build the package",
    ],
    ["a schema flag for built SDKs", { "a/index.d.ts": index }, ["a", "--strict"], "--strict is for schemas"],
    ["an unknown format", {}, ["a", "--format", "xml"], "text, markdown, json"],
  ])("%s", async (_name, files, [side, ...flags], message) => {
    const result = await specsmith(["diff", side, join(cwd, "sdk-old"), ...flags], {
      cwd: writeTree(scratch(), files),
    });
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  test("a tarball that is cut short", async () => {
    await create({ gzip: true, file: join(cwd, "whole.tgz"), cwd }, ["sdk-old"]);
    const bytes = readFileSync(join(cwd, "whole.tgz"));
    writeTree(cwd, { "cut.tgz": bytes.subarray(0, bytes.length / 2) });
    expect(await diff("cut.tgz", "sdk-new")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("tarball"),
    });
  });
});

test.each(["diff", "convert", "init"])("%s --help has examples", async (command) => {
  expect((await specsmith([command, "--help"])).stdout).toMatch(`Examples:\n  specsmith ${command} `);
});

test("a change is followed into the groups that use it, while groups with none are passed over", async () => {
  const kind = (group, spec) => ({
    "x-kubernetes-group-version-kind": [{ group, version: "v1", kind: "Thing" }],
    properties: { metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }, spec },
  });
  const part = { $ref: "#/definitions/io.base.v1.Part" };
  const document = (size, added) => ({
    swagger: "2.0",
    definitions: {
      "io.base.v1.Thing": kind("base.io", part),
      "io.base.v1.Part": object({ size }),
      "io.user.v1.Thing": kind("user.io", part),
      "io.apart.v1.Thing": kind("apart.io", text),
      ...(added && { "io.added.v1.Thing": kind("added.io", text) }),
    },
  });
  const folder = writeTree(scratch(), { "old.json": document(text), "new.json": document(whole, true) });
  for (const target of ["pulumi", "cdktf"]) {
    const { lines } = await diffOf(["old.json", "new.json", "--target", target], folder);
    const expected = ["base", "user"].map((group) => `! changed input ${group}.v1.Thing.spec.size`);
    expect(lines).toEqual(expect.arrayContaining([...expected, "added resource added.v1.Thing"]));
    expect(lines.filter((line) => line.includes("apart"))).toEqual([]);
  }
});
