import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { copyPublished, linkPackage } from "../support/downloads";
import { listTree, root, scratch, writeTree } from "../support/paths";
import { secret } from "../support/pulumi-mocks";
import { generate, mustRun, specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { crd, object, text, whole } from "./fixtures";
import { registered, synthesised } from "./programs";

const anything = { "x-kubernetes-preserve-unknown-fields": true };
const textMap = { type: "object", additionalProperties: text };
const widgetCrd = crd(
  "Widget",
  object({
    size: whole,
    label: text,
    on: text,
    maybe: { ...text, nullable: true },
    data: textMap,
    free: anything,
  }),
  { status: object({ ready: { type: "boolean" } }) },
);

/** A Kubernetes OpenAPI document with the few built-in kinds that convert knows something about. */
function builtIns() {
  const meta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";
  const kind = (group, name, properties) => ({
    ...object({ apiVersion: text, kind: text, metadata: { $ref: `#/definitions/${meta}` }, ...properties }),
    "x-kubernetes-group-version-kind": [{ group, version: "v1", kind: name }],
  });
  const definitions = {
    [meta]: object({
      name: text,
      generateName: text,
      namespace: text,
      labels: textMap,
      annotations: textMap,
      ownerReferences: anything,
    }),
    "io.k8s.api.core.v1.Namespace": kind("", "Namespace", {}),
    "io.k8s.api.core.v1.Secret": kind("", "Secret", { data: textMap, stringData: textMap }),
    "io.k8s.api.batch.v1.Job": kind("batch", "Job", { spec: anything }),
  };
  return { swagger: "2.0", info: { title: "Kubernetes", version: "v1.0.0" }, paths: {}, definitions };
}

const widget = (metadata, spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata, spec });
const widgetYaml = (spec) =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n  ${spec.join("\n  ")}\n`;
const namespace = (name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

let cwd;
const convert = (input, ...flags) =>
  specsmith(["convert", "-", ...flags], {
    cwd,
    input: typeof input === "string" ? input : JSON.stringify(input),
  });
const inputsOf = async ({ stdout }) =>
  (await registered(cwd, stdout))
    .toSorted((left, right) => left.name.localeCompare(right.name))
    .map(({ inputs }) => inputs);
const codesOf = ({ stderr }) => [...stderr.matchAll(/^\w+\[(.+?)\]/gm)].map(([, code]) => code);

beforeAll(async () => {
  const packages = [
    { name: "@acme/crds", inputs: ["crds.json"] },
    { name: "core", inputs: ["core.json"] },
    { name: "terrain", inputs: ["crds.json", "core.json"], target: "cdktn" },
  ];
  cwd = writeTree(scratch(), {
    "crds.json": [widgetCrd, crd("Zone", object({}), { scope: "Cluster" })],
    "core.json": builtIns(),
    "specsmith.yaml": { packages },
  });
  await generate([], { cwd });
  for (const { name } of packages) linkPackage(cwd, name, join(cwd, "sdk", name.replace("@acme/", "")));
});

test("the program is tidy, uses the config's SDKs, and puts a namespace before what is in it", async () => {
  const input = [
    widget({ name: "web", namespace: "shop" }, { size: 2, data: { "run.sh": "a\nb\n" } }),
    namespace("shop"),
  ];
  expect(await convert(input)).toEqual({
    status: 0,
    stderr: "",
    stdout: `import * as core from "core";
import * as crds from "@acme/crds";

const shopNamespace = new core.core.v1.Namespace("shop", {
  metadata: { name: "shop" },
});

new crds.example.v1.Widget("shop/web", {
  metadata: { name: "web", namespace: "shop" },
  spec: {
    size: 2,
    data: {
      "run.sh": \`a
b
\`,
    },
  },
}, { dependsOn: [shopNamespace] });
`,
  });
});

test("scalars and keys are read as kubectl reads them", async () => {
  // Each value on the right is what kubectl 1.34 gives.
  const scalars = [
    ...Object.entries({
      yes: true,
      No: false,
      y: true,
      oN: "oN",
      "0644": 420,
      "0o644": 420,
      "0x1F": 31,
      "-0b11": -3,
    }),
    ...Object.entries({
      "1_000": 1000,
      "089": 89,
      "1e3": 1000,
      ".5": 0.5,
      "12:30": "12:30",
      "2024-01-02": "2024-01-02",
    }),
    ...Object.entries({ "~": null, "1e999": "1e999", "!!str 5": "5", "!!binary aGk=": "hi", '"yes"': "yes" }),
  ];
  const result = await convert(
    widgetYaml([
      "free:",
      `  list: [${scalars.map(([written]) => written).join(", ")}]`,
      "  keys: {<<: {a: 1}, off: 2, 010: 3}",
    ]),
  );
  expect((await inputsOf(result))[0].spec.free).toEqual({
    list: scalars.map(([, value]) => value),
    keys: { a: 1, false: 2, 8: 3 },
  });
  expect(codesOf(result)).toEqual(["key-respelt", "key-respelt"]);
});

