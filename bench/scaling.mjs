import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cost, medians, table } from "./measure.mjs";
import { emptyFolder, ours, shared, yamlFiles } from "./workspace.mjs";

function written(content) {
  const file = join(emptyFolder(), "input.yaml");
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return [file];
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function crd(kind, properties) {
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind },
      versions: [{ name: "v1", schema: { openAPIV3Schema } }],
    },
  };
}

const field = (index) => [
  `field${index}`,
  { type: "object", description: `Field ${index}.`, properties: { [`key${index}`]: { type: "string" } } },
];

/** Each gives the inputs for a size of 1 or 10. */
const GROWTH = {
  "81 to 810 GCP CRDs": (size) =>
    yamlFiles(shared("crds/provider-upjet-gcp"))
      .slice(0, 810)
      .filter((_, index) => index % (10 / size) === 0),
  "1 to 10 copies of Gateway API in one file": (size) => {
    const text = yamlFiles(shared("crds/gateway-api"))
      .map((path) => readFileSync(path, "utf8"))
      .join("\n---\n");
    return written(
      times(size, (index) => text.replaceAll("gateway.networking.k8s.io", `g${index}.example.com`)).join(
        "\n---\n",
      ),
    );
  },
  "200 to 2,000 kinds in one group": (size) =>
    written(times(200 * size, (index) => crd(`Kind${index}`, Object.fromEntries(times(3, field))))),
  "5,000 to 50,000 fields in one kind": (size) =>
    written(crd("Wide", Object.fromEntries(times(5000 * size, field)))),
};

export async function scaling(runs) {
  const row = table("Ten times the input", "Input", "Small", "Large", "Time", "Memory");
  for (const [name, inputs] of Object.entries(GROWTH)) {
    const [small, large] = await medians([ours(...inputs(1)), ours(...inputs(10))], runs);
    const growth = (key) => `${(large[key] / small[key]).toFixed(1)}x`;
    row(name, cost(small), cost(large), growth("seconds"), growth("megabytes"));
  }
}
