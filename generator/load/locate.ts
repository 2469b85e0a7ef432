import { statSync } from "node:fs";
import { basename, isAbsolute, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { SpecsmithError } from "../model/diagnostics.js";
import { readBytes } from "./files.js";
import { isLocal, type Input, type NpmInput, type RawFile } from "./input.js";
import { checkSize } from "./limits.js";

const DATA_FILE = /\.(?:ya?ml|json)$/i;

/** A path as the user would type it from the current folder. */
export function displayPath(path: string): string {
  const fromHere = relative(process.cwd(), path);
  return isAbsolute(path) && !fromHere.startsWith("../..") ? fromHere || "." : path;
}

function localFile(path: string, found: boolean): RawFile {
  const file = displayPath(path);
  return { file, origin: basename(path), url: pathToFileURL(path), found, read: () => readBytes(path, file) };
}

export function kindOfPath(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

async function localFiles(input: string): Promise<RawFile[]> {
  const kind = kindOfPath(input);
  if (kind === "file" || (kind === undefined && !/[*?[{]/.test(input))) return [localFile(input, false)];
  const { globSync } = await import("tinyglobby");
  const options = { absolute: true, ignore: ["**/node_modules/**"] };
  const paths =
    kind === "folder"
      ? globSync("**/*", { ...options, cwd: resolve(input) })
      : globSync(process.platform === "win32" ? input.replaceAll("\\", "/") : input, options);
  const dataFiles = paths.filter((path) => DATA_FILE.test(path)).sort();
  if (dataFiles.length === 0) {
    throw new SpecsmithError({
      code: "not-found",
      file: displayPath(input),
      message: `It ${kind ? "holds" : "matches"} no .yaml, .yml or .json file.`,
      fix: "Check the path. A file with another ending is read when you name it.",
    });
  }
  return dataFiles.map((path) => localFile(path, true));
}

async function standardInput(): Promise<RawFile> {
  const file = "standard input";
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    checkSize(file, (size += chunk.length));
    chunks.push(chunk);
  }
  return { file, origin: file, url: pathToFileURL("-"), read: () => Buffer.concat(chunks) };
}

export function parseNpmInput(input: string): NpmInput {
  const [, npm = "", file = ""] = /^npm:((?:@[^/]+\/)?[^/]*)\/?(.*)$/is.exec(input) ?? [];
  return { npm, file };
}

/** The files that one input stands for. */
export async function locate(input: Input, mirrors: readonly string[]): Promise<RawFile[]> {
  if (input === "-") return [await standardInput()];
  if (typeof input === "string" && isLocal(input)) return localFiles(input);
  const remote =
    typeof input !== "string" ? input : /^npm:/i.test(input) ? parseNpmInput(input) : { url: input };
  const { fetchNpm, fetchUrl } = await import("./remote.js");
  return [await ("npm" in remote ? fetchNpm(remote) : fetchUrl(remote, mirrors))];
}
