import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { listTree, root } from "../support/paths";

/** What each folder of generator/ may import, as docs/architecture.md draws it. */
const MAY_IMPORT = {
  model: [],
  runtime: ["model"],
  load: ["model"],
  print: ["model"],
  output: ["model"],
  sources: ["model", "load"],
  targets: ["model", "print", "output", "runtime"],
  surface: ["model", "load", "print"],
  convert: ["model", "load", "print", "runtime", "surface"],
  pipeline: ["model", "load", "print", "output", "sources", "targets", "surface", "convert"],
  cli: ["model", "load", "targets", "surface", "pipeline"],
};

const files = listTree(join(root, "generator"))
  .filter((path) => path.includes("/") && path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join(root, "generator", path), "utf8");
    const imports = [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => specifier);
    return { path, folder: path.split("/")[0], imports };
  });

test("imports between folders go one way", () => {
  const wrong = files.flatMap(({ path, folder, imports }) =>
    imports
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => posix.join(posix.dirname(path), specifier).split("/")[0])
      .filter((other) => ![folder, "..", ...MAY_IMPORT[folder]].includes(other))
      .map((other) => `${path} -> ${other}`),
  );
  expect(wrong).toEqual([]);
});

test.each([
  ["runtime/rest", ["values", "http", "lifecycle", "grpc", "pulumi", "terraform"]],
  ["sources/rest", ["document", "infer", "overrides", "build"]],
])("within %s, imports go one way", (parent, layers) => {
  const layerOf = (path) => (path.startsWith(`${parent}/`) ? layers.indexOf(path.split("/")[2]) : -1);
  const layered = files.filter(({ path }) => layerOf(path) >= 0);
  const wrong = layered.flatMap(({ path, imports }) =>
    imports
      .filter((specifier) => layerOf(posix.join(posix.dirname(path), specifier)) > layerOf(path))
      .map((specifier) => `${path} -> ${specifier}`),
  );
  expect([layered.length > 30, wrong]).toEqual([true, []]);
});

test("the REST core names no engine", () => {
  const core = files.filter(({ path }) => /^runtime\/rest\/(values|http|lifecycle)\//.test(path));
  const naming = core.filter(({ path }) =>
    /pulumi|terraform|\burn\b/i.test(readFileSync(join(root, "generator", path), "utf8")),
  );
  expect([core.length > 30, naming.map(({ path }) => path)]).toEqual([true, []]);
});

test("the model, sources and targets touch no disk or network", () => {
  const pure = files.filter(({ folder }) => ["model", "sources", "targets"].includes(folder));
  const impure = pure.filter(({ imports }) =>
    imports.some((name) => /^(node:(fs|https?|net|child_process)|undici)/.test(name)),
  );
  expect(pure.length).toBeGreaterThan(50);
  expect(impure.map(({ path }) => path)).toEqual([]);
});
