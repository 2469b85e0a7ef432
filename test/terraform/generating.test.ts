import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fromJsonText, toJsonText } from "../../generator/runtime/rest/terraform/json-text";
import { SchemaNode } from "../../generator/runtime/rest/values/schema-node";
import { crud, documentOf, integer, listOf, object, ref, string, THING } from "../rest/support";
import { listTree, readTree, root, scratch, writeTree } from "../support/paths";
import { run, specsmith } from "../support/run";
import { generatedProvider, pluginOf, schemaOf } from "./support/workspace";

const things = (fields, rest) =>
  documentOf(crud("/things", { body: object({ ...THING.properties, ...fields }) }), rest);

test("the schema, a page and the README of an awkward document", async () => {
  const provider = await generatedProvider("acme", join(root, "test/golden/rest-awkward/input/api.json"));
  const files = readTree(provider.folder);
  const [page] = Object.keys(files).filter((path) => path.startsWith("docs/resources/"));
  await expect(`${JSON.stringify(schemaOf(provider), null, 2)}\n`).toMatchFileSnapshot("golden/schema.json");
  await expect(files[page]).toMatchFileSnapshot("golden/page.md");
  await expect(files["docs/index.md"]).toMatchFileSnapshot("golden/index.md");
  await expect(files["README.md"]).toMatchFileSnapshot("golden/README.md");
});

test("every platform has the same bytes, and the version changes just when they do", async () => {
  const provider = await generatedProvider("acme", things());
  const [{ version, path }, before] = [pluginOf(provider), readTree(provider.folder)];
  for (const platform of ["linux_arm64", "darwin_amd64", "darwin_arm64"])
    expect(readTree(pluginOf(provider, platform).path)).toEqual(readTree(path));
  await provider.regenerate(things());
  expect(readTree(provider.folder)).toEqual(before);
  await provider.regenerate(things({ size: integer }));
  expect(pluginOf(provider).version).not.toBe(version);
});

test("the provider does not serve without Terraform's certificate", async () => {
  const { path, version } = pluginOf(await generatedProvider("acme", things()));
  const cwd = scratch();
  const started = await run(join(path, `terraform-provider-acme_v${version}`), [], {
    cwd,
    env: { PLUGIN_CLIENT_CERT: "" },
  });
  expect(started).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("started by Terraform"),
  });
  expect(listTree(cwd)).toEqual([]);
});

test("the config sets the source address, whose name starts each type", async () => {
  const entry = {
    name: "acme",
    inputs: ["api.json"],
    target: "terraform",
    providerSource: "tf.example.com/Team/cloud",
    packageVersion: "2.3.4",
  };
  const cwd = writeTree(scratch(), { "api.json": things(), "specsmith.yaml": { packages: [entry] } });
  expect((await specsmith(["generate"], { cwd })).status).toBe(0);
  const provider = { folder: join(cwd, "sdk/acme"), source: "tf.example.com/team/cloud" };
  expect([pluginOf(provider).version, Object.keys(schemaOf(provider).resource_schemas)]).toEqual([
    expect.stringMatching(/^2\.3\.\d+$/),
    ["cloud_thing"],
  ]);
});

test.each([
  [["--target", "terraform", "--provider-source", "team/cloud"], "HOST/NAMESPACE/NAME"],
  [["--target", "terraform", "--provider-source", "a.b/../c"], "HOST/NAMESPACE/NAME"],
  [["--provider-source", "a.b/c/d"], "is for a Terraform provider"],
  [["--target", "terraform", "--client"], "does not go with"],
])("generate %j is refused, and writes nothing", async (flags, message) => {
  const cwd = writeTree(scratch(), { "api.json": things() });
  const { status, stderr } = await specsmith(["generate", "api.json", ...flags], { cwd });
  expect([status, stderr, listTree(cwd)]).toEqual([2, expect.stringContaining(message), ["api.json"]]);
});

test("a recursive value is JSON text from where it repeats, and sensitive if a secret lies in it", async () => {
  const schemas = { Rule: object({ fieldName: string, anyOf: listOf(ref("Rule")), password: string }) };
  const provider = await generatedProvider(
    "acme",
    things({ rule: ref("Rule") }, { components: { schemas } }),
  );
  expect(
    schemaOf(provider).resource_schemas.acme_thing.block.attributes.rule.nested_type.attributes,
  ).toMatchObject({
    field_name: { type: "string" },
    any_of: { type: "string", sensitive: true },
  });
});

test("types that are shared at every level do not multiply without bound, and the cut is said", async () => {
  const level = (depth) =>
    object(Object.fromEntries([..."abcdef"].map((key) => [key, depth < 12 ? ref(`L${depth + 1}`) : string])));
  const schemas = Object.fromEntries(Array.from({ length: 13 }, (_, depth) => [`L${depth}`, level(depth)]));
  const provider = await generatedProvider("acme", things({ tree: ref("L0") }, { components: { schemas } }));
  expect(provider.stderr).toContain("acme_thing would have over 3000 attributes");
  expect(JSON.stringify(schemaOf(provider).resource_schemas).split('"computed"').length).toBeLessThan(3000);
});

test("any value comes back from its JSON text", () => {
  const node = new SchemaNode([], [{ kind: "any" }]);
  const values = fc.oneof(fc.jsonValue(), fc.json()).map((value) => JSON.parse(JSON.stringify(value)));
  const isExact = (value) => !/\d{16}/.test(toJsonText(value, node));
  fc.assert(
    fc.property(
      values.filter(isExact),
      (value) => void expect(fromJsonText(toJsonText(value, node), node)).toEqual(value),
    ),
    { seed: 1, numRuns: 500, examples: [[null], ["null"], ['"null"']] },
  );
});
