import { readFileSync } from "node:fs";
import { loadAll } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster } from "../support/cluster";
import { withoutEngines } from "../support/downloads";
import { waitFor } from "../support/run";
import { generatePackage, GREENHOUSE, newStack, SNAPSHOT } from "./packages";
import { initialised, mirrored, providerMirror } from "./tofu";

const AWKWARD_TEXT = {
  plain: "${HOME} %{ if x } $${a} %%{b} $$${c} $ % $%{d} ${",
  quoted: '"a" \\ \\" \\n \t [x] {y}',
  lines: "one\r\ntwo ${x}\nEOF\n",
  "${key} é": "7",
  ["__proto__"]: "名前 😀",
};
const PASSWORD = "correct-horse";
const ENCODED = Buffer.from("battery-staple").toString("base64");

describe.skipIf(withoutEngines("micromamba"))("with OpenTofu and a real API server", () => {
  let cluster, env;
  beforeAll(async () => {
    [cluster, env] = await Promise.all([startCluster(), providerMirror("kubernetes=2.37.1")]);
    for (const definition of loadAll(readFileSync(GREENHOUSE, "utf8"))) await cluster.apply(definition);
    await waitFor("the CRDs to be published", async () =>
      JSON.stringify((await cluster.request("/openapi/v2")).body).includes("com.example.garden.v1.Climate"),
    );
  });
  afterAll(() => cluster?.stop());

  const fetched = async (path) => (await cluster.request(path)).body;

  /** Applies, checks, re-plans with no changes, and destroys. Returns all that OpenTofu printed. */
  async function lifecycle(framework, stack, syntax, path, check) {
    const tofu = await initialised(framework, stack, syntax, env);
    const applied = await tofu("apply", "-auto-approve");
    expect(applied.status, applied.text.slice(-3000)).toBe(0);
    await check(await fetched(path), JSON.parse((await tofu("output", "-json")).stdout));
    const planned = await tofu("plan", "-detailed-exitcode");
    expect(planned.status, planned.text).toBe(0);
    const destroyed = await tofu("destroy", "-auto-approve");
    expect(destroyed.status, destroyed.text).toBe(0);
    expect((await cluster.request(path)).status).toBe(404);
    return applied.text + planned.text + destroyed.text;
  }

  describe.for([
    ["cdktf", "json"],
    ["cdktf", "hcl"],
    ["cdktn", "json"],
    ["cdktn", "hcl"],
  ])("%s, %s", ([name, syntax]) => {
    test("a StatefulSet from the bindings", async () => {
      const args = [SNAPSHOT, "--provider", mirrored("kubernetes"), "--only", "StatefulSet"];
      const { load, framework } = await generatePackage(args, { framework: name });
      const stack = newStack(framework);
      new (load().provider.KubernetesProvider)(stack, "kubernetes", { configPath: cluster.kubeconfig });
      const labels = { app: "db" };
      const set = new (load().statefulSet.StatefulSet)(stack, "db", {
        metadata: { name: "db" },
        waitForRollout: false,
        spec: {
          serviceName: "db",
          selector: { matchLabels: labels },
          template: {
            metadata: { labels },
            spec: { container: [{ name: "db", image: "db:1", port: [{ containerPort: 5432 }] }] },
          },
        },
      });
      set.spec.replicas = "2";
      new framework.TerraformOutput(stack, "uid", { value: set.metadata.uid });
      await lifecycle(
        framework,
        stack,
        syntax,
        "/apis/apps/v1/namespaces/default/statefulsets/db",
        (live, outputs) => {
          expect(live.spec).toMatchObject({
            replicas: 2,
            template: { spec: { containers: [{ ports: [{ containerPort: 5432 }] }] } },
          });
          expect(outputs.uid.value).toBe(live.metadata.uid);
        },
      );
    });

    test("custom resources and a Secret from typed constructs", async () => {
      const args = ["--cluster", "--only", "garden.example.com", "--only", "v1/Secret"];
      const { load, framework } = await generatePackage(args, {
        framework: name,
        env: { KUBECONFIG: cluster.kubeconfig },
      });
      const { KubernetesProvider, garden, core } = load();
      const stack = newStack(framework);
      new KubernetesProvider(stack, "kubernetes", {
        configPath: cluster.kubeconfig,
        source: mirrored("kubernetes"),
      });
      const climate = new garden.v1.Climate(stack, "climate", {
        metadata: { name: "mild" },
        spec: { degrees: 18.5 },
      });
      const secret = new core.v1.Secret(stack, "secret", {
        metadata: { name: "keys", labels: { "a.io/b": "c" } },
        stringData: { password: `${PASSWORD} \${x}`, both: "text" },
        data: { binary: ENCODED, both: ENCODED },
      });
      const climateName = climate.object.metadata.name;
      const spec = {
        light: "sun",
        heated: false,
        grid: [[1, 2], []],
        plants: [{ name: "fern", tags: [] }],
        extra: { a: [{ b: [true] }] },
      };
      const tokens = {
        mixed: `\${A:-${climateName}} "$${climateName}" ${climate.object.spec.degrees}`,
        called: framework.Fn.join("} {", [secret.object.metadata.name, "x"]),
      };
      const bed = new garden.v1.Bed(
        stack,
        "bed",
        { metadata: { name: "north" }, count: 3, spec: { ...spec, notes: { ...AWKWARD_TEXT, ...tokens } } },
        {
          fieldManager: { name: "gardener" },
          wait: { fields: { "spec.light": "^s" } },
          timeouts: { create: "1m" },
          dependsOn: [secret],
        },
      );
      new framework.TerraformOutput(stack, "uid", { value: bed.object.metadata.uid });
      new framework.TerraformOutput(stack, "phase", { value: bed.object.status.phase });
      new framework.TerraformOutput(stack, "plant", { value: bed.object.spec.plants.get(0).name });
      new framework.TerraformOutput(stack, "both", {
        value: secret.object.data.get("both"),
        sensitive: true,
      });

      const path = "/apis/garden.example.com/v1/namespaces/default/beds/north";
      const printed = await lifecycle(framework, stack, syntax, path, async (live, outputs) => {
        const notes = { ...AWKWARD_TEXT, mixed: '${A:-mild} "$mild" 18.5', called: "keys} {x" };
        expect([live.count, live.spec]).toEqual([3, { ...spec, notes }]);
        expect(live.metadata.managedFields[0].manager).toBe("gardener");
        const { data } = await fetched("/api/v1/namespaces/default/secrets/keys");
        expect(data).toEqual({ password: btoa(`${PASSWORD} \${x}`), binary: ENCODED, both: btoa("text") });
        expect(Object.values(outputs).map(({ value }) => value)).toEqual([
          data.both,
          "Sown",
          "fern",
          live.metadata.uid,
        ]);
      });
      expect(printed).toMatch(/kubernetes_secret_v1\.secret will be created[^]*data += \(sensitive value\)/);
      for (const text of [PASSWORD, ENCODED, "battery-staple"]) expect(printed).not.toContain(text);
    });
  });
});
