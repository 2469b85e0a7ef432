import { UNKNOWN, type Value } from "./value.js";

/** A shorter text could be part of any other by chance. */
export const DISTINCTIVE_LENGTH = 8;

const MASK = /\*{3}|•{3}|^x{6,}|^\W*(redacted|hidden|masked|secret)\W*$/i;

export function looksMasked(value: Value | undefined): boolean {
  return value === "" || (typeof value === "string" && MASK.test(value));
}

export function textsIn(value: Value): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(textsIn);
  return typeof value === "boolean" || value === "" || value === UNKNOWN ? [] : [String(value)];
}

/** Removes every secret that this process has seen from text that is about to be shown. */
export class Redactor {
  readonly #spellings = new Set<string>();

  add(value: Value): void {
    for (const text of textsIn(value)) {
      const json = JSON.stringify(text).slice(1, -1);
      const form = new URLSearchParams({ "": text }).toString().slice(1);
      const escapedAsInGo = json.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
      for (const spelling of [text, json, escapedAsInGo, form, form.replaceAll("+", "%20")]) {
        this.#spellings.add(spelling);
      }
    }
  }

  redact(text: string): string {
    const patterns = [...this.#spellings]
      .filter((secret) => text.includes(secret))
      .toSorted((left, right) => right.length - left.length)
      .map((secret) => {
        const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
        return secret.length < DISTINCTIVE_LENGTH ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
      });
    return patterns.length === 0 ? text : text.replace(new RegExp(patterns.join("|"), "g"), "[secret]");
  }
}
