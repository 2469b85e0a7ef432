import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { root, scratch, shared, withoutShared } from "../support/paths";
import { generate } from "../support/run";
import { sampleDifferences } from "../support/samples";
import { typecheck } from "../support/typecheck";
import { schemaFaults } from "./support";

const DOCUMENTS = [
  "rest/digitalocean/DigitalOcean-public.v2.yaml",
  "rest/forgejo/swagger.v1.json",
  "rest/keycloak/openapi.json",
  "rest/netlify/swagger.yml",
  "rest/tailscale/tailscale-v2-openapi.yaml",
  "linode/linode-4.176.0.yaml",
  "linode/linode-4.189.0.yaml",
  "linode/linode-4.215.0-merged.json",
];

/** The paths that take a POST and have an item with a GET and a DELETE, found with none of the generator's code. */
function plainCollections(file) {
  const { paths } = load(readFileSync(file, "utf8"));
  const unnamed = (path) => path.replace(/\{.*?\}/g, "{}");
  const items = new Set(
    Object.keys(paths)
      .filter((path) => paths[path].get && paths[path].delete)
      .map(unnamed),
  );
  return Object.keys(paths).filter((path) => paths[path].post && items.has(`${unnamed(path)}/{}`));
}

describe.skipIf(withoutShared)("documents in ../shared", () => {
  test.for(DOCUMENTS)(
    "%s compiles unedited, and at least 80% of its plain paths are resources",
    async (name) => {
      const [file, out] = [shared("specs", name), join(scratch(), "sdk")];
      await generate([file, "--out", out, ...(name.startsWith("rest/") ? ["--client"] : [])]);
      expect(await typecheck(out)).toEqual([]);
      if (!withoutEngines("pulumi")) expect(await schemaFaults(join(out, "schema.json"))).toBe("");

      const { resources } = JSON.parse(readFileSync(join(out, "api.json"), "utf8"));
      const created = new Set(
        resources.filter((each) => each.read && each.delete).map(({ create }) => create.path),
      );
      const plain = plainCollections(file);
      const missed = plain.filter((path) => !created.has(path));
      expect(plain.length).toBeGreaterThan(1);
      expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(0.2 * plain.length);
    },
  );

  test("the golden node pool matches the LkeNodePool sample member for member", () => {
    const file = join(root, "test/golden/rest-node-pool/expected/lkeNodePool.d.ts");
    expect(sampleDifferences(file, "pulumi-linode-lkeNodePool")).toEqual([]);
  });
});
