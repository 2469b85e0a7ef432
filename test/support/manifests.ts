import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_SCHEMA, loadAll } from "js-yaml";
import { listTree, root, shared } from "./paths";

const cases = join(root, "test/cases");
const readJson = (...parts) => JSON.parse(readFileSync(join(cases, ...parts), "utf8"));

/** The cases whose input is CRDs. `good` manifests must compile and pass unchanged; `bad` ones must not compile. */
export const crdCases = readdirSync(cases)
  .filter((name) => existsSync(join(cases, name, "good.json")))
  .map((name) => ({
    name,
    input: join(cases, name, "input.yaml"),
    good: readJson(name, "good.json"),
    bad: readJson(name, "bad.json"),
  }));

/** The folder names in ../shared/crds; none where it is absent. */
export const crdProjects = existsSync(shared("crds")) ? readdirSync(shared("crds")) : [];

/** Example manifests that their own schema rejects. */
const INVALID_EXAMPLES = new Set(["keda_v1alpha1_scaledjob.yaml"]);

/** The valid objects in a project's examples, as `{ file, manifest }`. Some are of kinds that it does not define. */
export function exampleManifests(project) {
  const folder = shared("crds", project, "examples");
  return listTree(folder)
    .filter((path) => !INVALID_EXAMPLES.has(path))
    .flatMap((path) =>
      loadAll(readFileSync(join(folder, path), "utf8"), null, { schema: CORE_SCHEMA })
        .filter((manifest) => manifest?.kind)
        .map((manifest) => ({ file: join(folder, path), manifest })),
    );
}
