import { beforeAll, describe, expect, test } from "vitest";
import { crd } from "../kubernetes/programs";
import { shared, withoutShared, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import {
  classPaths,
  FRAMEWORKS,
  generatePackage,
  GREENHOUSE,
  newStack,
  packageOf,
  resolved,
  resourcesOf,
} from "./packages";

describe.for(FRAMEWORKS)("under %s", (name) => {
  let sdk, framework, Bed, Climate;
  beforeAll(async () => {
    sdk = await generatePackage([GREENHOUSE], { framework: name });
    ({ framework } = sdk);
    ({ Bed, Climate } = sdk.load().garden.v1);
  });
  const manifestsOf = (stack) =>
    Object.values(resourcesOf(stack, "kubernetes_manifest")).map(({ manifest }) => manifest);
  const metadata = { name: "a" };

  test("options become the resource's arguments, apart from fields of the same names", () => {
    const stack = newStack(framework);
    const provider = new (sdk.load().KubernetesProvider)(stack, "k", {
      alias: "b",
      exec: { apiVersion: "v", command: "c", env: { MY_KEY: "1" } },
    });
    const options = {
      count: 2,
      provider,
      computedFields: ["spec.light"],
      fieldManager: { name: "m", forceConflicts: true },
      wait: { condition: [{ type: "Ready", status: "True" }] },
      timeouts: { create: "1m" },
    };
    new Bed(stack, "bed", { metadata, count: 9 }, options);
    expect(resourcesOf(stack, "kubernetes_manifest").bed).toEqual({
      ...options,
      manifest: {
        apiVersion: "garden.example.com/v1",
        kind: "Bed",
        metadata: { name: "a", namespace: "default" },
        count: 9,
      },
      provider: "kubernetes.b",
      depends_on: [expect.stringMatching(/^terraform_data\.bed_version/)],
      computedFields: undefined,
      computed_fields: ["spec.light"],
      fieldManager: undefined,
      field_manager: { name: "m", force_conflicts: true },
    });
    expect(stack.toTerraform().provider.kubernetes).toEqual([
      { alias: "b", exec: { api_version: "v", command: "c", env: { MY_KEY: "1" } } },
    ]);
  });

  test("the default namespace is the stack's, whenever it is set", () => {
    const [stack, other] = [newStack(framework), newStack(framework)];
    new Bed(stack, "a", { metadata });
    new Bed(stack, "b", { metadata: { name: "b", namespace: "own" } });
    new Climate(stack, "c", { metadata });
    new Bed(stack, "d", { metadata: new framework.TerraformVariable(stack, "meta", {}).value });
    sdk.load().setDefaultNamespace(stack, "apps");
    new Bed(other, "a", { metadata });
    expect([stack, other].flatMap(manifestsOf).map((manifest) => manifest.metadata)).toEqual([
      { name: "a", namespace: "apps" },
      { name: "b", namespace: "own" },
      { name: "a" },
      '${merge({"namespace" = "apps"}, var.meta)}',
      { name: "a", namespace: "default" },
    ]);
  });

  test("generateName gives a name that is the same in every run", () => {
    const [first, second] = [1, 2].map(() => {
      const stack = newStack(framework);
      for (const id of ["a", "b"]) new Bed(stack, id, { metadata: { generateName: "bed-" } });
      return manifestsOf(stack).map((manifest) => manifest.metadata.name);
    });
    expect(first).toEqual(second);
    expect(first.join()).toMatch(/^bed-(\w{5}),bed-(?!\1)\w{5}$/);
  });

  test("what Terraform would refuse is refused at once, with the construct's path", () => {
    const attempt = (Class, config) => () => new Class(newStack(framework), "x", config);
    expect(attempt(Climate, { metadata: { name: "a", namespace: "n" } })).toThrow(
      "The Climate at test/x is cluster-scoped",
    );
    expect(attempt(Bed, { metadata: {} })).toThrow("needs metadata.name");
    expect(attempt(Bed, { metadata, kind: "Climate" })).toThrow("must have the kind Bed");
    expect(attempt(Climate, { metadata, status: { season: "dry" } })).toThrow("cannot send");
    expect(attempt(Bed, { metadata, spec: { extra: { a: [null] } } })).toThrow(
      "has a null at spec.extra.a[0]",
    );
  });

  test("the stack's provider picks the resource, and must come before the objects", () => {
    const { KubectlProvider, KubernetesProvider } = sdk.load();
    const foreign = (stack) =>
      new (class extends framework.TerraformProvider {})(stack, "foreign", {
        terraformResourceType: "kubectl",
      });
    const [own, kubernetes] = [
      (stack) => new KubectlProvider(stack, "own"),
      (stack) => new KubernetesProvider(stack, "k"),
    ];
    const typeWith = (...providers) => {
      const stack = newStack(framework);
      for (const add of providers) add(stack);
      return new Bed(stack, "bed", { metadata }).terraformResourceType;
    };
    expect([[kubernetes], [foreign, kubernetes]].map((each) => typeWith(...each))).toEqual(
      Array(2).fill("kubernetes_manifest"),
    );
    expect([[own], [foreign], [kubernetes, own]].map((each) => typeWith(...each))).toEqual(
      Array(3).fill("kubectl_manifest"),
    );

    const stack = newStack(framework);
    new Bed(stack, "bed", { metadata });
    own(stack);
    expect(stack.node.validate().join()).toContain("providers before its Kubernetes objects");
  });

  test("the kubectl provider reads no kubeconfig beside a host, and takes overrides and refuses options as documented", () => {
    const stack = newStack(framework);
    new (sdk.load().KubectlProvider)(stack, "kubectl", { host: "https://127.0.0.1" });
    new Bed(stack, "bed", { metadata }, { computedFields: ["spec.plants[0].name"] }).addOverride(
      "manifest.spec.x",
      1,
    );
    expect(stack.toTerraform().provider.kubectl).toMatchObject([{ load_config_file: false }]);
    const { yaml_body: body, ignore_fields: ignored } = resourcesOf(stack, "kubectl_manifest").bed;
    expect(stack.toTerraform().removed).toEqual([
      { from: "kubernetes_manifest.bed", lifecycle: { destroy: false } },
    ]);
    expect([JSON.parse(body).spec, ignored]).toEqual([{ x: 1 }, ["spec.plants.0.name"]]);
    expect(() => new Bed(stack, "a", { metadata }, { timeouts: { delete: "1m" } })).toThrow("only timeout");
    expect(() => new Bed(stack, "b", { metadata }, { wait: { fields: { 'a["b.c"]': "*" } } })).toThrow(
      "a dot",
    );
  });

  test("text is escaped, and the tokens within it are not", () => {
    const stack = newStack(framework);
    const { stringValue, numberValue } = new framework.TerraformVariable(stack, "v", {});
    const notes = {
      "${key}": "${a} %{b}",
      mixed: `\${HOME:-${stringValue}} $${numberValue}`,
      whole: stringValue,
    };
    new Bed(stack, "bed", { metadata, spec: { notes } });
    expect(manifestsOf(stack)[0].spec.notes).toEqual({
      "$${key}": "$${a} %%{b}",
      mixed: '$${HOME:-${var.v}} ${"$"}${var.v}',
      whole: "${var.v}",
    });
  });

  test("references follow the schema, and status is read back by a data source", () => {
    const stack = newStack(framework);
    const { object } = new Bed(stack, "bed", { metadata });
    const { spec } = object;
    const references = [
      spec.plants.get(1).tags,
      spec.notes.get('a."b"'),
      spec.resolve_,
      spec.extra.get("x").get(0),
    ];
    expect(resolved(framework, stack, references)).toEqual(
      ["plants.1.tags", 'notes["a.\\"b\\""]', "resolve", "extra.x.0"].map(
        (path) => `\${kubernetes_manifest.bed.object.spec.${path}}`,
      ),
    );
    expect([typeof object.count, typeof spec.light]).toEqual(["number", "string"]);
    expect(stack.toTerraform().data).toBeUndefined();
    expect(resolved(framework, stack, object.status.phase)).toMatch(
      /^\$\{data\.kubernetes_resource\.bed_live\w+\.object\.status\.phase\}$/,
    );
  });

  test("an override reaches into the manifest, in HCL too", () => {
    const stack = newStack(framework);
    new Bed(stack, "bed", { metadata, spec: { light: "sun" } }).addOverride("manifest.spec.grid", [[1], []]);
    expect(manifestsOf(stack)[0].spec).toEqual({ light: "sun", grid: [[1], []] });
    expect(stack.toHclTerraform().hcl.replace(/\s+/g, " ")).toContain('"grid" = [ [ 1, ], [], ]');
  });

  test.for([5, 7])(
    "tokens and references compile anywhere, and mistakes do not (TypeScript %i, --strict)",
    async (compiler) => {
      const { folder } = await generatePackage([GREENHOUSE, "--strict"], { framework: name });
      const program = `import { TerraformStack, TerraformVariable, Token } from "${name}";
      import { garden } from "./sdk/index.js";
      declare const stack: TerraformStack, input: TerraformVariable;
      const bed = (spec: garden.v1.BedConfig["spec"]) => new garden.v1.Bed(stack, "id", { metadata: { name: "a" }, spec });
      const { spec, status } = bed({ light: "sun", water: "1.5Gi" }).object;
      bed({ light: Token.asAny(input.stringValue), heated: input.booleanValue, water: 2, plants: [{ tags: input.listValue }] });
      bed({ light: spec.light, water: spec.water, plants: [spec.plants.get(0)], notes: { a: status.phase }, grid: spec.grid });
      bed(spec);
      bed({ light: "sun", water: "512MB" });
      bed({ light: "dark" });
      bed({ light: "sun", plants: [{ nmae: "x" }] });
      spec.plants.get(0).height;`;
      const errors = await typecheck(writeTree(folder, { "program.ts": program }), { compiler });
      expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual(
        [9, 10, 11, 12].map((line) => `program.ts:${line}`),
      );
    },
  );
});

test("an object with no schema is refused where any change would destroy it", async () => {
  const definition = crd({
    kind: "Blob",
    root: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  });
  const sdk = await packageOf(definition);
  const [Blob] = [...classPaths(sdk).values()].map((path) =>
    path.reduce((module, name) => module[name], sdk.load()),
  );
  expect(() => new Blob(newStack(sdk.framework), "x", { metadata: { name: "a" } })).toThrow("has no schema");
});

describe.skipIf(withoutShared)("built-in kinds (needs ../shared)", () => {
  let sdk;
  beforeAll(async () => {
    sdk = await generatePackage([shared("specs/kubernetes/swagger-1.36.json"), "--strict"]);
  });

  test("they type-check, and one object can refer to another", async () => {
    const program = `import { apps, core } from "./sdk/index.js";
      declare const scope: import("constructs").Construct;
      const { spec } = new apps.v1.Deployment(scope, "a", {
        metadata: { name: "a" },
        spec: { selector: {}, template: { spec: { containers: [{ name: "a", resources: { limits: { cpu: 1, memory: "1Gi" } } }] } } },
      }).object;
      const port = spec.template.spec.containers.get(0).ports.get(0).containerPort;
      new core.v1.Service(scope, "b", { metadata: {}, spec: { type: "NodePort", selector: spec.selector.matchLabels, ports: [{ port }] } });
      new core.v1.Service(scope, "c", { metadata: {}, spec: { type: "Nodeport" } });`;
    const errors = await typecheck(writeTree(sdk.folder, { "program.ts": program }));
    expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual(["program.ts:9"]);
  });

  test("a Secret's data has no way into a manifest, and nothing that its resource lacks is dropped", () => {
    const { core, apiextensions } = sdk.load();
    const attempt = (Class, config, options) => () =>
      new Class(newStack(sdk.framework), "x", config, options);
    const metadata = { name: "a" };
    expect(attempt(apiextensions.CustomResource, { apiVersion: "v1", kind: "Secret", metadata })).toThrow(
      "Use the Secret class",
    );
    expect(attempt(core.v1.Secret, { metadata: { ...metadata, finalizers: ["f"] } }, { wait: {} })).toThrow(
      "has no metadata.finalizers or wait",
    );
  });

  test("CustomResource sends an object of any kind as it is", () => {
    const stack = newStack(sdk.framework);
    const manifest = { apiVersion: "a.io/v1", kind: "Thing", metadata: { name: "a" }, anything: [1] };
    new (sdk.load().apiextensions.CustomResource)(stack, "thing", manifest);
    expect(resourcesOf(stack, "kubernetes_manifest").thing.manifest).toEqual(manifest);
  });
});
