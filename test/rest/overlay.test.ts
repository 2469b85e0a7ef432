import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { generate as generateInProcess } from "../../generator/index";
import { applyOverlays } from "../../generator/load/overlay/apply";
import { parseText } from "../../generator/load/parse";
import { Diagnostics } from "../../generator/model/diagnostics";
import { root, scratch, writeTree } from "../support/paths";
import { generate, specsmith } from "../support/run";
import { crud, documentOf, integer, object, ref, string, THING } from "./support";

const overlay = (...actions) => ({ overlay: "1.1.0", info: { title: "t", version: "1" }, actions });

function applied(value, content) {
  const cwd = writeTree(scratch(), { "fix.yaml": content });
  const diagnostics = new Diagnostics();
  const url = pathToFileURL(join(cwd, "api.json"));
  const [document] = applyOverlays([{ url, value }], [join(cwd, "fix.yaml")], diagnostics);
  return { value: document.value, warnings: diagnostics.warnings };
}
const after = (value, ...actions) => applied(value, overlay(...actions)).value;

test.for([
  [
    "merges objects, appends lists and replaces plain values",
    { a: { keep: 1, set: 1, list: [1], deep: { x: 1 } } },
    { target: "$.a", update: { set: null, list: [2], deep: { y: 2 }, added: [3] } },
    { a: { keep: 1, set: null, list: [1, 2], deep: { x: 1, y: 2 }, added: [3] } },
  ],
  ["updates the root", { a: 1 }, { target: "$", update: { b: 2 } }, { a: 1, b: 2 }],
  ["appends an item", { a: [1] }, { target: "$.a", update: { b: 2 } }, { a: [1, { b: 2 }] }],
  ["appends each item of a list", { a: [1] }, { target: "$.a", update: [2, 3] }, { a: [1, 2, 3] }],
  [
    "replaces plain values",
    { a: [1, 2, 1] },
    { target: "$.a[?@ == 1]", update: false },
    { a: [false, 2, false] },
  ],
  ["changes a node once, however it is reached", { a: [] }, { target: "$['a','a']", update: 1 }, { a: [1] }],
  [
    "removes several items of one list",
    { a: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] },
    { target: "$.a[2,10,0,2]", remove: true },
    { a: [1, 3, 4, 5, 6, 7, 8, 9] },
  ],
  [
    "removes nodes within removed nodes",
    { a: [{ x: true, b: [{ x: true }] }, { b: [{ x: true }, { y: 1 }] }] },
    { target: "$..[?@.x]", remove: true },
    { a: [{ b: [{ y: 1 }] }] },
  ],
  ["lets remove win over update", { a: {} }, { target: "$.a", remove: true, update: { b: 1 } }, {}],
  [
    "copies",
    { a: { x: 1 }, b: { y: 2 } },
    { target: "$.b", copy: "$.a" },
    { a: { x: 1 }, b: { x: 1, y: 2 } },
  ],
  ["copies a list into itself", { a: [1], b: [] }, { target: "$.*", copy: "$.a" }, { a: [1, 1], b: [1] }],
])("an action %s", ([, before, action, expected]) => {
  expect(after(before, action)).toEqual(expected);
});

test("places that share a YAML anchor, or one update, change apart", () => {
  const [value] = parseText("a: &x { list: [1] }\nb: *x\nc: *x", "api.yaml").values;
  expect(
    after(
      value,
      { target: "$['a','b']", update: { list: [2], more: { list: [] } } },
      { target: "$.a.more.list", update: 3 },
    ),
  ).toEqual({
    a: { list: [1, 2], more: { list: [3] } },
    b: { list: [1, 2], more: { list: [] } },
    c: { list: [1] },
  });
});

test("__proto__ and constructor are names like any other", () => {
  const update = '{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}}';
  const actions = ["$.a", "$.a", "$.__proto__", "$.constructor.prototype"].map((target) => ({
    target,
    update: JSON.parse(update),
  }));
  const { value, warnings } = applied({ a: {} }, overlay(...actions));
  expect(JSON.stringify(value)).toBe(`{"a":${update}}`);
  expect([{}.polluted, value.a.polluted, warnings.length]).toEqual([undefined, undefined, 2]);
});

test("a target that matches nothing is a warning with its place", () => {
  const actions = ["$.a", "$.nope"].map((target) => ({ target, remove: true }));
  expect(applied({ a: 1 }, overlay(...actions)).warnings).toMatchObject([
    { code: "overlay-no-match", file: expect.stringMatching(/fix.yaml$/), at: "/actions/1/target" },
  ]);
});

