import { Option, type Command } from "commander";
import type { InitOptions } from "../pipeline/init-packages.js";
import { TARGETS } from "../pipeline/options.js";
import { addExamples, addInputOptions } from "./input-options.js";
import { plural, printDiagnostics, withProgress } from "./terminal.js";

async function runInit(inputs: string[], flags: Omit<InitOptions, "inputs">): Promise<void> {
  const { init } = await import("../pipeline/init.js");
  const { config, packages, warnings } = await withProgress((onProgress) =>
    init({ ...flags, inputs, onProgress }),
  );
  printDiagnostics(warnings);
  const listed = packages.map(({ name, resources }) => `${name} (${plural(resources, "resource")})`);
  console.log(`Wrote ${config}, which lists ${listed.join(", ")}.`);
  console.log(`Next: specsmith generate${flags.config ? ` --config ${config}` : ""}`);
}

export function registerInit(program: Command): void {
  const command = program
    .command("init")
    .description("write a specsmith.yaml for the inputs, with URLs pinned by their hash")
    .argument("[input...]", "files, folders, globs, URLs or npm:name@version/file")
    .option("--out <dir>", "where the package will go (default: sdk/<name>)")
    .option("--name <name>", "the package's npm name")
    .addOption(new Option("--target <target>", "the kind of SDK (default: as in generate)").choices(TARGETS));
  addInputOptions(command)
    .option("--strict", "safer types: outputs that may be absent are optional, and quantities are checked")
    .option("--config <file>", "the file to write, which must not exist (default: specsmith.yaml)")
    .action(runInit);
  addExamples(command, [
    "specsmith init crds/ --name @acme/crds",
    "specsmith init crds/ https://api.example.com/openapi.yaml",
    "specsmith init --provider hashicorp/kubernetes@2.37.1 --target cdktn",
  ]);
}
