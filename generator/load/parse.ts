import {
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type Schema,
} from "js-yaml";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { checkExpansion, LIMITS, tooDeep } from "./limits.js";

export interface ParsedFile {
  /** Every document in the file, empty ones as null. */
  readonly values: readonly unknown[];
  readonly bareWords?: ReadonlySet<string>;
}

// The core schema leaves dates and words such as `on` as strings.
const YAML_SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const YAML_11_BOOLEAN = /^(?:[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF)$/;
// Descriptions in sound CRDs quote templates too, so an action counts only as a whole line or a whole value.
const HELM_ACTION = /^[\s-]*(?:[\w./-]+:\s+)?\{\{(?:-|\s*(?:\.[A-Z]|\$|\/\*|[a-z]\w*\s)).*\}\}/;

export const RENDER_HELM_FIRST = "Render it first: helm template CHART --include-crds | specsmith generate -";

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new SpecsmithError({
      code: "not-utf8",
      file,
      message: "It is not UTF-8 text.",
      fix: "Save it as UTF-8. Windows PowerShell's > writes UTF-16; use Out-File -Encoding utf8 there.",
    });
  }
}

/** Gathers the unquoted words that YAML 1.1 reads as booleans, and tells whether there is an alias. */
function scan(events: readonly Event[], source: string, bareWords: Set<string>): boolean {
  const { ALIAS, SCALAR } = EVENT_ID;
  const { PLAIN } = SCALAR_STYLE;
  let hasAliases = false;
  events.forEach((event) => {
    if (event.type === ALIAS) hasAliases = true;
    else if (event.type === SCALAR && event.valueEnd - event.valueStart <= 3 && event.style === PLAIN) {
      const word = source.slice(event.valueStart, event.valueEnd);
      if (YAML_11_BOOLEAN.test(word)) bareWords.add(word);
    }
  });
  return hasAliases;
}

function parseParts(parts: readonly string[], file: string, schema: Schema): ParsedFile {
  const bareWords = new Set<string>();
  const length = parts.reduce((sum, part) => sum + part.length, 1);
  let [written, hasAliases] = [0, false];
  const values = parts.flatMap((source) => {
    const events = parseEvents(source, { maxDepth: LIMITS.nesting });
    written += events.length;
    hasAliases = scan(events, source, bareWords) || hasAliases;
    const maxTotalMergeKeys = Math.ceil((LIMITS.aliasedValues * source.length) / length);
    return constructFromEvents(events, { source, schema, maxTotalMergeKeys });
  });
  if (hasAliases) checkExpansion(file, values, written + LIMITS.aliasedValues);
  return { values, bareWords };
}

/** Parses one document at a time, so that the parser's events for a large file are never all in memory. */
function parseYaml(text: string, file: string, schema: Schema): ParsedFile {
  const starts = [0];
  // No scalar can hold a line that starts with ---. A directive belongs to the document after it.
  if (!text.startsWith("%") && !text.includes("\n%")) {
    for (const { index } of text.matchAll(/\n---\s/g)) starts.push(index + 1);
  }
  try {
    return parseParts(
      starts.map((start, at) => text.slice(start, starts[at + 1])),
      file,
      schema,
    );
  } catch (error) {
    // In one piece it fails in the same way, with its lines counted from the top.
    if (error instanceof YAMLException && starts.length > 1) return parseParts([text], file, schema);
    throw error;
  }
}

function jsonSyntaxError(text: string, file: string, error: unknown): SpecsmithError {
  const message = messageOf(error);
  const offset =
    /position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : undefined);
  const lines = offset === undefined ? undefined : text.slice(0, Number(offset)).split("\n");
  return new SpecsmithError({
    code: "syntax",
    file,
    at: lines && `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`,
    message: `It is not valid JSON: ${message.replace(/ in JSON at position.*/, "").replace(/\s+/g, " ")}.`,
    fix: "JSON allows no comments or trailing commas. If the file is cut short, fetch it again.",
  });
}

/** Slips that come with copying text, which the parser reports only by their effects. */
const SLIPS = [
  [/^```/m, "Remove the Markdown fence (```) around it."],
  [/(?:^|:)\u00a0/m, "Replace its no-break spaces, as text from a web page has, with plain ones."],
  [/^\s*\/\//m, "Remove the // comments, which neither JSON nor YAML allows."],
] as const;

function yamlSyntaxError(text: string, file: string, error: YAMLException): SpecsmithError {
  const at = error.mark && `line ${error.mark.line + 1}, column ${error.mark.column + 1}`;
  if (error.reason.includes("maxDepth")) return tooDeep({ file, at });
  const action = text.split("\n").findIndex((line) => HELM_ACTION.test(line));
  if (action >= 0) {
    const message = "It is a Helm template that has not been rendered.";
    return new SpecsmithError({
      code: "helm-template",
      file,
      at: `line ${action + 1}`,
      message,
      fix: RENDER_HELM_FIRST,
    });
  }
  const usualFix = error.reason.includes("duplicated mapping key")
    ? "Merge what is under this key into the first one of its name."
    : "Correct it there. If the file is cut short, fetch it again.";
  return new SpecsmithError({
    code: "syntax",
    file,
    at,
    message: `It is not valid YAML: ${error.reason}.`,
    fix: SLIPS.find(([sign]) => sign.test(text))?.[1] ?? usualFix,
  });
}

/** Parses JSON or multi-document YAML. */
export function parseText(text: string, file: string, schema: Schema = YAML_SCHEMA): ParsedFile {
  if (/^\s*<(?:!doctype|html|head|body|\?xml)\b/i.test(text)) {
    throw new SpecsmithError({
      code: "html",
      file,
      message: "It is a web page, not a schema.",
      fix: "Use the address of the raw file, and check that it needs no login.",
    });
  }
  if (/^\s*(?:\[|\{(?!\{))/.test(text)) {
    try {
      const value: unknown = JSON.parse(text);
      checkExpansion(file, value);
      return { values: [value] };
    } catch (error) {
      if (error instanceof SpecsmithError) throw error;
      // Under any other name it may be YAML in flow style.
      if (/\.json$/i.test(file)) throw jsonSyntaxError(text, file, error);
    }
  }
  try {
    return parseYaml(text, file, schema);
  } catch (error) {
    throw error instanceof YAMLException ? yamlSyntaxError(text, file, error) : error;
  }
}
