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

/** Fetches a published package through the user's own npm and its registry settings, for the time of `use`. */
export async function withTarball<Result>(
  spec: string,
  use: (tarball: string) => Promise<Result>,
): Promise<Result> {
  if (!REGISTRY_SPEC.test(spec)) {
    const [message, fix] = ["It names no registry package.", "Write the package as npm:name@1.2.3."];
    throw new SpecsmithError({ code: "invalid-input", file: `npm:${spec}`, message, fix });
  }
  const folder = mkdtempSync(join(tmpdir(), "specsmith-"));
  try {
    return await use(await pack(spec, folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function readFromNpm(spec: string, path: string): Promise<Buffer> {
  const file = `npm:${spec}/${path}`;
  const chunks: Buffer[] = [];
  let size: number | undefined;
  await withTarball(spec, (tarball) =>
    list({
      file: tarball,
      filter: (entry) => entry.slice(entry.indexOf("/") + 1) === path,
      onReadEntry: (entry) => {
        size = entry.size;
        if (size <= LIMITS.fileBytes) entry.on("data", (chunk) => chunks.push(chunk));
      },
    }),
  );
  if (size === undefined) {
    const fix = "Give the path from the package's root.";
    throw new SpecsmithError({ code: "not-found", file, message: "The package has no such file.", fix });
  }
  checkSize(file, size);
  return Buffer.concat(chunks);
}
