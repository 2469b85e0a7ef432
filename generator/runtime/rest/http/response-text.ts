import { pipeline, type Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { createGunzip } from "node:zlib";

/** A value grows by about half on its way to an engine, may be sent twice, and must then fit in 400 MB. */
const MAX_RESPONSE_MEGABYTES = 128;
const BYTE_ORDER_MARK = /^\uFEFF/;

export class TooLarge extends Error {}

async function* unzipped(body: Readable): AsyncIterable<Buffer> {
  // The pipeline's errors also end its last stream, where they are met.
  const gunzip = pipeline(body, createGunzip(), () => {});
  try {
    yield* gunzip;
  } catch (error) {
    // Some servers name the encoding of an empty body too.
    if (gunzip.bytesWritten > 0 || (error as NodeJS.ErrnoException).code !== "Z_BUF_ERROR") throw error;
  }
}

/** Decodes a body as it arrives, so that its bytes are never held whole. */
export async function responseText(body: Readable, encoding: string | undefined): Promise<string> {
  const chunks: AsyncIterable<Buffer> = encoding === "gzip" ? unzipped(body) : body;
  const decoder = new StringDecoder();
  let [text, size] = ["", 0];
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_RESPONSE_MEGABYTES * 2 ** 20) {
      throw new TooLarge(`the answer is larger than the limit of ${MAX_RESPONSE_MEGABYTES} MB`);
    }
    const piece = decoder.write(chunk);
    text += text === "" ? piece.replace(BYTE_ORDER_MARK, "") : piece;
  }
  return text + decoder.end();
}
