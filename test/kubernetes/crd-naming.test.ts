import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listTree, scratch, writeTree } from "../support/paths";
import { secret, underMocks } from "../support/pulumi-mocks";
import { generate, specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { crd, sdkOf, sentBy, writeProgram } from "./programs";

const object = (properties) => ({ type: "object", properties });
const mainClasses = ({ classes }) => [...classes.values()].filter((path) => !/(List|Patch)$/.test(path));
const manifest = (rest) => ({ apiVersion: "example.com/v1", kind: "Widget", ...rest });

async function aliasesOf(sdk, token) {
  writeTree(sdk.folder, {
    "aliases.cjs": `const sdk = require("./sdk"); new ${sdk.classes.get(token)}("r");`,
  });
  const { resources } = await underMocks(join(sdk.folder, "aliases.cjs"));
  return resources[0].aliases.map((alias) => alias.slice("kubernetes:".length));
}

describe("aliases", () => {
  test("cover listed and conventional earlier versions, within the kind's own group", async () => {
    const sdk = await sdkOf([crd({ versions: ["v2", "v3alpha1", "legacy"] }), crd({ group: "other.org" })]);
    const aliases = await aliasesOf(sdk, "kubernetes:example.com/v2:Widget");
    const versions = ["v3alpha1", "legacy", "v2beta1", "v2alpha1", "v1", "v1beta2", "v1beta1", "v1alpha5"];
    expect(aliases).toEqual(
      expect.arrayContaining(versions.map((version) => `example.com/${version}:Widget`)),
    );
    expect(aliases.filter((alias) => !alias.startsWith("example.com/") || alias.includes("/v2:"))).toEqual(
      [],
    );
    expect(await aliasesOf(sdk, "kubernetes:example.com/v2:WidgetPatch")).toContain(
      "example.com/v1:WidgetPatch",
    );
  });

  test("stop short of later versions that the CRD does not list", async () => {
    const sdk = await sdkOf([crd({ versions: ["v1alpha3"] })]);
    expect(await aliasesOf(sdk, "kubernetes:example.com/v1alpha3:Widget")).toEqual([
      "example.com/v1alpha1:Widget",
      "example.com/v1alpha2:Widget",
    ]);
  });

  test("of a built-in kind come from its history, and from convention where it is newer than that", async () => {
    const definition = (version, kind) => [
      `io.k8s.api.apps.${version}.${kind}`,
      {
        "x-kubernetes-group-version-kind": [{ group: "apps", version, kind }],
        properties: { metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" } },
      },
    ];
    const definitions = Object.fromEntries([definition("v1", "DaemonSet"), definition("v1alpha2", "Future")]);
    const sdk = await sdkOf({ swagger: "2.0", definitions });
    expect(await aliasesOf(sdk, "kubernetes:apps/v1:DaemonSet")).toEqual([
      "apps/v1beta2:DaemonSet",
      "extensions/v1beta1:DaemonSet",
    ]);
    expect(await aliasesOf(sdk, "kubernetes:apps/v1alpha2:Future")).toEqual(["apps/v1alpha1:Future"]);
  });

  test("never tie a custom kind to a built-in one of the same name", async () => {
    const sdk = await sdkOf([crd({ kind: "Ingress", versions: ["v1alpha1"] })]);
    expect(await aliasesOf(sdk, "kubernetes:example.com/v1alpha1:Ingress")).toEqual([]);
  });
});

describe("names", () => {
  test("follow crd2pulumi", async () => {
    const spec = {
      listeners: { type: "array", items: object({ "retry-policy": object({ a: {} }) }) },
      args: object({ a: {} }),
    };
    const sdk = await sdkOf([crd({ group: "cert-manager.io", kind: "HTTPRoute", spec })]);
    expect(listTree(sdk.out)).toContain("cert_manager/v1/httproute.js");
    for (const name of [
      "Spec",
      "SpecListeners",
      "SpecListenersRetryPolicy",
      "SpecArguments",
      "SpecListenersPatch",
    ]) {
      expect(sdk.read("types/inputs/cert_manager/v1.d.ts")).toContain(`export interface HTTPRoute${name} `);
    }
  });

  test("a second group with the same first label takes the short name from both", async () => {
    const [first, second] = [crd({ group: "compute.b.io" }), crd({ group: "compute.a.io" })];
    expect(mainClasses(await sdkOf([first]))).toEqual(["sdk.compute.v1.Widget"]);
    expect(mainClasses(await sdkOf([first, second]))).toEqual([
      "sdk.compute_a_io.v1.Widget",
      "sdk.compute_b_io.v1.Widget",
    ]);
    expect(mainClasses(await sdkOf([first, second], ["--only", "compute.a.io"]))).toEqual([
      "sdk.compute_a_io.v1.Widget",
    ]);
  });

  test("the config pins a module's name, and a bad pin is refused", async () => {
    const crds = [crd({ group: "compute.b.io" }), crd({ group: "compute.a.io" })];
    const project = (modules) =>
      writeTree(scratch(), {
        "crds.json": crds,
        "specsmith.yaml": { packages: [{ name: "p", inputs: ["crds.json"], modules }] },
      });
    const cwd = project({ "compute.b.io": "compute" });
    await generate([], { cwd });
    expect(listTree(join(cwd, "sdk/p"))).toEqual(
      expect.arrayContaining(["compute/v1/widget.js", "compute_a_io/v1/widget.js"]),
    );
    for (const [modules, message] of [
      [{ "compute.c.io": "x" }, /not in the input[^]*Did you mean "compute.a.io"/],
      [{ "compute.b.io": "../x" }, /cannot give compute.b.io the name/],
      [{ "compute.b.io": "same", "compute.a.io": "same" }, /cannot give compute.a.io the name "same"/],
    ]) {
      expect((await specsmith(["generate"], { cwd: project(modules) })).stderr).toMatch(message);
    }
  });

  test("no two paths differ only by case", async () => {
    const sdk = await sdkOf([crd({ kind: "DnsZone" }), crd({ kind: "DNSZone" }), crd({ kind: "Dnszone" })]);
    const paths = listTree(sdk.out).map((path) => path.toLowerCase());
    expect(new Set(paths).size).toBe(paths.length);
    expect(mainClasses(sdk).toSorted()).toEqual(
      ["DNSZone", "DnsZone", "Dnszone"].map((name) => `sdk.example.v1.${name}`),
    );
    expect(sdk.stderr).toContain("the file of DNSZone is named");
  });
});

describe("--only and --exclude", () => {
  const crds = [
    crd({ group: "gateway.example.com", kind: "Gateway", versions: ["v1", "v1beta1"] }),
    crd({ group: "gateway.example.com", kind: "Route" }),
    crd({ group: "mesh.example.com", kind: "Route" }),
  ];

  test.for([
    [["--only", "Gateway"], "gateway.v1.Gateway gateway.v1beta1.Gateway"],
    [["--only", "gateway"], "gateway.v1.Gateway gateway.v1.Route gateway.v1beta1.Gateway"],
    [["--only", "route"], "gateway.v1.Route mesh.v1.Route"],
    [
      ["--only", "gateway.example.com/v1beta1,mesh.example.com/v1/Route"],
      "gateway.v1beta1.Gateway mesh.v1.Route",
    ],
    [
      ["--only", "*.example.com", "--exclude", "v1beta1", "--exclude", "mesh/Route"],
      "gateway.v1.Gateway gateway.v1.Route",
    ],
  ])("%j", async ([flags, expected]) => {
    expect(
      mainClasses(await sdkOf(crds, flags))
        .join(" ")
        .replaceAll("sdk.", ""),
    ).toBe(expected);
  });

  test("the package holds only the types that its kinds reach", async () => {
    const sdk = await sdkOf(crds, ["--only", "Gateway"]);
    expect(sdk.read("types/inputs/gateway/v1.d.ts")).not.toContain("Route");
    expect(await typecheck(sdk.folder)).toEqual([]);
  });

  test("a pattern that matches nothing suggests near names", async () => {
    await expect(sdkOf(crds, ["--only", "Gatway"])).rejects.toThrow(
      /"Gatway" matches nothing[^]*Did you mean "Gateway"/,
    );
  });
});

describe("fields", () => {
  const root = object({ spec: object({ a: {} }), status: object({ ready: { type: "boolean" } }) });

  test("status is an input only where no controller owns it", async () => {
    const written = manifest({ status: { ready: true } });
    const plain = await sdkOf([crd({ root })]);
    expect(await sentBy(writeProgram(plain, "program.ts", [written]))).toEqual([written]);
    expect(await typecheck(plain.folder)).toEqual([]);
    const owned = await sdkOf([crd({ root, subresources: { status: {} } })]);
    writeProgram(owned, "program.ts", [written]);
    expect(await typecheck(owned.folder)).toMatchObject([{ message: expect.stringContaining("status") }]);
  });

  test("an embedded resource needs apiVersion and kind, and has ObjectMeta", async () => {
    const template = {
      type: "object",
      "x-kubernetes-embedded-resource": true,
      "x-kubernetes-preserve-unknown-fields": true,
    };
    const sdk = await sdkOf([crd({ spec: { template } })]);
    const pod = { apiVersion: "v1", kind: "Pod", metadata: { labels: { a: "b" } }, spec: {} };
    const templates = [pod, { ...pod, kind: undefined }, { ...pod, metadata: { labels: { a: 1 } } }];
    writeProgram(
      sdk,
      "program.ts",
      templates.map((each) => manifest({ spec: { template: each } })),
    );
    expect((await typecheck(sdk.folder)).map(({ line }) => line)).toEqual([3, 4]);
  });

  test("constraints and rules are documented, and readOnly hides nothing", async () => {
    const port = {
      type: "integer",
      minimum: 1,
      readOnly: true,
      "x-kubernetes-validations": [{ rule: "self != 22" }],
    };
    const text = (await sdkOf([crd({ spec: { port } })])).read("types/inputs/example/v1.d.ts");
    expect(text).toMatch(/Constraints: minimum `1`\.\n.*Rule: `self != 22`\n.*\n +port\?/);
  });

  test("a key that Pulumi would lose is refused, and an undeclared one is sent", async () => {
    const sdk = await sdkOf([crd()]);
    const undeclared = manifest({ extra: 1 });
    expect(await sentBy(writeProgram(sdk, "undeclared.ts", [undeclared]))).toEqual([undeclared]);
    writeTree(sdk.folder, {
      "proto.cjs": `new (require("./sdk").example.v1.Widget)("r", { spec: JSON.parse('{"__proto__": 1}') });`,
    });
    await expect(underMocks(join(sdk.folder, "proto.cjs"))).rejects.toThrow(
      "cannot send the field '__proto__'",
    );
  });

  test("the data of a kind named Secret is secret", async () => {
    const sdk = await sdkOf([crd({ kind: "Secret", root: object({ data: { type: "object" } }) })]);
    const { resources } = await underMocks(
      writeProgram(sdk, "program.ts", [manifest({ kind: "Secret", data: { a: "b" } })]),
    );
    expect(resources).toMatchObject([{ inputs: { data: secret({ a: "b" }) }, secrets: ["data"] }]);
  });
});

test("two packages with kinds of one module share a program, and each rebuilds its own references", async () => {
  const [first, second] = [
    await sdkOf([crd()]),
    await sdkOf([crd({ kind: "Gadget" })], ["--plugin-version", "4.34.2"]),
  ];
  writeTree(first.folder, {
    "both.cjs": `
      const [{ Widget }, { Gadget }] = ${JSON.stringify([first.out, second.out])}.map((path) => require(path).example.v1);
      const { construct } = require("@pulumi/pulumi").runtime.getResourceModule("kubernetes", "example.com/v1", "");
      const [widget, gadget, other] = ["Widget", "Gadget", "Other"].map((kind) => construct(kind, "kubernetes:example.com/v1:" + kind));
      console.log(widget instanceof Widget, gadget instanceof Gadget, "urn" in other);`,
  });
  const { printed, resources } = await underMocks(join(first.folder, "both.cjs"));
  expect(printed).toBe("true true true");
  expect(Object.fromEntries(resources.map(({ name, version }) => [name, version]))).toMatchObject({
    Widget: "4.31.0",
    Gadget: "4.34.2",
  });
});

test("classes load on first use, and by require, ES module import and deep import", async () => {
  const sdk = await sdkOf([crd(), crd({ kind: "Gadget" })]);
  writeTree(sdk.folder, {
    "lazy.cjs": `require("./sdk").example.v1.Widget; console.log(Object.keys(require.cache).filter((path) => /(widget|gadget)\\w*\\.js$/.test(path)).length);`,
    "sdk/named.mjs": `import { example } from "crds"; import { Widget } from "crds/example/v1"; import { Widget as Deep } from "crds/example/v1/widget";
      console.log(example.v1.Widget === Widget && Widget === Deep);`,
  });
  expect((await underMocks(join(sdk.folder, "lazy.cjs"))).printed).toBe("1");
  expect((await underMocks(join(sdk.out, "named.mjs"))).printed).toBe("true");
});
