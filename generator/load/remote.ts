import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { SpecsmithError } from "../model/diagnostics.js";
import { readCached, writeCached } from "./cache.js";
import { download, publicUrl } from "./download.js";
import { readBytes } from "./files.js";
import type { NpmInput, RawFile, UrlInput } from "./input.js";

function sha256Of(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Caches bytes under their hash, which it returns. */
export function pinBytes(bytes: Uint8Array): string {
  const sha256 = sha256Of(bytes);
  writeCached(`sha256-${sha256}`, bytes);
  return sha256;
}

function verified(bytes: Buffer, sha256: string, file: string): Buffer {
  const actual = sha256Of(bytes);
  if (actual === sha256) return bytes;
  throw new SpecsmithError({
    code: "wrong-hash",
    file,
    message: `Its sha256 is ${actual}, but the pin says ${sha256}.`,
    fix: "If the document was meant to change, update the pin. Otherwise do not trust this copy.",
  });
}

interface Pinned {
  readonly file: string;
  readonly sha256: string | undefined;
  readonly copies: readonly string[];
  readonly fetch: () => Promise<Buffer>;
}

/** The cache, then the mirrors, then the source. Without a hash only the source can be trusted. */
async function obtain({ file, sha256: pin, copies, fetch }: Pinned): Promise<Buffer> {
  if (pin === undefined) return fetch();
  const sha256 = pin.toLowerCase();
  const cached = readCached(`sha256-${sha256}`);
  if (cached && sha256Of(cached) === sha256) return cached;
  const copy = copies.find((path) => existsSync(path));
  if (copy) return verified(readBytes(copy), sha256, copy);
  const bytes = verified(await fetch(), sha256, file);
  pinBytes(bytes);
  return bytes;
}

export async function fetchUrl(input: UrlInput, mirrors: readonly string[]): Promise<RawFile> {
  if (!/^https?:\/\//i.test(input.url) || !URL.canParse(input.url)) {
    const message = "An input's URL is not a valid http or https address.";
    throw new SpecsmithError({
      code: "invalid-input",
      message,
      fix: "Check it, and percent-encode any password.",
    });
  }
  const url = new URL(input.url);
  const file = publicUrl(url);
  const copies = mirrors.map((mirror) => join(mirror, input.file ?? posix.basename(url.pathname)));
  const bytes = await obtain({ file, sha256: input.sha256, copies, fetch: () => download(url) });
  return { file: input.file ?? file, origin: file, url, read: () => bytes };
}

export async function fetchNpm({ npm, file: path, sha256 }: NpmInput): Promise<RawFile> {
  const file = `npm:${npm}/${path}`;
  const fetch = async (): Promise<Buffer> => (await import("./npm.js")).readFromNpm(npm, path);
  const bytes = await obtain({ file, sha256, copies: [], fetch });
  return { file, origin: file, url: new URL(`npm:/${encodeURIComponent(npm)}/${path}`), read: () => bytes };
}
