// What a program that uses a package pays, net of the framework below it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cost, medians, node, runSteps, table } from "./measure.mjs";
import { cli, emptyFolder, peers, root, shared } from "./workspace.mjs";

/** Generates a package where a program in `folder` finds it as an installed one. */
const install = (folder, name, ...args) =>
  runSteps([node(cli, "generate", ...args, "--name", name, "--out", join(folder, "node_modules", name))]);

const net = (total, base) => ({
  seconds: total.seconds - base.seconds,
  megabytes: total.megabytes - base.megabytes,
});
const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;

const PULUMI_ONLY = `import * as pulumi from "@pulumi/pulumi";
export const name = pulumi.output({ name: "web" }).name;
`;

const pulumiProgram = (sdk) => `${PULUMI_ONLY}import * as k8s from "${sdk}";
const labels = { app: "web" };
const deployment = new k8s.apps.v1.Deployment("web", {
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: "web", image: "web:1", ports: [{ containerPort: 80 }] }] } },
  },
});
const service = new k8s.core.v1.Service("web", { spec: { selector: labels, ports: [{ port: 80 }] } });
export const names = [deployment.metadata.name, service.spec.clusterIP];
`;

async function typeChecking(row, runs) {
  const cwd = emptyFolder();
  const merged = ["1.31", "1.35", "1.36"].map((version) =>
    shared(`specs/kubernetes/swagger-${version}.json`),
  );
  await install(cwd, "whole", ...merged);
  await install(cwd, "only", ...merged, "--only", "apps/v1/Deployment,core/v1/Service");
  const programs = [PULUMI_ONLY, ...["@pulumi/kubernetes", "whole", "only"].map(pulumiProgram)];
  const contenders = programs.map((program, index) => {
    const config = { extends: join(peers, "tsconfig.base.json"), files: [`${index}.ts`] };
    writeFileSync(join(cwd, `${index}.ts`), program);
    writeFileSync(join(cwd, `${index}.json`), JSON.stringify(config));
    return () =>
      runSteps([node(join(root, "node_modules/typescript/bin/tsc"), "--noEmit", "-p", `${index}.json`)], {
        cwd,
      });
  });
  const [base, ...totals] = await medians(contenders, runs);
  const [peer, whole, only] = totals.map((total) => net(total, base));
  for (const [work, us, limit, target] of [
    ["Type-checking a Deployment and a Service, tsc 5.9", whole, 1 / 2, "half"],
    ["The same with `--only`", only, 1 / 5, "a fifth"],
  ]) {
    const met = us.seconds <= peer.seconds * limit && us.megabytes <= peer.megabytes * limit;
    const result = `${percent(us.seconds, peer.seconds)} of the time, ${percent(us.megabytes, peer.megabytes)} of the memory`;
    row(work, cost(us), "@pulumi/kubernetes", cost(peer), result, `${target}: ${met ? "met" : "**missed**"}`);
  }
}

const cdktfProgram = (sdk) => `const { App, TerraformStack } = require("cdktf");
const stack = new TerraformStack(new App(), "stack");
const [started, memory] = [performance.now(), process.memoryUsage.rss()];
const { statefulSet } = require("${sdk}");
const spec = { serviceName: "db", selector: {}, template: { metadata: {} } };
new statefulSet.StatefulSet(stack, "db", { metadata: { name: "db" }, spec });
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000, megabytes: (process.memoryUsage.rss() - memory) / 2 ** 20 }));
`;

/** This is too short to find by subtracting two processes, so each cold process times that part itself. */
async function loading(row, runs) {
  const cwd = emptyFolder();
  const schema = shared("specs/terraform/kubernetes-2.37.1.schema.json");
  await install(cwd, "bindings", schema, "--provider", "hashicorp/kubernetes@2.37.1");
  const contenders = ["bindings", "@cdktf/provider-kubernetes"].map((sdk, index) => {
    writeFileSync(join(cwd, `${index}.cjs`), cdktfProgram(sdk));
    return async () => JSON.parse((await runSteps([node(`${index}.cjs`)], { cwd })).stdout);
  });
  const [us, peer] = await medians(contenders, runs);
  const ratio = peer.seconds / us.seconds;
  const work = "Loading the CDKTF package from its root, and using one class";
  row(
    work,
    cost(us),
    "@cdktf/provider-kubernetes",
    cost(peer),
    `${ratio.toFixed(0)}x as fast`,
    `10x: ${ratio >= 10 ? "met" : "**missed**"}`,
  );
}

export async function using(runs) {
  const row = table("Using a package", "Work", "specsmith", "Against", "Its cost", "Result", "Target");
  // A difference of two noisy figures needs more runs than either.
  await typeChecking(row, 2 * runs + 1);
  await loading(row, runs);
}
