import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";

/** Writes files that their user will edit, so it writes none if one of them is there already. */
export function writeNewFiles(folder: string, files: ReadonlyMap<string, string>): void {
  const taken = [...files.keys()].find((path) => existsSync(join(folder, path)));
  if (taken !== undefined) {
    const [message, fix] = [
      "It is there already, so nothing was written.",
      "Name another folder, or move it away.",
    ];
    throw new SpecsmithError({ code: "exists", file: join(folder, taken), message, fix });
  }
  try {
    mkdirSync(folder, { recursive: true });
    for (const [path, content] of files) writeFileSync(join(folder, path), content, { flag: "wx" });
  } catch (error) {
    throw new SpecsmithError({ code: "unwritable", file: folder, message: messageOf(error) });
  }
}
