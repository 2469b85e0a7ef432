import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads a CommonJS file at once, from the bundles as from the source. */
export const requireModule: NodeJS.Require = createRequire(import.meta.url);

/** A path within specsmith's own package. */
export function installedPath(...parts: readonly string[]): string {
  return join(dirname(requireModule.resolve("specsmith/package.json")), ...parts);
}

/** The compiled text of `generator/runtime/<name>.ts`, to be copied into a package. */
export function runtimeSource(name: string): string {
  return readFileSync(installedPath("dist", "runtime", `${name}.js`), "utf8");
}
