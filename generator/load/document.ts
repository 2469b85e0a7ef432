import type { Place, SpecsmithError } from "../model/diagnostics.js";

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const EMPTY: JsonObject = Object.freeze({});

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Reads a flag. YAML 1.1 tools, kubectl among them, also take yes, no, on and off. */
export function asBoolean(value: unknown): boolean | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  if (/^(?:y|yes|on|true)$/i.test(value)) return true;
  return /^(?:n|no|off|false)$/i.test(value) ? false : undefined;
}

/** Sets a key that a document chose. An assignment would take `__proto__` for the prototype. */
export function setOwn(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export interface LinkedFile {
  readonly file: string;
  readonly value: unknown;
}

/** One JSON value or YAML document. */
export interface SourceDocument extends LinkedFile {
  /** The file as the user knows it, for diagnostics. */
  readonly file: string;
  /** Where the document came from, free of this machine's paths, for the generated README. */
  readonly origin: string;
  /** The other files that `$ref` leads to, by URL. A failure counts only once the file is needed. */
  readonly linked?: ReadonlyMap<string, LinkedFile | SpecsmithError>;
}

/** A position in a document. It is a linked list, so that descending costs no string work. */
export type Trail =
  | { readonly file: string; readonly pointer: string; readonly parent?: undefined }
  | { readonly parent: Trail; readonly key: string | number };

export function rootTrail(file: string, pointer = ""): Trail {
  return { file, pointer };
}

export function descend(trail: Trail, ...keys: readonly (string | number)[]): Trail {
  let parent = trail;
  for (const key of keys) parent = { parent, key };
  return parent;
}

export function placeOf(trail: Trail): Place {
  let pointer = "";
  let step = trail;
  for (; step.parent; step = step.parent) {
    pointer = `/${String(step.key).replaceAll("~", "~0").replaceAll("/", "~1")}${pointer}`;
  }
  return { file: step.file, at: step.pointer + pointer || undefined };
}
