import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratch, writeTree } from "../support/paths";
import { secret, underMocks } from "../support/pulumi-mocks";
import { generate, specsmith } from "../support/run";
import { crd, object, text } from "../tools/fixtures";

const cwd = writeTree(scratch(), {
  "secret.json": crd("Secret", object({ value: text })),
  "widget.json": crd("Widget", object({ value: text })),
});
beforeAll(() => generate(["secret.json", "widget.json"], { cwd }));

let count = 0;
function running(code) {
  const file = `program-${++count}.cjs`;
  const header = `const pulumi = require("@pulumi/pulumi");
    const { example: { v1 }, Provider } = require("./sdk/crds");
    const metadata = { name: "it" };`;
  return underMocks(join(writeTree(cwd, { [file]: header + code }), file));
}

test.for([
  ["4.15.0", 2],
  ["4.9.1", 2],
  ["3.30.2", 2],
  ["4.16.0", 0],
  ["4.100.0", 0],
])("--plugin-version %s exits with %i", async ([version, status]) => {
  const result = await specsmith(
    ["generate", "widget.json", "--plugin-version", version, "--out", scratch()],
    {
      cwd,
    },
  );
  expect(result.status).toBe(status);
  expect(/deletes the target of a Patch/.test(result.stderr)).toBe(status === 2);
});

const old = 'new Provider("old", {}, { version: "4.15.0" })';

test.for([
  ["its own option", '{ version: "4.15.0" }'],
  ["its provider", `{ provider: ${old} }`],
  ["its parent", `{ parent: new pulumi.ComponentResource("a:b:C", "c", {}, { providers: [${old}] }) }`],
])("a Patch is refused where %s picks a plugin that would delete its target", async ([, opts]) => {
  await expect(running(`new v1.WidgetPatch("p", { metadata }, ${opts});`)).rejects.toThrow(
    "version 4.15.0 of the Kubernetes plugin would delete the patched object",
  );
});

test("an object may use an old plugin, and a Patch a later one", async () => {
  const { resources } = await running(`new v1.Widget("w", {}, { provider: ${old} });
    new v1.WidgetPatch("p", { metadata }, { provider: new Provider("new") });`);
  expect(resources.map(({ name }) => name).toSorted()).toEqual(["new", "old", "p", "w"]);
});

test.for([
  ["Secret", '{ spec: { value: pulumi.secret("x") } }'],
  ["Secret", '{ spec: Promise.resolve({ value: pulumi.secret("x").apply(String) }) }'],
  ["SecretPatch", '{ metadata, spec: pulumi.secret({ value: "x" }) }'],
])("a custom %s refuses the secret in %s", async ([name, args]) => {
  await expect(running(`new v1.${name}("s", ${args});`)).rejects.toThrow(
    "'spec' holds a secret, which the Kubernetes plugin would store in plain text",
  );
});

test("a custom Secret takes plain outputs and secret data, and other kinds any secret", async () => {
  const { resources } = await running(`
    new v1.Secret("s", { spec: { value: pulumi.output("x") }, data: pulumi.secret({ a: "b" }) });
    new v1.Widget("w", { spec: { value: pulumi.secret("x") } });`);
  expect(Object.fromEntries(resources.map(({ name, inputs }) => [name, inputs]))).toMatchObject({
    s: { spec: { value: "x" }, data: secret({ a: "b" }) },
    w: { spec: { value: secret("x") } },
  });
});

test("the list of a custom kind cannot be created", async () => {
  await expect(running('new v1.WidgetList("l", { items: [] });')).rejects.toThrow("Create each of its items");
});
