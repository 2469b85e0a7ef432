import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, shared, withoutShared, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { crd, generateSdk, sdkOf } from "./programs";

/** The tags of the lines in kubernetes-mistakes.ts that fail to compile. */
async function caught(flags) {
  const sdk = await generateSdk([shared("specs/kubernetes/served-1.34.json"), ...flags]);
  const program = readFileSync(join(root, "test/cases/kubernetes-mistakes.ts"), "utf8").replace(
    "@pulumi/kubernetes",
    "./sdk/index.js",
  );
  const errors = await typecheck(writeTree(sdk.folder, { "mistakes.ts": program }));
  const lines = program.split("\n");
  return [
    ...new Set(
      errors.map(
        ({ file, line }) => (file === "mistakes.ts" && /\/\/ (\w+)/.exec(lines[line - 1])?.[1]) || file,
      ),
    ),
  ];
}

test.skipIf(withoutShared)(
  "--strict catches 12 of the 15 mistakes and no valid line (needs ../shared)",
  async () => {
    expect((await caught(["--strict"])).join(" ")).toBe("M01 M02 M03 M04 M05 M06 M07 M08 M09 M10 M14 M15");
  },
);

test.skipIf(withoutShared)(
  "without --strict, loose lines compile as in the published SDK (needs ../shared)",
  async () => {
    expect((await caught([])).join(" ")).toBe("M05 M07 M08 M10 M15");
  },
);

test.skipIf(withoutShared).for([
  [[], []],
  [["--strict"], [2]],
])(
  "with %j, a built-in kind with no arguments fails on the lines %j (needs ../shared)",
  async ([flags, lines]) => {
    const sdk = await generateSdk([
      shared("specs/kubernetes/served-1.34.json"),
      "--only",
      "Deployment,ConfigMap",
      ...flags,
    ]);
    writeTree(sdk.folder, {
      "program.ts": `import * as sdk from "./sdk/index.js";
      new sdk.apps.v1.Deployment("a");
      new sdk.core.v1.ConfigMap("b");`,
    });
    expect((await typecheck(sdk.folder)).map(({ line }) => line)).toEqual(lines);
  },
);

test("--strict on a CRD: absent outputs are optional, and quantities are literals", async () => {
  const limit = { "x-kubernetes-int-or-string": true, pattern: "^[0-9]+([KMGTPE]i)?$" };
  const spec = {
    type: "object",
    properties: { limit, mode: { type: "string", default: "fast" }, note: { type: "string" } },
  };
  const status = { type: "object", properties: { ready: { type: "boolean" } } };
  const sdk = await sdkOf([crd({ root: { type: "object", properties: { spec, status } } })], ["--strict"]);
  writeTree(sdk.folder, {
    "program.ts": `import { Widget } from "./sdk/example/v1/index.js";
      const widget = new Widget("a", { spec: { limit: "1.5Gi" } });
      new Widget("b", { spec: { limit: 2 } });
      new Widget("c", { spec: widget.spec });
      widget.spec.apply((spec) => spec.mode.length);
      widget.metadata.apply((metadata) => metadata.name);
      new Widget("d", { spec: { limit: "512MB" } });
      widget.spec.apply((spec) => spec.note.length);
      widget.status.apply((status) => status.ready);`,
  });
  expect((await typecheck(sdk.folder)).map(({ line }) => line)).toEqual([7, 8, 9]);
});
