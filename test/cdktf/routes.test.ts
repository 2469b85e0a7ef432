// Typed constructs on both providers, with OpenTofu and a real API server.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster } from "../support/cluster";
import { withoutEngines } from "../support/downloads";
import { root, scratch, writeTree } from "../support/paths";
import { waitFor } from "../support/run";
import { generatePackage } from "./packages";
import { clusterProviders, workspace } from "./workspace";

const SPEC = {
  type: "object",
  properties: {
    partitions: { type: "integer", default: 3 },
    note: { type: "string", nullable: true, default: "none" },
    notes: { type: "object", additionalProperties: { type: "string" } },
  },
};
const topicCrd = (group) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `topics.${group}.example.com` },
  spec: {
    group: `${group}.example.com`,
    scope: "Namespaced",
    names: { kind: "Topic", plural: "topics" },
    versions: ["v1beta1", "v1"].map((name) => ({
      name,
      served: true,
      storage: name === "v1",
      schema: { openAPIV3Schema: { type: "object", properties: { spec: SPEC } } },
    })),
  },
});
const TEXT = {
  plain: "${HOME} %{ if x } $${a} $$${c} $ ${",
  quoted: '"a" \\ \\" \\n \t [x] {y} # z',
  lines: "one\r\ntwo ${x}\nEOF\n",
  "${key} é": "yes",
  ["__proto__"]: "名前 😀 e\u0301",
};
const PROVIDERS = ["KubectlProvider", "KubernetesProvider"];

