/** Why `path` cannot be a file of a package, or undefined where it can. */
export function pathFault(path: string): string | undefined {
  if (/[\p{Cc}\\:*?"<>|]/u.test(path)) return "it has a character that some file systems refuse";
  for (const part of path.split("/")) {
    if (part === "" || part === "." || part === "..") return "it would leave the package's folder";
    if (part.length > 255) return "it is too long";
  }
  return undefined;
}

/** Holds the paths of one package, and refuses two that some file system would take for the same. */
export class PathSet {
  /** From each file and folder in lower case to its spelling; a folder's ends with a slash. */
  readonly #spellings = new Map<string, string>();

  /** Returns why the path cannot be added, or undefined once it is. */
  add(path: string): string | undefined {
    const fault = pathFault(path);
    if (fault) return fault;
    const taken = this.#spellings.get(path.toLowerCase());
    if (taken !== undefined) return `it collides with ${taken}`;
    this.#spellings.set(path.toLowerCase(), path);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const folder = path.slice(0, end);
      const known = this.#spellings.get(folder.toLowerCase());
      if (known !== undefined) return known === `${folder}/` ? undefined : `it collides with ${known}`;
      this.#spellings.set(folder.toLowerCase(), `${folder}/`);
    }
    return undefined;
  }
}

export function defaultFolder(name: string): string {
  return `sdk/${name.replace(/^@.*\//, "")}`;
}
