// The same manifests go to one API server by kubectl, and to another by `convert` and OpenTofu.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster } from "../support/cluster";
import { engine, linkPackage, withoutEngines } from "../support/downloads";
import { crdProjects } from "../support/manifests";
import { listTree, root, scratch, shared, withoutShared, writeTree } from "../support/paths";
import { generate, mustRun, run, specsmith } from "../support/run";
import { synthesisedConfig } from "../tools/programs";
import { randomObjects } from "./random-objects";
import { clusterProviders, workspace } from "./workspace";

const INPUTS = join(root, "test/cdktf/inputs");
const SEED = Number(process.env.SEED ?? 20270103);
const PER_KIND = Number(process.env.RUNS ?? 5);
const BOOKKEEPING = ["uid", "resourceVersion", "creationTimestamp", "managedFields", "generation"];
/** Each server draws these for itself, or puts its own uid or time in them. */
const DRAWN =
  /^(?:clusterIPs?|nodePort|healthCheckNodePort|lastTransitionTime|(?:batch.kubernetes.io\/)?controller-uid)$/;

function stored({ metadata, ...object }) {
  // A CRD remembers each version that it has stored.
  delete object.status?.storedVersions;
  const lasting = Object.entries(metadata).filter(([key]) => !BOOKKEEPING.includes(key));
  const text = JSON.stringify({ ...object, metadata: Object.fromEntries(lasting) });
  return JSON.parse(text, (key, value) => (DRAWN.test(key) && value !== "None" ? undefined : value));
}

