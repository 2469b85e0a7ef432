import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { Parser } from "tar";
import { globSync } from "tinyglobby";
import { asObject, asString, type JsonObject } from "../load/document.js";
import { readBytes } from "../load/files.js";
import type { RawFile } from "../load/input.js";
import { checkSize } from "../load/limits.js";
import { displayPath, locate } from "../load/locate.js";
import { withTarball } from "../load/npm.js";
import { decodeText, parseText } from "../load/parse.js";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";

/** The declarations of an npm package. */
export interface BuiltPackage {
  /** The package as the user named it. */
  readonly label: string;
  /** Its package.json. */
  readonly manifest: JsonObject;
  /** By path from the package's root. */
  readonly declarations: ReadonlyMap<string, string>;
  readonly entry: string;
}

const MANIFEST = "package.json";
const DECLARATION = /\.d\.[cm]?ts$/;
const TARBALL = /\.(?:tgz|tar\.gz|tar)$/i;
/** With a path after it, `npm:` names a schema within a package. */
const WHOLE_NPM_PACKAGE = /^npm:((?:@[^/]+\/)?[^/]+)$/i;

function parseManifest(bytes: Uint8Array | undefined, label: string): JsonObject {
  const file = posix.join(label, MANIFEST);
  return asObject(bytes && parseText(decodeText(bytes, file), file).values[0]);
}

function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(asObject(value)).flatMap(stringsIn);
}

/** Where the declarations of a package's root may be, in the order in which TypeScript looks. */
function entryCandidates({ exports, types, typings, main }: JsonObject): string[] {
  const named = [asObject(exports)["."] ?? asString(exports), types, typings, main].flatMap(stringsIn);
  return [...named, "index"]
    .flatMap((path) => [path.replace(/\.([cm]?)js$/, ".d.$1ts"), `${path}.d.ts`, `${path}/index.d.ts`])
    .filter((path) => DECLARATION.test(path))
    .map((path) => posix.normalize(path));
}

function packageOf(files: ReadonlyMap<string, Uint8Array>, label: string): BuiltPackage {
  const manifest = parseManifest(files.get(MANIFEST), label);
  const entry = entryCandidates(manifest).find((path) => files.has(path));
  if (entry === undefined) {
    throw new SpecsmithError({
      code: "not-a-package",
      file: label,
      message: "It is not a built SDK: it has no index.d.ts, and no package.json that leads to declarations.",
      fix: "Name the folder that specsmith generate wrote, or build the package first.",
    });
  }
  const declarations = [...files]
    .filter(([path]) => path !== MANIFEST)
    .map(([path, bytes]) => [path, decodeText(bytes, posix.join(label, path))] as const);
  return { label, manifest, entry, declarations: new Map(declarations) };
}

/** Nothing is unpacked to disk, so the paths in a tarball cannot lead anywhere. */
async function readTarball(bytes: Uint8Array, label: string): Promise<BuiltPackage> {
  const chunks = new Map<string, Buffer[]>();
  const within = (path: string): string => posix.normalize(path.slice(path.indexOf("/") + 1));
  let size = 0;
  const parser = new Parser({
    strict: true,
    filter: (path) => DECLARATION.test(path) || within(path) === MANIFEST,
    onReadEntry: (entry) => {
      checkSize(label, (size += entry.size));
      const parts: Buffer[] = [];
      chunks.set(within(entry.path), parts);
      entry.on("data", (chunk) => parts.push(chunk));
    },
  });
  try {
    await new Promise((done, fail) => parser.on("end", done).on("error", fail).end(Buffer.from(bytes)));
  } catch (error) {
    if (error instanceof SpecsmithError) throw error;
    const message = `It cannot be read as a tarball: ${messageOf(error)}.`;
    throw new SpecsmithError({ code: "unreadable", file: label, message, fix: "Fetch or pack it again." });
  }
  return packageOf(new Map([...chunks].map(([path, parts]) => [path, Buffer.concat(parts)])), label);
}

/** The package.json in a folder; empty where there is none. */
export function manifestIn(folder: string): JsonObject {
  const path = join(folder, MANIFEST);
  return parseManifest(existsSync(path) ? readBytes(path) : undefined, displayPath(folder));
}

/** Whether a text names a package, as opposed to a schema. */
export function isBuiltPackage(source: string): boolean {
  if (WHOLE_NPM_PACKAGE.test(source) || TARBALL.test(source)) return true;
  const manifest = manifestIn(source);
  return "pulumi" in manifest || entryCandidates(manifest).some((path) => existsSync(join(source, path)));
}

/** Reads a folder, a tarball at a path or a URL, or `npm:name@version`. */
export async function loadBuiltPackage(source: string, label = displayPath(source)): Promise<BuiltPackage> {
  const spec = WHOLE_NPM_PACKAGE.exec(source)?.[1];
  if (spec) return withTarball(spec, (file) => readTarball(readBytes(file, label), label));
  if (TARBALL.test(source)) {
    const [{ file, read }] = (await locate(source, [])) as [RawFile];
    return readTarball(read(), file);
  }
  const paths = globSync(["**/*.d.{ts,cts,mts}", MANIFEST], { cwd: source, ignore: ["**/node_modules/**"] });
  return packageOf(new Map(paths.map((path) => [path, readBytes(join(source, path))])), label);
}
