import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SpecsmithError } from "../model/diagnostics.js";
import { pathFault } from "./paths.js";

/** Lists the files that specsmith wrote in a folder: the only ones it may replace or remove. */
export const MANIFEST = ".specsmith-manifest.json";

const FORMAT_VERSION = 1;

export function manifestText(files: Iterable<string>): string {
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, files: [...files].sort() }, null, 2)}\n`;
}

/** A text that changes whenever a run changes the package, as each such run first replaces the manifest. */
export function manifestStamp(folder: string): string {
  const stats = lstatSync(join(folder, MANIFEST), { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.ctimeNs}` : "";
}

function parse(text: string): { formatVersion?: unknown; files?: unknown } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

export function readManifest(folder: string): ReadonlySet<string> {
  const file = join(folder, MANIFEST);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return new Set();
  if (!stats.isFile()) {
    throw new SpecsmithError({
      code: "manifest",
      file,
      message: "The list of generated files is not a plain file, and a link is never followed.",
      fix: "Put the file itself there, or move your own files out and delete the folder.",
    });
  }
  const { formatVersion, files } = parse(new TextDecoder().decode(readFileSync(file)));
  if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
    const message = "A newer specsmith wrote this package.";
    throw new SpecsmithError({ code: "manifest", file, message, fix: "Upgrade specsmith." });
  }
  if (!Array.isArray(files) || files.some((path) => typeof path !== "string" || pathFault(path))) {
    throw new SpecsmithError({
      code: "manifest",
      file,
      message: "The list of generated files is damaged.",
      fix: "Restore it from version control, or move your own files out and delete the folder.",
    });
  }
  return new Set(files);
}
