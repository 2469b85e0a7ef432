import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { linkPackage, publishedPackage } from "../support/downloads";
import { exportMismatches } from "../support/package-checks";
import { listTree, root as checkout, scratch, shared, withoutShared, writeTree } from "../support/paths";
import { mustRun } from "../support/run";
import { sampleDifferences } from "../support/samples";
import { typecheck } from "../support/typecheck";
import { generatePackage, SNAPSHOT } from "./packages";

let sdk;
let published;
beforeAll(async () => {
  sdk = await generatePackage([SNAPSHOT]);
  published = await publishedPackage("@cdktf/provider-kubernetes@12.0.0");
});

const foldersOf = (root) => readdirSync(join(root, "lib")).filter((name) => !name.includes("."));
const declarationsOf = (root, folder) =>
  listTree(join(root, folder)).filter((path) => path.endsWith(".d.ts"));

test("every published import path exists", () => {
  expect(foldersOf(published)).toHaveLength(109);
  expect(foldersOf(sdk.out)).toEqual(foldersOf(published));
  expect(declarationsOf(published, "lib").filter((path) => !existsSync(join(sdk.out, "lib", path)))).toEqual(
    [],
  );
});

test("every published name is exported from the same file, and its type can stand in for ours and ours for it", async () => {
  // Private and protected members would make classes of two packages differ whatever else they hold.
  const folder = scratch();
  for (const [name, root] of Object.entries({ ours: sdk.out, theirs: published })) {
    for (const path of declarationsOf(root, ".")) {
      const text = readFileSync(join(root, path), "utf8");
      const open = text.replace(/^ *(?:private .*|protected (?:.*;|.*\{\n.*\n *\};))$/gm, "");
      writeTree(folder, { [`${name}/${path}`]: open });
    }
  }
  const checks = {};
  // The published lazy index declares nothing.
  const paths = declarationsOf(published, "lib").filter((path) => path !== "lazy-index.d.ts");
  for (const [index, path] of paths.entries()) {
    const text = readFileSync(join(published, "lib", path), "utf8");
    const module = `lib/${path.replace(".d.ts", ".js")}`;
    const names = [...text.matchAll(/^export (?:declare )?(interface|class|function) (\w+)/gm)];
    checks[`check${index}.ts`] = [
      `import type * as ours from "./ours/${module}"; import type * as theirs from "./theirs/${module}";`,
      "type Same<A extends B, B extends C, C = A> = [A, B, C];",
      "export type Exports = Same<keyof typeof ours, keyof typeof theirs>;",
      ...names.map(([, kind, name]) => {
        const both = (wrap) => `Same<${wrap(`ours.${name}`)}, ${wrap(`theirs.${name}`)}>`;
        const value = kind === "interface" ? [] : [both((type) => `typeof ${type}`)];
        const type = kind === "function" ? [] : [both((each) => `Required<${each}>`)];
        return `export type ${name} = [${[...value, ...type]}];`;
      }),
    ].join("\n");
  }
  const errors = await typecheck(writeTree(folder, checks), {
    files: Object.keys(checks),
    options: { skipLibCheck: true },
  });
  expect(errors.slice(0, 5)).toEqual([]);
});

test.for([5, 7])("the package type-checks under TypeScript %i", async (compiler) => {
  expect(
    await typecheck(sdk.folder, { compiler, files: ["sdk/index.d.mts", "sdk/lib/lazy-index.d.ts"] }),
  ).toEqual([]);
});

test("its code and its declarations export the same names", async () => {
  expect(await exportMismatches(sdk.out)).toEqual([]);
});

test("it loads by require and by import, from the root and by path, and the root loads only what is used", async () => {
  const folder = scratch();
  linkPackage(folder, "bindings", sdk.out);
  writeTree(folder, {
    "lazy.cjs": `require("bindings").configMap.ConfigMap;
      console.log(Object.keys(require.cache).filter((path) => path.includes("/sdk/lib/")).length);`,
    "lazy.mjs": `import { createRequire } from "node:module";
      import { configMap } from "bindings";
      console.log(Object.keys(configMap).includes("ConfigMap"));
      console.log(Object.keys(createRequire(import.meta.url).cache).filter((path) => path.includes("/sdk/lib/")).length);`,
    "paths.mjs": `import { statefulSet } from "bindings";
      import { statefulSet as lazy } from "bindings/lib/lazy-index";
      import { StatefulSet, StatefulSetSpecOutputReference } from "bindings/lib/stateful-set";
      import { StatefulSetSpecOutputReference as split } from "bindings/lib/stateful-set/index-structs/index.js";
      console.log(statefulSet.StatefulSet === StatefulSet, lazy.StatefulSet === StatefulSet, split === StatefulSetSpecOutputReference);`,
  });
  const output = async (file) => (await mustRun(process.execPath, [file], { cwd: folder })).stdout.trim();
  expect(await output("lazy.cjs")).toBe("1");
  expect(await output("lazy.mjs")).toBe("true\n1");
  expect(await output("paths.mjs")).toBe("true true true");
});

test.skipIf(withoutShared)(
  "with descriptions, StatefulSet matches the sample and the package is under 8 MB (needs ../shared)",
  async () => {
    const schema = shared("specs/terraform/kubernetes-2.37.1.schema.json");
    const { out, read } = await generatePackage([schema, "--provider", "hashicorp/kubernetes@2.37.1"]);
    expect(
      sampleDifferences(join(out, "lib/stateful-set/index.d.ts"), "cdktf-kubernetes-statefulSet"),
    ).toEqual([]);
    expect(read("lib/stateful-set/index.d.ts")).toContain("/** Wait for the rollout");
    expect(listTree(out).reduce((sum, path) => sum + statSync(join(out, path)).size, 0)).toBeLessThan(8e6);
  },
);

test("the example compiles and synthesises", async () => {
  const cwd = scratch();
  cpSync(join(checkout, "examples/cdktf"), cwd, {
    recursive: true,
    filter: (path) => !path.endsWith("node_modules"),
  });
  linkPackage(cwd, "@specsmith/cdktf-kubernetes", sdk.out);
  await mustRun(process.execPath, [join(checkout, "node_modules/typescript7/bin/tsc")], { cwd });
  await mustRun(process.execPath, ["main.js"], { cwd });
  const { resource } = JSON.parse(readFileSync(join(cwd, "cdktf.out/stacks/cache/cdk.tf.json"), "utf8"));
  expect(resource.kubernetes_stateful_set.servers.spec.service_name).toBe(
    "${kubernetes_service.service.metadata[0].name}",
  );
});