test("the SDK's types settle bare words and nulls", async () => {
  const result = await convert(
    widgetYaml(["label: 1.10", "on: no", "size:", "maybe:", "data: {empty: , kept: x}"]),
  );
  expect((await inputsOf(result))[0].spec).toEqual({
    label: "1.10",
    on: "no",
    maybe: null,
    data: { kept: "x" },
  });
  expect([result.status, codesOf(result)]).toEqual([0, ["quoted", "quoted", "null-value"]]);
});

describe("any text arrives unchanged", () => {
  const texts = [
    "a\n`b` ${c} %{d} \\n\n",
    "crlf\r\nline\r\n",
    "blank \nend",
    "\u2028\n\u0000x",
    "\ud83d\ude00\n\tx",
    "*/ $a",
    "one\n",
  ];
  const data = Object.fromEntries(texts.map((each, index) => [`"${index}\n`, each]));
  const input = widget({ name: "a::b", namespace: "n" }, { data });

  test("with Pulumi", async () => expect(await inputsOf(await convert(input))).toEqual([input]));

  test("with CDK Terrain", async () => {
    const stack = await synthesised(cwd, (await convert(input, "--target", "cdktn")).stdout);
    expect(Object.values(stack).map(({ manifest }) => manifest)).toEqual([input]);
  });
});

test("a dump loses what the server set, and says so", async () => {
  const live = {
    uid: "1",
    resourceVersion: "2",
    generation: 3,
    creationTimestamp: "2024-01-01T00:00:00Z",
    managedFields: [{}],
  };
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}" };
  const labels = { "batch.kubernetes.io/controller-uid": "1", app: "a" };
  const ownerReferences = [{ kind: "CronJob", name: "nightly", controller: true }];
  const job = (metadata, spec) => ({
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: "j", ownerReferences, ...metadata },
    spec,
  });
  const items = [
    { ...widget({ name: "a", annotations, ...live }, { size: 1 }), status: { ready: true } },
    job({ ...live, labels }, { selector: { matchLabels: labels }, template: { metadata: { labels } } }),
  ];
  const result = await convert({ apiVersion: "v1", kind: "List", items });
  expect(await inputsOf(result)).toEqual([
    widget({ name: "a" }, { size: 1 }),
    job({ labels: { app: "a" } }, { template: { metadata: { labels: { app: "a" } } } }),
  ]);
  expect([result.status, codesOf(result)]).toEqual([0, ["controlled-object", "server-fields"]]);
  expect(result.stderr).toContain("metadata.uid, spec.selector");
});

test("a Secret's values stay secret, and are in no message or annotation", async () => {
  const data = { password: "aHVudGVyMg==" };
  const annotations = { "tool.example.com/original": JSON.stringify({ data }), team: "a" };
  const input = { apiVersion: "v1", kind: "Secret", metadata: { name: "s", annotations }, data };
  const result = await convert([input, { ...input, apiVersion: "v2" }]);
  expect(result.stdout.split(data.password)).toHaveLength(2);
  expect(result.stderr).not.toContain(data.password);
  expect(await inputsOf(result)).toEqual([
    { ...input, metadata: { name: "s", annotations: { team: "a" } }, data: secret(data) },
  ]);
  const stack = await synthesised(cwd, (await convert(input, "--target", "cdktn")).stdout);
  expect(stack["secret-s"].manifest.data).toEqual(data);
});

test("every object gets a name of its own, and a repeat is reported", async () => {
  const input = [
    widget({ name: "a" }, { size: 1 }),
    widget({ name: "a" }, { size: 1 }),
    widget({ name: "a" }, { size: 2 }),
    widget({ name: "a", namespace: "1-class" }, {}),
    widget({ generateName: "a-" }, {}),
    widget({ generateName: "a-" }, {}),
    namespace("1-class"),
    { apiVersion: "example.com/v1", kind: "Zone", metadata: { name: "a", namespace: "ignored" } },
  ];
  const result = await convert(input);
  const names = (await registered(cwd, result.stdout)).map(({ name }) => name);
  expect(names.toSorted()).toEqual(["1-class", "1-class/a", "a", "a-2", "a-3", "a-4", "ignored/a"]);
  expect(codesOf(result)).toEqual(["duplicate-object", "rival-object"]);
  expect(result.status).toBe(1);
  const stack = await synthesised(cwd, (await convert(input, "--target", "cdktn")).stdout);
  expect(Object.keys(stack)).toHaveLength(7);
  expect(stack["widget-1-class-a"].depends_on).toEqual(["kubectl_manifest.namespace-1-class"]);
  expect(stack["zone-a"].manifest.metadata).toEqual({ name: "a" });
});

