import fc from "fast-check";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { crd } from "../kubernetes/programs";
import { randomKinds } from "../kubernetes/random-schemas";
import { crdCases, crdProjects, exampleManifests } from "../support/manifests";
import { shared, withoutShared, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { classPaths, FRAMEWORKS, generatePackage, newStack, packageOf, resourcesOf } from "./packages";

const pathOf = (paths, { apiVersion, kind }) => paths.get(`${apiVersion} ${kind}`);

/** A program that passes each manifest inline; manifest `n` is on line `n + 2`. */
function program(paths, manifests) {
  const lines = manifests.map(
    (each) => `new sdk.${pathOf(paths, each).join(".")}(scope, "id", ${JSON.stringify(each)});`,
  );
  return [
    'import * as sdk from "./sdk/index.js"; declare const scope: import("constructs").Construct;',
    ...lines,
  ].join("\n");
}

/** Reads a YAML template as Terraform and the provider do. Anything else that Terraform would evaluate fails. */
function evaluated(template) {
  const text = (piece) =>
    piece.replace(
      /\$\$\{|%%\{|\$\{"([$%]+)"\}|[$%]\{/g,
      (match, signs) => signs ?? (match.length === 3 ? match.slice(1) : "EVALUATED"),
    );
  return load(text(template.replaceAll('${jsonencode("${"__proto__"}")}', '"__proto__"')));
}

/** Checks that `good` compile and synthesise unchanged, but for the name and namespace that Terraform needs. */
async function check(sdk, good, bad = []) {
  const paths = classPaths(sdk);
  const errors = await typecheck(
    writeTree(sdk.folder, { "good.ts": program(paths, good), "bad.ts": program(paths, bad) }),
  );
  expect(errors.filter(({ file }) => file !== "bad.ts")).toEqual([]);
  expect([...new Set(errors.map(({ line }) => line - 2))]).toEqual(bad.map((_, index) => index));

  const stack = newStack(sdk.framework);
  new (sdk.load().KubectlProvider)(stack, "kubectl");
  for (const [index, manifest] of good.entries()) {
    const Class = pathOf(paths, manifest).reduce((module, name) => module[name], sdk.load());
    new Class(stack, `r${index}`, manifest);
  }
  const resources = resourcesOf(stack, "kubectl_manifest");
  for (const [index, manifest] of good.entries()) {
    const sent = evaluated(resources[`r${index}`].yaml_body);
    const filled = { name: sent.metadata.name, namespace: sent.metadata.namespace && "default" };
    expect(sent).toEqual({ ...manifest, metadata: { ...filled, ...manifest.metadata } });
  }
}

describe.for(FRAMEWORKS)("under %s", (framework) => {
  test.for(crdCases)(
    "$name: good manifests compile and arrive unchanged, bad ones do not compile",
    async ({ input, good, bad }) => {
      await check(await generatePackage([input], { framework }), good, bad);
    },
  );

  test.skipIf(withoutShared).for(crdProjects)(
    "%s type-checks, and its examples arrive unchanged (needs ../shared)",
    async (project) => {
      const sdk = await generatePackage([shared("crds", project)], { framework });
      const paths = classPaths(sdk);
      const manifests = exampleManifests(project)
        .map(({ manifest }) => manifest)
        .filter((manifest) => pathOf(paths, manifest));
      expect(manifests.length).toBeGreaterThan(0);
      await check(sdk, manifests);
    },
  );
});

const draws = fc.sample(randomKinds, {
  seed: Number(process.env.SEED ?? 20270102),
  numRuns: Number(process.env.RUNS ?? 2),
});

test.for(draws.map((kinds, index) => ({ index, kinds })))(
  "random schemas $index compile, and their values arrive unchanged",
  async ({ index, kinds }) => {
    const sdk = await packageOf(kinds.map(crd), [], { framework: FRAMEWORKS[index % 2] });
    await check(
      sdk,
      kinds.flatMap((kind) => kind.manifests),
    );
  },
);
