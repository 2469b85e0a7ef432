import { join } from "node:path";
import { expect, test } from "vitest";
import { generatePackage } from "../cdktf/packages";
import { root, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { typecheck } from "../support/typecheck";
import { crd, generateSdk, sdkOf } from "./programs";

const NAME_ENUM = join(root, "test/kubernetes/name-enum.yaml");
const spec = { type: "object", properties: { size: { type: "integer" } } };

/** The statements that fail to compile. */
async function refused({ folder }, module, statements) {
  const lines = [`import * as sdk from "./sdk/${module}/index.js";`, ...statements];
  const errors = await typecheck(writeTree(folder, { "program.ts": lines.join("\n") }));
  return errors.map(({ file, line, message }) => (file === "program.ts" ? lines[line - 1] : message));
}

test("the arguments are required where a field is, except for a Patch", async () => {
  const sdk = await sdkOf([
    crd({ root: { type: "object", required: ["spec"], properties: { spec } } }),
    crd({ kind: "Optional" }),
    crd({
      kind: "Defaulted",
      root: { type: "object", required: ["spec"], properties: { spec: { ...spec, default: {} } } },
    }),
  ]);
  const good = [
    'new sdk.Widget("a", { spec: {} });',
    'sdk.Widget.get("a", "default/a");',
    'new sdk.WidgetPatch("a");',
    'new sdk.Optional("a");',
    'new sdk.Defaulted("a");',
  ];
  const bad = ['new sdk.Widget("a");'];
  expect(await refused(sdk, "example/v1", [...good, ...bad])).toEqual(bad);
});

test("limits on the name are in the comment of metadata", async () => {
  const name = { type: "string", maxLength: 40, pattern: "^w-" };
  const metadata = { type: "object", properties: { name, generateName: { type: "string", maxLength: 35 } } };
  const rules = [
    { rule: "self.metadata.name != 'w-all'", message: "w-all is reserved" },
    { rule: "has(self.spec)", message: "needs a spec" },
  ];
  const schema = { type: "object", properties: { metadata, spec }, "x-kubernetes-validations": rules };
  const { read } = await sdkOf([crd({ root: schema })]);
  const [, comment] = /\/\*\*((?:(?!\/\*\*)[^])*)\*\/\s+metadata\?/.exec(read("example/v1/widget.d.ts"));
  expect(comment.split(/\n[\s*]*/).filter((line) => /\w/.test(line))).toEqual([
    "The object's name, namespace, labels and annotations.",
    "`name`: Constraints: maxLength `40`, pattern `^w-`.",
    "`generateName`: Constraints: maxLength `35`.",
    "Rule: w-all is reserved",
  ]);
});

test("a list of names is documented, and metadata still takes any string", async () => {
  const sdk = await generateSdk([NAME_ENUM]);
  expect(sdk.read("lab/v1/probe.d.ts")).toContain('`name`: Must be `"main"`.');
  const program = ['const metadata = { name: "main" };', 'new sdk.Probe("a", { metadata });'];
  expect(await refused(sdk, "lab/v1", program)).toEqual([]);
});

test("with --strict, only a listed name compiles", async () => {
  const sdk = await generateSdk([NAME_ENUM, "--strict"]);
  const good = [
    'new sdk.Probe("a", { metadata: { name: "main", labels: { a: "b" }, creationTimestamp: null } });',
    'new sdk.ProbePatch("b", { metadata: { name: "main" } });',
  ];
  const bad = [
    'new sdk.Probe("c", { metadata: { name: "other" } });',
    'new sdk.ProbePatch("d", { metadata: { name: "other" } });',
    'new sdk.Probe("e", { metadata: {} });',
    'new sdk.Probe("f", {});',
    'new sdk.Probe("g");',
  ];
  expect(await refused(sdk, "lab/v1", [...good, ...bad])).toEqual(bad);
  await refused(sdk, "lab/v1", good);
  const { resources } = await underMocks(join(sdk.folder, "program.ts"));
  expect(resources.map(({ inputs }) => inputs.metadata.name)).toEqual(["main", "main"]);
});

test("with --strict, a CDKTF construct takes only a listed name too", async () => {
  const sdk = await generatePackage([NAME_ENUM, "--strict"]);
  const named = (name) => `new sdk.Probe(null!, "a", { metadata: { name: "${name}" } }).object.metadata.uid;`;
  expect(await refused(sdk, "lab/v1", [named("main"), named("other")])).toEqual([named("other")]);
});
