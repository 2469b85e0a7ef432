import { isScalar, type Value } from "./value.js";

/** A shorter secret could be part of any text by chance, so it counts only as a word of its own. */
const DISTINCTIVE_LENGTH = 8;
const HIDDEN = "[secret]";
const ESCAPE = /(?:%[\da-f]{2})+|\\u[\da-f]{4}|\\.|&#?\w+;/gi;
const NAMED_ESCAPES = new Map(
  Object.entries({
    "&amp;": "&",
    "&lt;": "<",
    "&gt;": ">",
    "&quot;": '"',
    "&apos;": "'",
    "\\n": "\n",
    "\\r": "\r",
    "\\t": "\t",
  }),
);
/** An encoded value may be encoded again, as a URL is within a query. */
const DECODINGS = 3;

function textsIn(value: Value): string[] {
  if (isScalar(value)) return typeof value === "boolean" || value === "" ? [] : [String(value)];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(textsIn) : [];
}

function unescaped(escape: string): string {
  if (escape.startsWith("%")) return Buffer.from(escape.replaceAll("%", ""), "hex").toString();
  const [, hex, decimal] = /^(?:\\u|&#x)([\da-f]{1,5})|^&#(\d{1,6})/i.exec(escape) ?? [];
  if (hex ?? decimal) return String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal));
  return NAMED_ESCAPES.get(escape) ?? (escape.startsWith("\\") ? escape.slice(1) : escape);
}

/** The base64 that a secret gives within a longer text, at each of the three offsets that it may have there. */
function base64Forms(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    const core = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
    return [core, core.replaceAll("+", "-").replaceAll("/", "_")];
  });
}

function spellingsOf(text: string): string[] {
  const bytes = Buffer.from(text);
  const form = new URLSearchParams({ "": text }).toString().slice(1);
  const [hex, base64] = [bytes.toString("hex"), bytes.toString("base64")];
  const encoded = [...base64Forms(bytes), base64, hex, hex.toUpperCase()];
  const folded =
    text.length < DISTINCTIVE_LENGTH ? [] : [text.toLowerCase(), text.toUpperCase(), text.trim()];
  return [
    text,
    JSON.stringify(text).slice(1, -1),
    form,
    form.replaceAll("+", "%20"),
    ...[...encoded, ...folded].filter((each) => each.length >= DISTINCTIVE_LENGTH),
  ];
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, "").toLowerCase();
}

function patternOf(spelling: string): string {
  const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
}

/** Knows secrets in their usual encodings, and finds them in text. */
export class Redactor {
  readonly #texts = new Set<string>();
  readonly #long = new Set<string>();
  /** Those with white space in them, without it: servers change line ends and indentation. */
  readonly #squeezed = new Set<string>();
  readonly #short = new Map<string, RegExp>();
  readonly #shortest: number;

  /** Secrets of fewer than `shortest` characters are passed over. */
  constructor(shortest = 1) {
    this.#shortest = shortest;
  }

  add(value: Value): void {
    for (const text of textsIn(value)) {
      if (text.length < this.#shortest || this.#texts.has(text)) continue;
      this.#texts.add(text);
      const squeezed = squeeze(text);
      if (squeezed.length < text.length && squeezed.length >= DISTINCTIVE_LENGTH)
        this.#squeezed.add(squeezed);
      for (const spelling of spellingsOf(text)) {
        if (spelling.length >= DISTINCTIVE_LENGTH) this.#long.add(spelling);
        else this.#short.set(spelling, new RegExp(patternOf(spelling), "g"));
      }
    }
  }

  /** Whether `text` holds a secret, however it is escaped. */
  reveals(text: string): boolean {
    if (this.#texts.size === 0) return false;
    for (let decoded = text, round = 0; round <= DECODINGS; round++) {
      if (this.#holds(decoded) || (decoded.includes("+") && this.#holds(decoded.replaceAll("+", " "))))
        return true;
      const next = decoded.replace(ESCAPE, unescaped);
      if (next === decoded) break;
      decoded = next;
    }
    return false;
  }

  /** Hides as little as it can: the secret itself, or else the word, the line or all of the text that holds it. */
  redact(text: string): string {
    const present = [...this.#long].filter((spelling) => text.includes(spelling));
    let shown = text;
    for (const spelling of present.toSorted((left, right) => right.length - left.length))
      shown = shown.replaceAll(spelling, HIDDEN);
    for (const pattern of this.#short.values()) shown = shown.replace(pattern, HIDDEN);
    const leaks = (part: string): boolean => part.split(HIDDEN).some((piece) => this.reveals(piece));
    for (const unit of [/\S+/g, /.+/g, /[^]+/g]) {
      if (leaks(shown)) shown = shown.replace(unit, (part) => (leaks(part) ? HIDDEN : part));
    }
    return shown;
  }

  #holds(text: string): boolean {
    const squeezed = this.#squeezed.size > 0 ? squeeze(text) : "";
    for (const spelling of this.#squeezed) if (squeezed.includes(spelling)) return true;
    if (text.length >= DISTINCTIVE_LENGTH)
      for (const spelling of this.#long) if (text.includes(spelling)) return true;
    for (const [spelling, pattern] of this.#short)
      if (text.includes(spelling) && text.search(pattern) >= 0) return true;
    return false;
  }
}
