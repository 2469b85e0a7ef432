import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { bareScratch, root, writeTree } from "../support/paths";
import { mustRun } from "../support/run";
import { typecheck } from "../support/typecheck";
import { copyOfCheckout, npm } from "./checkout";

let copy;
beforeAll(async () => {
  ({ copy } = await copyOfCheckout());
});

async function projectWith(specifier) {
  const cwd = writeTree(bareScratch(), {
    "package.json": { private: true, type: "module" },
    "crds.yaml": readFileSync(join(root, "examples/crds/crds.yaml")),
    "api.yaml": readFileSync(join(root, "test/cases/26-rest-allof-readonly/input.yaml")),
  });
  await npm(["install", specifier, "@types/node@20"], cwd);
  return cwd;
}

async function expectGenerates(cwd) {
  for (const args of [
    ["crds.yaml"],
    ["crds.yaml", "--target", "cdktf", "--name", "constructs-of-crds"],
    ["api.yaml", "--name", "acme", "--client", "--format"],
  ]) {
    const { stdout } = await mustRun("npx", ["--no", "specsmith", "generate", ...args], { cwd });
    expect(stdout).toMatch(/-> 1 resource, .* -> sdk\//);
  }
}

test("installed from npm pack, the command and the typed library work", async () => {
  const packed = bareScratch();
  await npm(["pack", "--pack-destination", packed], copy);
  const tarball = join(packed, readdirSync(packed)[0]);
  const cwd = await projectWith(tarball);
  await expectGenerates(cwd);
  expect(
    (await mustRun("npx", ["--no", "specsmith", "diff", "sdk/crds", "sdk/crds"], { cwd })).stdout,
  ).toMatch(/no changes/i);

  const program = `import { generate, SpecsmithError } from "specsmith";
    const { counts, written } = await generate({ inputs: ["crds.yaml"], out: "from-library" });
    const failure = await generate({ inputs: ["absent.yaml"] }).catch((error) => error instanceof SpecsmithError && error.diagnostics[0]?.code);
    console.log(counts.resources, written.includes("index.js"), failure);`;
  writeTree(cwd, { "use.js": program, "use.ts": `${program}\nawait generate({ target: "helm" });` });
  expect((await mustRun(process.execPath, ["use.js"], { cwd })).stdout).toBe("1 true not-found\n");
  expect(await typecheck(cwd, { files: ["use.ts"] })).toMatchObject([{ file: "use.ts", line: 5 }]);
  await mustRun(join(root, "node_modules/.bin/publint"), ["run", tarball, "--strict"]);
});

test("installed from a git URL, the command works", async () => {
  await expectGenerates(await projectWith(`git+${pathToFileURL(copy)}`));
});
