import { fileURLToPath } from "node:url";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { asObject, type LinkedFile } from "./document.js";
import { readBytes, soleValue } from "./files.js";
import { LIMITS, pastLimit } from "./limits.js";
import { displayPath } from "./locate.js";
import { decodeText, parseText } from "./parse.js";

export const MENTIONS_OTHER_FILES =
  /\$ref["']?\s*:\s*["']?[^#"'\s{]|mapping["']?\s*:[^]{0,1000}?\.(?:ya?ml|json)\b/;

/** Whether a value in a discriminator's mapping is a schema's name, as opposed to a reference. */
export function isSchemaName(value: string): boolean {
  return !/[#/]|\.(?:ya?ml|json)$/.test(value);
}

/** Sample data and code, which give no type and are most of the files in some documents. */
const SAMPLES = new Set(["example", "examples", "x-codeSamples", "x-code-samples"]);

/** Keys whose own keys are names chosen by the document's author. */
const NAME_MAPS = new Set(["properties", "definitions", "schemas", "$defs", "parameters", "responses"]);

async function readLinked(url: URL): Promise<LinkedFile> {
  const remote = url.protocol === "file:" ? undefined : await import("./download.js");
  const file = remote ? remote.publicUrl(url) : displayPath(fileURLToPath(url));
  const bytes = remote ? await remote.download(url) : readBytes(fileURLToPath(url), file);
  return { file, value: soleValue(parseText(decodeText(bytes, file), file).values, file) };
}

function refusal(url: URL, from: URL): SpecsmithError | undefined {
  if (/^https?:$/.test(url.protocol) || (url.protocol === "file:" && from.protocol === "file:"))
    return undefined;
  return new SpecsmithError({
    code: "ref-forbidden",
    file: url.href,
    message: "A $ref can lead only to http and https addresses, and from a local file to other local files.",
    fix: "If you trust the document, save it and the files that it refers to, and generate from that copy.",
  });
}

/**
 * Reads the files that `$ref` leads to, and makes those references absolute in place, so that sources can
 * follow them with no further reading.
 */
export async function linkFiles(
  root: LinkedFile,
  rootUrl: URL,
): Promise<Map<string, LinkedFile | SpecsmithError>> {
  const linked = new Map<string, LinkedFile | SpecsmithError>([[rootUrl.href, root]]);
  const wanted = new Map<string, URL>();

  function absolute(ref: string, base: URL): string {
    const [path = "", ...fragment] = ref.split("#");
    if ((path === "" && base === rootUrl) || !URL.canParse(path, base.href)) return ref;
    const url = path === "" ? base : new URL(path, base);
    const refused = path === "" ? undefined : refusal(url, base);
    // A refused reference gets a key of its own, so that it never finds a file read for a local document.
    const key = refused ? `refused:${url.href}` : url.href;
    if (refused) linked.set(key, refused);
    else if (!linked.has(key)) wanted.set(key, url);
    return `${key}#${fragment.join("#")}`;
  }

  function linkMapping(node: unknown, base: URL, seen: Set<unknown>): void {
    if (seen.has(node)) return;
    seen.add(node);
    const mapping = asObject(node) as Record<string, unknown>;
    for (const [key, to] of Object.entries(mapping))
      if (typeof to === "string" && !isSchemaName(to)) mapping[key] = absolute(to, base);
  }

  function visit(node: unknown, base: URL, holdsNames: boolean, seen: Set<unknown>): void {
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    const object = node as Record<string, unknown>;
    for (const key in object) {
      if (key === "discriminator" && !holdsNames) linkMapping(asObject(object[key]).mapping, base, seen);
      const child = object[key];
      if (key === "$ref" && typeof child === "string") object[key] = absolute(child, base);
      else if (holdsNames || !SAMPLES.has(key)) visit(child, base, !holdsNames && NAME_MAPS.has(key), seen);
    }
  }

  visit(root.value, rootUrl, false, new Set());
  for (const [key, url] of wanted) {
    if (wanted.size > LIMITS.linkedFiles) {
      throw pastLimit({ file: root.file }, `It refers to more than ${LIMITS.linkedFiles} files`);
    }
    try {
      const file = await readLinked(url);
      linked.set(key, file);
      visit(file.value, url, true, new Set());
    } catch (error) {
      const problem = { code: "unreadable", file: url.href, message: `${messageOf(error)}.` };
      linked.set(key, error instanceof SpecsmithError ? error : new SpecsmithError(problem));
    }
  }
  return linked;
}
