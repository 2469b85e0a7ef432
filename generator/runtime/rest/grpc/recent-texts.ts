// Keys and short values repeat throughout a large message. Reading each as the string that was made for it before
// saves both the time and the memory of another.
import type { Reader } from "protobufjs/minimal.js";

const LONGEST = 24;
const SLOTS = 4096;
/** By a hash of their bytes. A newcomer takes its slot over. */
const recent: string[] = Array.from({ length: SLOTS }, () => "");

function spells(bytes: Uint8Array, start: number, text: string): boolean {
  for (let index = 0; index < text.length; index++)
    if (bytes[start + index] !== text.charCodeAt(index)) return false;
  return true;
}

export function readText(reader: Reader): string {
  const { buf: bytes, pos } = reader;
  const [size, start] = [bytes[pos] ?? Infinity, pos + 1];
  if (size > LONGEST) return reader.string();
  let hash = 0;
  for (let at = start; at < start + size; at++) hash = (hash * 31 + (bytes[at] ?? 0)) % SLOTS;
  const known = recent[hash] ?? "";
  if (known.length === size && spells(bytes, start, known)) {
    reader.pos = start + size;
    return known;
  }
  const text = reader.string();
  // Only in ASCII is each character its own byte.
  if (text.length === size) recent[hash] = text;
  return text;
}
