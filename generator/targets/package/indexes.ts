import { posix } from "node:path";
import { compareText } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { relativeSpecifier } from "../../print/imports.js";
import { runtimeSource } from "../../print/installation.js";
import type { Render } from "../../print/templates.js";
import { literal } from "../../print/text.js";
import { modulePair } from "./module-pair.js";

/** Where a package keeps its copy of specsmith's run-time code. No schema gives a module this name. */
export const RUNTIME_FOLDER = "_runtime";

export function runtimeFile(name: string): OutputFile {
  return { path: `${RUNTIME_FOLDER}/${name}.js`, content: runtimeSource(`${name}.js`) };
}

/** The third-party code that these run-time files load, and its licences. */
export function libraryFiles(names: readonly string[]): OutputFile[] {
  const table = JSON.parse(runtimeSource("libraries.json")) as Record<string, string[]>;
  return [...new Set(names.flatMap((name) => table[name] ?? []))].map((path) => ({
    path: `${RUNTIME_FOLDER}/${path}`,
    content: runtimeSource(path),
    verbatim: true,
  }));
}

/** What an index takes from one file or folder, whose path starts at the package root. */
export type IndexEntry =
  | { readonly path: string; readonly namespace: string }
  | { readonly path: string; readonly values: readonly string[]; readonly types?: readonly string[] };

/** The indexes of a package. Adding an entry to a folder also makes that folder a namespace of its parent. */
export class Indexes {
  readonly #entries = new Map<string, IndexEntry[]>([["", []]]);

  /** Every folder that has an index, the root ("") first. */
  get folders(): string[] {
    return [...this.#entries.keys()].sort();
  }

  add(folder: string, entry: IndexEntry): void {
    const entries = this.#entries.get(folder);
    if (entries) return void entries.push(entry);
    this.#entries.set(folder, [entry]);
    const parent = folder.slice(0, Math.max(folder.lastIndexOf("/"), 0));
    this.add(parent, { path: `${folder}/index`, namespace: posix.basename(folder) });
  }

  /** `eager` is a file that the root index loads at once, for its side effects. */
  *files(render: Render, eager?: string): Generator<OutputFile> {
    yield runtimeFile("lazy");
    for (const [folder, entries] of this.#entries) {
      const from = (path: string): string => literal(relativeSpecifier(folder, path));
      const sorted = entries.toSorted((left, right) => compareText(left.path, right.path));
      const namespaces = sorted.flatMap((entry) =>
        "namespace" in entry ? [{ name: entry.namespace, from: from(entry.path) }] : [],
      );
      const files = sorted.flatMap((entry) =>
        "values" in entry
          ? [
              {
                from: from(entry.path),
                values: entry.values,
                names: [...entry.values, ...(entry.types ?? [])].join(", "),
              },
            ]
          : [],
      );
      const view = {
        lazy: from(`${RUNTIME_FOLDER}/lazy`),
        eager: folder === "" && eager ? from(eager) : "",
        namespaces,
        files,
        members: files.flatMap((file) => file.values.map((name) => ({ name, from: file.from }))),
      };
      yield* modulePair(render, "package/index", posix.join(folder, "index"), view);
    }
  }
}
