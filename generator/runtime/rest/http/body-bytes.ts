/// <reference lib="es2024.arraybuffer" />
// Gathers a body's bytes, so that a large one is held once and no longer than it is needed.

/** A value grows by about half on its way to an engine, may be sent twice, and must then fit in 400 MB. */
const MAX_RESPONSE_MEGABYTES = 128;
const MEGABYTE = 2 ** 20;

export class TooLarge extends Error {}

function append(store: ArrayBuffer, chunks: readonly Buffer[]): void {
  for (const chunk of chunks) {
    const end = store.byteLength;
    store.resize(end + chunk.length);
    new Uint8Array(store).set(chunk, end);
  }
}

/** The bytes are valid only while `use` runs. */
export async function withBytes<Result>(
  chunks: AsyncIterable<Buffer>,
  use: (bytes: Buffer) => Result,
): Promise<Result> {
  const recent: Buffer[] = [];
  // It grows in place and can give its memory back at once, but reserves addresses that a small body has no use for.
  let store: ArrayBuffer | undefined;
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > MAX_RESPONSE_MEGABYTES * MEGABYTE)
        throw new TooLarge(`the answer is larger than the limit of ${MAX_RESPONSE_MEGABYTES} MB`);
      recent.push(chunk);
      if (size - (store?.byteLength ?? 0) < MEGABYTE) continue;
      store ??= new ArrayBuffer(0, { maxByteLength: MAX_RESPONSE_MEGABYTES * MEGABYTE });
      append(store, recent.splice(0));
    }
    if (!store) return use(Buffer.concat(recent));
    append(store, recent);
    return use(Buffer.from(store, 0, size));
  } finally {
    store?.resize(0);
  }
}
