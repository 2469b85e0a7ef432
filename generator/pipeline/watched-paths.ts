// What on this machine a package is generated from. Faults are passed over here: the build reports them.
import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { asArray, asObject, asString } from "../load/document.js";
import { readDataFile } from "../load/files.js";
import { isLocal, type RawFile } from "../load/input.js";
import { linkFiles, MENTIONS_OTHER_FILES } from "../load/link.js";
import { kindOfPath, locate } from "../load/locate.js";
import { decodeText, parseText } from "../load/parse.js";
import { schemaKindOf } from "../load/recognise.js";
import { Diagnostics, SpecsmithError } from "../model/diagnostics.js";
import { defaultFolder } from "../output/paths.js";
import type { GenerateOptions } from "./options.js";

/** Paths are absolute, and need not exist yet. */
export interface WatchedPaths {
  readonly files: readonly string[];
  /** Where a new file may appear, at any depth. */
  readonly folders: readonly string[];
}

export function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(join(folder, sep));
}

async function unlessFaulty<Item>(list: () => Promise<Item[]> | Item[]): Promise<Item[]> {
  try {
    return await list();
  } catch (error) {
    if (error instanceof SpecsmithError) return [];
    throw error;
  }
}

async function referredFiles({ file, url, read }: RawFile, overlays: readonly string[]): Promise<string[]> {
  const text = decodeText(read(), file);
  if (overlays.length === 0 && !MENTIONS_OTHER_FILES.test(text)) return [];
  let value = parseText(text, file).values.find((each) => schemaKindOf(each)?.endsWith("openapi"));
  if (value && overlays.length > 0) {
    const { applyOverlays } = await import("../load/overlay/apply.js");
    value = applyOverlays([{ url, value }], overlays, new Diagnostics())[0]?.value;
  }
  const linked = await linkFiles({ file, value }, url);
  return [...linked.keys()].filter((key) => key.startsWith("file:")).map((key) => fileURLToPath(key));
}

/** The folder that an input searches; undefined for a file. */
function searchedFolder(input: string): string | undefined {
  const kind = kindOfPath(input);
  if (kind) return kind === "folder" ? resolve(input) : undefined;
  const wildcard = input.search(/[*?[{]/);
  return wildcard < 0 ? undefined : resolve(dirname(input.slice(0, wildcard + 1)));
}

async function prettierConfig(out: string): Promise<string[]> {
  const file = await (await import("prettier")).resolveConfigFile(join(out, "index.js"));
  return file ? [file] : [];
}

export async function watchedPathsOf(options: GenerateOptions): Promise<WatchedPaths> {
  const { overlays = [], overrides, templates, format } = options;
  const out = resolve(options.out ?? defaultFolder(options.name ?? ""));
  const files = [
    ...overlays,
    ...(overrides ? [overrides] : []),
    ...(format ? await prettierConfig(out) : []),
  ];
  const folders: string[] = [];
  for (const input of [...(options.inputs ?? []), ...(options.alternative ?? [])]) {
    if (typeof input !== "string" || !isLocal(input)) continue;
    const folder = searchedFolder(input);
    if (folder) folders.push(folder);
    for (const raw of await unlessFaulty(() => locate(input, []))) {
      const path = fileURLToPath(raw.url);
      const isOwnOutput = folder && isWithin(path, out) && !isWithin(folder, out);
      if (!isOwnOutput) files.push(path, ...(await unlessFaulty(() => referredFiles(raw, overlays))));
    }
  }
  if (templates) {
    folders.push(resolve(templates));
    const paths =
      kindOfPath(templates) === "folder" ? readdirSync(templates, { recursive: true, encoding: "utf8" }) : [];
    files.push(...paths.filter((path) => path.endsWith(".hbs")).map((path) => join(templates, path)));
  }
  return { files: files.map((path) => resolve(path)), folders };
}

/** A config, and the lists of pins that it names. */
export async function configPaths(config: string): Promise<WatchedPaths> {
  const pins = await unlessFaulty(() =>
    asArray(asObject(readDataFile(config).value).packages)
      .flatMap((entry) => [asObject(entry).inputs, asObject(entry).alternative].flatMap(asArray))
      .flatMap((input) => asString(asObject(input).pins) ?? []),
  );
  return { files: [resolve(config), ...pins.map((path) => resolve(dirname(config), path))], folders: [] };
}

/** A text that changes when any of the files does. */
export function fingerprintOf({ files }: WatchedPaths): string {
  const stateOf = (path: string): unknown[] => {
    const { ino, size, ctimeMs, mtimeMs } =
      (kindOfPath(path) && statSync(path, { throwIfNoEntry: false })) ?? {};
    return [path, ino, size, ctimeMs, mtimeMs];
  };
  return JSON.stringify(files.map(stateOf));
}
