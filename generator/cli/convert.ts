import { Option, type Command } from "commander";
import type { ConvertOptions } from "../pipeline/convert.js";
import { SDK_TARGETS } from "../pipeline/options.js";
import { addExamples, collect } from "./input-options.js";
import { EXIT, plural, printDiagnostics, withProgress } from "./terminal.js";

async function runConvert(inputs: string[], flags: Omit<ConvertOptions, "inputs">): Promise<void> {
  const { convert } = await import("../pipeline/convert.js");
  const { program, files, resources, warnings, complete } = await withProgress((onProgress) =>
    convert({ ...flags, inputs, onProgress }),
  );
  if (!complete) process.exitCode = EXIT.negative;
  process.stdout.write(
    files ? `${plural(resources, "object")} in ${plural(files.length, "file")} -> ${flags.out}\n` : program,
  );
  printDiagnostics(warnings);
}

export function registerConvert(program: Command): void {
  const command = program
    .command("convert")
    .description("print a Pulumi or CDKTF program for Kubernetes manifests; exit with 1 if it is incomplete")
    .argument("<manifest...>", "files, folders, globs, URLs, or - for standard input")
    .option(
      "--sdk <package>",
      "an SDK to use: a folder, tarball or npm:name@version; repeat it for more (default: the config's packages, or those in sdk/)",
      collect,
    )
    .addOption(
      new Option("--config <file>", "the config that lists the SDKs (default: specsmith.yaml)").conflicts(
        "sdk",
      ),
    )
    .addOption(
      new Option("--target <target>", "which SDKs to use, where there are several kinds").choices(
        SDK_TARGETS,
      ),
    )
    .option("--import", "adopt the objects that are already in the cluster")
    .option("--namespace <name>", "the namespace of the objects that name none")
    .option(
      "--stack <name>",
      "the name of a CDKTF program's stack (default: one made from the objects' names)",
    )
    .option("--out <folder>", "write a file for each kind of object and each CRD, instead of printing")
    .action(runConvert);
  addExamples(command, [
    "specsmith convert manifest.yaml > index.ts",
    "specsmith convert k8s/ --sdk sdk/kubernetes --sdk sdk/crds --out infra",
    "kubectl get deployments,services -o yaml | specsmith convert - --target cdktf --import",
  ]);
}
