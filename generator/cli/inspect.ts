import { Option, type Command } from "commander";
import { Diagnostics, SpecsmithError } from "../model/diagnostics.js";
import { TARGETS, type GenerateOptions } from "../pipeline/options.js";
import { addExamples, collect, overlayOption } from "./input-options.js";
import { printDiagnostics, withProgress } from "./terminal.js";

interface Flags extends Pick<
  GenerateOptions,
  "target" | "providerSource" | "overlays" | "overrides" | "name" | "only" | "exclude"
> {
  readonly json?: boolean;
  readonly config?: string;
  readonly package?: string;
}

/** What to read: the inputs on the command line, or else one package of the config. */
async function optionsOf(
  inputs: readonly string[],
  { json: _json, config, package: wanted, ...flags }: Flags,
): Promise<GenerateOptions> {
  if (inputs.length > 0) return { ...flags, inputs };
  const listed = (await import("../pipeline/config.js")).loadConfig(config);
  const [only, ...others] = listed.filter(({ name }) => wanted === undefined || name === wanted);
  if (only && others.length === 0) return { ...only, ...flags };
  throw new SpecsmithError({
    code: "invalid-option",
    message: only ? "The config lists several packages." : `The config lists no package "${wanted}".`,
    fix: `Pick one with --package: ${listed.map(({ name }) => name).join(", ")}.`,
  });
}

async function inspect(inputs: readonly string[], flags: Flags): Promise<void> {
  const options = await optionsOf(inputs, flags);
  const { readModel } = await import("../pipeline/read-model.js");
  const diagnostics = new Diagnostics();
  const { model, documents } = await withProgress((onProgress) =>
    readModel({ ...options, onProgress }, diagnostics),
  );
  if (model.family !== "rest") {
    throw new SpecsmithError({
      code: "invalid-option",
      file: documents[0]?.file,
      message: "It is not a REST API document, so nothing is inferred from it.",
      fix: "Generate from it: the package's README lists what it holds.",
    });
  }
  const { inspection } = await import("../targets/pulumi-rest/inspection.js");
  const { inspectionText } = await import("../targets/pulumi-rest/inspection-text.js");
  const { target = "pulumi", providerSource } = options;
  const naming =
    target === "pulumi"
      ? undefined
      : (await import("../targets/terraform/naming.js")).terraformNaming(model, providerSource, diagnostics);
  const report = inspection(model, naming);
  printDiagnostics(diagnostics.warnings.filter(({ code }) => code !== "operations-left-out"));
  console.log(flags.json ? JSON.stringify(report, null, 2) : inspectionText(report));
}

export function registerInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("show what is inferred from a REST API document, and what is left out")
    .argument("[input...]", "the document; by default, that of the package in specsmith.yaml")
    .addOption(overlayOption())
    .option("--overrides <file>", "corrections to the document")
    .option("--name <name>", "the package's npm name")
    .addOption(new Option("--target <target>", "whose names to show (default: pulumi)").choices(TARGETS))
    .option("--provider-source <address>", "the Terraform provider's address, whose name starts each type")
    .option("--only <patterns>", "show only these resources and functions", collect)
    .option("--exclude <patterns>", "leave these out", collect)
    .option("--json", "print JSON")
    .option("--config <file>", "the config to read (default: specsmith.yaml)")
    .option("--package <name>", "the package of the config to inspect")
    .action(inspect);
  addExamples(command, [
    "specsmith inspect api.yaml",
    "specsmith inspect api.yaml --overrides overrides.yaml --only Volume",
    "specsmith inspect api.yaml --name acme --target terraform",
  ]);
}
