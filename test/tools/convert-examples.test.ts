import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { linkPackage } from "../support/downloads";
import { crdCases, crdProjects, exampleManifests } from "../support/manifests";
import { scratch, shared, withoutShared, writeTree } from "../support/paths";
import { generate, specsmith } from "../support/run";
import { registered, synthesised } from "./programs";

const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_key, each) => each ?? undefined));
const unwrapSecrets = (value) =>
  JSON.parse(
    JSON.stringify(value, (_key, each) => (each?.["4dabf18193072939515e22adb298388d"] ? each.value : each)),
  );

async function convertWith(cwd, generateArgs, files) {
  await generate([...generateArgs, "--name", "sdk"], { cwd });
  linkPackage(cwd, "sdk", join(cwd, "sdk/sdk"));
  const { status, stdout, stderr } = await specsmith(["convert", ...files], { cwd });
  // Some of a project's examples are variants of one object.
  expect(status, stderr).toBe(stderr.includes("[rival-object]") ? 1 : 0);
  expect(stderr).not.toMatch(/\[(?:unknown-kind|not-an-object|invalid-field|inexact-number|undeliverable)\]/);
  return stdout;
}

describe.skipIf(withoutShared)("every example manifest of the CRD projects (needs ../shared)", () => {
  const examples = crdProjects.flatMap(exampleManifests);
  const files = [...new Set(examples.map(({ file }) => file))];
  const kinds = [...new Set(examples.map(({ manifest }) => manifest.kind))];
  const schemas = [shared("crds"), shared("specs/kubernetes/swagger-1.36.json"), "--only", kinds.join()];
  const manifests = [...new Set(examples.map(({ manifest }) => JSON.stringify(manifest)))].map((each) =>
    withoutNulls(JSON.parse(each)),
  );

  test("compiles and registers with Pulumi", async () => {
    const cwd = scratch();
    const resources = await registered(cwd, await convertWith(cwd, schemas, files));
    const objects = resources.map(({ inputs }) => withoutNulls(unwrapSecrets(inputs)));
    expect(objects).toHaveLength(manifests.length);
    expect(manifests.filter(({ metadata }) => !metadata.name)).not.toEqual([]);
    for (const manifest of manifests) expect(objects).toContainEqual(manifest);
  });

  test("compiles and synthesises with CDKTF", async () => {
    const cwd = scratch();
    const stack = await synthesised(cwd, await convertWith(cwd, [...schemas, "--target", "cdktf"], files));
    const objects = Object.values(stack).map(({ manifest }) => withoutNulls(manifest));
    expect(objects).toHaveLength(manifests.length);
    // Terraform needs a name and a namespace, which the constructs add.
    for (const { metadata, ...rest } of manifests.filter(({ kind }) => kind !== "Secret")) {
      expect(objects).toContainEqual({ ...rest, metadata: expect.objectContaining(metadata) });
    }
  });
});

test("the good manifests of the awkward CRD cases register unchanged, and the bad ones are reported", async () => {
  const cases = crdCases.filter(({ name }) => /^(?:01|02|05|06|09|10|13|15|16)-/.test(name));
  const good = cases.flatMap((each) => each.good);
  const cwd = writeTree(scratch(), { "good.json": good });
  const program = await convertWith(
    cwd,
    cases.map(({ input }) => input),
    ["good.json"],
  );
  const objects = (await registered(cwd, program)).map(({ inputs }) => inputs);
  for (const manifest of good) expect(objects).toContainEqual(manifest);

  const bad = cases
    .flatMap((each) => each.bad)
    .map((each, index) => ({ ...each, metadata: { name: `bad-${index}` } }));
  const { stderr } = await specsmith(["convert", "-"], { cwd, input: JSON.stringify(bad) });
  for (const { metadata } of bad)
    expect(stderr).toMatch(new RegExp(`(?:invalid-field|quoted|null-value).* ${metadata.name} `));
});
