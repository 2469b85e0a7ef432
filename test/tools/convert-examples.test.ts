import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { copyPublished, linkPackage } from "../support/downloads";
import { crdCases, crdProjects, exampleManifests } from "../support/manifests";
import { listTree, scratch, shared, withoutShared, writeTree } from "../support/paths";
import { secret } from "../support/pulumi-mocks";
import { generate, specsmith } from "../support/run";
import { registered, synthesised } from "./programs";

/** Undoes Terraform's escapes. */
const asTerraformReads = (value) =>
  JSON.parse(JSON.stringify(value).replace(/\$\$\{|%%\{/g, (each) => each.slice(1)));

/** Both engines take a null for a field that is not set, as Kubernetes does. */
const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_key, each) => each ?? undefined));

describe.skipIf(withoutShared)("the example manifests of every CRD project (needs ../shared)", () => {
  const examples = crdProjects.flatMap(exampleManifests);
  const files = [...new Set(examples.map(({ file }) => file))];
  const keyOf = ({ apiVersion, kind }) => `${apiVersion} ${kind}`;

  /** Converts them all with two SDKs, and returns the objects that were not reported as unknown. */
  async function convertAll(target) {
    const cwd = scratch();
    const only = [...new Set(examples.map(({ manifest }) => `*${manifest.kind}`))].filter(
      (each) => !UNDEFINED.has(each.slice(1)),
    );
    const definitions = crdProjects.flatMap((project) =>
      listTree(shared("crds", project))
        .filter((path) => !path.startsWith("examples/"))
        .map((path) => shared("crds", project, path)),
    );
    await generate(
      [
        ...definitions,
        shared("specs/kubernetes/swagger-1.36.json"),
        "--only",
        only.join(),
        "--name",
        "all",
        "--target",
        target,
      ],
      { cwd },
    );
    linkPackage(cwd, "all", join(cwd, "sdk/all"));
    const { stdout, stderr } = await specsmith(["convert", ...files], { cwd });
    const unknown = new Set([...stderr.matchAll(/no class for (\S+ \w+),/g)].map(([, key]) => key));
    expect(stderr).not.toContain("invalid-field");
    return {
      cwd,
      stdout,
      unknown,
      manifests: examples.map(({ manifest }) => manifest).filter((each) => !unknown.has(keyOf(each))),
    };
  }
});
