import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster } from "../support/cluster";
import { linkPackage, withoutEngines } from "../support/downloads";
import { scratch, writeTree } from "../support/paths";
import { generate, specsmith, waitFor } from "../support/run";
import { crd, object, text, whole } from "./fixtures";
import { registered } from "./programs";

describe.skipIf(withoutEngines("etcd", "kube-apiserver", "kubectl"))("on a real API server", () => {
  const template = { spec: { restartPolicy: "Never", containers: [{ name: "main", image: "busybox" }] } };
  const objects = {
    "/apis/batch/v1/namespaces/default/jobs": { apiVersion: "batch/v1", kind: "Job", spec: { template } },
    "/apis/example.com/v1/namespaces/default/widgets": {
      apiVersion: "example.com/v1",
      kind: "Widget",
      spec: { size: 1 },
    },
  };
  const only = ["--only", "Widget,batch/v1/Job"];
  let cluster, options;

  beforeAll(async () => {
    cluster = await startCluster();
    options = { cwd: scratch(), env: { KUBECONFIG: cluster.kubeconfig } };
    await cluster.apply(crd("Widget", object({ size: whole })));
    for (const each of Object.values(objects)) await cluster.apply({ ...each, metadata: { name: "a" } });
    await waitFor("the CRD to be published", () =>
      generate(["--cluster", "--name", "live", ...only], options),
    );
  });
  afterAll(() => cluster?.stop());

  test("a dump converts to objects that the server takes as new", async () => {
    const { cwd } = options;
    const dumps = await Promise.all(
      Object.keys(objects).map(async (path) => (await cluster.request(path)).body),
    );
    const { status, stdout } = await specsmith(["convert", "-"], { cwd, input: JSON.stringify(dumps) });
    expect(status).toBe(0);
    linkPackage(cwd, "live", join(cwd, "sdk/live"));
    const answers = [];
    for (const { inputs } of await registered(cwd, stdout)) {
      answers.push((await cluster.apply({ ...inputs, metadata: { ...inputs.metadata, name: "b" } })).status);
    }
    expect(answers).toEqual([201, 201]);
  });

  test("diff compares a file with the cluster", async () => {
    writeTree(options.cwd, { "old.json": crd("Widget", object({ size: whole, label: text })) });
    const { status, stdout } = await specsmith(["diff", "old.json", "cluster:", "--only", "Widget"], options);
    expect(status).toBe(1);
    expect(stdout).toContain("removed input     example.v1.Widget.spec.label: was string");
  });
});
