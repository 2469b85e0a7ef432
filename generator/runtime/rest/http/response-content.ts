import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { containerIn } from "../values/json-bytes.js";
import { withBytes } from "./body-bytes.js";
import type { ApiResponse } from "./responses.js";

const LARGE_BYTES = 2 ** 20;
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

type Content = Pick<ApiResponse, "text" | "parsed">;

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

function contentOf(whole: Buffer, parses: boolean): Content {
  const bytes = whole.subarray(whole.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0);
  const parsed = parses && bytes.length > LARGE_BYTES ? containerIn(bytes) : undefined;
  return parsed === undefined
    ? { text: bytes.toString() }
    : { text: bytes.toString("utf8", 0, LARGE_BYTES), parsed };
}

/** With `parses`, a large list or object is given parsed, and with only the start of its text. */
export function responseContent(
  body: Readable,
  encoding: string | undefined,
  parses: boolean,
): Promise<Content> {
  return withBytes(encoding === "gzip" ? unzipped(body) : body, (bytes) => contentOf(bytes, parses));
}
