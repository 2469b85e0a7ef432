import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

function cacheFolder(): string {
  const { SPECSMITH_CACHE, XDG_CACHE_HOME } = process.env;
  return SPECSMITH_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "specsmith");
}

function entryPath(key: string): string {
  return join(cacheFolder(), encodeURIComponent(key).replaceAll("*", "%2A"));
}

export function readCached(key: string): Buffer | undefined {
  try {
    return readFileSync(entryPath(key));
  } catch {
    return undefined;
  }
}

/** The cache only saves time, so a home folder that cannot be written does not fail the run. */
export function writeCached(key: string, bytes: Uint8Array | string): void {
  try {
    mkdirSync(cacheFolder(), { recursive: true });
    const partial = `${entryPath(key)}.${process.pid}.partial`;
    writeFileSync(partial, bytes);
    renameSync(partial, entryPath(key));
  } catch {
    return;
  }
}

export function isOffline(): boolean {
  return !["", "0", "false"].includes(process.env.SPECSMITH_OFFLINE ?? "");
}
