import { Lazy } from "cdktf";
import type { Values } from "./tables.js";

const ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t" };

function escapeCharacter(character: string): string {
  return ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Quotes a template of Terraform's JSON syntax for HCL. Text outside `${...}` and `%{...}` gains backslash
 * escapes. What is inside is HCL already, and may hold braces and quoted templates of its own.
 */
function quoteTemplate(template: string): string {
  const open: ("{" | '"')[] = [];
  let quoted = "";
  for (const [piece] of template.matchAll(/\$\$\{|%%\{|[$%]\{|\\[\\"]|[^]/g)) {
    const within = open.at(-1);
    if (piece === "${" || piece === "%{") open.push("{");
    else if (within === "{" && (piece === "{" || piece === '"')) open.push(piece);
    else if (within !== undefined && piece === (within === "{" ? "}" : '"')) open.pop();
    quoted += within === undefined ? piece.replace(/["\\\p{Cc}]/gu, escapeCharacter) : piece;
  }
  return `"${quoted}"`;
}

/** The HCL for a value in Terraform's JSON syntax, with its tokens resolved. */
export function hclExpression(value: unknown, indent = ""): string {
  if (typeof value === "string") return quoteTemplate(value);
  if (typeof value !== "object" || value === null) return String(value ?? null);
  const inner = `${indent}  `;
  const [start, end] = Array.isArray(value) ? "[]" : "{}";
  const lines = Array.isArray(value)
    ? value.map((item) => `${inner}${hclExpression(item, inner)},\n`)
    : Object.entries(value).map(
        ([key, item]) => `${inner}${quoteTemplate(key)} = ${hclExpression(item, inner)}\n`,
      );
  return lines.length === 0 ? `${start}${end}` : `${start}\n${lines.join("")}${indent}${end}`;
}

/**
 * An attribute for the framework's HCL renderer, which by itself turns nested arrays into objects and
 * misquotes strings. It would quote a string that holds `${`, but it prints an array of one as it stands.
 */
export function hclAttribute(value: unknown): { value: unknown; type: string } {
  const text = Lazy.anyValue({ produce: (context) => hclExpression(context.resolve(value)) });
  return { value: value === undefined ? undefined : [text], type: "reference" };
}

/** A list of attributes or resources, which the framework would quote. It prints text that starts with a bracket as it stands. */
export function hclNames(names: readonly string[]): string {
  return `[${names.join(", ")}]`;
}

/** A string literal within a Terraform expression. */
export function hclString(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]|[$%](?=\{)/gu, escapeCharacter)}"`;
}

/** The arguments of a body that are blocks, each with those of its own. */
export interface BlockNames {
  readonly [name: string]: BlockNames | undefined;
}

/** Prepares a body in Terraform's JSON syntax for the framework's HCL renderer. */
export function hclBody(body: Values, blocks: BlockNames): Values {
  const entries = Object.entries(body).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const inner = Object.hasOwn(blocks, name) ? blocks[name] : undefined;
      if (name === "ignore_changes")
        return [name, { value: [hclNames(value as string[])], type: "reference" }];
      if (!inner) return [name, hclAttribute(value)];
      const bodies = ([value].flat() as Values[]).map((block) => hclBody(block, inner));
      return [name, { value: bodies, isBlock: true, type: "list" }];
    }),
  );
}
