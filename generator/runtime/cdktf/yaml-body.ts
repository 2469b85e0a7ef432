import { Lazy, type IResolvable } from "cdktf";
import { hclExpression } from "./hcl.js";

/** Terraform would normalise other text. YAML takes no surrogate pairs, but has an escape for a whole code point. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code > 0xffff
      ? `\\U${code.toString(16).padStart(8, "0")}`
      : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

function flowText(value: unknown): string {
  if (typeof value === "string") {
    const isLiteral = !/[$%]\{/.test(value.replace(/\$\$\{|%%\{/g, ""));
    return isLiteral ? quoted(value) : `\${jsonencode(${hclExpression(value)})}`;
  }
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(flowText).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${flowText(key)}: ${flowText(item)}`);
  return `{${entries.join(", ")}}`;
}

/** A template that gives YAML, for a value in Terraform's JSON syntax. */
export function yamlBody(manifest: unknown): IResolvable {
  return Lazy.anyValue({ produce: (context) => flowText(context.resolve(manifest)) });
}
