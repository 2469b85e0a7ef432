import { posix } from "node:path";
import { compareText } from "../model/types.js";
import { literal } from "./text.js";

export interface ImportView {
  readonly alias: string;
  /** A string literal. */
  readonly from: string;
}

/** The specifier by which a file in `folder` reaches `path`. Both start at the package root, which is "". */
export function relativeSpecifier(folder: string, path: string): string {
  const relative = posix.relative(`/${folder}`, `/${path}`);
  return relative.startsWith("../") ? relative : `./${relative}`;
}

/** The namespace imports of one file. Referring to a module records its import. */
export class Imports {
  readonly #folder: string;
  readonly #specifiers = new Map<string, string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Imports a file of this package, and returns `alias`. */
  file(alias: string, path: string): string {
    if (!this.#specifiers.has(alias)) this.#specifiers.set(alias, relativeSpecifier(this.#folder, path));
    return alias;
  }

  /** Imports an npm package, and returns `alias`. */
  package(alias: string, name: string): string {
    this.#specifiers.set(alias, name);
    return alias;
  }

  /** Packages first, then files. Take it after everything else in the file is printed. */
  view(): ImportView[] {
    const order = (specifier: string): string => `${Number(specifier.startsWith("."))}${specifier}`;
    return [...this.#specifiers]
      .sort(([, left], [, right]) => compareText(order(left), order(right)))
      .map(([alias, specifier]) => ({ alias, from: literal(specifier) }));
  }
}
