// A generated provider, and a folder in which the real Terraform or OpenTofu runs with it.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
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

/** `settings` are the provider's, and must hold a loopback `url`. The engine looks for providers nowhere else. */
export async function workspace(program, { name, folder, source }, settings) {
  const cwd = bareScratch();
  const binary = await engine(program);
  const env = {
    TF_CLI_CONFIG_FILE: join(cwd, "cli.rc"),
    CHECKPOINT_DISABLE: "1",
    TF_INPUT: "0",
    TF_IN_AUTOMATION: "1",
  };
  const configure = (given) =>
    writeTree(cwd, {
      "provider.tf.json": {
        terraform: { required_providers: { [name]: { source } } },
        provider: { [name]: given },
      },
    });
  writeTree(cwd, {
    "cli.rc": `provider_installation {\n filesystem_mirror { path = ${JSON.stringify(join(folder, "plugins"))} }\n}\n`,
  });
  configure(settings);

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
  const instances = () =>
    JSON.parse(readFileSync(join(cwd, "terraform.tfstate"), "utf8")).resources.flatMap(
      ({ mode, type, name: label, instances: each }) =>
        each.map((instance) => [
          `${mode === "data" ? "data." : ""}${type}.${label}${"index_key" in instance ? `[${instance.index_key}]` : ""}`,
          instance,
        ]),
    );
  await must("init");

  return {
    cwd,
    configure,
    write,
    attempt,
    must,
    start: (...args) => spawn(binary, args, { cwd, env: { ...process.env, ...env }, detached: true }),
    /** Gives the output. Each of these takes `main.tf`, or keeps the last one. */
    apply: async (config, ...flags) => (write(config), (await must("apply", "-auto-approve", ...flags)).text),
    /** Gives `{ address: "create" | "update" | "replace" | "delete" | "import" }`. */
    async plan(config, ...flags) {
      write(config);
      const { stdout } = await must("plan", "-json", ...flags);
      const changes = stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .filter(({ type }) => type === "planned_change");
      return Object.fromEntries(
        changes.map(({ change: { resource, action } }) => [
          resource.addr,
          action === "noop" ? "import" : action,
        ]),
      );
    },
    destroy: async () => (await must("destroy", "-auto-approve")).text,
    /** The attributes of each resource, by address. */
    state: () => Object.fromEntries(instances().map(([address, { attributes }]) => [address, attributes])),
    tainted: () => instances().flatMap(([address, { status }]) => (status === "tainted" ? address : [])),
  };
}
