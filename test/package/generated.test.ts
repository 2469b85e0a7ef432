import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bareScratch, root, writeTree } from "../support/paths";
import { generate, mustRun, run } from "../support/run";
import { typecheck } from "../support/typecheck";
import { npm } from "./checkout";

const crds = join(root, "examples/crds/crds.yaml");
const attribute = { type: "string", optional: true };
const terraformSchema = {
  format_version: "1.0",
  provider_schemas: {
    "registry.terraform.io/acme/toy": {
      provider: { block: {} },
      resource_schemas: { toy_ball: { block: { attributes: { colour: attribute } } } },
    },
  },
};

/** `deep` is a path below the root, and `value` a class that it exports. */
const PACKAGES = [
  { name: "from-crds", args: [crds], deep: "storage/v1", value: "Backup" },
  {
    name: "from-rest",
    args: [join(root, "test/cases/30-rest-envelope-pagination/input.yaml"), "--client"],
    deep: "team",
    value: "Team",
  },
  {
    name: "from-terraform",
    args: ["schema.json", "--provider", "acme/toy@1.0.0"],
    deep: "lib/ball",
    value: "Ball",
  },
  { name: "from-crds-cdktn", args: [crds, "--target", "cdktn"], deep: "storage/v1", value: "Backup" },
];

const built = writeTree(bareScratch(), { "schema.json": terraformSchema });
const tarballOf = (name) =>
  join(
    built,
    readdirSync(built).find((file) => file.startsWith(`${name}-0`)),
  );

function copyInto(project, path) {
  cpSync(join(built, path), join(project, path), { recursive: true });
  return `./${path}`;
}

beforeAll(async () => {
  for (const { name, args } of PACKAGES) {
    await generate([...args, "--name", name], { cwd: built });
    await npm(["pack", `./sdk/${name}`], built);
  }
});

test.for(PACKAGES)("$name passes publint and Are The Types Wrong", async ({ name, deep }) => {
  const bin = (tool) => join(root, "node_modules/.bin", tool);
  expect(await run(bin("publint"), ["run", tarballOf(name), "--strict"])).toMatchObject({ status: 0 });
  const flags = ["--no-definitely-typed", "--format", "ascii", "--include-entrypoints", deep];
  expect(await run(bin("attw"), [tarballOf(name), ...flags])).toMatchObject({ status: 0 });
});

describe.for([
  ["tarballs", () => PACKAGES.map(({ name }) => tarballOf(name))],
  ["folders in the project", (cwd) => PACKAGES.map(({ name }) => copyInto(cwd, join("sdk", name)))],
  ["folders elsewhere", () => ["--install-links", ...PACKAGES.map(({ name }) => join(built, "sdk", name))]],
])("installed from %s", ([, specifiers]) => {
  const imports = PACKAGES.map(
    ({ name, deep, value }, index) =>
      `import * as root${index} from "${name}"; import { ${value} as Deep${index} } from "${name}/${deep}";`,
  );
  const uses = PACKAGES.map(
    (_, index) => `console.log(Object.keys(root${index}).length > 0, Deep${index}.name);`,
  );
  const program = [...imports, ...uses].join("\n");
  const cwd = writeTree(bareScratch(), {
    "package.json": { private: true },
    "use.mjs": program,
    "use.cjs": program.replaceAll(
      /import (?:\* as )?(.+?) from (".+?")/g,
      (_, names, from) => `const ${names.replace(" as ", ": ")} = require(${from})`,
    ),
    "use.mts": program,
    "use.cts": program,
  });
  beforeAll(() => npm(["install", "@types/node@20", ...specifiers(cwd)], cwd));

  test.for(["use.cjs", "use.mjs"])("%s loads them by root and by deep import", async (file) => {
    const { stdout } = await mustRun(process.execPath, [file], { cwd });
    expect(stdout).toBe(PACKAGES.map(({ value }) => `true ${value}\n`).join(""));
  });

  test.for([
    [5, "node16"],
    [5, "bundler"],
    [7, "node16"],
    [7, "bundler"],
  ])("they type-check with TypeScript %i and %s resolution", async ([compiler, resolution]) => {
    const options = {
      moduleResolution: resolution,
      module: resolution === "bundler" ? "preserve" : "node16",
    };
    expect(await typecheck(cwd, { files: ["use.mts", "use.cts"], compiler, options })).toEqual([]);
  });
});
