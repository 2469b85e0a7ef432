import { Option, type Command } from "commander";
import type { DiffOptions } from "../pipeline/diff.js";
import { SDK_TARGETS } from "../pipeline/options.js";
import type { ReportOptions } from "../surface/report.js";
import { addExamples, collect, overlayOption } from "./input-options.js";
import { EXIT, withProgress } from "./terminal.js";

interface Flags extends Omit<DiffOptions, "old" | "new">, ReportOptions {
  readonly failOn: "breaking" | "any" | "never";
}

async function runDiff(old: string, next: string, flags: Flags): Promise<void> {
  const { format, allPaths, failOn, ...options } = flags;
  const { diff } = await import("../pipeline/diff.js");
  const { formatDiff } = await import("../surface/report.js");
  const report = await withProgress((onProgress) => diff({ ...options, old, new: next, onProgress }));
  const fails = { breaking: report.breaking, any: report.changes.length > 0, never: false }[failOn];
  if (fails) process.exitCode = EXIT.negative;
  process.stdout.write(formatDiff(report, { format, allPaths }));
}

export function registerDiff(program: Command): void {
  const command = program
    .command("diff")
    .description("list what changed between two SDKs or two schemas, and what breaks a program")
    .argument(
      "<old>",
      "a built SDK (folder, tarball or npm:name@version), an input of generate, cluster:[CONTEXT] or provider:NAME@VERSION",
    )
    .argument("<new>", "the same, for the newer side")
    .addOption(
      new Option("--format <format>", "how to print the report")
        .choices(["text", "markdown", "json"])
        .default("text"),
    )
    .addOption(
      new Option("--fail-on <changes>", "which changes give exit code 1")
        .choices(["breaking", "any", "never"])
        .default("breaking"),
    )
    .option("--all-paths", "list every path of a change to a shared type, not only the first few")
    .optionsGroup("For schemas, as in generate:")
    .addOption(new Option("--target <target>", "the kind of SDK to compare").choices(SDK_TARGETS))
    .addOption(overlayOption())
    .addOption(overlayOption("--old-overlay", "other overlays for the old side"))
    .option("--overrides <file>", "corrections to a REST document")
    .option("--old-overrides <file>", "other corrections for the old side")
    .option("--only <patterns>", "compare only these groups, versions, kinds or resources", collect)
    .option("--exclude <patterns>", "leave these out", collect)
    .option("--strict", "compare the strict types")
    .action(runDiff);
  addExamples(command, [
    "specsmith diff crds-1.14/ crds-1.15/",
    "specsmith diff sdk/crds cluster:staging --only cert-manager.io",
    "specsmith diff npm:@pulumi/kubernetes@4.31.0 sdk/kubernetes --format markdown",
    "specsmith diff api-v1.yaml api-v2.yaml --overrides overrides.yaml --format json --fail-on any",
  ]);
}
