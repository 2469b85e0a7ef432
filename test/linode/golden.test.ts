import { expect, test } from "vitest";
import { digestOf } from "../support/package-checks";
import { listTree } from "../support/paths";
import { descriptionOf, generateLinode, isMissing, needs, VERSIONS } from "./documents";

for (const version of VERSIONS) {
  test.skipIf(isMissing(version))(`Linode ${version}${needs(version)}`, async () => {
    const folder = await generateLinode(version);
    const { resources, functions } = descriptionOf(folder);
    const counts = {
      resources: resources.length,
      functions: functions.length,
      files: listTree(folder).length,
    };
    expect({ ...counts, digest: digestOf(folder) }).toMatchSnapshot();
  });
}
