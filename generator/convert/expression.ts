import { isObject } from "../load/document.js";
import { literal, valueKey } from "../print/text.js";

/** A variable of the program, among values that are otherwise data. */
export class Variable {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

export const INDENT = "  ";
const LINE_WIDTH = 100;

/** What a template literal would change or an editor would strip: control characters and trailing blanks. */
const NEEDS_ESCAPES = /[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|[ \t]\n/u;

function textExpression(text: string, indent: string): string {
  if (!/\n./s.test(text)) return literal(text);
  if (!NEEDS_ESCAPES.test(text)) return `\`${text.replace(/[\\`]|\$\{/g, "\\$&")}\``;
  const lines = text.split("\n").map((line) => `${indent}${INDENT}${literal(line)},\n`);
  return `[\n${lines.join("")}${indent}].join("\\n")`;
}

function isNested(value: unknown): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    !(value instanceof Variable) &&
    Object.keys(value).length > 0
  );
}

/** A value as source text. `lead` is what stands before it on its line, after the indent. */
export function expression(value: unknown, indent: string, lead = 0): string {
  if (value instanceof Variable) return value.name;
  if (typeof value === "string") return textExpression(value, indent);
  if (!Array.isArray(value) && !isObject(value)) return String(value);
  const isList = Array.isArray(value);
  const inner = indent + INDENT;
  const parts = Object.entries(value).map(([key, child]) => {
    const label = isList ? "" : `${valueKey(key)}: `;
    return label + expression(child, inner, label.length);
  });
  const [open, close] = isList ? "[]" : "{}";
  if (parts.length === 0) return `${open}${close}`;
  // A list of one small object reads best on one line too.
  const isFlat = !Object.values(value).some(isNested) || (isList && parts.length === 1);
  const line = isFlat ? (isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`) : "\n";
  if (!line.includes("\n") && indent.length + lead + line.length < LINE_WIDTH) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}
