import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { emptyFolder, root } from "./workspace.mjs";

/** The tests' helpers for real engines. They are TypeScript, which Node 20 cannot import. */
export async function engineHelpers() {
  const resolveDir = join(root, "test/support");
  const outfile = join(root, "node_modules/.cache/specsmith/engines.mjs");
  await build({
    stdin: {
      contents: ["./cluster", "./downloads", "../servers/support/vault", "../cdktf/tofu"]
        .map((path) => `export * from "${path}";`)
        .join(""),
      resolveDir,
    },
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(join(resolveDir, "paths.ts"))) },
    outfile,
  });
  process.env.SPECSMITH_SCRATCH = emptyFolder();
  return import(pathToFileURL(outfile));
}
