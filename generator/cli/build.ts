import { setFlagsFromString } from "node:v8";
import { generate } from "../pipeline/generate.js";
import type { GenerateOptions, GenerateResult } from "../pipeline/options.js";
import { EXIT, plural, printDiagnostics, reportFailure, withProgress } from "./terminal.js";

const MAX_NAMED_SOURCES = 3;
const MAX_NAMED_STALE = 10;

function summary(result: GenerateResult, check: boolean): string {
  const { name, sources, counts, written, removed, seconds, out } = result;
  const named =
    sources.length > MAX_NAMED_SOURCES ? `${sources[0]} and ${sources.length - 1} more` : sources.join(" + ");
  const sizes = [
    plural(counts.resources, "resource"),
    plural(counts.types, "type"),
    plural(counts.files, "file"),
  ];
  const unchanged = written.length + removed.length === 0;
  const state = unchanged ? " (up to date)" : check ? " (stale)" : "";
  const source = result.substituted ? `${named} (the alternative)` : named;
  return `${name}: ${source} -> ${sizes.join(", ")} in ${seconds.toFixed(2)} s -> ${out}${state}`;
}

function reportStale({ out, written, removed }: GenerateResult): void {
  const changes = [
    ...written.map((path) => `would write ${path}`),
    ...removed.map((path) => `would remove ${path}`),
  ];
  if (changes.length === 0) return;
  const rest = changes.length - MAX_NAMED_STALE;
  const listed = [...changes.slice(0, MAX_NAMED_STALE), ...(rest > 0 ? [`and ${rest} more`] : [])];
  console.error(`${out} is stale. Run the same command without --check.\n  ${listed.join("\n  ")}`);
  process.exitCode ||= EXIT.negative;
}

/** Builds each package and prints its line. One that fails does not stop the others. */
export async function buildPackages(packages: readonly GenerateOptions[]): Promise<void> {
  // A run is too short to repay deep inlining, whose compilation takes CPU from the work itself.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  for (const options of packages) {
    try {
      const result = await withProgress((onProgress) => generate({ ...options, onProgress }));
      printDiagnostics(result.warnings);
      console.log(summary(result, options.check === true));
      if (options.check) reportStale(result);
    } catch (error) {
      reportFailure(error);
    }
  }
}
