import { expect, test } from "vitest";
import { crdProjects, exampleManifests } from "../support/manifests";
import { shared, withoutShared } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { generateSdk, sentBy, tokenOf, writeProgram } from "./programs";

test.skipIf(withoutShared)("the CRD projects are there (needs ../shared)", () => {
  expect(crdProjects).toContain("provider-upjet-gcp");
});

test.for(crdProjects)(
  "%s type-checks, and its examples compile and arrive unchanged (needs ../shared)",
  async (project) => {
    const sdk = await generateSdk([shared("crds", project)]);
    const manifests = exampleManifests(project)
      .map(({ manifest }) => manifest)
      .filter((manifest) => sdk.classes.has(tokenOf(manifest)));
    expect(manifests.length).toBeGreaterThan(0);
    const program = writeProgram(sdk, "examples.ts", manifests);
    expect(await typecheck(sdk.folder)).toEqual([]);
    expect(await sentBy(program)).toEqual(manifests);
  },
);
