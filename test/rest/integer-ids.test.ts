import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeTree } from "../support/paths";
import { generate } from "../support/run";
import { typecheck } from "../support/typecheck";
import { crud, documentOf, inPath, integer, listOf, object, string } from "./support";

test("only ids take a string output", async () => {
  const id = { ...integer, readOnly: true };
  const number = [inPath("number", integer)];
  const fields = { node_count: integer, ports: listOf(integer), zone_id: integer, disk_ids: listOf(integer) };
  const limits = object({ max: integer, image_id: integer });
  const paths = {
    ...crud("/clusters", { body: object({ id, label: string }) }),
    ...crud("/clusters/{number}/pools", {
      item: "/clusters/{number}/pools/{id}",
      parameters: number,
      body: object({ ...fields, limits, owner: integer }),
      returns: object({ id, ...fields, limits, owner: object({ id: integer }) }),
    }),
  };
  paths["/clusters/{number}/pools"].parameters = number;
  const cwd = writeTree(scratch(), {
    "api.json": documentOf(paths),
    "use.ts": `import { Cluster, ClusterPool, getClusterPoolOutput } from "./sdk/acme";
      const { id, label } = new Cluster("a", {});
      new ClusterPool("ids", { clusterNumber: id, zoneId: id, diskIds: [id], owner: id, limits: { imageId: id } });
      getClusterPoolOutput({ clusterNumber: id, id });
      new ClusterPool("count", { clusterNumber: 1, nodeCount: label });
      new ClusterPool("list", { clusterNumber: 1, ports: [label] });
      new ClusterPool("nested", { clusterNumber: 1, limits: { max: label } });`,
  });
  await generate(["api.json"], { cwd });
  const errors = await typecheck(cwd, { files: ["use.ts"] });
  expect(errors).toMatchObject([5, 6, 7].map((line) => ({ line })));
  expect(readFileSync(join(cwd, "sdk/acme/clusterPool.d.ts"), "utf8")).toContain(
    "nodeCount?: pulumi.Input<number | undefined>;",
  );
});
