import { checkExpansion } from "./limits.js";

/** One of the JSON values in a file. `jq` prints several, one after another. */
export interface JsonPart {
  readonly value: unknown;
  readonly start: number;
  readonly end: number;
  /** JSON.parse has dropped a value, with no word of where. */
  readonly repeatsKey: boolean;
}

/** Up to the end of the next string, bracket or colon. */
const TO_PUNCTUATION = /[^"{}[\]:]*(?:"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:])/y;

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  let keys = children === value ? 0 : children.length;
  for (const child of children) keys += countKeys(child);
  return keys;
}

/** Where the list or object at `start` ends, and how many keys are written in it. */
function measure(text: string, start: number): { end: number; keys: number } {
  let [depth, keys] = [0, 0];
  for (TO_PUNCTUATION.lastIndex = start; TO_PUNCTUATION.test(text);) {
    const end = TO_PUNCTUATION.lastIndex;
    const last = text[end - 1];
    if (last === ":") keys++;
    else if (last === "{" || last === "[") depth++;
    else if (last !== '"' && --depth === 0) return { end, keys };
  }
  return { end: text.length, keys };
}

/** Throws a SyntaxError, whose position counts from the top, where the text is not JSON. */
export function readJson(text: string, file: string): JsonPart[] {
  const parts: JsonPart[] = [];
  for (let start = 0, last = text.trimEnd().length; start < last;) {
    const { end, keys } = measure(text, start);
    let value: unknown;
    try {
      value = JSON.parse(text.slice(start, end));
    } catch (error) {
      // With spaces for what came before, it fails in the same way.
      if (start > 0) JSON.parse(text.slice(start, end).padStart(end));
      throw error;
    }
    checkExpansion(file, value);
    parts.push({ value, start, end, repeatsKey: countKeys(value) < keys });
    start = end;
  }
  return parts;
}
