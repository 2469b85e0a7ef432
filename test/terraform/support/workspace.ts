// A generated provider, and a folder in which the real Terraform or OpenTofu runs with it.
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { engine } from "../../support/downloads";
import { bareScratch, writeTree } from "../../support/paths";
import { generate, run } from "../../support/run";

export const ENGINES = ["tofu", "terraform"];

/** Generates with the CLI. `input` is a file, or a document. `regenerate` takes another. */
export async function generatedProvider(name, input, { overrides, args = [] } = {}) {
  const inputs = bareScratch();
  const folder = join(inputs, "out");
  const fileOf = (file, value) =>
    typeof value === "string" ? value : join(writeTree(inputs, { [file]: value }), file);
  async function regenerate(document, rules = overrides) {
    const flags = rules ? ["--overrides", fileOf("overrides.json", rules)] : [];
    return generate([
      fileOf("api.json", document),
      "--name",
      name,
      "--target",
      "terraform",
      "--out",
      folder,
      ...flags,
      ...args,
    ]);
  }
  const { stderr } = await regenerate(input);
  return { name, folder, source: `specsmith.invalid/local/${name}`, stderr, regenerate };
}

/** The folder of the provider's one version for a platform. */
export function pluginOf({ folder, source }, platform = "linux_amd64") {
  const [version, ...others] = readdirSync(join(folder, "plugins", source));
  if (others.length > 0) throw new Error(`The mirror also has ${others}.`);
  return { version, path: join(folder, "plugins", source, version, platform) };
}

export const schemaOf = (provider) =>
  JSON.parse(readFileSync(join(pluginOf(provider).path, "schema.json"), "utf8"));

/** Runs an engine in a folder that is ready for `init`. */
export async function engineIn(program, cwd, variables) {
  const binary = await engine(program);
  const env = { CHECKPOINT_DISABLE: "1", TF_INPUT: "0", TF_IN_AUTOMATION: "1", ...variables };

  /** Gives `status`, `stdout`, and all the output as `text`. */
  async function attempt(command, ...args) {
    const { status, stdout, stderr } = await run(binary, [...command.split(" "), "-no-color", ...args], {
      cwd,
      env,
    });
    return { status, stdout, text: stdout + stderr };
  }
  async function must(command, ...args) {
    const result = await attempt(command, ...args);
    if (result.status !== 0) throw new Error(`${program} ${command} failed:\n${result.text}`);
    return result;
  }
  const write = (config) => config !== undefined && writeTree(cwd, { "main.tf": config });

  /** Gives `{ address: "create" | "update" | "replace" | "delete" | "import" }`. */
  async function plan(config, ...flags) {
    write(config);
    const events = (await must("plan", "-json", ...flags)).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const changes = events.flatMap(({ type, change }) => (type === "planned_change" ? change : []));
    return Object.fromEntries(
      changes.map(({ resource, action }) => [resource.addr, action === "noop" ? "import" : action]),
    );
  }

  const instances = () =>
    JSON.parse(readFileSync(join(cwd, "terraform.tfstate"), "utf8")).resources.flatMap(
      ({ mode, type, name, instances: [instance] }) => [
        [`${mode === "data" ? "data." : ""}${type}.${name}`, instance],
      ],
    );
  await must("init");

  return {
    cwd,
    write,
    attempt,
    must,
    plan,
    start: (...args) => spawn(binary, args, { cwd, env: { ...process.env, ...env }, detached: true }),
    /** Gives the output. As `plan` does, it takes `main.tf` or keeps the last one. */
    apply: async (config, ...flags) => (write(config), (await must("apply", "-auto-approve", ...flags)).text),
    /** Saves a plan and applies it. Gives its `changes`, and as `output` what a user sees of both. */
    async applyPlan(config) {
      const changes = await plan(config, "-out=saved.plan");
      return {
        changes,
        output: (await must("show", "saved.plan")).text + (await must("apply", "saved.plan")).text,
      };
    },
    destroy: async () => (await must("destroy", "-auto-approve")).text,
    /** The attributes of each resource, by address. */
    state: () => Object.fromEntries(instances().map(([address, { attributes }]) => [address, attributes])),
    tainted: () => instances().flatMap(([address, { status }]) => (status === "tainted" ? address : [])),
  };
}

/** A CLI config by which an engine looks for providers in this folder's mirror, and nowhere else. */
export function mirrorOnly(folder) {
  const rc = `provider_installation {\n filesystem_mirror { path = ${JSON.stringify(join(folder, "plugins"))} }\n}\n`;
  return { TF_CLI_CONFIG_FILE: join(writeTree(bareScratch(), { "cli.rc": rc }), "cli.rc") };
}

/** `settings` are the provider's, and must hold a loopback `url`. */
export async function workspace(program, { name, folder, source }, settings, variables) {
  const cwd = bareScratch();
  const configure = (given) =>
    writeTree(cwd, {
      "provider.tf.json": {
        terraform: { required_providers: { [name]: { source } } },
        provider: { [name]: given },
      },
    });
  configure(settings);
  return { ...(await engineIn(program, cwd, { ...mirrorOnly(folder), ...variables })), configure };
}
