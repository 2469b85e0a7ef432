import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster } from "../support/cluster";
import { withoutEngines } from "../support/downloads";
import { crdCases } from "../support/manifests";
import { scratch, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { specsmith, waitFor } from "../support/run";
import { typecheck } from "../support/typecheck";
import { crd, generateSdk, sentBy, writeProgram } from "./programs";

const cases = crdCases.filter(({ name }) => /^(01|02|09|10|12|13|17|21)/.test(name));

describe.skipIf(withoutEngines("etcd", "kube-apiserver", "kubectl"))("on a real API server", () => {
  let cluster, sdk, env;
  const accepted = async (object, manager) => {
    const { status, body } = await cluster.apply(object, manager);
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    return body;
  };

  beforeAll(async () => {
    cluster = await startCluster();
    env = { KUBECONFIG: cluster.kubeconfig };
    const spec = {
      size: { type: "integer" },
      colour: { type: "string", enum: ["red", "blue"], nullable: true },
    };
    const definitions = [
      crd({ group: "parts.example.org", spec }),
      ...cases.flatMap(({ input }) => loadAll(readFileSync(input, "utf8"))),
    ];
    for (const definition of definitions) await accepted(definition);
    await waitFor(
      "the CRDs to be published",
      async () => "org.example.parts.v1.Widget" in (await cluster.request("/openapi/v2")).body.definitions,
    );
    sdk = await generateSdk(["--cluster"], { env });
  });
  afterAll(() => cluster?.stop());

  test("the server accepts the built-in, custom and Patch resources of a program", async () => {
    writeTree(sdk.folder, {
      "program.ts": `import * as sdk from "./sdk/index.js";
        const labels = { app: "web" };
        const container = { name: "web", image: "web:1", resources: { limits: { cpu: 1, memory: "64Mi" } } };
        new sdk.apps.v1.Deployment("1", {
          metadata: { name: "web" },
          spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [container] } } },
        });
        new sdk.core.v1.Service("2", {
          metadata: { name: "web" },
          spec: { type: sdk.core.v1.ServiceSpecType.NodePort, selector: labels, ports: [{ port: 80, targetPort: "http" }] },
        });
        new sdk.parts.v1.Widget("3", { metadata: { name: "knob" }, spec: { colour: "red" } });
        new sdk.apps.v1.DeploymentPatch("4", { metadata: { name: "web" }, spec: { minReadySeconds: 3 } });
        new sdk.parts.v1.WidgetPatch("5", { metadata: { name: "knob" }, spec: { size: 2 } });`,
    });
    expect(await typecheck(sdk.folder)).toEqual([]);
    const { resources } = await underMocks(join(sdk.folder, "program.ts"));
    const stored = [];
    for (const { name, inputs } of resources.toSorted((left, right) => left.name - right.name)) {
      stored.push(await accepted(inputs, `manager-${name}`));
    }
    expect(stored[3].spec).toMatchObject({ minReadySeconds: 3, selector: { matchLabels: { app: "web" } } });
    expect(stored[4].spec).toEqual({ colour: "red", size: 2 });
  });

  test("the manifests of the cases are stored as they were written", async () => {
    const manifests = cases.flatMap(({ good }) => good);
    for (const [index, sent] of (await sentBy(writeProgram(sdk, "cases.ts", manifests))).entries()) {
      expect(await accepted(sent)).toMatchObject(manifests[index]);
    }
  });

  test("a CRD keeps what the server's OpenAPI document leaves out", () => {
    expect(sdk.read("types/inputs/parts/v1.d.ts")).toContain('"red" | "blue" | null');
  });

  test("a named context and --only", async () => {
    const { classes, read } = await generateSdk(["--cluster", "test", "--only", "parts.example.org"], {
      env,
    });
    expect([...classes.values()].toSorted()).toEqual(
      ["Widget", "WidgetList", "WidgetPatch"].map((name) => `sdk.parts.v1.${name}`),
    );
    expect(read("README.md")).not.toContain(cluster.url);
  });

  test("a saved /openapi/v2 or /openapi/v3 document gives its built-in and custom kinds", async () => {
    const saved = async (path) => (await cluster.request(path)).body;
    const folder = writeTree(scratch(), {
      "v2.json": await saved("/openapi/v2"),
      "v3/apps.json": await saved("/openapi/v3/apis/apps/v1"),
      "v3/parts.json": await saved("/openapi/v3/apis/parts.example.org/v1"),
    });
    for (const input of ["v2.json", "v3"]) {
      const fromFile = await generateSdk([join(folder, input)]);
      expect(fromFile.read("apps/v1/deployment.js")).toBe(sdk.read("apps/v1/deployment.js"));
      expect(fromFile.read("parts/v1/widget.js")).toBe(sdk.read("parts/v1/widget.js"));
      expect(await typecheck(fromFile.folder)).toEqual([]);
    }
  });

  test("a wrong token is explained, and not shown", async () => {
    const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
    config.users[0].user.token = "not-the-token";
    const cwd = writeTree(scratch(), { config });
    const { status, stderr } = await specsmith(["generate", "--cluster"], {
      cwd,
      env: { KUBECONFIG: "config" },
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/cluster test: .*must be logged in/)]);
    expect(stderr).not.toContain("not-the-token");
  });
});
