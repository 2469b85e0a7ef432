// specsmith against each peer, on the same input.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cost, medians, node, runSteps, table } from "./measure.mjs";
import { cold, emptyFolder, ours, peers, root, shared, yamlFiles } from "./workspace.mjs";

const nativePackage = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
const tsc7 = join(dirname(createRequire(import.meta.url).resolve(nativePackage)), "lib/tsc");

/** A peer that prints TypeScript into `imports/`, followed by the compile that makes it loadable. */
function compiled(step) {
  return () => {
    const cwd = emptyFolder();
    const compilerOptions = { declaration: true, rootDir: "imports", outDir: "lib" };
    const config = { extends: join(peers, "tsconfig.base.json"), compilerOptions, include: ["imports"] };
    writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify(config));
    return runSteps([step, [tsc7]], { cwd });
  };
}

function twentyCrds() {
  const file = join(emptyFolder(), "crds.yaml");
  const parts = ["prometheus-operator", "gateway-api"].flatMap((name) => yamlFiles(shared("crds", name)));
  writeFileSync(file, parts.map((path) => readFileSync(path, "utf8")).join("\n---\n"));
  return file;
}

const faster = (us, peer) => peer.seconds / us.seconds;
const share = (us, peer) => us.megabytes / peer.megabytes;
const ratios = (us, peer) =>
  `${faster(us, peer).toFixed(1)}x as fast, ${Math.round(100 * share(us, peer))}% of the memory`;

function contests() {
  const crds = twentyCrds();
  const kubernetes = shared("specs/kubernetes/swagger-1.36.json");
  const terraform = shared("specs/terraform/kubernetes-2.37.1.schema.json");
  const linode = shared("specs/linode/linode-4.189.0.yaml");
  const gcp = yamlFiles(shared("crds/provider-upjet-gcp"));
  const cdk8s = join(peers, "node_modules/cdk8s-cli/bin/cdk8s");
  return [
    {
      work: "20 CRDs",
      against: "cdk8s import",
      contenders: [
        ours(crds),
        compiled(node(cdk8s, "import", crds, "--language", "typescript", "--no-check-upgrade", "--no-save")),
      ],
      target: "5x, half the memory",
      met: (us, peer) => faster(us, peer) >= 5 && share(us, peer) <= 0.5,
    },
    {
      work: "Kubernetes 1.36",
      against: "cdk8s's importer (inputs only)",
      contenders: [ours(kubernetes), compiled(node(join(peers, "cdk8s-core.cjs"), kubernetes))],
      target: "2x",
      met: (us, peer) => faster(us, peer) >= 2,
    },
    {
      work: "Terraform Kubernetes provider",
      against: "@cdktn/provider-generator",
      contenders: [
        ours(terraform, "--provider", "hashicorp/kubernetes@2.37.1", "--target", "cdktn"),
        compiled(node(join(peers, "cdktn-bindings.cjs"), terraform)),
      ],
      target: "10x, a quarter of the memory",
      met: (us, peer) => faster(us, peer) >= 10 && share(us, peer) <= 0.25,
    },
    {
      work: "Linode 4.189.0, SDK and provider",
      against: "openapi-typescript (types only)",
      contenders: [
        ours(linode, "--name", "linode", "--overrides", join(root, "schemas/linode/overrides.yaml")),
        cold(
          node(join(root, "node_modules/openapi-typescript/bin/cli.js"), linode, "--output", "types.d.ts"),
        ),
      ],
      target: "3x",
      met: (us, peer) => faster(us, peer) >= 3,
    },
    {
      work: "817 GCP CRDs",
      against: "parsing the YAML",
      contenders: [ours(...gcp), cold(node(join(root, "bench/parse-only.cjs"), ...gcp))],
      result: (us, peer) => `${faster(peer, us).toFixed(1)}x the time`,
      target: "at most 4x, under 1 GB",
      met: (us, peer) => faster(peer, us) <= 4 && us.megabytes < 1000,
    },
    {
      work: "One small CRD",
      against: "`node -e 0`",
      contenders: [
        ours(shared("crds/flux-source/source.toolkit.fluxcd.io_buckets.yaml")),
        cold(node("-e", "0")),
      ],
      result: (us, peer) => `${(us.seconds - peer.seconds).toFixed(2)} s more`,
      target: "at most 0.15 s more",
      met: (us, peer) => us.seconds - peer.seconds <= 0.15,
    },
  ];
}

export async function generating(runs) {
  const row = table("Generating", "Work", "specsmith", "Against", "Its cost", "Result", "Target");
  for (const { work, against, contenders, result = ratios, target, met } of contests()) {
    const [us, peer] = await medians(contenders, runs);
    row(
      work,
      cost(us),
      against,
      cost(peer),
      result(us, peer),
      `${target}: ${met(us, peer) ? "met" : "**missed**"}`,
    );
  }
}
