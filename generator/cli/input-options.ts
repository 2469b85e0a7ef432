import { Option, type Command } from "commander";

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(",").flatMap((part) => part.trim() || [])];
}

/** A flag that names one file each time, and whose value is the list, under the flag's plural. */
class FileListOption extends Option {
  constructor(flags: string, description: string) {
    super(flags, description);
    this.argParser((file: string, earlier: readonly string[] = []) => [...earlier, file]);
  }

  override attributeName(): string {
    return `${super.attributeName()}s`;
  }
}

export function overlayOption(
  flag = "--overlay",
  description = "an OpenAPI Overlay to apply to a REST document first; repeat it for more",
): Option {
  return new FileListOption(`${flag} <file>`, description);
}

/** The flags that say what to read. Their values have the names of `ModelOptions`. */
export function addInputOptions(command: Command): Command {
  return command
    .option("--cluster [context]", "read built-in kinds and CRDs from a cluster, with kubectl")
    .option("--provider <name@version>", "the Terraform provider to read, through your terraform or tofu")
    .addOption(overlayOption())
    .option("--overrides <file>", "corrections to a REST document")
    .option("--only <patterns>", "keep only these groups, versions, kinds or resources", collect)
    .option("--exclude <patterns>", "leave these out", collect);
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`);
}
