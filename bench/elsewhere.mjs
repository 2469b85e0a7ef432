// Everything that has no peer to race, to find outliers.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { engineHelpers } from "./engines.mjs";
import { cost, medians, node, runSteps, table } from "./measure.mjs";
import { cli, cold, emptyFolder, generateStep, ours, root, shared, yamlFiles } from "./workspace.mjs";

const REST_DOCUMENTS = [
  "rest/digitalocean/DigitalOcean-public.v2.yaml",
  "rest/forgejo/swagger.v1.json",
  "rest/keycloak/openapi.json",
  "rest/netlify/swagger.yml",
  "rest/tailscale/tailscale-v2-openapi.yaml",
  "linode/linode-4.176.0.yaml",
  "linode/linode-4.215.0-merged.json",
];

const swagger = (version) => shared(`specs/kubernetes/swagger-${version}.json`);

async function repositoryPackages(runs) {
  const row = table("The packages of `npm run generate`", "Package", "Cost", "Under 2 s and 400 MB");
  for (const name of ["kubernetes", "linode", "cdktf-kubernetes"]) {
    const [us] = await medians(
      [ours("--config", join(root, "specsmith.yaml"), "--package", `@specsmith/${name}`)],
      runs,
    );
    row(`sdk/${name}`, cost(us), us.seconds < 2 && us.megabytes < 400 ? "met" : "**missed**");
  }
}

async function crdProjects(runs) {
  const row = table("CRD projects", "Project", "Parsing alone", "Pulumi", "CDKTF");
  for (const project of readdirSync(shared("crds"))) {
    const folder = shared("crds", project);
    const parsing = cold(node(join(root, "bench/parse-only.cjs"), ...yamlFiles(folder)));
    row(
      project,
      ...(await medians([parsing, ours(folder), ours(folder, "--target", "cdktf")], runs)).map(cost),
    );
  }
}

async function restDocuments(runs) {
  const row = table("REST documents", "Document", "Cost");
  for (const path of REST_DOCUMENTS) row(path, cost((await medians([ours(shared("specs", path))], runs))[0]));
}

/** A contender that runs in a folder which `prepare` has filled once. */
async function after(prepare, step) {
  const cwd = emptyFolder();
  await runSteps(prepare, { cwd });
  return () => runSteps([step], { cwd });
}

async function fromCluster(row, runs) {
  const { startCluster, withoutEngines } = await engineHelpers();
  if (withoutEngines("etcd", "kube-apiserver", "kubectl")) return;
  const cluster = await startCluster();
  try {
    const files = yamlFiles(shared("crds/prometheus-operator"));
    for (const crd of files.flatMap((file) => loadAll(readFileSync(file, "utf8"))).filter(Boolean))
      await cluster.apply(crd);
    const env = { ...process.env, KUBECONFIG: cluster.kubeconfig };
    const [us] = await medians(
      [() => runSteps([generateStep("--cluster")], { cwd: emptyFolder(), env })],
      runs,
    );
    row("`--cluster`: Kubernetes 1.34 and Prometheus's CRDs", cost(us));
  } finally {
    await cluster.stop();
  }
}

async function interfaces(runs) {
  const row = table("Other interfaces", "Work", "Cost");
  const [prometheus, gcp] = [shared("crds/prometheus-operator"), shared("crds/provider-upjet-gcp")];
  const built = (version) => node(cli, "generate", swagger(version), "--out", version);
  const diff = (...sides) => node(cli, "diff", ...sides, "--fail-on", "never");
  const contenders = {
    "Library API: Prometheus's CRDs": cold(node(join(root, "bench/library.mjs"), prometheus)),
    "Rerun with nothing changed: Kubernetes 1.36": await after(
      [generateStep(swagger("1.36"))],
      generateStep(swagger("1.36")),
    ),
    "Rerun with nothing changed: GCP": await after([generateStep(gcp)], generateStep(gcp)),
    "`--only` one GCP group": ours(gcp, "--only", "storage.gcp.upbound.io"),
    "CDKTF constructs: Kubernetes 1.36": ours(swagger("1.36"), "--target", "cdktf"),
    "`diff` of Kubernetes 1.35 and 1.36, as schemas": cold(diff(swagger("1.35"), swagger("1.36"))),
    "`diff` of the same, as built SDKs": await after([built("1.35"), built("1.36")], diff("1.35", "1.36")),
    "`convert`: one Gateway API manifest": await after(
      [generateStep(shared("crds/gateway-api"))],
      node(cli, "convert", yamlFiles(shared("crds/gateway-api/examples"))[0], "--sdk", "out"),
    ),
    "`--client`: Linode 4.189.0": ours(shared("specs/linode/linode-4.189.0.yaml"), "--client"),
    "`--format`: cert-manager's CRDs": ours(shared("crds/cert-manager"), "--format"),
  };
  for (const [work, contender] of Object.entries(contenders))
    row(work, cost((await medians([contender], runs))[0]));
  await fromCluster(row, runs);
}

export async function elsewhere(runs) {
  for (const section of [repositoryPackages, crdProjects, restDocuments, interfaces]) await section(runs);
}
