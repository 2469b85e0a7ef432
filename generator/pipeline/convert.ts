import type { ProgramOptions } from "../convert/program.js";
import type { Input } from "../load/input.js";
import { Diagnostics, SpecsmithError, type Diagnostic } from "../model/diagnostics.js";
import { writeNewFiles } from "../output/new-files.js";
import { createRenderer } from "../print/templates.js";
import type { SdkOptions } from "./find-sdks.js";
import type { SdkTarget } from "./options.js";

export interface ConvertOptions extends SdkOptions, ProgramOptions {
  /** Kubernetes manifests: files, folders, globs, URLs, or `-` for standard input. */
  readonly inputs: readonly Input[];
  /** For the objects that name none. */
  readonly namespace?: string;
  /** A folder to write the program to, with a file for each kind of object and each CRD. */
  readonly out?: string;
  readonly onProgress?: (text: string) => void;
}

export interface ConvertResult {
  /** TypeScript source, in one piece. */
  readonly program: string;
  /** With `out`, the files that were written there. */
  readonly files?: readonly string[];
  readonly target: SdkTarget;
  /** How many resources the program declares. */
  readonly resources: number;
  /** False where an object was left out, or will not compile or deploy as it stands. */
  readonly complete: boolean;
  readonly warnings: readonly Diagnostic[];
}

const INCOMPLETE: ReadonlySet<string> = new Set([
  "unknown-kind",
  "not-an-object",
  "invalid-field",
  "inexact-number",
  "rival-object",
  "undeliverable",
]);

function badOption(message: string, fix: string): SpecsmithError {
  return new SpecsmithError({ code: "invalid-option", message, fix });
}

function assertNames({ namespace, stack }: ConvertOptions): void {
  if (namespace !== undefined && !/^[a-z\d](?:[-a-z\d]{0,61}[a-z\d])?$/.test(namespace))
    throw badOption(
      "--namespace is not a namespace's name.",
      "Use up to 63 lower-case letters, digits and hyphens.",
    );
  if (stack !== undefined && !/^\w[\w.-]*$/.test(stack))
    throw badOption(
      "--stack cannot name a folder and a state file.",
      "Use letters, digits, dots, hyphens and underscores.",
    );
}

/** Turns manifests into a program. Where none can be converted, it rejects with a `SpecsmithError`. */
export async function convert(options: ConvertOptions): Promise<ConvertResult> {
  const [{ readManifests }, { kindKey }, { convertObjects }, { ProgramPrinter }, { findClasses }] =
    await Promise.all([
      import("../convert/manifests.js"),
      import("../convert/catalogue.js"),
      import("../convert/convert-objects.js"),
      import("../convert/program.js"),
      import("./find-sdks.js"),
    ]);
  assertNames(options);
  const diagnostics = new Diagnostics();
  const manifests = await readManifests(options.inputs, diagnostics);
  options.onProgress?.("reading the SDK");
  const { target, classes } = await findClasses(manifests.map(kindKey), options);
  if (target === "pulumi" && options.stack !== undefined)
    throw badOption(
      "A Pulumi program does not name its stack.",
      "Leave --stack out, and use `pulumi stack init`.",
    );
  const program = convertObjects(manifests, { target, classes, diagnostics, namespace: options.namespace });
  const { warnings } = diagnostics;
  if (program.resources.length === 0) throw new SpecsmithError(...warnings);
  const printer = new ProgramPrinter(program, options, createRenderer());
  const files = options.out === undefined ? undefined : printer.files();
  if (files) writeNewFiles(options.out ?? "", files);
  return {
    program: printer.whole(),
    files: files && [...files.keys()],
    target,
    resources: program.resources.length,
    complete: !warnings.some(({ code }) => INCOMPLETE.has(code)),
    warnings,
  };
}
