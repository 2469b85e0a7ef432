import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { load } from "js-yaml";
import { bareScratch, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { mustRun } from "../support/run";
import { typecheck } from "../support/typecheck";

async function compiled(folder, program) {
  writeTree(folder, { "program.ts": program });
  const errors = await typecheck(folder, {
    files: ["program.ts"],
    options: { skipLibCheck: true, noUnusedLocals: true },
  });
  if (errors.length > 0) throw new Error(`The program does not compile: ${JSON.stringify(errors, null, 2)}`);
  return join(folder, "program.ts");
}

/** Compiles a Pulumi program, and returns what it registers. */
export const registered = async (folder, program) =>
  (await underMocks(await compiled(folder, program))).resources;

/** Compiles a CDKTF program, and returns the JSON of its one stack. */
export async function synthesisedConfig(folder, program, env = {}) {
  await compiled(folder, program);
  writeTree(folder, { "program.cjs": (await transform(program, { loader: "ts", format: "cjs" })).code });
  const out = bareScratch();
  await mustRun(process.execPath, ["program.cjs"], { cwd: folder, env: { ...env, CDKTF_OUTDIR: out } });
  const [stack] = readdirSync(join(out, "stacks"));
  return JSON.parse(readFileSync(join(out, "stacks", stack, "cdk.tf.json"), "utf8"));
}

/** The resources of a CDKTF program by name, each with the `manifest` that Terraform would send. */
export async function synthesised(folder, program) {
  const { kubectl_manifest: resources } = (await synthesisedConfig(folder, program)).resource;
  const withManifest = (resource) => ({ ...resource, manifest: load(asTerraformReads(resource.yaml_body)) });
  return Object.fromEntries(Object.entries(resources).map(([name, each]) => [name, withManifest(each)]));
}

/** What Terraform makes of a template that holds no expression. */
function asTerraformReads(template) {
  if (/(?<!\$)\$\{|(?<!%)%\{/.test(template))
    throw new Error(`Terraform would evaluate a part of ${template}`);
  return template.replace(/\$\$\{|%%\{/g, (escape) => escape.slice(1));
}
