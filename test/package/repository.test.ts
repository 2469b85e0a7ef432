import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bareScratch, withoutShared } from "../support/paths";
import { secret, underMocks } from "../support/pulumi-mocks";
import { generate } from "../support/run";
import { typecheck } from "../support/typecheck";
import { copyOfCheckout, npm } from "./checkout";

const cleanCache = () => ({ SPECSMITH_CACHE: bareScratch() });
const lineOf = (stdout, name) => stdout.split("\n").find((line) => line.startsWith(`@specsmith/${name}:`));

test.skipIf(withoutShared)(
  "npm run generate takes the pinned documents from the mirror (needs ../shared)",
  async () => {
    const { copy, status } = await copyOfCheckout({ withShared: true });
    const { stdout } = await npm(["run", "generate"], copy, cleanCache());
    expect(lineOf(stdout, "kubernetes")).toMatch(
      /swagger-1.31.json .*1.35.* .*1.36.json -> .* -> sdk\/kubernetes$/,
    );
    expect(lineOf(stdout, "linode")).toMatch(/linode-4.189.0.yaml -> .* -> sdk\/linode$/);
    expect(lineOf(stdout, "cdktf-kubernetes")).toMatch(
      /kubernetes-2.37.1.schema.json -> .* -> sdk\/cdktf-kubernetes$/,
    );
    expect(await status()).toBe("");
  },
);

describe("with only the npm registry", () => {
  let copy, status, stdout;
  beforeAll(async () => {
    ({ copy, status } = await copyOfCheckout());
    ({ stdout } = await npm(["run", "generate"], copy, cleanCache()));
  });

  test.for([
    ["kubernetes", "api/kubernetes.io.json"],
    ["linode", "api/linode.com.json"],
    ["cdktf-kubernetes", "kubernetes-2.37.1.snapshot.json"],
  ])("npm run generate builds %s from its alternative, and says so", async ([name, document]) => {
    expect(lineOf(stdout, name)).toContain(`${document} (the alternative)`);
    expect(readFileSync(join(copy, "sdk", name, "README.md"), "utf8")).toContain(document);
  });

  async function runExample(name) {
    const folder = join(copy, "examples", name);
    await npm(["install", "--install-links"], folder);
    expect(await typecheck(folder, { files: ["index.ts"] })).toEqual([]);
    expect(await status()).toMatch(/^(\?\? .*tsconfig.check.json\n|\?\? .*\.run\.cjs\n)*$/);
    return (await underMocks(join(folder, "index.ts"))).resources;
  }

  test("the Kubernetes example installs and runs", async () => {
    const resources = await runExample("kubernetes");
    expect(resources.map(({ inputs }) => inputs.kind).toSorted()).toEqual([
      "Deployment",
      "Secret",
      "Service",
    ]);
    expect(resources.find(({ name }) => name === "login").inputs.stringData).toEqual(
      secret({ password: "change-me" }),
    );
  });

  test("the CRD example installs and runs", async () => {
    await generate([], { cwd: join(copy, "examples/crds") });
    expect(await runExample("crds")).toMatchObject([
      { type: "kubernetes:storage.example.com/v1:Backup", inputs: { spec: { "keep-last": 7 } } },
    ]);
  });

  test("the Linode example installs and runs", async () => {
    expect((await runExample("linode")).map(({ type }) => type)).toContain(
      "linode:index/lkeNodePool:LkeNodePool",
    );
  });
});