test.for([
  ["an empty file", "", /fix.yaml: It is not an OpenAPI Overlay/],
  ["overrides", { resources: {} }, /not an OpenAPI Overlay[^]*--overrides/],
  ["a later version", { ...overlay(), overlay: "2.0.0" }, /at \/overlay: "2.0.0" is not a version/],
  ["no actions", { overlay: "1.0.0" }, /required property "actions"/],
  [
    "a misspelt key",
    overlay({ target: "$", udpate: {} }),
    /at \/actions\/0: "udpate"[^]*Did you mean "update"/,
  ],
  ["no change", overlay({ target: "$" }), /at \/actions\/0: It changes nothing/],
  ["update with copy", overlay({ target: "$", update: {}, copy: "$" }), /both update and copy/],
  ["a bad path", overlay({ target: "$.paths./a", remove: true }), /at \/actions\/0\/target: .*RFC 9535/],
  ["a script", overlay({ target: "$[?(process.exit(1))]", remove: true }), /RFC 9535/],
  [
    "a merge of two kinds",
    overlay({ target: "$", update: { a: [] } }),
    /update: .*an object at \/a, .*a list/,
  ],
  ["targets of two kinds", overlay({ target: "$.*", update: {} }), /matches an object and a list/],
  ["a copy of several nodes", overlay({ target: "$.a", copy: "$.*" }), /at \/actions\/0\/copy: It matches 2/],
  ["a copy of nothing", overlay({ target: "$.a", copy: "$.nope" }), /It matches 0 nodes/],
  ["the removal of the root", overlay({ target: "$", remove: true }), /removes the whole document/],
  ["copies that double", overlay(...Array(40).fill({ target: "$.b", copy: "$" })), /past specsmith's limit/],
])("%s is refused", ([, content, pattern]) => {
  expect(() => applied({ a: {}, b: [] }, content)).toThrow(pattern);
});

const api = documentOf(crud("/things", { body: ref("Thing") }), {
  components: { schemas: { Thing: THING } },
});
const fields = "$.components.schemas.Thing.properties";
const files = {
  "api.json": api,
  "add,size.json": overlay({ target: fields, update: { size: string } }),
  "retype.json": overlay({ target: `${fields}.size`, update: integer }),
};
const flags = ["--overlay", "add,size.json", "--overlay", "retype.json"];
const read = (...parts) => readFileSync(join(...parts), "utf8");

test("overlays apply in order, to the classes and to the client", async () => {
  const cwd = writeTree(scratch(), files);
  const { stderr } = await generate(["api.json", ...flags, "--client"], { cwd });
  expect(stderr).toBe("");
  expect(read(cwd, "sdk/acme/thing.d.ts")).toContain("size: pulumi.Output<number>");
  expect(read(cwd, "sdk/acme/wire.d.ts")).toContain("size?: number");
});

test("init writes them to a config, whose paths start at its folder", async () => {
  const cwd = writeTree(scratch(), { ...files, "conf/.keep": "" });
  const config = ["--config", "conf/specsmith.yaml"];
  expect(await specsmith(["init", "api.json", ...flags, ...config], { cwd })).toMatchObject({ status: 0 });
  expect(read(cwd, config[1])).toContain('"../retype.json"');
  await generate(config, { cwd });
  expect(read(cwd, "conf/sdk/acme/thing.d.ts")).toContain("size: pulumi.Output<number>");
});

test("inspect and diff take them", async () => {
  const cwd = writeTree(scratch(), files);
  expect((await specsmith(["inspect", "api.json", ...flags], { cwd })).stdout).toContain("size");
  const diff = (...more) => specsmith(["diff", "api.json", "api.json", ...flags, ...more], { cwd });
  expect((await diff()).stdout).toMatch(/no changes/i);
  expect(await diff("--old-overlay", "add,size.json")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("size"),
  });
});

test("an overlay can add a $ref to another file, and extends picks its document", async () => {
  const cwd = writeTree(scratch(), {
    "api.json": api,
    "other.json": { ...api, paths: documentOf(crud("/others", { body: ref("Thing") })).paths },
    "part.json": object({ colour: string }),
    "fixes/part.json": {
      ...overlay({ target: fields, update: { part: { $ref: "part.json" } } }),
      extends: "../other.json",
    },
  });
  const { out } = await generateInProcess({
    inputs: ["api.json", "other.json"].map((name) => join(cwd, name)),
    overlays: [join(cwd, "fixes/part.json")],
    out: join(cwd, "sdk"),
  });
  expect(read(out, "other.d.ts")).toContain("part?:");
  expect(read(out, "thing.d.ts")).not.toContain("part?:");
  expect(read(out, "api.json")).toContain("colour");
});

test("an overlay is refused for CRDs", async () => {
  const cwd = writeTree(scratch(), files);
  const { stderr } = await specsmith(["generate", join(root, "examples/crds/crds.yaml"), ...flags], { cwd });
  expect(stderr).toContain("--overlay is for a REST API document");
});
