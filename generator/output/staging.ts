import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { OutputFile } from "./file.js";

const PREFIX = ".specsmith-staging-";

/** A folder within the package where new files wait until all are made. It exists only once it is needed. */
export class Staging {
  readonly #root: string;
  readonly #madeFolders = new Set<string>();
  #folder: string | undefined;
  /** The outermost folder that had to be made for the package itself. */
  #createdRoot: string | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Removes what a killed run left. */
  clearLeftovers(): void {
    if (!existsSync(this.#root)) return;
    for (const name of readdirSync(this.#root)) {
      if (name.startsWith(PREFIX)) rmSync(join(this.#root, name), { recursive: true, force: true });
    }
  }

  add({ path, content, executable }: OutputFile): void {
    if (this.#folder === undefined) {
      this.#createdRoot = mkdirSync(this.#root, { recursive: true });
      this.#folder = mkdtempSync(join(this.#root, PREFIX));
    }
    const target = `${this.#folder}/${path}`;
    const folder = dirname(target);
    if (!this.#madeFolders.has(folder)) mkdirSync(folder, { recursive: true });
    this.#madeFolders.add(folder);
    writeFileSync(target, content, executable ? { mode: 0o777 } : "utf8");
  }

  /** Moves one staged file into place, under the name `as`. */
  promote(path: string, as: string): void {
    renameSync(join(this.#folder ?? "", path), join(this.#root, as));
  }

  /** Moves everything staged into place, a whole folder at a time where it is new. `last` stays behind. */
  promoteAllBut(last: string, below = ""): void {
    for (const entry of readdirSync(join(this.#folder ?? "", below), { withFileTypes: true })) {
      const path = join(below, entry.name);
      if (entry.isDirectory() && existsSync(join(this.#root, path))) this.promoteAllBut(last, path);
      else if (path !== last) this.promote(path, path);
    }
  }

  remove(): void {
    if (this.#folder !== undefined) rmSync(this.#folder, { recursive: true, force: true });
  }

  /** After a failure: also takes away the package's folder, if this run made it and put nothing in it. */
  abandon(): void {
    this.remove();
    if (this.#createdRoot !== undefined && readdirSync(this.#root).length === 0) {
      removeEmptyFolders(this.#root, dirname(this.#createdRoot));
    }
  }
}

/** Removes `folder` and its parents while they are empty, stopping short of `top`. */
export function removeEmptyFolders(folder: string, top: string): void {
  for (let path = folder; path.length > top.length && readdirSync(path).length === 0; path = dirname(path)) {
    rmSync(path, { recursive: true });
  }
}
