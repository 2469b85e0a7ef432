// JSON in which large integers keep every digit. They pass through the native parser and printer as marked
// text: a parser written in JavaScript took fifty times a response's size in memory.
import { randomBytes } from "node:crypto";
import type { Value } from "./value.js";

const MARK = randomBytes(6).toString("hex");
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");
const MAY_HOLD_LARGE_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
const TEXT_OR_LARGE_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;
const PIECES_PER_JOIN = 4000;

function withMarks(text: string): string {
  let marked = "";
  let pieces: string[] = [];
  let end = 0;
  for (const { 1: digits, index } of text.matchAll(TEXT_OR_LARGE_INTEGER)) {
    if (digits === undefined || Number.isSafeInteger(Number(digits))) continue;
    pieces.push(text.slice(end, index), `"${MARK}${digits}"`);
    end = index + digits.length;
    if (pieces.length > PIECES_PER_JOIN) [marked, pieces] = [marked + pieces.join(""), []];
  }
  return marked + pieces.join("") + text.slice(end);
}

/** Changes `value` in place. */
function unmark(value: unknown): unknown {
  if (typeof value === "string") return value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value;
  if (typeof value !== "object" || value === null) return value;
  const holder = value as Record<string, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value))
    holder[key] = unmark(holder[key]);
  return value;
}

export function parseJson(text: string): Value {
  return (
    MAY_HOLD_LARGE_INTEGER.test(text) ? unmark(JSON.parse(withMarks(text))) : JSON.parse(text)
  ) as Value;
}

export function printJson(value: Value): string {
  const marked = JSON.stringify(value, (_, each: unknown) => (typeof each === "bigint" ? MARK + each : each));
  return (marked ?? "null").replace(MARKED, "$1");
}
