import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/**
 * Writes `search.ts` with the generator and the plugin as one CommonJS file in `folder`, and gives its path. That
 * runs faster than modules under a test runner, and lets `plugins` change the product's source.
 */
export async function bundleSearch(folder, plugins = []) {
  const outfile = join(folder, "search.cjs");
  const entryPoints = [fileURLToPath(new URL("search.ts", import.meta.url))];
  // The generator finds its own files from here.
  const define = { "import.meta.url": JSON.stringify(import.meta.url) };
  await build({ entryPoints, outfile, define, plugins, bundle: true, platform: "node", logLevel: "error" });
  return outfile;
}
