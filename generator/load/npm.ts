import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { list } from "tar";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { checkSize, LIMITS } from "./limits.js";

// Only registry packages: npm would run the build scripts of a git or folder specifier.
const REGISTRY_SPEC = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*(?:@[a-z0-9][\w.+-]*)?$/i;

async function pack(spec: string, folder: string): Promise<string> {
  try {
    await promisify(execFile)(
      "npm",
      ["pack", spec, "--ignore-scripts", "--loglevel=error", `--pack-destination=${folder}`],
      {
        timeout: LIMITS.downloadSeconds * 1000,
        shell: process.platform === "win32",
      },
    );
    return join(folder, readdirSync(folder)[0] ?? "");
  } catch (error) {
    const reason = messageOf(error).split("\n").slice(1, 3).join(" ").replaceAll("npm error ", "");
    throw new SpecsmithError({
      code: "unavailable",
      file: `npm:${spec}`,
      message: `npm cannot fetch it: ${reason || messageOf(error)}`,
      fix: "Check the name and version, and that npm can reach your registry.",
    });
  }
}

/** Reads one file of a published package, through the user's own npm and its registry settings. */
export async function readFromNpm(spec: string, path: string): Promise<Buffer> {
  const file = `npm:${spec}/${path}`;
  if (!REGISTRY_SPEC.test(spec)) {
    const fix = "Write it as npm:name@1.2.3/path/in/package.json.";
    throw new SpecsmithError({ code: "invalid-input", file, message: "It names no registry package.", fix });
  }
  const folder = mkdtempSync(join(tmpdir(), "specsmith-"));
  try {
    const chunks: Buffer[] = [];
    let size: number | undefined;
    await list({
      file: await pack(spec, folder),
      filter: (entry) => entry.slice(entry.indexOf("/") + 1) === path,
      onReadEntry: (entry) => {
        size = entry.size;
        if (size <= LIMITS.fileBytes) entry.on("data", (chunk) => chunks.push(chunk));
      },
    });
    if (size === undefined) {
      const fix = "Give the path from the package's root.";
      throw new SpecsmithError({ code: "not-found", file, message: "The package has no such file.", fix });
    }
    checkSize(file, size);
    return Buffer.concat(chunks);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
