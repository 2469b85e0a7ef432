import type { Input } from "../load/input.js";
import { Diagnostics, SpecsmithError, type Diagnostic } from "../model/diagnostics.js";
import { createRenderer } from "../print/templates.js";
import type { SdkOptions } from "./find-sdks.js";
import type { SdkTarget } from "./options.js";

export interface ConvertOptions extends SdkOptions {
  /** Kubernetes manifests: files, folders, globs, URLs, or `-` for standard input. */
  readonly inputs: readonly Input[];
  readonly onProgress?: (text: string) => void;
}

export interface ConvertResult {
  /** TypeScript source. */
  readonly program: string;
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
  "undeliverable",
]);

/** Turns manifests into a program. Where none can be converted, it rejects with a `SpecsmithError`. */
export async function convert(options: ConvertOptions): Promise<ConvertResult> {
  const [{ readManifests }, { kindKey }, { convertObjects }, { printProgram }, { findClasses }] =
    await Promise.all([
      import("../convert/manifests.js"),
      import("../convert/catalogue.js"),
      import("../convert/convert-objects.js"),
      import("../convert/program.js"),
      import("./find-sdks.js"),
    ]);
  const diagnostics = new Diagnostics();
  const manifests = await readManifests(options.inputs, diagnostics);
  options.onProgress?.("reading the SDK");
  const { target, classes } = await findClasses(manifests.map(kindKey), options);
  const program = convertObjects(manifests, { target, classes, diagnostics });
  const { warnings } = diagnostics;
  if (program.resources.length === 0) throw new SpecsmithError(...warnings);
  return {
    program: printProgram(program, createRenderer()),
    target,
    resources: program.resources.length,
    complete: !warnings.some(({ code }) => INCOMPLETE.has(code)),
    warnings,
  };
}
