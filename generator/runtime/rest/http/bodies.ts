import type { JsonPath } from "../../../model/rest-api.js";
import { printJson } from "../values/json.js";
import { childPath, isFields, isList, type Value } from "../values/value.js";

function formEntries(name: string, value: Value): [string, string][] {
  if (isList(value)) {
    return value.flatMap((item, index) => formEntries(isFields(item) ? `${name}[${index}]` : name, item));
  }
  if (!isFields(value)) return [[name, String(value ?? "")]];
  return Object.entries(value).flatMap(([key, inner]) => formEntries(name ? `${name}[${key}]` : key, inner));
}

export async function encodeBody(
  value: Value,
  type: string,
): Promise<{ type: string; body: string | Uint8Array }> {
  if (type.startsWith("application/x-www-form-urlencoded")) {
    return { type, body: new URLSearchParams(formEntries("", value)).toString() };
  }
  if (type.startsWith("multipart/form-data")) {
    const form = new FormData();
    for (const [name, text] of formEntries("", value)) form.append(name, text);
    const encoded = new Response(form);
    const body = new Uint8Array(await encoded.arrayBuffer());
    return { type: encoded.headers.get("content-type") ?? type, body };
  }
  return { type, body: typeof value === "string" && !type.includes("json") ? value : printJson(value) };
}

interface Edit {
  readonly at: JsonPath;
  /** Null removes, and undefined does nothing. */
  readonly value: Value | undefined;
  /** RFC 6902 can replace or remove only what is there. */
  readonly present: boolean;
}

export function jsonPatch(edits: readonly Edit[]): Value {
  return edits.flatMap(({ at, value, present }): Value[] => {
    const path = at.reduce(childPath, "");
    if (value == null) return value === null && present ? [{ op: "remove", path }] : [];
    return [{ op: present ? "replace" : "add", path, value }];
  });
}
