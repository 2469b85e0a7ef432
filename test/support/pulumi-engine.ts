// The real Pulumi engine with a local backend, running inline programs against generated packages.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LocalWorkspace, PulumiCommand } from "@pulumi/pulumi/automation";
import { engine } from "./downloads";
import { scratch, writeTree } from "./paths";
import { run } from "./run";

export const nameIn = (urn) => urn.split("::").at(-1);

/** The steps that change something, as `{ resourceName: "update" }`. A replacement is one "replace". */
function changesIn(events) {
  const steps = events.flatMap((event) => (event.resOutputsEvent ?? event.resourcePreEvent)?.metadata ?? []);
  const unchanged = /^(same|read|refresh|discard|create-replacement|delete-replaced)$/;
  return Object.fromEntries(
    steps
      .filter(({ op, type }) => !unchanged.test(op) && !type.startsWith("pulumi:"))
      .map(({ urn, op }) => [nameIn(urn), op]),
  );
}

/** The engine's errors about single resources, as `{ resourceName: message }`. */
function errorsIn(events) {
  const errors = {};
  for (const { severity, urn, message } of events.flatMap((event) => event.diagnosticEvent ?? [])) {
    if (severity !== "error" || !urn || urn.includes("::pulumi:pulumi:Stack::")) continue;
    errors[nameIn(urn)] = (errors[nameIn(urn)] ?? "") + message;
  }
  return errors;
}

const failure = (message, events) =>
  Object.assign(new Error(message), { changes: changesIn(events), errors: errorsIn(events), events });

/**
 * A new stack. `plugins` maps each package's name to its folder, and `config` maps keys such as "acme:url" to
 * text. Every operation gives `{ changes, output, events }`, or throws an error whose message is all that the engine
 * printed, with `changes`, `events` and each resource's `errors`.
 * A program must be a function that makes resources; `up` also gives what it returns, as plain `outputs`.
 */
export async function pulumiStack({ plugins, config = {}, env = {} }) {
  const binary = await engine("pulumi");
  const workDir = scratch();
  const home = scratch();
  const envVars = {
    PULUMI_HOME: home,
    PULUMI_BACKEND_URL: `file://${home}`,
    PULUMI_CONFIG_PASSPHRASE: "",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    ...env,
  };
  const providers = Object.entries(plugins).map(([name, folder]) => ({ name, path: join(folder, "bin") }));
  writeTree(workDir, { "Pulumi.yaml": { name: "test", runtime: "nodejs", plugins: { providers } } });

  const pulumiCommand = await PulumiCommand.get({ root: dirname(dirname(binary)), skipVersionCheck: true });
  const stack = await LocalWorkspace.createStack(
    { stackName: "dev", projectName: "test", program: async () => {} },
    { workDir, envVars, pulumiCommand },
  );
  const setConfig = (values) =>
    stack.setAllConfig(Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { value }])));
  if (Object.keys(config).length > 0) await setConfig(config);

  /** Runs `pulumi ...args` in the project, and gives its output. */
  async function cli(...args) {
    const { status, stdout, stderr } = await run(binary, [...args, "--non-interactive"], {
      cwd: workDir,
      env: { ...envVars, PULUMI_DEBUG_COMMANDS: "true" },
    });
    if (status !== 0) throw new Error(`pulumi ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  // With this engine, these two work only through the CLI.
  async function withoutProgram(command, ...flags) {
    const log = join(writeTree(scratch(), { "events.json": "" }), "events.json");
    const logged = () => (readFileSync(log, "utf8").match(/.+/g) ?? []).map((line) => JSON.parse(line));
    const args = [command, "--yes", "--skip-preview", "--diff", "--color", "never", "--event-log", log];
    const output = await cli(...args, ...flags).catch((error) => {
      throw failure(error.message, logged());
    });
    const events = logged();
    return { changes: changesIn(events), output, events };
  }

  async function withProgram(command, program, options) {
    const events = [];
    const result = await stack[command]({
      program: async () => program(),
      diff: true,
      color: "never",
      onEvent: (event) => events.push(event),
      ...options,
    }).catch((error) => {
      // The Automation API prints the engine's output twice.
      throw failure(error.message.split("\n err?:")[0], events);
    });
    const outputs = Object.entries(result.outputs ?? {}).map(([name, { value }]) => [name, value]);
    return {
      changes: changesIn(events),
      output: result.stdout + result.stderr,
      outputs: Object.fromEntries(outputs),
      events,
    };
  }

  const checkpoint = join(home, ".pulumi/stacks/test/dev.json");
  return {
    cli,
    setConfig,
    up: (program, options) => withProgram("up", program, options),
    preview: (program, options) => withProgram("preview", program, options),
    refresh: (...flags) => withoutProgram("refresh", ...flags),
    destroy: (...flags) => withoutProgram("destroy", ...flags),
    /** The state file as it is on disk, with its secrets encrypted. */
    stateText: () => readFileSync(checkpoint, "utf8"),
    /** The providers' resources by name, each with `id`, `inputs` and `outputs`. A secret is `{ plaintext }`, as JSON. */
    async resources() {
      const { resources = [] } = (await stack.exportStack()).deployment;
      const managed = resources.filter(({ type }) => !type.startsWith("pulumi:"));
      return Object.fromEntries(managed.map((resource) => [nameIn(resource.urn), resource]));
    },
  };
}
