// The ways in which one scalar can be written.
import { isIPv4, isIPv6 } from "node:net";
import { isDeepStrictEqual } from "node:util";
import { parseJson } from "./json.js";
import type { SchemaNode } from "./schema-node.js";
import type { ScalarValue } from "./value.js";

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const SECONDS_IN: Readonly<Record<string, number>> = {
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
  d: 86_400,
  w: 604_800,
};
const DURATION = /^(?:\d+(?:\.\d+)?(?:ms|[smhdw]))+$/;
/** Months and years have no fixed length, so they are left out. */
const ISO_DURATION = /^P(?=.*\d)(?:\d+W)?(?:\d+D)?(?:T(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?$/;

/** Milliseconds since 1970. A time with no zone is taken as UTC. */
export function instantOf(text: string): number | undefined {
  const [, day, time = "00:00", zone = "Z"] = TIMESTAMP.exec(text) ?? [];
  const instant = day === undefined ? Number.NaN : Date.parse(`${day}T${time}${zone}`);
  return Number.isNaN(instant) ? undefined : instant;
}

/** The seconds in "1h30m" or "PT90M". */
export function durationOf(text: string): number | undefined {
  if (!DURATION.test(text) && !ISO_DURATION.test(text)) return undefined;
  const parts = [...text.toLowerCase().matchAll(/([\d.]+)(ms|[smhdw])/g)];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS_IN[unit] ?? 0), 0);
}

/** Whether one is text and the other is not, where the field takes either. Engines hold a bigint as text. */
function isRetyped(left: ScalarValue, right: ScalarValue, node: SchemaNode): boolean {
  const types = [typeof left, typeof right];
  if (!types.includes("string") || !node.accepts("string")) return false;
  if (types.includes("boolean")) return node.accepts("boolean");
  return types.includes("number") && (node.accepts("number") || node.accepts("integer"));
}

/** Whether two scalars mean the same in this field. A bare number beside a duration counts seconds. */
export function sameScalar(left: ScalarValue, right: ScalarValue, node: SchemaNode): boolean {
  const [first, second] = [String(left), String(right)];
  if (first === second) return !isRetyped(left, right, node);
  // A double from 1e21 on is written with an exponent, and the same value as an integer is not.
  if (typeof left === "bigint" && typeof right === "number") return sameScalar(right, left, node);
  if (typeof left === "number" && typeof right === "bigint")
    return Math.abs(left) >= 1e21 && left === Number(right);
  if (node.field?.ignoreCase && first.toLowerCase() === second.toLowerCase()) return true;
  if (node.format === "date-time")
    return instantOf(first) !== undefined && instantOf(first) === instantOf(second);
  if (node.format === "duration" || NUMBER.test(first) !== NUMBER.test(second))
    return sameDuration(first, second);
  return false;
}

function sameDuration(left: string, right: string): boolean {
  const [first, second] = [left, right].map((text) => (NUMBER.test(text) ? Number(text) : durationOf(text)));
  return first !== undefined && first === second;
}

function sameDocument(left: string, right: string): boolean {
  try {
    return /^\s*[[{]/.test(left) && isDeepStrictEqual(parseJson(left), parseJson(right));
  } catch {
    return false;
  }
}

function canonicalAddress(text: string): string | undefined {
  const [, address = "", length] = /^([\da-f:.]+)(\/\d+)?$/i.exec(text) ?? [];
  if (isIPv4(address)) return address + (length ?? "/32");
  return isIPv6(address) ? new URL(`http://[${address}]`).host + (length ?? "/128") : undefined;
}

/** Whether two texts are one address, number, time, duration or JSON document, whatever the field is. */
function meansTheSame(left: string, right: string): boolean {
  // As versions, 1.10 and 1.1 differ, so only a fraction of zeros is let go.
  if (NUMBER.test(left) && NUMBER.test(right))
    return left.replace(/\.0+$/, "") === right.replace(/\.0+$/, "");
  const [first, second] = [instantOf(left), instantOf(right)];
  // Many stores keep whole seconds.
  if (first !== undefined && second !== undefined) return Math.abs(first - second) < 1000;
  const address = canonicalAddress(left);
  return address === undefined
    ? sameDuration(left, right) || sameDocument(left, right)
    : address === canonicalAddress(right);
}

/** Without what servers commonly tidy: white space, a colour's "#", a host's last dot and a URL's last slash. */
function tidied(text: string): string {
  return text
    .trim()
    .replaceAll("\r\n", "\n")
    .replace(/^#(?=[\da-f]{3,8}$)/i, "")
    .replace(/(?<=[^./])[./]$/, "");
}

/** Each allows what the one before does. The last two can change the meaning, so they take other evidence. */
export type Spelling = "equivalent" | "tidied" | "any case";

/** Whether `shown` could be the server's way to write `given`. */
export function isRespelling(shown: ScalarValue, given: ScalarValue, spelling: Spelling): boolean {
  if (meansTheSame(String(shown), String(given))) return true;
  if (spelling === "equivalent") return false;
  const [left, right] = [tidied(String(shown)), tidied(String(given))];
  if (NUMBER.test(left) && NUMBER.test(right) && left.includes(".")) return Number(left) === Number(right);
  return spelling === "tidied" ? left === right : left.toLowerCase() === right.toLowerCase();
}
