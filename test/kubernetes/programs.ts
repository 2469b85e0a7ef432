import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listTree, scratch, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { generate } from "../support/run";

/** Generates into `<folder>/sdk`. `classes` gives, for each token, how a program names its class. */
export async function generateSdk(args, { folder = scratch(), ...options } = {}) {
  const out = join(folder, "sdk");
  const { stderr, stdout } = await generate([...args, "--out", out], { cwd: folder, ...options });
  const classes = new Map();
  for (const path of listTree(out).filter((each) => each.endsWith(".js"))) {
    const [, name, token] =
      /name: "(.*)",\n +token: "(.*)"/.exec(readFileSync(join(out, path), "utf8")) ?? [];
    if (token) classes.set(token, ["sdk", ...dirname(path).split("/"), name].join("."));
  }
  return { folder, out, classes, stderr, stdout, read: (path) => readFileSync(join(out, path), "utf8") };
}

export const tokenOf = ({ apiVersion, kind }) =>
  `kubernetes:${apiVersion.includes("/") ? apiVersion : `core/${apiVersion}`}:${kind}`;

/** Writes a program that passes each manifest inline; manifest `n` is on line `n + 2`. */
export function writeProgram(sdk, file, manifests) {
  const lines = manifests.map(
    (manifest, index) =>
      `new ${sdk.classes.get(tokenOf(manifest))}("r${index}", ${JSON.stringify(manifest)});`,
  );
  writeTree(sdk.folder, { [file]: ['import * as sdk from "./sdk/index.js";', ...lines].join("\n") });
  return join(sdk.folder, file);
}

/** What a program of `writeProgram` sends, in the order of its manifests. */
export async function sentBy(program) {
  const { resources } = await underMocks(program);
  return resources
    .toSorted((left, right) => left.name.slice(1) - right.name.slice(1))
    .map(({ inputs }) => inputs);
}

/** A v1 CRD whose `spec` has these properties. */
export function crd({
  group = "example.com",
  kind = "Widget",
  versions = ["v1"],
  spec = { size: { type: "integer" } },
  root,
  ...rest
} = {}) {
  const openAPIV3Schema = root ?? {
    type: "object",
    properties: { spec: { type: "object", properties: spec } },
  };
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema },
        ...rest,
      })),
    },
  };
}

/** Generates from CRDs given as objects. */
export function sdkOf(crds, args = []) {
  return generateSdk(["crds.json", ...args], { folder: writeTree(scratch(), { "crds.json": crds }) });
}
