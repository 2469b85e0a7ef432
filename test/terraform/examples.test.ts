// The examples for Linode, on the stand-in. The CDKTF one finds its provider with no set-up.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { describe, expect, onTestFinished, test } from "vitest";
import { generatePackage } from "../cdktf/packages";
import { linkPackage, withoutEngines } from "../support/downloads";
import { bareScratch, root, withoutShared, writeTree } from "../support/paths";
import { mustRun } from "../support/run";
import { typecheck } from "../support/typecheck";
import { LINODE_OVERRIDES, startStandIn } from "./support/linode";
import { engineIn, mirrorOnly } from "./support/workspace";

const example = (path) => readFileSync(join(root, "examples", path), "utf8");
const [CLUSTER, POOL] = ["linode_lke_cluster.cluster", "linode_lke_node_pool.batch"];

async function setUp(framework) {
  const server = await startStandIn();
  onTestFinished(server.stop);
  const args = [server.document, "--overrides", LINODE_OVERRIDES, "--name", "@specsmith/cdktf-linode"];
  const { folder, out } = await generatePackage(args, { framework });
  linkPackage(folder, "@specsmith/cdktf-linode", out);
  const env = { LINODE_URL: server.url, LINODE_TOKEN: server.token };
  const source = example("cdktf-linode/main.ts").replace('"cdktf"', `"${framework}"`);
  expect(await typecheck(writeTree(folder, { "main.ts": source }), { files: ["main.ts"] })).toEqual([]);

  /** Runs the program with these replacements in its text, and gives its stack's folder. */
  async function synth(edits = {}, variables = {}) {
    const text = Object.entries(edits).reduce((edited, [from, to]) => edited.replace(from, to), source);
    writeTree(folder, { "main.cjs": ts.transpile(text, { module: "commonjs", target: "es2022" }) });
    await mustRun(process.execPath, ["main.cjs"], {
      cwd: folder,
      env: { CDKTF_OUTDIR: "out", ...variables },
    });
    return join(folder, "out/stacks/apps");
  }
  const pools = async () => {
    const [cluster] = (await server.api("GET", "/lke/clusters")).data;
    return cluster ? (await server.api("GET", `/lke/clusters/${cluster.id}/pools`)).data : [];
  };
  // An empty home, so that no CLI config of this machine takes part.
  return { server, out, env: { ...env, HOME: bareScratch() }, synth, pools };
}

describe.skipIf(withoutShared || withoutEngines("tofu", "terraform"))(
  "the Linode examples (need ../shared)",
  () => {
    test.for(["tofu", "terraform"])("the CDKTF program lives its life with %s", async (program) => {
      const { server, env, synth, pools } = await setUp("cdktf");
      const tf = await engineIn(program, await synth(), env);
      async function apply(edits, expected) {
        await synth(edits);
        expect((await tf.applyPlan()).changes).toEqual(expected);
        expect(await tf.plan()).toEqual({});
        return (await pools())[1];
      }
      const made = await apply({}, { [CLUSTER]: "create", [POOL]: "create" });
      expect(made).toMatchObject({ autoscaler: { max: 4 }, taints: [{ effect: "NoSchedule" }] });

      const larger = { "max: 4": "max: 6" };
      expect(await apply(larger, { [POOL]: "update" })).toMatchObject({
        id: made.id,
        autoscaler: { max: 6 },
      });

      const [cluster] = (await server.api("GET", "/lke/clusters")).data;
      await server.api("PUT", `/lke/clusters/${cluster.id}/pools/${made.id}`, { labels: { by: "hand" } });
      expect((await apply(larger, { [POOL]: "update" })).labels).toEqual({ workload: "batch" });

      const retyped = { ...larger, "g6-standard-2": "g6-standard-4" };
      const replaced = await apply(retyped, { [POOL]: "replace" });
      expect([replaced.type, (await pools()).length]).toEqual(["g6-standard-4", 2]);

      await tf.must("state rm", POOL);
      const importing = {
        ...retyped,
        "app.synth()": `batch.importFrom("${cluster.id},${replaced.id}");\napp.synth()`,
      };
      expect((await apply(importing, { [POOL]: "import" })).id).toBe(replaced.id);

      await tf.destroy();
      expect(await pools()).toEqual([]);
    });

    test("it works with CDK Terrain as HCL, and so does the HCL example", async () => {
      const { out, env, synth, pools } = await setUp("cdktn");
      const byHand = writeTree(bareScratch(), { "main.tf": example("terraform/main.tf") });
      for (const [cwd, variables] of [
        [await synth({}, { SYNTH_HCL_OUTPUT: "true" })],
        [byHand, mirrorOnly(out)],
      ]) {
        const tf = await engineIn("tofu", cwd, { ...env, ...variables });
        await tf.apply();
        expect([(await pools())[1]?.labels, await tf.plan()]).toEqual([{ workload: "batch" }, {}]);
        await tf.destroy();
      }
    });
  },
);
