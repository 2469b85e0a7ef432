import { Option, type Command } from "commander";
import type { SdkOptions } from "../pipeline/find-sdks.js";
import { SDK_TARGETS } from "../pipeline/options.js";
import { addExamples, collect } from "./input-options.js";
import { EXIT, printDiagnostics, withProgress } from "./terminal.js";

async function runConvert(inputs: string[], flags: SdkOptions): Promise<void> {
  const { convert } = await import("../pipeline/convert.js");
  const { program, warnings, complete } = await withProgress((onProgress) =>
    convert({ ...flags, inputs, onProgress }),
  );
  if (!complete) process.exitCode = EXIT.negative;
  process.stdout.write(program);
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
    .action(runConvert);
  addExamples(command, [
    "specsmith convert manifest.yaml > index.ts",
    "specsmith convert k8s/ --sdk sdk/kubernetes --sdk sdk/crds",
    "kubectl get deployments,services -o yaml | specsmith convert - --target cdktf",
  ]);
}