describe.skipIf(withoutEngines("micromamba"))("whatever kubectl applies", () => {
  let theirs, ours, mirror, kubectl, cwd;
  const on = (cluster, args, input?) =>
    run(kubectl, ["--kubeconfig", cluster.kubeconfig, "--cache-dir", join(cwd, "cache"), ...args], {
      cwd,
      input,
    });
  const fileFlags = (files) => files.flatMap((file) => ["-f", file]);

  beforeAll(async () => {
    [theirs, ours, mirror, kubectl] = await Promise.all([
      startCluster(),
      startCluster(),
      clusterProviders(),
      engine("kubectl"),
    ]);
    cwd = writeTree(scratch(), { "cluster.json": (await ours.request("/openapi/v2")).body });
    await sdkFor("core", "cluster.json");
  });
  afterAll(() => Promise.all([theirs?.stop(), ours?.stop()]));

  async function sdkFor(name, ...inputs) {
    await generate([...inputs, "--target", "cdktf", "--name", name], { cwd });
    linkPackage(cwd, name, join(cwd, "sdk", name));
  }

  async function converted(files, ...flags) {
    const { status, stdout, stderr } = await specsmith(["convert", ...files, ...flags], { cwd });
    expect(status, stderr).toBe(0);
    return stdout;
  }

  async function deploy(program, tf = workspace(mirror)) {
    const { terraform, ...config } = await synthesisedConfig(cwd, program, { KUBECONFIG: ours.kubeconfig });
    await tf.write(
      "main.tf.json",
      JSON.stringify({ ...config, terraform: { ...terraform, backend: undefined } }),
    );
    await tf.settle();
    return tf;
  }

  async function live(cluster, files, ...flags) {
    const { status, stdout, stderr } = await on(cluster, [
      "get",
      "-o",
      "json",
      ...fileFlags(files),
      ...flags,
    ]);
    expect(status, stderr).toBe(0);
    const answer = JSON.parse(stdout);
    return answer.items ?? [answer];
  }

  async function expectSameObjects(files, ...flags) {
    const [wanted, found] = await Promise.all(
      [theirs, ours].map((cluster) => live(cluster, files, ...flags)),
    );
    expect(wanted.length).toBeGreaterThan(0);
    expect(found.map(stored)).toEqual(wanted.map(stored));
  }

  async function kubectlApply(cluster, files, ...flags) {
    const { status, stderr } = await on(cluster, ["apply", "--server-side", ...fileFlags(files), ...flags]);
    expect(status, stderr).toBe(0);
  }

  const makeNamespace = (name) =>
    Promise.all(
      [theirs, ours].map((each) => each.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name } })),
    );

  test.for(["KubectlProvider", "KubernetesProvider"])(
    "ordinary and random built-in objects are stored alike through a %s",
    async (provider) => {
      const namespace = provider.toLowerCase();
      await makeNamespace(namespace);
      const objects = randomObjects(SEED, PER_KIND).map((object) => JSON.stringify(object));
      const text = `---\n${objects.join("\n---\n")}`;
      // On that provider Terraform composes text, and a Secret leaves out an `immutable` of false.
      const plainer = text.normalize().replace(/("kind":"Secret".*),"immutable":false/g, "$1");
      writeTree(cwd, { "random.yaml": provider === "KubectlProvider" ? text : plainer });
      const files = ["random.yaml", join(INPUTS, "ordinary-values.yaml")];
      await kubectlApply(theirs, files, "-n", namespace);
      const program = await converted(files, "--namespace", namespace);
      const settings = JSON.stringify({ configPath: ours.kubeconfig });
      await deploy(
        program.replace('KubectlProvider(this, "kubectl")', `${provider}(this, "it", ${settings})`),
      );
      await expectSameObjects(files, "-n", namespace);
    },
  );

  test("an operator is installed in one run, upgraded to its next version, and destroyed", async () => {
    const [first, next] = ["operator-1.yaml", "operator-2.yaml"].map((name) => join(INPUTS, name));
    await sdkFor("operator", next);
    const programFor = (file) => converted([file], "--stack", "operator");
    const uids = async (file) =>
      Object.fromEntries((await live(ours, [file])).map(({ kind, metadata }) => [kind, metadata.uid]));

    const tf = await deploy(await programFor(first));
    const { ConfigMap: retired, ...before } = await uids(first);
    await deploy(await programFor(next), tf);
    expect([retired, await uids(next)]).toEqual([expect.any(String), before]);
    expect((await ours.request("/api/v1/namespaces/queues/configmaps/settings")).status).toBe(404);

    // kubectl needs one run for the CRD, and another for its objects.
    await on(theirs, ["apply", "--server-side", "-f", next]);
    await on(theirs, ["wait", "--for=condition=Established", "crd/topics.queue.example.com"]);
    await kubectlApply(theirs, [next]);
    await expectSameObjects([next]);

    await tf.must("destroy", "-auto-approve");
    const left = await on(ours, ["get", "crd,clusterroles,deployments,secrets", "-A", "-o", "name"]);
    expect(left.stdout).not.toMatch(/queue/);
  });

  test("--import adopts what kubectl has applied, and the first edit meets no conflict", async () => {
    await makeNamespace("adopted");
    const manifest = (data) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "a", namespace: "adopted" },
      data,
    });
    const path = "/api/v1/namespaces/adopted/configmaps/a";
    await on(ours, ["apply", "-f", "-"], JSON.stringify(manifest({ a: "1", b: "2" })));
    const { uid } = (await ours.request(path)).body.metadata;
    const tf = workspace(mirror);
    for (const data of [{ a: "1", b: "2" }, { a: "3" }]) {
      writeTree(cwd, { "adopted.json": manifest(data) });
      await deploy(await converted(["adopted.json"], "--import"), tf);
      const { body } = await ours.request(path);
      expect([body.metadata.uid, body.data]).toEqual([uid, data]);
    }
  });

  test.skipIf(withoutShared)(
    "the CRD projects' examples are stored alike (needs ../shared)",
    { timeout: 1_800_000 },
    async () => {
      const read = async (files) =>
        (
          await mustRun(kubectl, [
            "--kubeconfig",
            theirs.kubeconfig,
            "patch",
            "--local",
            "--type=merge",
            "-p={}",
            "-o=json",
            ...fileFlags(files),
          ])
        ).stdout
          .split(/^(?=\{)/m)
          .map((text) => JSON.parse(text));
      const examples = crdProjects.flatMap((project) => {
        const folder = shared("crds", project, "examples");
        return listTree(folder).map((path) => join(folder, path));
      });
      const objectsIn = new Map();
      for (const file of examples) objectsIn.set(file, await read([file]).catch(() => []));
      const objects = [...objectsIn.values()].flat();
      const kinds = [...new Set(objects.map(({ kind }) => kind))];

      const definesOne = new RegExp(`^ +kind: (?:${kinds.join("|")})$`, "m");
      const crdFiles = crdProjects
        .flatMap((project) =>
          readdirSync(shared("crds", project)).map((name) => shared("crds", project, name)),
        )
        .filter((file) => /\.ya?ml$/.test(file) && definesOne.test(readFileSync(file, "utf8")));
      const groups = new Set(objects.map(({ apiVersion, kind }) => `${apiVersion.split("/")[0]} ${kind}`));
      const crds = (await read(crdFiles)).filter(({ spec }) =>
        groups.has(`${spec?.group} ${spec?.names?.kind}`),
      );
      // No webhook runs here.
      writeTree(cwd, {
        "crds.json": crds
          .map((crd) => JSON.stringify({ ...crd, spec: { ...crd.spec, conversion: undefined } }))
          .join("\n"),
      });
      await sdkFor("projects", "crds.json");
      for (const cluster of [theirs, ours]) await kubectlApply(cluster, ["crds.json"]);
      await on(theirs, ["wait", "--for=condition=Established", "-f", "crds.json"]);
      for (const name of new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? [])))
        await makeNamespace(name);

      // Each file that the server accepts, and whose objects no earlier one has.
      const [files, seen] = [[], new Set()];
      for (const [file, own] of objectsIn) {
        const keys = own.map(
          ({ kind, metadata }) => `${kind} ${metadata.namespace ?? "default"} ${metadata.name}`,
        );
        if (keys.length === 0 || new Set([...seen, ...keys]).size < seen.size + keys.length) continue;
        if ((await on(theirs, ["apply", "--server-side", "--dry-run=server", "-f", file])).status !== 0)
          continue;
        for (const key of keys) seen.add(key);
        files.push(file);
      }
      expect(files.length).toBeGreaterThan(examples.length / 2);
      await kubectlApply(theirs, files);
      await deploy(await converted(files));
      await expectSameObjects(files);
    },
  );
});
