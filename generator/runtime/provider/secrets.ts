import type { Slot } from "./slots.js";
import { childPath, isFields, isList, mapFields, UNKNOWN, type Fields, type Value } from "./values.js";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

/** A shorter text could be part of any other by chance. */
const DISTINCTIVE_LENGTH = 8;

const MASK = /\*{3}|•{3}|^x{6,}|^\W*(redacted|hidden|masked|secret)\W*$/i;

export function looksMasked(value: Value | undefined): boolean {
  return value === "" || (typeof value === "string" && MASK.test(value));
}

function textsIn(value: Value): string[] {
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

/** Unwraps the secrets in one request from the engine, and wraps those in the answer to it. */
export class Secrets {
  readonly #redactor: Redactor;
  readonly #paths = new Set<string>();
  readonly #texts = new Set<string>();

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  /** Null stands for a property that the program left unset, so declared fields lose it. */
  unwrap(fields: Fields, slot: Slot): Fields {
    return this.#unwrap(fields, slot, "") as Fields;
  }

  /** Wraps what the description calls secret, what arrived as secret, and text that repeats such a value. */
  wrap(fields: Fields, slot: Slot): Fields {
    return this.#wrap(fields, slot, "") as Fields;
  }

  covers(slot: Slot, path: string): boolean {
    return slot.secret || this.#paths.has(path);
  }

  #unwrap(value: Value, slot: Slot, path: string): Value {
    if (isFields(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE) {
      this.#paths.add(path);
      return this.#remember(this.#unwrap(value.value ?? null, slot, path));
    }
    let plain = value;
    if (isList(value)) plain = value.map((item) => this.#unwrap(item, slot.item, childPath(path, "*")));
    if (isFields(value)) {
      plain = mapFields(value, (child, key) => {
        const inner = this.#unwrap(child, slot.child(key), childPath(path, key));
        return inner === null && slot.fields.has(key) ? undefined : inner;
      });
    }
    return slot.secret ? this.#remember(plain) : plain;
  }

  #remember(value: Value): Value {
    this.#redactor.add(value);
    for (const text of textsIn(value)) if (text.length >= DISTINCTIVE_LENGTH) this.#texts.add(text);
    return value;
  }

  #wrap(value: Value, slot: Slot, path: string): Value {
    if (value === UNKNOWN) return value;
    const repeatsSecret = typeof value === "string" && [...this.#texts].some((text) => value.includes(text));
    if (repeatsSecret || this.covers(slot, path)) {
      if (!repeatsSecret) this.#redactor.add(value);
      return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };
    }
    if (isList(value)) return value.map((item) => this.#wrap(item, slot.item, childPath(path, "*")));
    if (!isFields(value)) return value;
    return mapFields(value, (child, key) => this.#wrap(child, slot.child(key), childPath(path, key)));
  }
}
