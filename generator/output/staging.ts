import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix } from "node:path";
import type { OutputFile } from "./file.js";
import { manifestStamp } from "./manifest.js";

const PREFIX = ".specsmith-staging-";
/** Within the staging folder: the files to be moved into the package, and the one last moved out. */
const [INCOMING, DISCARDED] = ["new", "old"];

/**
 * A folder within the package where new files wait until all are made. It exists only once it is needed.
 * It is also a run's right to change the package: each change is a rename into or out of it.
 */
export class Staging {
  readonly #root: string;
  readonly #madeFolders = new Set<string>(["."]);
  #folder: string | undefined;
  /** The outermost folder that had to be made for the package itself. */
  #createdRoot: string | undefined;
  /** The state of the package that this run compares its files with. */
  #stamp: string | undefined;
  #hasRival = false;

  constructor(root: string) {
    this.#root = root;
  }

  /** Removes what a killed run left, and so stops any run that is still alive. Call it before reading the package. */
  takeOver(): void {
    for (const folder of this.#others()) {
      // A rename takes it away at one stroke, so its owner never sees it half empty.
      const taken = join(this.#root, PREFIX + randomUUID());
      try {
        renameSync(folder, taken);
      } catch (error) {
        if (existsSync(folder)) throw error;
      }
      rmSync(taken, { recursive: true, force: true });
    }
    this.#stamp = manifestStamp(this.#root);
  }

  /** Whether another run has changed the package since `takeOver`, or has the right to. */
  isOvertaken(): boolean {
    if (this.#folder !== undefined) return this.#hasRival || !existsSync(this.#folder);
    return this.#stamp !== undefined && this.#stamp !== manifestStamp(this.#root);
  }

  add({ path, content, executable }: OutputFile): void {
    if (this.#folder === undefined) this.#open();
    this.#makeFolder(posix.dirname(`${INCOMING}/${path}`));
    writeFileSync(`${this.#folder}/${INCOMING}/${path}`, content, executable ? { mode: 0o777 } : "utf8");
  }

  /** Moves one staged file into place, under the name `as`. */
  promote(path: string, as: string): void {
    renameSync(join(this.#folder ?? "", INCOMING, path), join(this.#root, as));
  }

  /** Moves everything staged into place, a whole folder at a time where it is new. `last` stays behind. */
  promoteAllBut(last: string, below = ""): void {
    for (const entry of readdirSync(join(this.#folder ?? "", INCOMING, below), { withFileTypes: true })) {
      const path = join(below, entry.name);
      if (entry.isDirectory() && existsSync(join(this.#root, path))) this.promoteAllBut(last, path);
      else if (path !== last) this.promote(path, path);
    }
  }

  /** Takes a file out of the package. */
  discard(path: string): void {
    renameSync(join(this.#root, path), join(this.#folder ?? "", DISCARDED));
  }

  remove(): void {
    if (this.#folder !== undefined) rmSync(this.#folder, { recursive: true, force: true });
  }

  /** After a failure: also takes away the package's folder, if this run made it and put nothing in it. */
  abandon(): void {
    this.remove();
    if (this.#createdRoot !== undefined) removeEmptyFolders(this.#root, dirname(this.#createdRoot));
  }

  #others(): string[] {
    return (existsSync(this.#root) ? readdirSync(this.#root) : [])
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => join(this.#root, name))
      .filter((folder) => folder !== this.#folder);
  }

  #open(): void {
    this.#createdRoot = mkdirSync(this.#root, { recursive: true });
    this.#folder = mkdtempSync(join(this.#root, PREFIX));
    // Each run makes its folder before it looks for others, so two cannot miss each other.
    this.#hasRival = this.#others().length > 0 || this.#stamp !== manifestStamp(this.#root);
    if (this.#hasRival) throw new Error("Another run got to the package first.");
  }

  /** One level at a time, so that a staging folder that was taken away is never made again. */
  #makeFolder(path: string): void {
    if (this.#madeFolders.has(path)) return;
    this.#makeFolder(posix.dirname(path));
    mkdirSync(`${this.#folder}/${path}`);
    this.#madeFolders.add(path);
  }
}

/** Removes `folder` and its parents while they are empty, stopping short of `top`. */
export function removeEmptyFolders(folder: string, top: string): void {
  try {
    for (let path = folder; path.length > top.length; path = dirname(path)) rmdirSync(path);
  } catch {
    // It holds something. Looking first would leave a gap in which another run could put a file there.
  }
}
