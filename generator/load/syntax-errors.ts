// A parser reports a slip by its effect. These messages name the cause.
import type { YAMLException } from "js-yaml";
import { messageOf, SpecsmithError, type Problem } from "../model/diagnostics.js";
import { tooDeep, tooManyAliases } from "./limits.js";

export const RENDER_HELM_FIRST = "Render it first: helm template CHART --include-crds | specsmith generate -";

// Descriptions in sound CRDs quote templates too, so an action counts only as a whole line or a whole value.
const HELM_ACTION = /^[\s-]*(?:[\w./-]+:\s+)?\{\{(?:-|\s*(?:\.[A-Z]|\$|\/\*|[a-z]\w*\s)).*\}\}/;

/** What Helm, kubectl, Kustomize and npm print beside their output, and a shell's prompt. */
const TOOL_MESSAGE =
  /^(?:(?:W(?:ARN(?:ING)?|arning)|E(?:RROR|rror)|Pulled|Digest)\b|(?:warning|error): |[IWE]\d{4} \d|\w+\.go:\d+: |npm (?:warn|WARN|notice) |[$>] \S)/;

const SLIPS = [
  [/^```/m, "Remove the Markdown fence (```) around it."],
  [/(?:^|:)\u00a0/m, "Replace its no-break spaces, as text from a web page has, with plain ones."],
  [/^\s*\/\//m, "Remove the // comments, which neither JSON nor YAML allows."],
  [/^[^#\n]*[^\s#{,"']apiVersion: /m, "Two files seem to be joined there. Put a line of --- between them."],
] as const;

function toolMessage(file: string, line: number): Problem {
  return {
    code: "tool-message",
    file,
    at: `line ${line}`,
    message: "This line is a tool's message, which was saved along with its output.",
    fix: "Delete it, or save the output again without standard error (no 2>&1).",
  };
}

/** A message such as `Warning: text` is sound YAML, so only its words give it away. */
export function messageAbove(text: string, file: string): Problem[] {
  return TOOL_MESSAGE.test(text) ? [toolMessage(file, 1)] : [];
}

export function jsonSyntaxError(text: string, file: string, error: unknown): SpecsmithError {
  const message = messageOf(error);
  const offset =
    /position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : undefined);
  const lines = offset === undefined ? undefined : text.slice(0, Number(offset)).split("\n");
  const stray = text.split("\n").findIndex((line) => TOOL_MESSAGE.test(line));
  if (stray >= 0) return new SpecsmithError(toolMessage(file, stray + 1));
  return new SpecsmithError({
    code: "syntax",
    file,
    at: lines && `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`,
    message: `It is not valid JSON: ${message.replace(/ in JSON at position.*/, "").replace(/\s+/g, " ")}.`,
    fix: "JSON allows no comments, trailing commas, NaN or Infinity. If the file is cut short, fetch it again.",
  });
}

export interface YamlFailure {
  readonly text: string;
  readonly file: string;
  readonly error: YAMLException;
  /** The line of the innermost value that was being read. */
  readonly openedAt: number | undefined;
}

export function yamlSyntaxError({ text, file, error, openedAt }: YamlFailure): SpecsmithError {
  const { reason, mark } = error;
  const at = `line ${mark.line + 1}${mark.column === undefined ? "" : `, column ${mark.column + 1}`}`;
  if (reason.includes("maxDepth")) return tooDeep({ file, at });
  if (reason.includes("maxTotalMergeKeys")) return tooManyAliases({ file, at });
  const lines = text.split("\n");
  const action = lines.findIndex((line) => HELM_ACTION.test(line));
  if (action >= 0) {
    const message = "It is a Helm template that has not been rendered.";
    const place = { file, at: `line ${action + 1}` };
    return new SpecsmithError({ ...place, code: "helm-template", message, fix: RENDER_HELM_FIRST });
  }
  // The parser stumbles on such a line, on the next one, or at the end of JSON that follows it.
  const stray = [0, mark.line - 1, mark.line].find((index) => TOOL_MESSAGE.test(lines[index] ?? ""));
  if (stray !== undefined) return new SpecsmithError(toolMessage(file, stray + 1));
  const opening = reason.startsWith("unexpected end") && openedAt ? ` that opens at line ${openedAt}` : "";
  return new SpecsmithError({
    code: "syntax",
    file,
    at,
    message: `It is not valid YAML: ${reason}${opening}.`,
    fix:
      SLIPS.find(([sign]) => sign.test(text))?.[1] ??
      "Correct it there. If the file is cut short, fetch it again.",
  });
}
