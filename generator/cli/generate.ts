import type { Command } from "commander";
import { SpecsmithError } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { TARGETS, type GenerateOptions } from "../pipeline/options.js";
import { addExamples, addInputOptions } from "./input-options.js";

interface Flags extends GenerateOptions {
  readonly config?: string;
  readonly package?: string;
  readonly watch?: boolean;
}

function refuse(message: string, fix: string): never {
  throw new SpecsmithError({ code: "invalid-option", message, fix });
}

function namesInputs(inputs: readonly string[], { cluster, provider }: Flags): boolean {
  return inputs.length > 0 || Boolean(cluster ?? provider);
}

/** The packages to build: one from the command line, or those of the config with the flags laid over them. */
async function packagesOf(inputs: readonly string[], flags: Flags): Promise<GenerateOptions[]> {
  const { config, package: wanted, watch: _watch, ...options } = flags;
  if (namesInputs(inputs, flags)) {
    if (config ?? wanted)
      refuse("--config and --package do not go with inputs on the command line.", "Use one or the other.");
    return [{ ...options, inputs }];
  }
  const listed = (await import("../pipeline/config.js")).loadConfig(config);
  const names = listed.map(({ name }) => name);
  const chosen = listed.filter(({ name }) => wanted === undefined || name === wanted);
  if (chosen.length === 0) {
    refuse(
      `The config lists no package "${wanted}".`,
      didYouMean(wanted ?? "", names) ?? `It lists ${names.join(", ")}.`,
    );
  }
  if (chosen.length > 1 && (options.out ?? options.name)) {
    refuse("--out and --name are for one package, but the config lists several.", "Pick one with --package.");
  }
  return chosen.map((entry) => ({ ...entry, ...options }));
}

export function registerGenerate(program: Command): void {
  const command = program
    .command("generate")
    .description("generate a package from the inputs, or every package in specsmith.yaml")
    .argument("[input...]", "files, folders, globs, URLs, npm:name@version/file, or - for standard input")
    .option("--out <dir>", "where the package goes (default: sdk/<name>)")
    .option("--name <name>", "the package's npm name")
    .option("--target <target>", `${TARGETS.join(", ")} (default: pulumi; cdktf for a Terraform provider)`);
  addInputOptions(command)
    .option("--strict", "safer types: outputs that may be absent are optional, and quantities are checked")
    .option("--client", "add a typed low-level client to a REST package")
    .option("--package-version <version>", "the generated package's own version (default: 0.0.0)")
    .option("--plugin-version <version>", "the release of Pulumi's Kubernetes plugin to use")
    .option(
      "--provider-source <address>",
      "the address of a generated Terraform provider, as HOST/NAMESPACE/NAME",
    )
    .option("--format", "format the output with your Prettier config")
    .option("--templates <dir>", "replace single built-in templates")
    .option("--check", "write nothing, and exit with 1 if the output is stale")
    .option("--watch", "generate again whenever an input changes")
    .option("--config <file>", "the config to read (default: specsmith.yaml)")
    .option("--package <name>", "build only this package of the config")
    .action(async (inputs: string[], flags: Flags) => {
      const plan = (): Promise<GenerateOptions[]> => packagesOf(inputs, flags);
      if (flags.watch)
        return (await import("./watch.js")).watchPackages(plan, !namesInputs(inputs, flags) && flags);
      return (await import("./build.js")).buildPackages(await plan());
    });
  addExamples(command, [
    "specsmith generate crds/ --name @acme/crds",
    "helm template my-chart --include-crds | specsmith generate -",
    "specsmith generate --cluster staging --only cert-manager.io,apps/v1",
    "specsmith generate api.yaml --name acme --overrides overrides.yaml",
    "specsmith generate api.yaml --name acme --target terraform",
    "specsmith generate --provider hashicorp/kubernetes@2.37.1 --target cdktn",
    "specsmith generate --check",
  ]);
}
