import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writePackage } from "../../generator/output/write";
import { crd } from "../kubernetes/programs";
import { listTree, readTree, root, scratch, writeTree } from "../support/paths";
import { cli, generate, run, specsmith } from "../support/run";

const MANIFEST = ".specsmith-manifest.json";
const inputs = {
  "old.json": [crd(), crd({ group: "old.io" })],
  "new.json": [crd({ spec: { colour: {} } }), crd({ group: "new.io" })],
};
const args = (input, out = "out") => [input, "--out", out];

async function project() {
  const cwd = writeTree(scratch(), inputs);
  await generate(args("old.json"), { cwd });
  await generate(args("new.json", "fresh"), { cwd });
  return { cwd, out: join(cwd, "out"), old: readTree(join(cwd, "out")), fresh: readTree(join(cwd, "fresh")) };
}

const stamps = (folder) =>
  [".", ...readdirSync(folder, { recursive: true })]
    .map((path) => statSync(join(folder, path)))
    .map(({ ino, mtimeMs }) => [ino, mtimeMs]);

test("regenerating removes only what an earlier run wrote", async () => {
  const { cwd, out, fresh } = await project();
  const mine = { "NOTES.md": "mine", "example/v1/extra.js": "mine" };
  writeTree(out, mine);
  await generate(args("new.json"), { cwd });
  expect(readTree(out)).toEqual({ ...fresh, ...mine });
  expect(existsSync(join(out, "old"))).toBe(false);
});

test("a rerun with nothing changed touches no file", async () => {
  const { cwd, out } = await project();
  const before = stamps(out);
  expect((await generate(args("old.json"), { cwd })).stdout).toContain("(up to date)");
  expect(stamps(out)).toEqual(before);
});

test.for([
  ["a file of the user's", (out) => writeTree(out, { "new_/v1/widget.js": "mine" })],
  ["a file where a folder must go", (out) => writeTree(out, { new_: "mine" })],
  [
    "a link to a folder elsewhere",
    (out) => (
      mkdirSync(join(out, "../elsewhere")),
      symlinkSync(join(out, "../elsewhere"), join(out, "new_"))
    ),
  ],
])("%s in the way stops the run, and nothing changes", async ([, obstruct]) => {
  const { cwd, out } = await project();
  obstruct(out);
  const before = readTree(cwd);
  expect(await specsmith(["generate", ...args("new.json")], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/out\/new_.*did not write this/),
  });
  expect(readTree(cwd)).toEqual(before);
});

test("a project's own package.json is not overwritten", async () => {
  const cwd = writeTree(scratch(), { ...inputs, "package.json": "{}" });
  expect((await specsmith(["generate", ...args("old.json", ".")], { cwd })).stderr).toMatch(
    /package.json: specsmith did not write/,
  );
  expect(listTree(cwd)).toEqual(["new.json", "old.json", "package.json"]);
});

test.for([
  [{ formatVersion: 1, files: ["../old.json"] }, /damaged/],
  [{ formatVersion: 2, files: [] }, /newer specsmith/],
])("the manifest %j is refused", async ([manifest, message]) => {
  const { cwd, out } = await project();
  writeTree(out, { [MANIFEST]: manifest });
  expect((await specsmith(["generate", ...args("new.json")], { cwd })).stderr).toMatch(message);
  expect(existsSync(join(cwd, "old.json"))).toBe(true);
});

test.for(["../other.json", "../absent.json"])(
  "a manifest that is a link to %s is refused",
  async (target) => {
    const cwd = writeTree(scratch(), {
      ...inputs,
      "other.json": { formatVersion: 1, files: ["mine.js"] },
      "out/mine.js": "mine",
    });
    symlinkSync(target, join(cwd, "out", MANIFEST));
    const before = readTree(cwd);
    expect(await specsmith(["generate", ...args("old.json")], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a link is never followed"),
    });
    expect(readTree(cwd)).toEqual(before);
  },
);

test("a manifest of format 1 keeps its meaning", async () => {
  const files = {
    "out/gone.js": "ours",
    "out/kept.js": "mine",
    [`out/${MANIFEST}`]: { formatVersion: 1, files: ["gone.js"] },
  };
  const cwd = writeTree(scratch(), { ...inputs, ...files });
  await generate(args("old.json"), { cwd });
  expect(["gone.js", "kept.js"].map((name) => existsSync(join(cwd, "out", name)))).toEqual([false, true]);
});

