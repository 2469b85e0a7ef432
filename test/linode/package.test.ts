import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Project } from "ts-morph";
import { beforeAll, describe, expect, test } from "vitest";
import { functionToken, resourceToken } from "../../generator/runtime/rest/pulumi/tokens";
import { publishedPackage } from "../support/downloads";
import { exportMismatches } from "../support/package-checks";
import { listTree, withoutShared } from "../support/paths";
import { sampleDifferences } from "../support/samples";
import { typecheck } from "../support/typecheck";
import { descriptionOf, generateLinode, isMissing, needs, overrides, VERSIONS } from "./documents";

/** How many of the official package's 38 resources and 74 functions each document has the paths for. */
const OFFICIAL_COUNTS = {
  "4.151.1": [31, 53],
  "4.176.0": [33, 62],
  "4.189.0": [35, 68],
  "4.215.0": [35, 72],
};

const read = (...path) => readFileSync(join(...path), "utf8");

/** The token in each top-level module of the official package, by the module's file. */
function officialTokens(official) {
  const modules = listTree(official).filter((path) => /^\w+\.js$/.test(path) && path !== "index.js");
  return new Map(
    modules.map((path) => [path, /["'](linode:index\/\w+:\w+)["']/.exec(read(official, path))?.[1]]),
  );
}

/** The members of each `outputs.LkeNodePool...` interface, inherited ones included. */
function poolTypes(folder) {
  const file = new Project({ useInMemoryFileSystem: true }).createSourceFile(
    "output.d.ts",
    read(folder, "types/output.d.ts"),
  );
  const members = (type) =>
    type
      .getType()
      .getProperties()
      .map((member) => member.getDeclarations()[0].getText());
  const types = file.getInterfaces().filter((type) => type.getName().startsWith("LkeNodePool"));
  return Object.fromEntries(types.map((type) => [type.getName(), members(type).toSorted()]));
}

for (const version of VERSIONS) {
  describe.skipIf(isMissing(version))(`the package from Linode ${version}${needs(version)}`, () => {
    let folder, official, api;
    beforeAll(async () => {
      folder = await generateLinode(version);
      official = await publishedPackage("@pulumi/linode@5.1.1");
      api = descriptionOf(folder);
    });

    test.skipIf(withoutShared)("LkeNodePool is the sample, member for member (needs ../shared)", () => {
      expect(sampleDifferences(join(folder, "lkeNodePool.d.ts"), "pulumi-linode-lkeNodePool")).toEqual([]);
    });

    test("LkeNodePool's output types are the official ones", () => {
      expect(poolTypes(folder)).toEqual(poolTypes(official));
    });

    test("type-checks, and exports what it declares", async () => {
      expect(await typecheck(folder)).toEqual([]);
      expect(await exportMismatches(folder)).toEqual([]);
    });

    test("has no input whose change the overrides leave undecided", () => {
      const undecided = api.resources.flatMap(({ name: resource, type, updates, replaceOn }) => {
        const decided = new Set([...replaceOn, ...updates.flatMap(({ fields }) => fields)]);
        const { createOnly = [] } = overrides.resources[resource];
        const refused = new Set(createOnly.map((path) => path.split(".").at(-1)));
        return api.types[type].properties
          .filter(
            ({ name, wireName, input }) => input !== "none" && !decided.has(name) && !refused.has(wireName),
          )
          .map(({ name }) => `${resource} ${name}`);
      });
      expect(undecided).toEqual([]);
    });

    test("has the official names, files and tokens", () => {
      const theirs = new Map([...officialTokens(official)].map(([file, token]) => [token, file]));
      const resources = api.resources.map(({ name }) => resourceToken(api.name, name));
      const functions = api.functions.map(({ name }) => functionToken(api.name, name));
      expect([...resources, ...functions].filter((token) => !theirs.has(token))).toEqual([
        "linode:index/getLkeNodePools:getLkeNodePools",
      ]);
      const shared = [resources, functions].map((tokens) => tokens.filter((token) => theirs.has(token)));
      expect(shared.map((tokens) => tokens.length)).toEqual(OFFICIAL_COUNTS[version]);
      for (const token of shared.flat()) expect(read(folder, theirs.get(token))).toContain(token);
    });
  });
}
