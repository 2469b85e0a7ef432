import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Engines and published packages that tests install, kept between runs. */
export const downloads = process.env.SPECSMITH_TEST_CACHE ?? join(homedir(), ".cache", "specsmith-tests");

export const inCi = Boolean(process.env.CI);

/** A path in the folder of third-party documents that sits beside the checkout. */
export const shared = (...parts) => join(root, "..", "shared", ...parts);

/** For `skipIf`. In CI nothing is skipped, so a missing folder fails there. */
export const withoutShared = !inCi && !existsSync(shared("specs"));

/** A new folder, removed after the run, from which this project's node_modules resolve. */
export function scratch() {
  const parent = mkdtempSync(join(process.env.SPECSMITH_SCRATCH, "t-"));
  symlinkSync(join(root, "node_modules"), join(parent, "node_modules"), "junction");
  mkdirSync(join(parent, "work"));
  return join(parent, "work");
}

/** A new folder, removed after the run, from which no package resolves. */
export const bareScratch = () => mkdtempSync(join(process.env.SPECSMITH_SCRATCH, "bare-"));

/** Writes `{ path: content }` below a folder; content that is not text or bytes is written as JSON. */
export function writeTree(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, path), raw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The paths of the files below a folder, sorted, with forward slashes. */
export function listTree(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .toSorted();
}

export function readTree(folder) {
  return Object.fromEntries(listTree(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}
