import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { crd } from "../kubernetes/programs";
import { scratch, writeTree } from "../support/paths";
import { generate, specsmith } from "../support/run";

const good = dump(crd());
const withSpec = (spec) => dump(crd({ spec }));
const rest = { openapi: "3.0.3", info: { title: "Things", version: "1" }, paths: {} };
const aliasBomb = [
  "a0: &a0 [x, x, x, x, x, x, x, x, x]",
  ...Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`),
];
const loop = { a: { $ref: "#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/a" } };

async function expectRefusal(cwd, args, pattern) {
  const before = readdirSync(cwd);
  const { status, stdout, stderr } = await specsmith(["generate", ...args], { cwd });
  expect(stderr).toMatch(pattern);
  expect(stderr).not.toMatch(/^\s+at |bug of its own/m);
  expect(stderr.length).toBeLessThan(1000);
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, "", before]);
}

test.for([
  ["an empty file", "in.yaml", "# nothing\n---\n", /in.yaml: It is empty.\n +Fetch/],
  [
    "truncated JSON",
    "in.json",
    JSON.stringify(crd(), null, 2).slice(0, 200),
    /in.json, at line 9, column \d+: It is not valid JSON[^]*cut short/,
  ],
  [
    "truncated YAML",
    "in.yaml",
    good.slice(0, good.indexOf("  versions")),
    /in.yaml, at widgets.example.com#\/spec: Widget lists no versions[^]*cut short/,
  ],
  ["a syntax error", "in.yaml", `${good}\tkey: 1`, /in.yaml, at line \d+, column \d+: It is not valid YAML/],
  ["a Markdown fence", "in.yaml", `\`\`\`yaml\n${good}\`\`\`\n`, /in.yaml, at line[^]*Markdown fence/],
  [
    "a no-break space",
    "in.yaml",
    good.replace("kind: ", "kind:\u00a0"),
    /in.yaml, at line[^]*no-break spaces/,
  ],
  [
    "a repeated key",
    "in.yaml",
    `${dump(rest)}paths: { /a: {} }`,
    /in.yaml, at line 6: The key "paths" is also at line 5/,
  ],
  [
    "a web page",
    "in.yaml",
    "<!DOCTYPE html>\n<html><body>404: Not Found</body></html>",
    /in.yaml: It is a web page[^]*raw file/,
  ],
  [
    "UTF-16",
    "in.yaml",
    Buffer.from(`\uFEFF${good}`, "utf16le"),
    /in.yaml: It is not UTF-8[^]*Save it as UTF-8/,
  ],
  [
    "a manifest",
    "in.yaml",
    "apiVersion: v1\nkind: Pod\n",
    /in.yaml: It holds Kubernetes objects \(Pod\), but no schema[^]*CRDs/,
  ],
  [
    "a Helm template",
    "in.yaml",
    `{{- if .Values.crds }}\n${good}{{- end }}\n`,
    /in.yaml, at line \d.*Helm template[^]*helm template .*\| specsmith/,
  ],
  [
    "a Helm value",
    "in.yaml",
    good.replace("group: example.com", "group: {{ .Values.group }}"),
    /Helm template/,
  ],
  [
    "a quoted Helm value",
    "in.yaml",
    good.replace("group: example.com", 'group: "{{ .Values.group }}"'),
    /spec\/group: .*Helm template/,
  ],
  [
    "a dangling $ref",
    "in.yaml",
    withSpec({ a: { $ref: "#/spek" } }),
    /properties\/a: \$ref "#\/spek" leads nowhere[^]*Did you mean "spec"/,
  ],
  ["a looping $ref", "in.yaml", withSpec(loop), /properties\/a: \$ref leads back to itself/],
  [
    "a kind that is a path",
    "in.yaml",
    dump(crd({ kind: "../../Out" })),
    /names\/kind: "..\/..\/Out" is not a legal kind/,
  ],
  ["a group that is a path", "in.yaml", dump(crd({ group: "../x.io" })), /is not a legal group/],
  ["a version that is code", "in.yaml", dump(crd({ versions: ['v1");boom("'] })), /is not a legal version/],
  ["an alias bomb", "in.yaml", aliasBomb.join("\n"), /aliases expand to more than/],
  ["an alias within itself", "in.yaml", "a: &a [*a]", /in.yaml.*(nests more than|alias)/],
  ["deep YAML", "in.yaml", `a: ${"[".repeat(100_000)}`, /nests more than 256 levels/],
  ["deep JSON", "in.json", "[".repeat(100_000) + "]".repeat(100_000), /nests more than 256 levels/],
])("%s", async ([, file, content, pattern]) => {
  await expectRefusal(writeTree(scratch(), { [file]: content }), [file], pattern);
});

