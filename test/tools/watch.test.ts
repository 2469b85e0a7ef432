import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch, writeTree } from "../support/paths";
import { cli, specsmith, waitFor } from "../support/run";
import { crd, note, object, restApi, text } from "./fixtures";

const kind = (name, field = "first") => crd(name, object({ [field]: text }));

/** Starts `generate --watch`, and waits for its first round. */
async function watching(files, args) {
  const cwd = writeTree(scratch(), files);
  const child = spawn(process.execPath, [cli, "generate", "--watch", ...args], { cwd });
  const closed = once(child, "close");
  onTestFinished(() => (child.kill(), closed));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const until = (what, ready) =>
    waitFor(what, ready, 60).catch((cause) =>
      Promise.reject(new Error(`No ${what} after:\n${output}`, { cause })),
    );
  const session = {
    cwd,
    write: (more) => writeTree(cwd, more),
    count: (pattern) => output.split(pattern).length - 1,
    prints: (pattern, times = 1) => until(pattern, () => session.count(pattern) >= times),
    writes: (path, part = "") =>
      until(`${part} in ${path}`, () => readFileSync(join(cwd, path), "utf8").includes(part)),
    removes: (path) => until(`removal of ${path}`, () => !existsSync(join(cwd, path))),
  };
  await session.prints("Watching for changes");
  return session;
}

test("a folder: edits, new and removed files and errors, with no loop on its own output", async () => {
  const { cwd, write, writes, removes, prints, count } = await watching({ "a.json": kind("Widget") }, ["."]);
  const types = "sdk/crds/types/inputs/example/v1.d.ts";
  write({ "a.json": kind("Widget", "second") });
  await writes(types, "second");
  write({ "new/deep/b.json": kind("Gadget") });
  await writes("sdk/crds/example/v1/gadget.js");
  write({ "a.json": '{ "kind": "CustomResourceDefinition", ' });
  await prints("error[syntax]");
  await writes(types, "second");
  rmSync(join(cwd, "a.json"));
  await removes("sdk/crds/example/v1/widget.js");
  await prints(" -> sdk/crds", 4);
  expect(count("(up to date)")).toBe(0);
});

test("a glob whose folder is not there yet, and is later replaced", async () => {
  const { cwd, write, writes, prints } = await watching({}, ["vendor/crds/*.json"]);
  await prints("error[not-found]");
  write({ "vendor/crds/a.json": kind("Widget") });
  await writes("sdk/crds/example/v1/widget.js");
  write({ "next/crds/a.json": kind("Gadget") });
  rmSync(join(cwd, "vendor"), { recursive: true });
  renameSync(join(cwd, "next"), join(cwd, "vendor"));
  await writes("sdk/crds/example/v1/gadget.js");
  write({ "vendor/crds/b.json": kind("Gizmo") });
  await writes("sdk/crds/example/v1/gizmo.js");
});

test("files reached by $ref, also a missing one, and the overrides", async () => {
  const files = {
    "api/api.json": restApi({ $ref: "../parts/note.json" }),
    "parts/note.json": note({ title: text }),
    "o.yaml": "{}",
  };
  const { cwd, write, writes, prints } = await watching(files, ["api/api.json", "--overrides", "o.yaml"]);
  write({ "parts/note.json": note({ title: text, extra: { $ref: "extra.json" } }) });
  await prints("error[ref-unreadable]");
  write({ "parts/extra.json": { type: "boolean" } });
  await writes("sdk/notes/note.d.ts", "boolean");
  // Editors save by renaming a new file over the old one.
  write({ "o.tmp": "resources: { Memo: { path: /notes } }" });
  renameSync(join(cwd, "o.tmp"), join(cwd, "o.yaml"));
  await writes("sdk/notes/memo.d.ts");
});

test("an overlay, and a file that only it refers to", async () => {
  const adding = (update) => ({ overlay: "1.0.0", actions: [{ target: "$..properties", update }] });
  const files = { "api.json": restApi(note({})), "o.json": adding({ title: text }), "extra.json": text };
  const { write, writes, prints } = await watching(files, ["api.json", "--overlay", "o.json"]);
  write({ "o.json": adding({ extra: { $ref: "extra.json" } }) });
  await writes("sdk/notes/note.d.ts", "extra");
  await prints("Watching for changes", 2);
  write({ "extra.json": { type: "boolean" } });
  await writes("sdk/notes/note.d.ts", "boolean");
});

test("the config and the templates; only the package that changed is built again", async () => {
  const packages = [
    { name: "one", inputs: ["a.json"], templates: "templates" },
    { name: "two", inputs: ["b.json"] },
  ];
  const { write, writes, prints, count } = await watching(
    {
      "a.json": kind("Widget"),
      "b.json": kind("Gadget"),
      "templates/pulumi-kubernetes/README.md.hbs": "First",
      "specsmith.yaml": { packages },
    },
    [],
  );
  write({ "templates/pulumi-kubernetes/README.md.hbs": "Second" });
  await writes("sdk/one/README.md", "Second");
  await prints("Watching for changes", 2);
  expect(count("two: ")).toBe(1);
  write({ "specsmith.yaml": "pakages: []" });
  await prints('Did you mean "packages"');
  write({ "specsmith.yaml": { packages: [{ name: "three", inputs: ["c.json"] }] } });
  await prints("error[not-found]");
  write({ "c.json": kind("Gizmo") });
  await writes("sdk/three/example/v1/gizmo.js");
});

test.each([
  [["-"], "Standard input cannot be watched"],
  [["--cluster"], "A cluster cannot be watched"],
  [["http://127.0.0.1/a.json"], "Only files on this machine"],
  [["a.json", "--check"], "does not go with --watch"],
  [[], "there is no specsmith.yaml"],
  [["--config", "missing.yaml"], "There is no such file"],
])("--watch %j is refused", async (args, message) => {
  const result = await specsmith(["generate", "--watch", ...args], { cwd: scratch(), timeout: 60_000 });
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
