import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import type { OutputFile } from "./file.js";
import { readManifest } from "./manifest.js";

export type FileState = "absent" | "same" | "different" | { readonly blockedBy: string };

/** What is in the output folder before a run. It never looks through a symbolic link. */
export class ExistingPackage {
  readonly owned: ReadonlySet<string>;
  readonly #root: string;
  readonly #folders = new Map<string, boolean | { readonly blockedBy: string }>();

  constructor(root: string) {
    this.#root = root;
    this.owned = readManifest(root);
  }

  stateOf({ path, content, executable }: OutputFile): FileState {
    const folder = this.#folderState(posix.dirname(path));
    if (folder !== true) return folder || "absent";
    const stats = this.#stat(path);
    if (!stats) return "absent";
    if (stats.isDirectory()) return this.#holdsOnlyOurs(path) ? "absent" : { blockedBy: path };
    if (!stats.isFile()) return { blockedBy: path };
    const sameMode = !executable || process.platform === "win32" || (stats.mode & 0o100) !== 0;
    const same =
      sameMode && stats.size >= content.length && readFileSync(join(this.#root, path), "utf8") === content;
    if (this.owned.has(path)) return same ? "same" : "different";
    if (this.#isOursInOtherCase(path, stats)) return "absent";
    return same ? "same" : { blockedBy: path };
  }

  /** Whether an owned path is still a plain file within the folder, and so safe to remove. */
  isRemovable(path: string): boolean {
    return this.#folderState(posix.dirname(path)) === true && this.#stat(path)?.isFile() === true;
  }

  #stat(path: string): Stats | undefined {
    return lstatSync(join(this.#root, path), { throwIfNoEntry: false });
  }

  #folderState(path: string): boolean | { readonly blockedBy: string } {
    if (path === ".") return true;
    let state = this.#folders.get(path);
    if (state === undefined) {
      state = this.#folderState(posix.dirname(path));
      if (state === true) {
        const stats = this.#stat(path);
        if (!stats || (stats.isFile() && this.owned.has(path))) state = false;
        else if (!stats.isDirectory()) state = { blockedBy: path };
      }
      this.#folders.set(path, state);
    }
    return state;
  }

  #holdsOnlyOurs(folder: string): boolean {
    const entries = readdirSync(join(this.#root, folder), { withFileTypes: true });
    const ours = (path: string, isFolder: boolean): boolean =>
      isFolder ? this.#holdsOnlyOurs(path) : this.owned.has(path);
    return (
      entries.length > 0 && entries.every((entry) => ours(`${folder}/${entry.name}`, entry.isDirectory()))
    );
  }

  /** On macOS and Windows, a name that changed only in case still finds the old file. */
  #isOursInOtherCase(path: string, stats: Stats): boolean {
    const folded = path.toLowerCase();
    return [...this.owned].some((old) => old.toLowerCase() === folded && this.#stat(old)?.ino === stats.ino);
  }
}
