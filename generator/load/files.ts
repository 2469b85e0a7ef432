import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import type { SourceDocument } from "./document.js";
import { checkSize } from "./limits.js";
import { decodeText, parseText } from "./parse.js";

export function readBytes(path: string, file: string = path): Buffer {
  try {
    checkSize(file, statSync(path).size);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof SpecsmithError) throw error;
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new SpecsmithError({
      code: missing ? "not-found" : "unreadable",
      file,
      message: missing ? "There is no such file." : `It cannot be read: ${messageOf(error)}.`,
      fix: "Check the path and its permissions.",
    });
  }
}

/** The one value in a parsed file that should hold no more; undefined where it is empty. */
export function soleValue(values: readonly unknown[], file: string): unknown {
  const present = values.filter((value) => value !== null && value !== undefined);
  if (present.length > 1) {
    throw new SpecsmithError({
      code: "several-documents",
      file,
      message: `It holds ${present.length} YAML documents where one is expected.`,
      fix: "Join them, by removing the --- lines between them.",
    });
  }
  return present[0];
}

/** Reads a JSON or YAML file that holds one value, such as a config or overrides file. */
export function readDataFile(path: string, file: string = path): SourceDocument {
  const { values } = parseText(decodeText(readBytes(path, file), file), file);
  return { file, origin: basename(path), value: soleValue(values, file) };
}
