import { readFileSync } from "node:fs";
import { dump, load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { crdCases } from "../support/manifests";
import { readTree, scratch, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { typecheck } from "../support/typecheck";
import { generateSdk, sentBy, writeProgram } from "./programs";

const built = new Map();
function sdkOfCase(number) {
  const { input } = crdCases.find(({ name }) => name.startsWith(number));
  if (!built.has(input)) built.set(input, generateSdk([input]));
  return built.get(input);
}
const hasPulumiKey = (manifest) => "id" in manifest || "urn" in manifest;

test.for(crdCases)(
  "$name: good manifests compile and arrive unchanged, bad ones do not compile",
  async ({ name, good, bad }) => {
    const sdk = await sdkOfCase(name);
    writeProgram(sdk, "good.ts", good);
    writeProgram(sdk, "bad.ts", bad);
    const errors = await typecheck(sdk.folder);
    expect(errors.filter(({ file }) => file !== "bad.ts")).toEqual([]);
    expect([...new Set(errors.map(({ line }) => line - 2))]).toEqual(bad.map((_, index) => index));

    const deliverable = good.filter((manifest) => !hasPulumiKey(manifest));
    expect(await sentBy(writeProgram(sdk, "run.ts", deliverable))).toEqual(deliverable);
  },
);

describe("what expect.md says beyond the manifests", () => {
  test("03: clashing types are both kept and reported, whatever the order of keys", async () => {
    const sdk = await sdkOfCase("03");
    expect(sdk.stderr).toMatch(/Gadget\.spec\.fooBar\.baz is named Gadget_Spec_FooBar_Baz/);
    expect(sdk.stderr).toMatch(/Gadget\.spec\.foo\.barBaz is named Gadget_Spec_Foo_BarBaz/);
    expect(sdk.stderr).toMatch(/GadgetSpec_Patch/);
    const source = load(readFileSync(crdCases.find(({ name }) => name.startsWith("03")).input, "utf8"));
    const reversed = dump(source, { sortKeys: (left, right) => (left < right ? 1 : -1) });
    const again = await generateSdk(["input.yaml"], {
      folder: writeTree(scratch(), { "input.yaml": reversed }),
    });
    expect(readTree(again.out)).toEqual(readTree(sdk.out));
  });

  test("05: real kinds keep their names, and the list kind comes from names.listKind", async () => {
    const { classes, stderr, read } = await sdkOfCase("05");
    expect(classes.get("kubernetes:example.com/v1:WidgetCollection")).toBe("sdk.example.v1.WidgetCollection");
    expect(read("example/v1/widgetPatch.js")).toContain('kind: "WidgetPatch"');
    expect(stderr).toContain("Widget gets no Patch class");
  });

  test("06: every kind has a class of its own name, beside the package's Provider", async () => {
    const { classes, read } = await sdkOfCase("06");
    for (const kind of ["Job", "JobArgs", "JobSpec", "JobConfig", "Provider"]) {
      expect(classes.get(`kubernetes:example.com/v1:${kind}`)).toBe(`sdk.example.v1.${kind}`);
    }
    expect(read("provider.d.ts")).toContain("class Provider extends pulumi.ProviderResource");
  });

  test("08: five groups give five modules", async () => {
    const { classes } = await sdkOfCase("08");
    expect([...classes.values()].filter((path) => path.endsWith(".Route"))).toEqual(
      ["_3d", "default_", "net_edge", "net_edge_example_com", "net_example_com"]
        .map((name) => `sdk.${name}.v1.Route`)
        .toSorted(),
    );
  });

  test("16: bare words are warned about, and `default: yes` on a boolean is true", async () => {
    const { stderr, read } = await sdkOfCase("16");
    expect(stderr).toMatch(/yaml-bare-word.*on, off/);
    expect(read("types/inputs/example/v1.d.ts")).toContain("Default: `true`.");
  });

  test("17: defaults are documented", async () => {
    expect((await sdkOfCase("17")).read("types/inputs/example/v1.d.ts")).toMatch(/Default: `\{.*\}`/);
  });

  test("19: a top-level id or urn fails loudly", async () => {
    const sdk = await sdkOfCase("19");
    expect(sdk.stderr).toMatch(
      /cannot send the top-level field "id"[^]*cannot send the top-level field "urn"/,
    );
    const manifests = crdCases.find(({ name }) => name.startsWith("19")).good.filter(hasPulumiKey);
    await expect(underMocks(writeProgram(sdk, "id.ts", manifests))).rejects.toThrow(
      /cannot send the top-level field 'id'/,
    );
  });

  test("20: an unserved version is left out and reported, and a deprecated one is marked", async () => {
    const { classes, stderr, read } = await sdkOfCase("20");
    expect(classes.has("kubernetes:example.com/v1alpha1:Queue")).toBe(false);
    expect(stderr).toContain("Queue v1alpha1 is not served");
    expect(read("example/v1beta1/queue.d.ts")).toContain("@deprecated Move to example.com/v1 Queue.");
    expect(classes.get("kubernetes:example.com/v2-0-1:Queue")).toBe("sdk.example.v2_0_1.Queue");
  });

  test("21: descriptions stay text", async () => {
    const text = (await sdkOfCase("21")).read("types/inputs/example/v1.d.ts");
    expect(text.replaceAll(/\/\*\*[^]*?\*\//g, "")).not.toContain("leaked");
    expect(text).toContain("{{ .Name }}, {{% note %}}, ${HOME} and `ticks`");
    expect(text).toContain("C:\\users\\new");
    expect(text).not.toMatch(/@internal|\u2028/);
  });

  test("22: exactly two kinds come out of a mixed file", async () => {
    const { classes, stderr } = await sdkOfCase("22");
    expect([...classes.values()].filter((path) => !/(List|Patch)$/.test(path))).toEqual([
      "sdk.example.v1.Apple",
      "sdk.example.v1.Pear",
    ]);
    expect(stderr).toBe("");
  });

  test("25: kinds with no schema are reported as untyped", async () => {
    expect((await sdkOfCase("25")).stderr).toMatch(/Bag .* untyped[^]*Blob .* untyped/);
  });
});
