// What servers show in place of a value that they keep back.
import type { Value } from "./value.js";

const SECRET_MASK = /\*{3}|•{3}|^x{6,}|^\W*(redacted|hidden|masked|secret)\W*$/i;
/** The whole text, or a whole string within JSON text. */
const PLAIN_MASK = /^[*•]{3,}$|"[*•]{3,}"/;

/** For a field that is known to be secret. */
export function looksMasked(value: Value | undefined): boolean {
  return value === "" || (typeof value === "string" && SECRET_MASK.test(value));
}

/** No value that a server holds, in whatever field. */
export function isPlainMask(value: Value | undefined): boolean {
  return typeof value === "string" && PLAIN_MASK.test(value);
}

export function holdsPlainMask(value: Value | undefined): boolean {
  return typeof value === "object" ? Object.values(value ?? {}).some(holdsPlainMask) : isPlainMask(value);
}