test("with the published SDK, a CRD takes the plugin's spelling and comes before its objects", async () => {
  const folder = scratch();
  await copyPublished("@pulumi/kubernetes@4.31.0", join(folder, "node_modules/@pulumi/kubernetes"));
  linkPackage(folder, "@acme/crds", join(cwd, "sdk/crds"));
  const input = JSON.stringify([widget({ name: "a" }, { free: anything }), widgetCrd]);
  const sdks = ["--sdk", "node_modules/@pulumi/kubernetes", "--sdk", join(cwd, "sdk/crds")];
  const { status, stdout } = await specsmith(["convert", "-", ...sdks], { cwd: folder, input });
  expect(status).toBe(0);
  expect(stdout).toContain("free: { x_kubernetes_preserve_unknown_fields: true }");
  expect(stdout).toContain('free: { "x-kubernetes-preserve-unknown-fields": true }');
  expect(stdout).toMatch(/Widget\("a", [^]*dependsOn: \[widgetsExampleComCrd\]/);
  expect(
    await typecheck(writeTree(folder, { "program.ts": stdout }), { options: { skipLibCheck: true } }),
  ).toEqual([]);
});

test("files, folders and globs are read once each, and other YAML in a folder is passed over", async () => {
  writeTree(cwd, {
    "k8s/a.yaml": `---\n# nothing\n---\n${widgetYaml(["size: 1"])}`.replaceAll("\n", "\r\n"),
    "k8s/deep/b.json": {
      apiVersion: "example.com/v1",
      kind: "WidgetList",
      items: [{ metadata: { name: "b" } }],
    },
    "k8s/values.yaml": "replicas: 1",
  });
  const result = await specsmith(["convert", "k8s", "k8s/a*.yaml"], { cwd });
  expect([result.status, codesOf(result)]).toEqual([0, ["passed-over"]]);
  expect((await inputsOf(result)).map(({ metadata }) => metadata.name)).toEqual(["a", "b"]);
});

test("a kind that ends in List is not taken for a list of objects", async () => {
  const allowList = crd("AllowList", object({}));
  allowList.spec.versions[0].schema.openAPIV3Schema.properties.items = { type: "array", items: text };
  const folder = writeTree(scratch(), { "crd.json": allowList });
  await generate(["crd.json"], { cwd: folder });
  const input = "{ apiVersion: example.com/v1, kind: AllowList, metadata: { name: a }, items: [b] }";
  expect((await specsmith(["convert", "-"], { cwd: folder, input })).stdout).toContain(
    'new crds.example.v1.AllowList("a", {\n  metadata: { name: "a" },\n  items: ["b"],\n});',
  );
});

test("what does not carry over is reported, with exit code 1", async () => {
  const result = await convert(
    [
      widgetYaml(["sise: 1", "label: [a]", "size: 9007199254740993"]),
      'apiVersion: example.com/v2\nkind: Widget\nmetadata: {name: "b\\nthrow 1"}',
      "kind: Widget",
    ].join("\n---\n"),
  );
  expect([result.status, codesOf(result)]).toEqual([
    1,
    ["not-an-object", "invalid-field", "invalid-field", "inexact-number", "unknown-kind"],
  ]);
  expect(result.stderr).toMatch(/at Widget a spec\.sise: .*\n {2}Did you mean "size"/);
  expect(result.stderr).toContain("The SDK has example.com/v1 Widget.");
  expect(result.stdout).toContain("// - Widget b\\nthrow 1 (example.com/v2)\n");
  expect(result.stdout).toContain("sise: 1");
});

test.each([
  ["an empty input", "", [], "no Kubernetes object"],
  ["broken YAML", "a: [", [], "line 1"],
  ["a Helm template", "{{- if .Values.on }}\nkind: A\n{{- end }}\n", [], "Helm template"],
  ["only unknown kinds", "apiVersion: v1\nkind: Pod", [], "no class for v1 Pod"],
  ["a missing SDK", namespace("a"), ["--sdk", "nowhere"], "not a built SDK"],
  ["SDKs of two targets", namespace("a"), ["--sdk", "sdk/core,sdk/terrain"], "is a cdktn package"],
  ["no SDK for the target", namespace("a"), ["--target", "cdktf"], "No cdktf SDK"],
])("%s gives a short message", async (_name, input, flags, message) => {
  const result = await convert(input, ...flags);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("odd values in any place give a program or a message, never a crash", async () => {
  const odd = [null, 1, "a", [], [null], {}, { a: [{}] }, true];
  const input = odd.flatMap((value) => [
    widget(value, value),
    widget({ name: value, namespace: value, annotations: value, ownerReferences: value }, { data: value }),
    { ...namespace("a"), kind: "Secret", data: value, status: value },
    { apiVersion: value, kind: value, items: value },
  ]);
  for (const target of ["pulumi", "cdktn"]) {
    expect(await convert(input, "--target", target)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("new "),
    });
  }
});

test("the library gives the program that the CLI prints", async () => {
  writeTree(cwd, { "one.json": namespace("a") });
  const script = `const { convert } = await import("${pathToFileURL(join(root, "dist/index.js"))}");
    console.log(JSON.stringify(await convert({ inputs: ["one.json"], sdk: ["sdk/core"] })));`;
  const { stdout } = await mustRun(process.execPath, ["--input-type=module", "-e", script], { cwd });
  const program = (await convert(namespace("a"))).stdout;
  expect(JSON.parse(stdout)).toEqual({
    program,
    target: "pulumi",
    resources: 1,
    complete: true,
    warnings: [],
  });
});

describe("flags", () => {
  const zone = { apiVersion: "example.com/v1", kind: "Zone", metadata: { name: "z" } };
  const input = [widget({ name: "a" }, {}), widget({ name: "b", namespace: "own" }, {}), namespace("shop")];

  test("--namespace places what names none, and --import adopts it", async () => {
    const flags = ["--namespace", "shop", "--import"];
    const { stdout } = await convert(input, ...flags);
    expect(stdout.match(/import: ".*"/g)).toEqual(['import: "shop"', 'import: "shop/a"', 'import: "own/b"']);
    await registered(cwd, stdout);
    const stack = await synthesised(
      cwd,
      (await convert([...input, zone], ...flags, "--target", "cdktn")).stdout,
    );
    expect(
      Object.values(stack).map((each) => [each.manifest.metadata.namespace, each.force_conflicts]),
    ).toEqual([
      [undefined, true],
      ["own", true],
      ["shop", true],
      [undefined, true],
    ]);
  });

  test("two apps get two stacks, unless --stack names one", async () => {
    const stackOf = async (objects, ...flags) =>
      /new ManifestStack\(app, "(.*)"/.exec(
        (await convert(objects, "--target", "cdktn", ...flags)).stdout,
      )[1];
    const [one, other] = ["a", "b"].map((name) => [namespace("shop"), widget({ name }, {})]);
    expect(await stackOf(one)).toBe(await stackOf([one[0], widget({ name: "a" }, { size: 2 })]));
    expect(await stackOf(one)).not.toBe(await stackOf(other));
    expect(await stackOf(one, "--stack", "shop")).toBe("shop");
  });

  test.for([
    ["pulumi", "index.ts"],
    ["cdktn", "main.ts"],
  ])(
    "--out writes a %s program with a file for each kind, and overwrites nothing",
    async ([target, entry]) => {
      const flags = ["--namespace", "shop", "--target", target, "--out", target];
      expect(await convert(input, ...flags)).toMatchObject({
        status: 0,
        stdout: `3 objects in 3 files -> ${target}\n`,
      });
      expect(listTree(join(cwd, target)).toSorted()).toEqual([entry, "namespace.ts", "widget.ts"]);
      const options = { skipLibCheck: true, noUnusedLocals: true };
      expect(await typecheck(cwd, { files: [join(target, entry)], options })).toEqual([]);
      const { outputFiles } = await build({
        entryPoints: [join(cwd, target, entry)],
        bundle: true,
        packages: "external",
        format: "esm",
        write: false,
      });
      const program = `// @ts-nocheck\n${outputFiles[0].text}`;
      const made =
        target === "pulumi" ? await registered(cwd, program) : Object.keys(await synthesised(cwd, program));
      expect(made).toHaveLength(3);
      expect(await convert(input, ...flags)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("there already"),
      });
    },
  );

  test.for([
    [["--namespace", "Shop"], "not a namespace's name"],
    [["--stack", "../x", "--target", "cdktn"], "cannot name a folder"],
    [["--stack", "x"], "does not name its stack"],
  ])("%j is refused", async ([flags, message]) => {
    expect(await convert(input, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
