import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { messageOf, SpecsmithError, type Problem } from "../model/diagnostics.js";
import { ExistingPackage } from "./existing.js";
import type { OutputFiles } from "./file.js";
import { MANIFEST, manifestText } from "./manifest.js";
import { PathSet } from "./paths.js";
import { removeEmptyFolders, Staging } from "./staging.js";

export interface WriteOptions {
  readonly folder: string;
  /** Only compare. */
  readonly dryRun?: boolean;
  /** Called once every file is made and before anything changes. A throw leaves the package as it was. */
  readonly beforeCommit?: () => void;
  readonly onProgress?: (text: string) => void;
}

export interface WriteResult {
  /** How many files the package has. */
  readonly files: number;
  /** The files that were, or in a dry run would be, added or replaced. */
  readonly written: readonly string[];
  readonly removed: readonly string[];
}

const INTERIM_MANIFEST = `${MANIFEST}.interim`;
const MAX_LISTED_CONFLICTS = 10;

function conflicts(folder: string, paths: ReadonlySet<string>): SpecsmithError {
  const problems = [...paths].slice(0, MAX_LISTED_CONFLICTS).map((path): Problem => ({
    code: "foreign-file",
    file: join(folder, path),
    message: "specsmith did not write this, and will not overwrite it.",
    fix: "Move it away, or choose another --out.",
  }));
  return new SpecsmithError(...problems);
}

function commit(
  root: string,
  staging: Staging,
  result: WriteResult,
  manifests: readonly [string, string],
): void {
  const touched = [...result.written, ...result.removed].map((path) => posix.dirname(path));
  for (let folder of new Set(touched)) {
    while (!existsSync(join(root, folder))) folder = posix.dirname(folder);
    accessSync(join(root, folder), constants.W_OK);
  }
  // The interim manifest owns old and new files alike, so the next run can repair a run that is killed here.
  // Everything after these two writes is a rename, which a full disk does not stop.
  staging.add({ path: INTERIM_MANIFEST, content: manifests[0] });
  staging.add({ path: MANIFEST, content: manifests[1] });
  staging.promote(INTERIM_MANIFEST, MANIFEST);
  for (const path of result.removed) {
    staging.discard(path);
    removeEmptyFolders(dirname(join(root, path)), root);
  }
  staging.promoteAllBut(MANIFEST);
  staging.promote(MANIFEST, MANIFEST);
}

async function stageAndCommit(
  files: OutputFiles,
  options: WriteOptions,
  staging: Staging,
): Promise<WriteResult> {
  const { folder, dryRun } = options;
  if (!dryRun) staging.takeOver();
  const existing = new ExistingPackage(folder);
  const pathSet = new PathSet();
  const paths = new Set<string>();
  const written: string[] = [];
  const blocked = new Set<string>();

  for await (const file of files) {
    const fault = pathSet.add(file.path);
    if (fault) {
      const message = `A name in the input gives the path ${JSON.stringify(file.path)}, but ${fault}.`;
      throw new SpecsmithError({
        code: "bad-path",
        message,
        fix: "Rename it, or leave it out with --exclude.",
      });
    }
    paths.add(file.path);
    options.onProgress?.(`writing file ${paths.size}`);
    const state = existing.stateOf(file);
    if (typeof state === "object") blocked.add(state.blockedBy);
    else if (state !== "same") {
      written.push(file.path);
      if (!dryRun && blocked.size === 0) staging.add(file);
    }
  }
  options.beforeCommit?.();
  if (blocked.size > 0) throw conflicts(folder, blocked);

  const stale = [...existing.owned].filter((path) => !paths.has(path));
  const removed = stale.filter((path) => existing.isRemovable(path));
  if (written.length + removed.length === 0 && (stale.length > 0 || existing.owned.size < paths.size)) {
    written.push(MANIFEST);
  }
  const result = { files: paths.size, written, removed };
  if (!dryRun && written.length + removed.length > 0) {
    commit(resolve(folder), staging, result, [manifestText([...paths, ...stale]), manifestText(paths)]);
  }
  return result;
}

/**
 * Brings a folder up to date with `files`. It replaces and removes only what an earlier run wrote, leaves
 * unchanged files untouched, and changes nothing unless every file could be made.
 */
export async function writePackage(files: OutputFiles, options: WriteOptions): Promise<WriteResult> {
  const staging = new Staging(resolve(options.folder));
  try {
    const result = await stageAndCommit(files, options, staging);
    staging.remove();
    return result;
  } catch (error) {
    // Whatever went wrong, another run's changes are then the cause.
    const overtaken = staging.isOvertaken();
    staging.abandon();
    if (overtaken) {
      throw new SpecsmithError({
        code: "concurrent-run",
        file: options.folder,
        message: "Another run wrote to this folder at the same time, so this one stopped.",
        fix: "Run it again once the other has ended, or give each its own --out.",
      });
    }
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new SpecsmithError({
      code: "unwritable",
      file: options.folder,
      message: `The package cannot be written: ${messageOf(error)}.`,
      fix: "Check that --out is a folder that you can write to, on a disk with room.",
    });
  }
}
