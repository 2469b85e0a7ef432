// Builds dist/: the CLI, the library, the code that is copied into packages, and the compiled templates.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import Handlebars from "handlebars";
import { buildRuntime } from "./build-runtime.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["dist/chunks", "dist/runtime"]) rmSync(folder, { recursive: true, force: true });
mkdirSync("dist", { recursive: true });

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
};

await Promise.all([
  // One CommonJS file, because Node's ES module loader would be a large part of a small run.
  build({
    ...common,
    entryPoints: ["generator/cli/main.ts"],
    outfile: "dist/cli.cjs",
    format: "cjs",
    define: { "import.meta.url": "__filename" },
  }),
  build({
    ...common,
    entryPoints: ["generator/index.ts"],
    outdir: "dist",
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  }),
  buildRuntime(),
]);
chmodSync("dist/cli.cjs", 0o755);

const options = JSON.parse(readFileSync("generator/print/template-options.json", "utf8"));
const templates = readdirSync("templates", { recursive: true })
  .filter((path) => path.endsWith(".hbs"))
  .toSorted()
  .map((path) => {
    const name = path.replaceAll("\\", "/").slice(0, -".hbs".length);
    const code = Handlebars.precompile(readFileSync(`templates/${path}`, "utf8"), { ...options });
    return `[${JSON.stringify(name)}, () => (${code})]`;
  });
writeFileSync("dist/templates.cjs", `module.exports = new Map([\n${templates.join(",\n")}\n]);\n`);