describe.skipIf(withoutEngines("micromamba"))("with OpenTofu and a real API server", () => {
  let cluster, mirror;
  const sdks = {};
  beforeAll(async () => {
    [cluster, mirror] = await Promise.all([startCluster(), clusterProviders()]);
    await cluster.apply(topicCrd("queue"));
    const document = await waitFor("the CRD to be published", async () => {
      const { body } = await cluster.request("/openapi/v2");
      return JSON.stringify(body).includes("com.example.queue.v1.Topic") && body;
    });
    const only =
      "Topic,Secret,ConfigMap,PodTemplate,PersistentVolumeClaim,Deployment,CustomResourceDefinition,Namespace";
    for (const framework of ["cdktf", "cdktn"]) {
      const folder = writeTree(scratch(), { "cluster.json": document, "late.json": topicCrd("late") });
      sdks[framework] = await generatePackage(["cluster.json", "late.json", "--only", only], {
        folder,
        framework,
      });
    }
  });
  afterAll(() => cluster?.stop());

  const fetched = async (path) => (await cluster.request(path)).body;
  const core = (plural, name) => `/api/v1/namespaces/default/${plural}/${name}`;
  const topic = (name, group = "queue") => `/apis/${group}.example.com/v1/namespaces/default/topics/${name}`;

  /** `define` gets the package and a stack that has these providers. */
  function stackOn(providers, { framework = "cdktf", syntax = "json" } = {}) {
    const tf = workspace(mirror);
    const use = (define, names = providers) =>
      tf.use(
        sdks[framework],
        (stack) => {
          const sdk = sdks[framework].load();
          for (const name of [names].flat()) new sdk[name](stack, name, { configPath: cluster.kubeconfig });
          define(sdk, stack, sdks[framework].framework);
        },
        syntax,
      );
    return { tf, use, deploy: (...args) => use(...args).then(tf.settle) };
  }

  test.for([
    ["cdktf", "json"],
    ["cdktf", "hcl"],
    ["cdktn", "json"],
    ["cdktn", "hcl"],
  ])(
    "%s, %s: one run installs a CRD and its object, with references, a wait and a Secret",
    async ([framework, syntax]) => {
      const { tf, deploy } = stackOn("KubectlProvider", { framework, syntax });
      const printed = await deploy((sdk, stack, { TerraformOutput, TerraformVariable }) => {
        const { stringValue } = new TerraformVariable(stack, "pin", {
          default: "battery-staple",
          sensitive: true,
        });
        const secret = new sdk.core.v1.Secret(stack, "secret", {
          metadata: { name: "keys" },
          stringData: { password: "correct-horse ${x}", pin: `"${stringValue}"`, both: "text" },
          data: { both: btoa("bytes") },
        });
        const first = new sdk.late.v1.Topic(
          stack,
          "first",
          { metadata: { name: "first" }, spec: { note: null, notes: TEXT } },
          { wait: { fields: { "spec.partitions": "^3$" } }, timeouts: { create: "1m" } },
        );
        const { metadata, spec } = first.object;
        const notes = {
          mixed: `\${A:-${metadata.name}} "${spec.partitions}"`,
          uid: metadata.uid,
          set: spec.notes.get("quoted"),
        };
        new sdk.late.v1.Topic(stack, "second", {
          metadata: { name: "second" },
          spec: { partitions: spec.partitions, notes },
        });
        new sdk.apiextensions.v1.CustomResourceDefinition(stack, "crd", topicCrd("late"));
        new TerraformOutput(stack, "both", { value: secret.object.stringData.get("both"), sensitive: true });
        new TerraformOutput(stack, "type", { value: secret.object.type });
      });

      const [first, second] = await Promise.all(
        ["first", "second"].map((name) => fetched(topic(name, "late"))),
      );
      expect(first.spec).toEqual({ partitions: 3, note: null, notes: TEXT });
      expect(second.spec.notes).toEqual({
        mixed: '${A:-first} "3"',
        uid: first.metadata.uid,
        set: TEXT.quoted,
      });
      const data = {
        password: btoa("correct-horse ${x}"),
        pin: btoa('"battery-staple"'),
        both: btoa("text"),
      };
      expect((await fetched(core("secrets", "keys"))).data).toEqual(data);
      expect(await tf.outputs()).toEqual({ both: "text", type: "Opaque" });
      const all = printed + (await tf.must("destroy", "-auto-approve"));
      for (const text of ["correct-horse", "battery-staple", data.password, data.pin])
        expect(all).not.toContain(text);
      expect(all).not.toContain("deprecated");
      expect(
        (
          await cluster.request(
            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/topics.late.example.com",
          )
        ).status,
      ).toBe(404);
    },
  );

  test("a Secret takes one token for all of its text, and gives its data back", async () => {
    const { tf, deploy } = stackOn("KubectlProvider");
    await deploy((sdk, stack, { TerraformOutput, TerraformVariable }) => {
      const { value: stringData } = new TerraformVariable(stack, "keys", { default: { a: "1" } });
      const { object } = new sdk.core.v1.Secret(stack, "it", {
        metadata: { name: "whole" },
        stringData,
        data: { b: btoa("2") },
      });
      new TerraformOutput(stack, "data", {
        value: [object.data.get("a"), object.data.get("b")],
        sensitive: true,
      });
    });
    expect((await fetched(core("secrets", "whole"))).data).toEqual({ a: btoa("1"), b: btoa("2") });
    expect(await tf.outputs()).toEqual({ data: [btoa("1"), btoa("2")] });
  });

  test("the kubectl provider plans before the cluster exists", async () => {
    const tf = workspace(mirror);
    await tf.use(sdks.cdktf, (stack) => {
      const { framework, load } = sdks.cdktf;
      const later = new framework.TerraformResource(stack, "cluster", {
        terraformResourceType: "terraform_data",
      });
      later.addOverride("input", { url: cluster.url, ca: readFileSync(cluster.caFile, "utf8") });
      new (load().KubectlProvider)(stack, "kubectl", {
        host: later.getStringAttribute("output.url"),
        token: cluster.token,
        clusterCaCertificate: later.getStringAttribute("output.ca"),
      });
      const { object } = new (load().queue.v1.Topic)(stack, "early", {
        metadata: { name: "early" },
        spec: {},
      });
      new framework.TerraformOutput(stack, "partitions", { value: object.spec.partitions });
    });
    expect(await tf.must("plan")).toContain("kubectl_manifest.early will be created");
    await tf.settle();
    expect(await tf.outputs()).toEqual({ partitions: 3 });
  });

  describe.for(PROVIDERS)("on a %s", (provider) => {
    const name = provider.toLowerCase();

    test("empty, false, zero and respelt values apply, change and plan clean", async () => {
      const { deploy } = stackOn(provider);
      const define = (value, memory, readOnly) => (sdk, stack) => {
        const container = {
          name: "c",
          image: "app:1",
          args: [],
          env: [{ name: "A", value }],
          volumeMounts: [{ name: "v", mountPath: "/v", readOnly }],
          resources: { limits: { cpu: 0.5, memory }, requests: {} },
          securityContext: { allowPrivilegeEscalation: false },
        };
        const spec = {
          hostNetwork: false,
          nodeSelector: {},
          priorityClassName: null,
          containers: [container],
          volumes: [{ name: "v", emptyDir: { sizeLimit: "1024Mi" } }],
        };
        const labels = { app: name };
        new sdk.apps.v1.Deployment(stack, "app", {
          metadata: { name, finalizers: [], labels: {} },
          spec: {
            replicas: 0,
            paused: false,
            minReadySeconds: 0,
            selector: { matchLabels: labels },
            template: { metadata: { labels, creationTimestamp: null }, spec },
          },
        });
        new sdk.core.v1.PersistentVolumeClaim(stack, "data", {
          metadata: { name },
          spec: {
            accessModes: ["ReadWriteOnce"],
            storageClassName: "",
            resources: { requests: { storage: "1.5Gi" } },
          },
        });
      };
      const path = `/apis/apps/v1/namespaces/default/deployments/${name}`;
      const uids = new Set();
      for (const [value, memory, readOnly, stored] of [
        ["", "1.5Gi", false, "1536Mi"],
        ["a", "1Gi", true, "1Gi"],
        ["", "2048Mi", false, "2Gi"],
      ]) {
        await deploy(define(value, memory, readOnly));
        const { metadata, spec } = await fetched(path);
        const [{ env, volumeMounts, resources, securityContext }] = spec.template.spec.containers;
        expect([spec.replicas, env[0].value ?? "", volumeMounts[0].readOnly ?? false]).toEqual([
          0,
          value,
          readOnly,
        ]);
        expect([resources.limits, securityContext]).toEqual([
          { cpu: "500m", memory: stored },
          { allowPrivilegeEscalation: false },
        ]);
        uids.add(metadata.uid);
      }
      expect([
        uids.size,
        (await fetched(core("persistentvolumeclaims", name))).spec.storageClassName,
      ]).toEqual([1, ""]);
    });

    test("what the program removes from a Secret leaves the cluster", async () => {
      const { deploy } = stackOn(provider);
      for (const [content, keys] of [
        [{ stringData: { a: "1", b: "2" } }, ["a", "b"]],
        [{ data: { c: btoa("3") } }, ["c"]],
        [{ stringData: { d: "4" } }, ["d"]],
        [{}, []],
      ]) {
        await deploy((sdk, stack) => new sdk.core.v1.Secret(stack, "it", { metadata: { name }, ...content }));
        expect(Object.keys((await fetched(core("secrets", name))).data ?? {})).toEqual(keys);
      }
    });

    test.for(["json", "hcl"])(
      "%s: `adopt` takes a live object over, and its first edit meets no conflict",
      async (syntax) => {
        const metadata = { name: `${name}-${syntax}`, namespace: "default" };
        const secret = { apiVersion: "v1", kind: "Secret", metadata, data: { key: btoa("live-secret") } };
        const before = [
          await cluster.apply(
            { apiVersion: "queue.example.com/v1", kind: "Topic", metadata, spec: { partitions: 1 } },
            "helm",
          ),
          await cluster.apply(secret, "helm"),
        ];
        const { deploy } = stackOn(provider, { syntax });
        const define = (partitions, key) => (sdk, stack) => {
          new sdk.queue.v1.Topic(stack, "topic", { metadata, spec: { partitions } }, { adopt: true });
          new sdk.core.v1.Secret(stack, "secret", { metadata, stringData: { key } }, { adopt: true });
        };
        const printed = await deploy(define(1, "live-secret"));
        expect(printed).not.toMatch(new RegExp(`live-secret|${secret.data.key}|deprecated`));
        await deploy(define(2, "new"));
        const after = await Promise.all([topic(metadata.name), core("secrets", metadata.name)].map(fetched));
        expect(after.map((each) => each.metadata.uid)).toEqual(before.map(({ body }) => body.metadata.uid));
        expect([after[0].spec.partitions, after[1].data]).toEqual([2, { key: btoa("new") }]);
      },
    );
  });

  const versioned = (name, version, options?) => (sdk, stack) =>
    new sdk.queue[version].Topic(
      stack,
      "it",
      { metadata: { name }, spec: { partitions: version.length } },
      options,
    );

  test.for(["json", "hcl"])(
    "%s: the kubectl provider moves an object to its next version in place",
    async (syntax) => {
      const { deploy } = stackOn("KubectlProvider", { syntax });
      const name = `in-place-${syntax}`;
      await deploy(versioned(name, "v1beta1"));
      const { uid } = (await fetched(topic(name))).metadata;
      expect(await deploy(versioned(name, "v1"))).toContain("0 added, 1 changed, 0 destroyed");
      expect(await fetched(topic(name))).toMatchObject({ metadata: { uid }, spec: { partitions: 2 } });
    },
  );

  test.for(["json", "hcl"])(
    "%s: the Kubernetes provider refuses that at plan, and its way forward works",
    async (syntax) => {
      const { tf, use, deploy } = stackOn("KubernetesProvider", { syntax });
      const name = `refused-${syntax}`;
      await deploy(versioned(name, "v1beta1"));
      const { uid } = (await fetched(topic(name))).metadata;
      await use(versioned(name, "v1"));
      const { status, text } = await tf.attempt("plan", "-target=kubernetes_manifest.it");
      expect(status).toBe(1);
      await tf.must(
        "state rm",
        .../`terraform state rm ([^`]+)`/.exec(text.replace(/\s+/g, " "))[1].split(" "),
      );
      await deploy(versioned(name, "v1", { adopt: true }));
      expect(await fetched(topic(name))).toMatchObject({ metadata: { uid }, spec: { partitions: 2 } });
      await tf.must("destroy", "-auto-approve");
      expect((await cluster.request(topic(name))).status).toBe(404);
    },
  );

  test.for(["json", "hcl"])(
    "%s: a stack moves to the kubectl provider with every uid unchanged",
    async (syntax) => {
      const { deploy } = stackOn("KubernetesProvider", { syntax });
      const metadata = { name: `moved-${syntax}` };
      const define = (data) => (sdk, stack) => {
        new sdk.queue.v1.Topic(stack, "topic", { metadata, spec: { notes: data } });
        new sdk.core.v1.ConfigMap(stack, "map", { metadata, data });
        new sdk.core.v1.Secret(stack, "secret", { metadata, stringData: data });
      };
      const paths = [topic(metadata.name), core("configmaps", metadata.name), core("secrets", metadata.name)];
      const live = () => Promise.all(paths.map(fetched));
      await deploy(define({ a: "1", b: "2" }));
      const uids = (await live()).map((each) => each.metadata.uid);

      const [, patch] = /--type merge -p '(.*)'/.exec(readFileSync(join(root, "docs/cdktf.md"), "utf8"));
      await cluster.request(paths[2], {
        method: "PATCH",
        body: JSON.parse(patch),
        type: "application/merge-patch+json",
      });
      await deploy(define({ a: "1", b: "2" }), PROVIDERS);
      await deploy(define({ a: "3" }), "KubectlProvider");
      const after = await live();
      expect(after.map((each) => each.metadata.uid)).toEqual(uids);
      expect([after[0].spec.notes, after[1].data, after[2].data]).toEqual([
        { a: "3" },
        { a: "3" },
        { a: btoa("3") },
      ]);
    },
  );
});
