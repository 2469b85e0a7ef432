import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads a CommonJS file at once, from the bundles as from the source. */
export const requireModule: NodeJS.Require = createRequire(import.meta.url);

/** A path within specsmith's own package. */
export function installedPath(...parts: readonly string[]): string {
  return join(dirname(requireModule.resolve("specsmith/package.json")), ...parts);
}

/** The text of a file that the build made of `generator/runtime/`, to be copied into a package. */
export function runtimeSource(path: string): string {
  return readFileSync(installedPath("dist", "runtime", path), "utf8");
}
