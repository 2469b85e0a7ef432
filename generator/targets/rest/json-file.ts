import type { OutputFile } from "../../output/file.js";

function block(value: unknown, depth: number, indent: string): string {
  if (depth === 0 || typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value).flatMap(([key, each]) =>
    each === undefined
      ? []
      : `${inner}${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${block(each, depth - 1, inner)}`,
  );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return lines.length > 0 ? `${open}\n${lines.join(",\n")}\n${indent}${close}` : `${open}${close}`;
}

/** JSON that is laid out down to `depth`, with each value there on one line, so that it is small and diffs well. */
export function jsonFile(path: string, value: object, depth: number): OutputFile {
  return { path, content: `${block(value, depth, "")}\n` };
}
