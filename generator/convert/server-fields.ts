// The fields that the API server sets or ignores, which a dump of live objects is full of.
import { asArray, asObject, isObject, type JsonObject } from "../load/document.js";
import type { Diagnostics } from "../model/diagnostics.js";
import { memberStep } from "../surface/describe.js";
import type { KindClass } from "./catalogue.js";
import { bareValue } from "../load/kubectl-yaml.js";
import { isSecret, placeIn, textOf, type Manifest } from "./manifests.js";

type Path = readonly string[];

const SERVER_SET: readonly Path[] = [
  ...`creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation managedFields resourceVersion
    selfLink uid`
    .split(/\s+/)
    .map((key) => ["metadata", key]),
  ["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"],
  ["metadata", "annotations", "deployment.kubernetes.io/revision"],
];

/** The server ties a Job to its pods by the Job's uid and name, and refuses a new Job that brings the old one's. */
const GENERATED_JOB_SELECTOR: readonly Path[] = [
  ["spec", "selector"],
  ...["controller-uid", "job-name"]
    .flatMap((name) => [name, `batch.kubernetes.io/${name}`])
    .flatMap((label) => [
      ["metadata", "labels", label],
      ["spec", "template", "metadata", "labels", label],
    ]),
];

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((node, key) => asObject(node)[key], value);
}

/** A copy without the field, and without any labels or annotations that this leaves empty. */
function without(object: JsonObject, [key = "", ...rest]: Path): JsonObject {
  const { [key]: child, ...others } = object;
  if (rest.length === 0) return others;
  const smaller = without(asObject(child), rest);
  const isEmptied = (key === "labels" || key === "annotations") && Object.keys(smaller).length === 0;
  return isEmptied ? others : { ...object, [key]: smaller };
}

/** Deployment tools keep a JSON copy of an object in an annotation, where nothing would treat it as secret. */
function copiesOfSecretData(secret: JsonObject): Path[] {
  const path = ["metadata", "annotations"];
  return Object.entries(asObject(valueAt(secret, path)))
    .filter(([, text]) => /"(?:data|stringData)"\s*:\s*\{/.test(textOf(text) ?? ""))
    .map(([key]) => [...path, key]);
}

function warnOfController(manifest: Manifest, diagnostics: Diagnostics): void {
  const owners = asArray(valueAt(manifest.value, ["metadata", "ownerReferences"])).map(asObject);
  const owner = owners.find(({ controller }) => bareValue(controller) === true);
  if (!owner) return;
  diagnostics.warn({
    ...placeIn(manifest),
    code: "controlled-object",
    message: `${textOf(owner.kind)} ${textOf(owner.name)} makes and manages this object.`,
    fix: "Remove it from the program, unless you mean to take it over.",
  });
}

/** Returns the object as its author would write it, and the paths of the values that this leaves out. */
export function withoutServerFields(
  manifest: Manifest,
  { takesStatus, clusterScoped }: KindClass,
  diagnostics: Diagnostics,
): { readonly manifest: Manifest; readonly removed: readonly string[] } {
  let { value } = manifest;
  warnOfController(manifest, diagnostics);
  const isLive = ["uid", "resourceVersion"].some((key) => valueAt(value, ["metadata", key]));
  const isJob = manifest.group === "batch" && manifest.kind === "Job";
  const hasGeneratedSelector =
    isLive && isJob && bareValue(valueAt(value, ["spec", "manualSelector"])) !== true;
  const removed: string[] = [];
  for (const path of [
    ...SERVER_SET,
    ...(takesStatus && !isLive ? [] : [["status"]]),
    ...(clusterScoped ? [["metadata", "namespace"]] : []),
    ...(hasGeneratedSelector ? GENERATED_JOB_SELECTOR : []),
    ...(isSecret(manifest) ? copiesOfSecretData(value) : []),
  ]) {
    const field = valueAt(value, path);
    if (field === undefined) continue;
    const isBlank = field === null || (isObject(field) && Object.keys(field).length === 0);
    if (!isBlank) removed.push(path.map(memberStep).join("").slice(1));
    value = without(value, path);
  }
  const namespace = clusterScoped ? undefined : manifest.namespace;
  return { manifest: { ...manifest, value, namespace }, removed };
}