describe("a run that is cut short", () => {
  /** Runs the CLI with `fs[method]` failing on its `nth` call: by a kill, or as on a full disk. */
  function interrupted(cwd, method, nth, how) {
    const fault =
      how === "kill"
        ? 'process.kill(process.pid, "SIGKILL")'
        : 'throw Object.assign(new Error("ENOSPC: no space left"), { syscall: "write" })';
    writeTree(cwd, {
      "fault.cjs": `const fs = require("node:fs"), real = fs.${method}; let calls = 0;
        fs.${method} = (...args) => { if (++calls === ${nth}) ${fault}; return real(...args); };`,
    });
    return run(process.execPath, ["-r", "./fault.cjs", cli, "generate", ...args("new.json")], { cwd });
  }

  test("by a full disk leaves the old package whole", async () => {
    const { cwd, out, old } = await project();
    let failures = 0;
    for (
      let result;
      (result = await interrupted(cwd, "writeFileSync", 1 + 3 * failures, "full")).status !== 0;
      failures++
    ) {
      expect(result.stderr).toMatch(/cannot be written: ENOSPC/);
      expect(readTree(out)).toEqual(old);
    }
    expect(failures).toBeGreaterThan(4);
  });

  test.for([
    ["writeFileSync", 5],
    ["renameSync", 1],
    ["renameSync", 2],
    ["renameSync", 6],
    ["renameSync", 12],
  ])("by a kill at %s call %i is repaired by the next run, of either input", async ([method, nth]) => {
    const { cwd, out, ...trees } = await project();
    for (const [input, expected] of [
      ["old.json", trees.old],
      ["new.json", trees.fresh],
    ]) {
      expect((await interrupted(cwd, method, nth, "kill")).status).toBe(null);
      await generate(args(input), { cwd });
      expect(readTree(out)).toEqual(expected);
    }
  });

  test("on its first run leaves no folder behind", async () => {
    const cwd = writeTree(scratch(), inputs);
    expect((await interrupted(cwd, "writeFileSync", 3, "full")).status).toBe(2);
    expect(existsSync(join(cwd, "out"))).toBe(false);
  });
});

describe("two runs into one folder", () => {
  const OLD = { "a.js": "old", "b/b.js": "old", "c/c.js": "old", "d.js": "old" };
  const FIRST = { "a.js": "old", "b/b.js": "first", "e/e.js": "first" };
  const SECOND = { "a.js": "second", "b/b.js": "old", "c/c.js": "old", "f.js": "second" };
  const filesOf = (tree) => Object.entries(tree).map(([path, content]) => ({ path, content }));
  const treeOf = async (tree) => {
    const folder = scratch();
    await writePackage(filesOf(tree), { folder });
    return folder;
  };

  /** Starts a run that waits before its file number `at`, and returns the function that lets it end. */
  async function paused(tree, folder, at) {
    let resume, reached;
    const waiting = new Promise((resolve) => (reached = resolve));
    async function* files() {
      yield* filesOf(tree).slice(0, at);
      await new Promise((resolve) => ((resume = resolve), reached()));
      yield* filesOf(tree).slice(at);
    }
    const outcome = writePackage(files(), { folder }).then(
      () => "done",
      (error) => error.diagnostics[0].code,
    );
    await waiting;
    return () => (resume(), outcome);
  }

  const schedules = [0, 1, 2, 3].flatMap((first) =>
    [0, 1, 4].flatMap((second) => ["first", "second"].map((ends) => ({ first, second, ends }))),
  );
  test.for(schedules)(
    "paused at files $first and $second, $ends resumed first: one wins whole",
    async (at) => {
      const folder = await treeOf(OLD);
      const runs = [
        [await paused(FIRST, folder, at.first), FIRST],
        [await paused(SECOND, folder, at.second), SECOND],
      ];
      const outcomes = new Map();
      for (const [end, tree] of at.ends === "first" ? runs : runs.toReversed())
        outcomes.set(await end(), tree);
      expect([...outcomes.keys()].toSorted()).toEqual(["concurrent-run", "done"]);
      expect(readTree(folder)).toEqual(readTree(await treeOf(outcomes.get("done"))));
    },
  );

  test.for([1, 2, 6, 12])("a run that is overtaken at its rename %i changes nothing more", async (nth) => {
    const { cwd, out, old } = await project();
    const other = JSON.stringify([cli, "generate", ...args("old.json")]);
    writeTree(cwd, {
      "overtake.cjs": `const fs = require("node:fs"), real = fs.renameSync; let calls = 0;
        fs.renameSync = (...args) => {
          if (++calls === ${nth}) require("node:child_process").execFileSync(process.execPath, ${other});
          return real(...args);
        };`,
    });
    expect(
      await run(process.execPath, ["-r", "./overtake.cjs", cli, "generate", ...args("new.json")], { cwd }),
    ).toMatchObject({ status: 2, stderr: expect.stringContaining("error[concurrent-run]: out:") });
    expect(readTree(out)).toEqual(old);
  });
});

test("--check writes nothing, and fails when the output is stale", async () => {
  const { cwd, out, old } = await project();
  const check = (...given) => specsmith(["generate", ...args(...given), "--check"], { cwd });
  expect(await check("old.json")).toMatchObject({ status: 0, stderr: "" });
  expect(await check("new.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("would write"),
  });
  expect((await check("old.json", "absent")).status).toBe(1);
  expect([readTree(out), existsSync(join(cwd, "absent"))]).toEqual([old, false]);
  rmSync(join(out, "index.js"));
  expect((await check("old.json")).stderr).toContain("would write index.js");
});

