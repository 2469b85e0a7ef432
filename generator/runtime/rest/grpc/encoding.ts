// The wire format's pieces. A message is sized first, and then written backwards into one buffer, so that each
// length is known by the time it is needed and nothing is copied. Each writer takes the position where its bytes
// end, and gives the one where they start.

export const WIRE_TYPES = { varint: 0, fixed64: 1, delimited: 2 } as const;

/** Up to this length, a loop is faster than a call into Node. */
const SHORT_TEXT = 32;

export function tagOf(number: number, wireType: number): number {
  return (number << 3) | wireType;
}

export function varintSize(number: number): number {
  return Math.ceil((32 - Math.clz32(number | 1)) / 7);
}

export function writeVarint(buffer: Buffer, number: number, end: number): number {
  const start = end - varintSize(number);
  let at = start;
  let rest = number;
  for (; rest > 127; rest >>>= 7) buffer[at++] = (rest & 127) | 128;
  buffer[at] = rest;
  return start;
}

export function writeDouble(buffer: Buffer, number: number, end: number): number {
  buffer.writeDoubleLE(number, end - 8);
  return end - 8;
}

/** Half a surrogate pair becomes U+FFFD, as Go refuses a message with text that is not UTF-8. */
export function writeText(buffer: Buffer, text: string, end: number): number {
  const size = Buffer.byteLength(text);
  const start = end - size;
  if (size > SHORT_TEXT || size !== text.length) buffer.write(text, start, size);
  else for (let index = 0; index < size; index++) buffer[start + index] = text.charCodeAt(index);
  return start;
}