test.for([
  ["a missing file", {}, ["nope.yaml"], /nope.yaml: There is no such file/],
  ["a glob with no match", {}, ["*.yaml"], /matches no .yaml/],
  ["a folder with no schema", { "in/a.yaml": "a: 1" }, ["in"], /in: No file there holds a schema/],
  [
    "a broken CRD in a folder",
    { "in/a.yaml": good, "in/b.yaml": `${good}\t:` },
    ["in"],
    /in\/b.yaml, at line/,
  ],
  [
    "a UTF-16 CRD in a folder",
    { "in/a.yaml": good, "in/b.yaml": Buffer.from(`\uFEFF${good}`, "utf16le") },
    ["in"],
    /b.yaml: It is not UTF-8/,
  ],
  [
    "an empty file beside a good one",
    { "a.yaml": good, "b.yaml": "" },
    ["a.yaml", "b.yaml"],
    /b.yaml: It is empty/,
  ],
  [
    "two definitions of a kind",
    { "a.yaml": good, "b.yaml": withSpec({}) },
    ["a.yaml", "b.yaml"],
    /b.yaml: Widget example.com\/v1 is defined differently here and in a.yaml/,
  ],
  [
    "inputs of two families",
    { "a.yaml": good, "b.json": rest },
    ["a.yaml", "b.json"],
    /a.yaml: .*CRD, but b.json is a REST API/,
  ],
  ["an option for another family", { "a.yaml": good }, ["a.yaml", "--client"], /--client is for a REST API/],
  ["a misspelt flag", {}, ["--strcit"], /Did you mean --strict/],
  ["a misspelt target", { "a.yaml": good }, ["a.yaml", "--target", "cdkft"], /Did you mean "cdkt/],
  ["a bad package name", { "a.yaml": good }, ["a.yaml", "--name", "../x"], /not a valid npm package name/],
  [
    "an output folder below a file",
    { "a.yaml": good },
    ["a.yaml", "--out", "a.yaml/sdk"],
    /a.yaml\/sdk: The package cannot be written/,
  ],
  ["no input and no config", {}, [], /no specsmith.yaml here[^]*specsmith init/],
  [
    "a misspelt config key",
    { "specsmith.yaml": "packages: [{name: p, imputs: [a]}]" },
    [],
    /specsmith.yaml, at \/packages\/0: "imputs" is not[^]*Did you mean "inputs"/,
  ],
  [
    "a misspelt key in a pin",
    { "specsmith.yaml": "packages: [{name: p, inputs: [{url: u, sha: x}]}]" },
    [],
    /Did you mean "sha256"/,
  ],
  [
    "a wrong config value",
    { "specsmith.yaml": "packages: [{name: p, strict: 1}]" },
    [],
    /at \/packages\/0\/strict: .*boolean/,
  ],
  [
    "two packages in one folder",
    { "specsmith.yaml": "packages: [{name: p}, {name: '@a/p'}]" },
    [],
    /both be written to sdk\/p/,
  ],
])("%s", async ([, files, args, pattern]) => {
  await expectRefusal(writeTree(scratch(), files), args, pattern);
});

test("a file past the size limit", async () => {
  const cwd = writeTree(scratch(), { "in.yaml": good });
  truncateSync(join(cwd, "in.yaml"), 500 * 1024 * 1024);
  await expectRefusal(cwd, ["in.yaml"], /in.yaml: It is over 400 MB/);
});

test.for([
  ["JSON with comments", "{ // settings\n}"],
  ["Latin-1 text", Buffer.from('{ "name": "café" }', "latin1")],
  ["a Kustomize patch", { kind: "CustomResourceDefinition", spec: { conversion: { strategy: "Webhook" } } }],
])("in a folder, %s is passed over with a warning", async ([, content]) => {
  const cwd = writeTree(scratch(), { "in/a.yaml": good, "in/other.json": content });
  expect((await generate(["in"], { cwd })).stderr).toMatch(/warning.*other.json.*passed over/);
});