test("--format applies the user's Prettier config, and the package still loads", async () => {
  const cwd = writeTree(scratch(), { ...inputs, ".prettierrc": { singleQuote: true, semi: false } });
  await generate([...args("old.json"), "--format"], { cwd });
  expect(readTree(join(cwd, "out"))["example/v1/widget.d.ts"]).toContain(
    "import * as pulumi from '@pulumi/pulumi'\n",
  );
  writeTree(cwd, {
    "use.mjs": 'import { example } from "./out/index.js"; console.log(example.v1.Widget.name);',
  });
  expect((await run(process.execPath, ["use.mjs"], { cwd })).stdout).toBe("Widget\n");
  expect((await specsmith(["generate", ...args("old.json"), "--format", "--check"], { cwd })).status).toBe(0);
});

test("--templates replaces single templates, and explains a wrong one", async () => {
  const { cwd, out, old } = await project();
  const withTemplate = (path, text) =>
    specsmith(["generate", ...args("old.json"), "--templates", writeTree(scratch(), { [path]: text })], {
      cwd,
    });
  await withTemplate("pulumi-kubernetes/README.md.hbs", "# Our {{name}}\r\n");
  expect(readTree(out)).toEqual({ ...old, "README.md": "# Our crds\n" });
  expect((await withTemplate("pulumi/resorce.js.hbs", "")).stderr).toContain(
    'Did you mean "pulumi/resource.js.hbs"',
  );
  expect((await withTemplate("pulumi/resource.js.hbs", "{{nmae}}")).stderr).toMatch(
    /resource.js.hbs: "nmae" not defined/,
  );
  expect((await withTemplate("pulumi/resource.js.hbs", "{{#if")).stderr).toMatch(
    /resource.js.hbs: Parse error on line 1/,
  );
  expect(readTree(out)["example/v1/widget.js"]).toBe(old["example/v1/widget.js"]);
});

test("a config's paths start at its own folder, flags apply to its packages, and one failure stops no other", async () => {
  const packages = [
    { name: "broken", inputs: ["absent.json"] },
    { name: "@acme/crds", inputs: ["../old.json"], packageVersion: "1.2.3" },
  ];
  const cwd = writeTree(scratch(), { ...inputs, "infra/sdks.yaml": { packages } });
  const result = await specsmith(["generate", "--config", "infra/sdks.yaml", "--only", "old.io"], { cwd });
  expect(result).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^@acme\/crds: old.json -> 1 resource,.* infra\/sdk\/crds\n$/),
  });
  expect(JSON.parse(readTree(join(cwd, "infra/sdk/crds"))["package.json"])).toMatchObject({
    name: "@acme/crds",
    version: "1.2.3",
  });
  await generate(["--config", "infra/sdks.yaml", "--package", "@acme/crds"], { cwd });
});

test("progress shows on a terminal, and not in a pipe", async () => {
  const cwd = writeTree(scratch(), { ...inputs, "terminal.cjs": "process.stderr.isTTY = true;" });
  const onTerminal = await run(process.execPath, ["-r", "./terminal.cjs", cli, "generate", "old.json"], {
    cwd,
    env: { TERM: "xterm" },
  });
  expect(onTerminal.stderr).toContain("building the model");
  expect(onTerminal.stderr.endsWith("\r\u001b[K")).toBe(true);
  expect((await generate(["old.json"], { cwd })).stderr).toBe("");
});

test.for([
  ["a CRD", ["test/cases/17-defaults/input.yaml"]],
  ["a CRD for CDKTF", ["test/cases/17-defaults/input.yaml", "--target", "cdktf"]],
  ["a REST document", ["test/cases/26-rest-allof-readonly/input.yaml"]],
])("a plain generate of %s loads no compiler or formatter", async ([, given]) => {
  // Node's debug log names each file that either module loader reads.
  const { status, stderr } = await specsmith(["generate", ...given, "--out", join(scratch(), "out")], {
    cwd: root,
    env: { NODE_DEBUG: "module,esm" },
  });
  const loaded = new Set(
    [...stderr.matchAll(/(?:load "|Translating \w+ file:).*node_modules\/((?:@[^/]+\/)?[^/]+)\//g)].map(
      ([, name]) => name,
    ),
  );
  expect(status).toBe(0);
  expect([...loaded]).toContain("handlebars");
  const light = [
    "@cfworker/json-schema",
    "camelcase",
    "commander",
    "fastest-levenshtein",
    "handlebars",
    "js-yaml",
  ];
  expect([...loaded].filter((name) => !light.includes(name))).toEqual([]);
  expect(stderr.includes("handlebars/compiler/")).toBe(false);
});
