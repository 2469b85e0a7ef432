import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { listTree, root, scratch, writeTree } from "../support/paths";
import { generate } from "../support/run";

export const SNAPSHOT = join(root, "schemas/terraform/kubernetes-2.37.1.snapshot.json");
export const ACME = join(root, "test/golden/cdktf-bindings/input/acme.json");
export const GREENHOUSE = join(root, "test/golden/cdktf-constructs/input/greenhouse.yaml");
export const FRAMEWORKS = ["cdktf", "cdktn"];

/** Generates into `<folder>/<out>`. `load` requires a path within the package. */
export async function generatePackage(
  args,
  { framework = "cdktf", folder = scratch(), out = "sdk", env } = {},
) {
  const { stderr } = await generate([...args, "--target", framework, "--out", out], { cwd: folder, env });
  const require = createRequire(join(folder, "program.js"));
  return {
    folder,
    out: join(folder, out),
    stderr,
    framework: require(framework),
    load: (path = "") => require(join(folder, out, path)),
    read: (path) => readFileSync(join(folder, out, path), "utf8"),
  };
}

/** Generates from a document given as an object. */
export function packageOf(document, args = [], options = {}) {
  const folder = writeTree(scratch(), { "input.json": document });
  return generatePackage(["input.json", ...args], { ...options, folder });
}

export const newStack = ({ App, TerraformStack }) =>
  new TerraformStack(new App({ outdir: scratch(), stackTraces: false }), "test");

/** The resources of one type in a stack's JSON, by logical id, without the framework's comments. */
export function resourcesOf(stack, type, section = "resource") {
  const entries = Object.entries(stack.toTerraform()[section]?.[type] ?? {});
  return Object.fromEntries(entries.map(([id, { "//": _comment, ...body }]) => [id, body]));
}

/** From "apiVersion kind" to the path of its class from the package's root. */
export function classPaths({ out, read }) {
  const paths = new Map();
  for (const path of listTree(out).filter((each) => each.endsWith(".js"))) {
    const [, name, apiVersion, kind] =
      /name: "(.*)",\n +apiVersion: "(.*)",\n +kind: "(.*)"/.exec(read(path)) ?? [];
    if (kind) paths.set(`${apiVersion} ${kind}`, [...dirname(path).split("/"), name]);
  }
  return paths;
}

/** What a value becomes in the stack's JSON. */
export function resolved({ DefaultTokenResolver, StringConcat, Tokenization }, scope, value) {
  return Tokenization.resolve(value, { scope, resolver: new DefaultTokenResolver(new StringConcat()) });
}
