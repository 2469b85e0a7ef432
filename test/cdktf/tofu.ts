import { join } from "node:path";
import { condaPackage, engine } from "../support/downloads";
import { bareScratch, writeTree } from "../support/paths";
import { run } from "../support/run";

/** Installs providers, such as "tls=4.3.0", from conda-forge. With `env`, OpenTofu looks nowhere else. */
export async function providerMirror(...providers) {
  const mirrors = [];
  for (const provider of providers) {
    const path = join(await condaPackage(`terraform-provider-${provider}`), "plugins");
    mirrors.push(`filesystem_mirror { path = ${JSON.stringify(path)} }`);
  }
  const folder = writeTree(bareScratch(), { tofurc: `provider_installation {\n${mirrors.join("\n")}\n}\n` });
  return {
    TF_CLI_CONFIG_FILE: join(folder, "tofurc"),
    CHECKPOINT_DISABLE: "1",
    TERRAFORM_BINARY_NAME: await engine("tofu"),
  };
}

/** conda-forge files its providers under Terraform's registry, which OpenTofu does not assume. */
export const mirrored = (name) => `registry.terraform.io/hashicorp/${name}`;

/** Synthesises a stack as "json" or "hcl", and returns a function that runs OpenTofu on it. */
export async function initialised(framework, stack, syntax, env) {
  // The default backend would keep its state in the folder that the tests run from.
  new framework.LocalBackend(stack, { path: "terraform.tfstate" });
  stack.prepareStack();
  const files =
    syntax === "json" ? { "main.tf.json": stack.toTerraform() } : { "main.tf": stack.toHclTerraform().hcl };
  const cwd = writeTree(bareScratch(), files);
  const tofu = async (command, ...args) => {
    const { status, stdout, stderr } = await run(env.TERRAFORM_BINARY_NAME, [command, "-no-color", ...args], {
      cwd,
      env,
    });
    return { status, stdout, text: stdout + stderr };
  };
  const { status, text } = await tofu("init", "-input=false");
  if (status !== 0) throw new Error(text);
  return tofu;
}
