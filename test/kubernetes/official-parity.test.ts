import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Project } from "ts-morph";
import { beforeAll, describe, expect, test } from "vitest";
import { copyPublished } from "../support/downloads";
import { exportMismatches } from "../support/package-checks";
import { listTree, shared, withoutShared, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { declarationDifferences, sampleDifferences } from "../support/samples";
import { typecheck } from "../support/typecheck";
import { generateSdk } from "./programs";

const swagger = (version) => shared(`specs/kubernetes/swagger-${version}.json`);

/** Versions that Kubernetes served and the published SDK has no alias for. */
const ADDED_ALIASES =
  /:(certificates\.k8s\.io\/v1alpha1:PodCertificateRequest|scheduling\.k8s\.io\/v1alpha1:Workload)/;

describe.skipIf(withoutShared)("against @pulumi/kubernetes 4.31.0 (needs ../shared)", () => {
  let ours, official, classFiles;
  beforeAll(async () => {
    ours = await generateSdk([swagger("1.36")]);
    official = await copyPublished("@pulumi/kubernetes@4.31.0", join(ours.folder, "official"));
    classFiles = listTree(official)
      .filter((path) => /^[a-z]+\/v\w+\/(?!index)\w+\.d\.ts$/.test(path) && existsSync(join(ours.out, path)))
      .map((path) => path.slice(0, -".d.ts".length));
  });

  test("every class of ours is there under the same path", () => {
    expect(classFiles).toHaveLength(ours.classes.size);
    expect(classFiles.length).toBeGreaterThan(230);
  });

  test("classes and their arguments have the same members", () => {
    const differences = [
      ...classFiles,
      "provider",
      "apiextensions/customResource",
      "apiextensions/customResourcePatch",
    ].flatMap((path) =>
      declarationDifferences(
        ours.read(`${path}.d.ts`),
        readFileSync(join(official, `${path}.d.ts`), "utf8"),
      ).map((difference) => difference.split(": ours is")[0].replace(/ Property\w+/, "")),
    );
    expect(differences).toEqual([
      "missing: NetworkPolicy status",
      "missing: NetworkPolicyPatch status",
      "different: PriorityClassArgs value",
    ]);
  });

  test("input and output types have the same names and fields", () => {
    const project = new Project({
      skipLoadingLibFiles: true,
      compilerOptions: { noResolve: true, types: [] },
    });
    const differences = ["input", "output"].flatMap((side) => {
      const theirs = project.addSourceFileAtPath(join(official, `types/${side}.d.ts`));
      return listTree(join(ours.out, `types/${side}s`)).flatMap((path) => {
        const [group, version] = path.slice(0, -".d.ts".length).split("/");
        const namespace = theirs.getModuleOrThrow(group).getModuleOrThrow(version);
        const fields = (declaration) =>
          declaration
            .getType()
            .getProperties()
            .map((field) => field.getName());
        return project
          .addSourceFileAtPath(join(ours.out, `types/${side}s`, path))
          .getInterfaces()
          .flatMap((declaration) => {
            const wanted = namespace.getInterface(declaration.getName());
            const extra = wanted
              ? fields(declaration).filter((field) => !fields(wanted).includes(field))
              : ["*"];
            return extra.map((field) => `${side} ${group}.${version}.${declaration.getName()}.${field}`);
          });
      });
    });
    expect(differences).toEqual([]);
  });

  test("every class registers the same token, inputs, aliases, secrets and plugin version", async () => {
    const program = (sdk) => `
      for (const [path, keys] of ${JSON.stringify(classFiles.map((path) => [path, JSON.parse(/inputs: (.*),/.exec(ours.read(`${path}.js`))[1])]))}) {
        const [Class] = Object.values(require("./${sdk}/" + path));
        const made = new Class(path, Object.fromEntries(keys.map((key) => [key, { given: key }])));
        Class.get(path + "-read", "space/name");
        if (!Class.isInstance(made) || Class.isInstance({}) || !made.metadata.apply) throw new Error(path);
        console.log(Class.name, Class.__pulumiType);
      }
      const { Provider } = require("./${sdk}/provider");
      new Provider("plain");
      new Provider("full", { context: "c", enableServerSideApply: false, kubeClientSettings: { qps: 5 }, helmReleaseSettings: {} });
      const { CustomResource, CustomResourcePatch } = require("./${sdk}/apiextensions");
      const args = { apiVersion: "example.com/v1", kind: "Widget", spec: { size: 1 } };
      console.log(new CustomResource("untyped", args).getInputs());
      new CustomResourcePatch("untyped-patch", args);
      CustomResource.get("untyped-read", { ...args, id: "space/name" });`;
    writeTree(ours.folder, { "ours.cjs": program("sdk"), "official.cjs": program("official") });
    const env = { KUBECONFIG: "from-env", PULUMI_K8S_CLIENT_BURST: "7", PULUMI_K8S_ENABLE_PATCH_FORCE: "T" };
    const registered = async (file) => {
      const { resources, printed } = await underMocks(join(ours.folder, file), { env });
      const comparable = resources.map((each) => ({
        ...each,
        aliases: each.aliases?.filter((alias) => !ADDED_ALIASES.test(alias)),
      }));
      return { printed, ...Object.fromEntries(comparable.map((each) => [each.name, each])) };
    };
    const [actual, expected] = [await registered("ours.cjs"), await registered("official.cjs")];
    expect(Object.keys(actual)).toHaveLength(2 * classFiles.length + 6);
    expect(actual).toEqual(expected);
  });

  test("what is valid for the published SDK is valid for ours", async () => {
    const paths = [...ours.classes.values()].filter((path) => !/NetworkPolicy|PriorityClass/.test(path));
    const lines = paths.map((path, index) => {
      const published = path.replace("sdk.", "official.");
      return `export const args${index} = (args: ${published}Args): ${path}Args => args;`;
    });
    writeTree(ours.folder, {
      "assignable.ts": [
        'import * as sdk from "./sdk/index.js";',
        'import * as official from "./official/index.js";',
        ...lines,
      ].join("\n"),
    });
    expect(await typecheck(ours.folder, { files: ["assignable.ts"] })).toEqual([]);
  });

  test.for([
    ["sdk", "official/core/v1"],
    ["official/core/v1", "sdk"],
  ])("a reference becomes the published class, with %s loaded first", async (order) => {
    writeTree(ours.folder, {
      "both.cjs": `
        ${order.map((path) => `require("./${path}");`).join("")}
        const registered = require("@pulumi/pulumi").runtime.getResourceModule("kubernetes", "core/v1", "");
        const pod = registered.construct("pod", "kubernetes:core/v1:Pod", undefined);
        console.log(pod instanceof require("./official/core/v1").Pod);`,
    });
    expect((await underMocks(join(ours.folder, "both.cjs"))).printed).toBe("true");
  });
});

describe.skipIf(withoutShared)("1.31, 1.35 and 1.36 merged (needs ../shared)", () => {
  let merged;
  beforeAll(async () => {
    merged = await generateSdk(["1.36", "1.31", "1.35"].map(swagger));
  });

  test.for([
    ["coordination/v1alpha1/leaseCandidate", "pulumi-kubernetes-leaseCandidate"],
    ["certificates/v1beta1/podCertificateRequestPatch", "pulumi-kubernetes-podCertificateRequestPatch"],
    ["scheduling/v1alpha2/workloadPatch", "pulumi-kubernetes-workloadPatch"],
  ])("%s matches its sample", ([path, sample]) => {
    expect(sampleDifferences(join(merged.out, `${path}.d.ts`), sample)).toEqual([]);
  });

  test("the newest definition wins whole, whatever the order of the inputs", async () => {
    const newest = await generateSdk([swagger("1.36")]);
    for (const path of [
      "types/inputs/apps/v1.d.ts",
      "scheduling/v1/priorityClass.d.ts",
      "core/v1/pod.d.ts",
    ]) {
      expect(merged.read(path)).toBe(newest.read(path));
    }
  });

  test.for([5, 7])("it passes TypeScript %i with skipLibCheck off", async (compiler) => {
    expect(await typecheck(merged.out, { compiler })).toEqual([]);
  });

  test("every .js exports what its .d.ts declares", async () => {
    expect(await exportMismatches(merged.out)).toEqual([]);
  });
});
