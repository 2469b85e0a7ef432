import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { root } from "../support/paths";

const read = (path) => readFileSync(join(root, path), "utf8");
const crds = read("examples/crds/crds.yaml");

/** The files that the manual takes its reader to have. */
export const fixtures = {
  "crds.yaml": crds,
  "crds/backups.yaml": crds,
  "swagger.json": load(read("test/golden/kubernetes-openapi/input/newer.yaml")),
  "api.yaml": read("test/cases/32-rest-replace-and-drift/input.yaml"),
  "schema.json": read("schemas/terraform/kubernetes-2.37.1.snapshot.json"),
  "manifest.yaml": `apiVersion: storage.example.com/v1
kind: Backup
metadata: { name: nightly }
spec: { volume: data, schedule: 0 3 * * * }
`,
};

/** Shell scripts that stand for the other programs in the manual's commands. */
export const standIns = { helm: "cat crds.yaml", kubectl: "cat manifest.yaml" };
