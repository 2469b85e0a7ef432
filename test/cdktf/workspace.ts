// A folder in which OpenTofu applies one stack after another to a real API server.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bareScratch, writeTree } from "../support/paths";
import { run } from "../support/run";
import { newStack } from "./packages";
import { mirrored, providerMirror } from "./tofu";

export const clusterProviders = () => providerMirror("kubernetes=2.37.1", "kubectl=2.1.3");

/** conda-forge has both providers under HashiCorp's name. */
export const withMirroredSources = (config) =>
  config.replace(/"(?:alekc|hashicorp)\/(kubectl|kubernetes)"/g, (_, name) => `"${mirrored(name)}"`);

export function workspace(mirror) {
  const cwd = bareScratch();
  // The kubectl provider keeps a cache under HOME.
  const env = { ...mirror, HOME: cwd };
  async function attempt(command, ...args) {
    const words = [...command.split(" "), "-no-color", ...args];
    const { status, stdout, stderr } = await run(env.TERRAFORM_BINARY_NAME, words, { cwd, env });
    return { status, stdout, text: stdout + stderr };
  }
  async function must(...args) {
    const { status, stdout, text } = await attempt(...args);
    if (status !== 0) throw new Error(`tofu ${args.join(" ")} exited with ${status}\n${text.slice(-6000)}`);
    return args.includes("-json") ? JSON.parse(stdout) : text;
  }
  let providers;
  async function write(file, config) {
    for (const old of ["main.tf", "main.tf.json"]) if (existsSync(join(cwd, old))) rmSync(join(cwd, old));
    writeTree(cwd, { [file]: withMirroredSources(config) });
    const needed = String(config.match(/"(?:alekc|hashicorp)\/\w+"/g));
    if (needed !== providers) await must("init", "-input=false");
    providers = needed;
  }
  return {
    attempt,
    must,
    write,
    /** Synthesises what `define` puts in a new stack. */
    async use({ framework }, define, syntax = "json") {
      const stack = newStack(framework);
      new framework.LocalBackend(stack, { path: "terraform.tfstate" });
      define(stack);
      stack.prepareStack();
      stack.runAllValidations();
      if (syntax === "json") await write("main.tf.json", JSON.stringify(stack.toTerraform(), null, 2));
      else await write("main.tf", stack.toHclTerraform().hcl);
    },
    /** Applies, and demands that the next plan is empty. It gives what both have printed. */
    settle: async () => (await must("apply", "-auto-approve")) + (await must("plan", "-detailed-exitcode")),
    outputs: async () =>
      Object.fromEntries(
        Object.entries(await must("output", "-json")).map(([name, { value }]) => [name, value]),
      ),
  };
}
