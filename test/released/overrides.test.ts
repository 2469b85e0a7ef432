// The overrides files that 0.1.0 came with, unchanged, still generate their resources.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseText } from "../../generator/load/parse";
import { descriptionOf, documentOf } from "../linode/documents";
import { startGitea } from "../provider/support/gitea";
import { withoutEngines } from "../support/downloads";
import { root, scratch, withoutShared } from "../support/paths";
import { generate } from "../support/run";

/** The resources that the file declares, and those of the package that it gives. */
async function resourcesOf(name, document) {
  const [file, folder] = [join(root, "test/released/overrides", `${name}.yaml`), join(scratch(), name)];
  await generate([document, "--name", name, "--overrides", file, "--out", folder]);
  return {
    declared: Object.keys(parseText(readFileSync(file, "utf8"), file).values[0].resources),
    generated: descriptionOf(folder).resources.map((resource) => resource.name),
  };
}

test("Linode's", async () => {
  const { generated } = await resourcesOf("linode", await documentOf("4.151.1"));
  expect(generated).toEqual(expect.arrayContaining(["Instance", "LkeCluster", "LkeNodePool", "Volume"]));
});

test.skipIf(withoutShared)("Linode's, with a later document (needs ../shared)", async () => {
  const { generated } = await resourcesOf("linode", await documentOf("4.215.0"));
  expect(generated).toEqual(expect.arrayContaining(["Instance", "Vpc", "VpcSubnet", "PlacementGroup"]));
});

test.skipIf(withoutEngines("gitea"))("Gitea's", async () => {
  const server = await startGitea();
  onTestFinished(server.stop);
  const { declared, generated } = await resourcesOf("gitea", server.document);
  expect(generated).toEqual(expect.arrayContaining(declared));
});
