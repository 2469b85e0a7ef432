import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { writeTree } from "../support/paths";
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

/** Compiles a CDKTF program, and returns the resources of its stack, by type and then by name. */
export async function synthesised(folder, program) {
  await compiled(folder, program);
  writeTree(folder, { "program.cjs": (await transform(program, { loader: "ts", format: "cjs" })).code });
  await mustRun(process.execPath, ["program.cjs"], { cwd: folder, env: { CDKTF_OUTDIR: "synth" } });
  return JSON.parse(readFileSync(join(folder, "synth/stacks/manifests/cdk.tf.json"), "utf8")).resource;
}

/** What Terraform makes of synthesised JSON that holds no expression. */
export function asTerraformReads(value) {
  const json = JSON.stringify(value);
  if (/(?<!\$)\$\{|(?<!%)%\{/.test(json)) throw new Error(`Terraform would evaluate a part of ${json}`);
  return JSON.parse(json.replace(/\$\$\{|%%\{/g, (escape) => escape.slice(1)));
}
