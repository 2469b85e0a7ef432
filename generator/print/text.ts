// Text from a schema reaches generated code only through these functions and `identifier`.
import type { Documented } from "../model/types.js";

const PLAIN_KEY = /^[A-Za-z_$][\w$]*$/;
const PLAIN_TEXT = /^[\w./:@ -]*$/;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029\u0085]/;
const NEEDS_CARE = /[^\n\x20-\x3f\x41-\x7e]|\*\/| \n/;
// Control characters, and the marks that reorder text on screen.
const INVISIBLE = /[^\P{Cc}\t\n\r\u0085]|[\u202a-\u202e\u2066-\u2069]/gu;

/** A JavaScript literal for a string, a number or any other JSON value. */
export function literal(value: unknown): string {
  if (typeof value === "string" && PLAIN_TEXT.test(value)) return `"${value}"`;
  return JSON.stringify(value)
    .replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`)
    .replace(/(?<=[{,])"__proto__":/g, '["__proto__"]:');
}

/** A member's name in an interface or a class. In an object literal, use `valueKey`. */
export function propertyKey(name: string): string {
  return PLAIN_KEY.test(name) ? name : literal(name);
}

/** A key in an object literal, where a plain `__proto__` would set the prototype. */
export function valueKey(name: string): string {
  return name === "__proto__" ? '["__proto__"]' : propertyKey(name);
}

/** The text with nothing that could end a comment or act within it, and with plain line breaks. */
function commentText(text: string): string {
  if (!NEEDS_CARE.test(text)) return text.trim();
  const safe = text
    .replace(INVISIBLE, "")
    .replaceAll("*/", "*&#47;")
    // A word that starts with @ would act as a tag, and stripInternal finds @internal anywhere.
    .replace(/(?<![\w.])@|@(?=internal)/g, "&#64;");
  const lines = safe.trim().split(LINE_BREAK);
  return lines.map((line) => line.trimEnd()).join("\n");
}

/** A doc comment with its indent and last line break, or "" where there is nothing to say. */
export function docComment({ doc, deprecated }: Documented, indent = ""): string {
  let text = doc ? commentText(doc) : "";
  if (deprecated !== undefined) text = `${text}\n\n@deprecated ${commentText(deprecated)}`.trim();
  if (!text.includes("\n")) return text && `${indent}/** ${text} */\n`;
  const lines = text.split("\n").map((line) => (line ? `${indent} * ${line}\n` : `${indent} *\n`));
  return `${indent}/**\n${lines.join("")}${indent} */\n`;
}

/** Inline code in a README, safe within a table. */
export function markdownCode(text: string): string {
  return `\`${text.replace(/[\p{Cc}`]/gu, " ").replaceAll("|", "\\|")}\``;
}
