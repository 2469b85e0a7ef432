import { SpecsmithError, type Problem } from "../model/diagnostics.js";
import { readJson } from "./json.js";
import { KUBECTL } from "./kubectl-yaml.js";
import { isKubernetesObject, schemaKindOf } from "./recognise.js";
import { refuseConflicts, refuseJoined, repeatWarnings } from "./repeated-keys.js";
import { jsonSyntaxError, messageAbove } from "./syntax-errors.js";
import { YAML_12 } from "./yaml-dialect.js";
import { readYaml, type YamlDocument } from "./yaml.js";

export interface ParsedFile {
  /** Every document in the file, empty ones as null. What is read as kubectl does may hold `BareScalar`s. */
  readonly values: readonly unknown[];
  readonly warnings: readonly Problem[];
}

/** `by-content` reads Kubernetes objects as kubectl does, and any other document as YAML 1.2. */
export type ReadAs = "yaml-1.2" | "kubectl" | "by-content";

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

function yamlDocuments(text: string, file: string, readAs: ReadAs): YamlDocument[] {
  if (readAs !== "by-content") return readYaml(text, file, readAs === "kubectl" ? KUBECTL : YAML_12);
  // A right guess saves a second reading.
  const guessed = readYaml(text, file, /^apiVersion:/m.test(text) ? KUBECTL : YAML_12);
  let other: YamlDocument[] | undefined;
  return guessed.map((document, index) => {
    const dialect = [document.value].flat().some(isKubernetesObject) ? KUBECTL : YAML_12;
    const isUnused = dialect === YAML_12 && schemaKindOf(document.value) === undefined;
    if (dialect === document.dialect || isUnused) return document;
    return (other ??= readYaml(text, file, dialect))[index] ?? document;
  });
}

function jsonDocuments(text: string, file: string, readAs: ReadAs): YamlDocument[] | undefined {
  try {
    return readJson(text, file).flatMap(({ value, start, end, repeatsKey }) => {
      if (!repeatsKey) return { value, dialect: YAML_12, repeats: [], warnings: [] };
      // JSON is YAML, whose parser knows the lines.
      return yamlDocuments(text.slice(0, start).replace(/.+/g, "") + text.slice(start, end), file, readAs);
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // Under any other name it may be YAML in flow style.
    if (/\.json$/i.test(file)) throw jsonSyntaxError(text, file, error);
    return undefined;
  }
}

/** Parses one or more JSON values or YAML documents. */
export function parseText(text: string, file: string, readAs: ReadAs = "yaml-1.2"): ParsedFile {
  if (/^\s*<(?:!doctype|html|head|body|\?xml)\b/i.test(text)) {
    throw new SpecsmithError({
      code: "html",
      file,
      message: "It is a web page, not a schema.",
      fix: "Use the address of the raw file, and check that it needs no login.",
    });
  }
  const json = /^\s*(?:\[|\{(?!\{))/.test(text) ? jsonDocuments(text, file, readAs) : undefined;
  const documents = json ?? yamlDocuments(text, file, readAs);
  const warnings = documents.flatMap(({ dialect, repeats, warnings: found }) => {
    refuseJoined(repeats, file);
    if (dialect === KUBECTL) return [...found, ...repeatWarnings(repeats, file)];
    refuseConflicts(repeats, file);
    return found;
  });
  return {
    values: documents.map(({ value }) => value),
    warnings: [...messageAbove(text, file), ...warnings],
  };
}
