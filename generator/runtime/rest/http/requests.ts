// Builds the HTTP request for a call in the description.
import type { BodyPart, Call, Parameter, Source } from "../../../model/rest-api.js";
import { fieldsIn } from "../../../model/rest-sources.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { ApiRequest } from "./transport.js";
import {
  fieldsOf,
  isFields,
  isList,
  member,
  memberOrNull,
  valueAt,
  withValueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { toWire } from "../values/wire.js";
import { encodeBody, jsonPatch } from "./bodies.js";
import { printJson } from "../values/json.js";

/** The values that a call's sources refer to. */
export interface Scope {
  readonly baseUrl: string;
  readonly settings: Fields;
  readonly node: SchemaNode;
  readonly fields: Fields;
  readonly address: readonly Value[];
  /**
   * Wire values for top-level fields that `fields` lacks: fallbacks in a create, cleared values in an
   * update.
   */
  readonly standIns?: ReadonlyMap<string, Source>;
  /** The values that an update replaces. */
  readonly before?: Fields;
  /** The fields that the last read showed. */
  readonly held?: Fields;
  readonly ifMatch?: string;
  /** The whole answer to the write whose task is being polled. */
  readonly answer?: Value;
  /** Keys that an update removes are sent as null, as under the merge-patch content type. */
  readonly mergePatch?: boolean;
}

/** A source's wire value. Null is a value here, and undefined is none. */
export function resolveSource(source: Source, scope: Scope): Value | undefined {
  if ("value" in source) return source.value;
  if ("setting" in source) return member(scope.settings, source.setting);
  if ("answer" in source) return valueAt(scope.answer, source.answer);
  if ("id" in source) return scope.address[source.id];
  if ("list" in source) return source.list.flatMap((inner) => resolveSource(inner, scope) ?? []);
  if ("object" in source) {
    return fieldsOf(Object.entries(source.object).map(([key, inner]) => [key, resolveSource(inner, scope)]));
  }
  const value = valueAt(scope.fields, source.field);
  if (value !== undefined) {
    const node = source.field.reduce((parent, name) => parent.child(name), scope.node);
    return toWire(value, node, { before: valueAt(scope.before, source.field), mergePatch: scope.mergePatch });
  }
  const [name = "", ...below] = source.field;
  const standIn = below.length === 0 ? scope.standIns?.get(name) : undefined;
  if (!standIn) return undefined;
  // One stand-in may refer to another, but never back to itself.
  const standIns = new Map([...(scope.standIns ?? [])].filter(([other]) => other !== name));
  return resolveSource(standIn, { ...scope, standIns });
}

function textsOf(value: Value | undefined): string[] {
  if (value == null) return [];
  return isList(value) ? value.flatMap(textsOf) : [isFields(value) ? printJson(value) : String(value)];
}

function pathText({ name, keepSlashes }: Parameter, text: string): string {
  const segments = keepSlashes ? text.split("/") : [text];
  // A URL cannot hold these as a segment, and the request would reach the parent instead.
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) {
    throw new Error(`The path parameter "${name}" cannot be ${text === "" ? "empty" : `"${text}"`}.`);
  }
  return segments.map(encodeURIComponent).join("/");
}

export function assembleBody(parts: readonly BodyPart[], scope: Scope): Value {
  return parts.reduce<Value>((body, { at, from }) => {
    const value = resolveSource(from, scope);
    return value === undefined ? body : withValueAt(body, at, value);
  }, {});
}

/** The request without its body. */
export function bareRequest(call: Call, scope: Scope): ApiRequest {
  const inPath = new Map<string, string>();
  const query: string[] = [];
  const headers = new Map<string, string>(scope.ifMatch === undefined ? [] : [["if-match", scope.ifMatch]]);
  for (const parameter of call.parameters ?? []) {
    const { name, separator } = parameter;
    const texts = textsOf(resolveSource(parameter.from, scope));
    const joined = texts.join(separator ?? ",");
    if (parameter.in === "path") inPath.set(name, pathText(parameter, joined));
    else if (texts.length === 0) continue;
    else if (parameter.in === "header") headers.set(name.toLowerCase(), joined);
    else {
      for (const text of separator === undefined ? texts : [joined]) {
        query.push(`${encodeURIComponent(name)}=${encodeURIComponent(text)}`);
      }
    }
  }
  const path = call.path.replace(
    /\{([^{}]+)\}/g,
    (placeholder, name: string) => inPath.get(name) ?? placeholder,
  );
  const url = new URL(scope.baseUrl + path.replace(/^\/?/, "/"));
  url.search = [url.search.slice(1), ...query].filter(Boolean).join("&");
  return { method: call.method, url, headers };
}

function bodyFor(parts: readonly BodyPart[], contentType: string, scope: Scope): Value {
  if (!contentType.includes("json-patch")) {
    const mergePatch = scope.mergePatch || contentType.includes("merge-patch");
    return assembleBody(parts, { ...scope, mergePatch });
  }
  return jsonPatch(
    parts.map(({ at, from }) => ({
      at,
      value: resolveSource(from, { ...scope, mergePatch: false }),
      present: fieldsIn(from).every((name) => memberOrNull(scope.held, name) !== undefined),
    })),
  );
}

export async function buildRequest(call: Call, scope: Scope): Promise<ApiRequest> {
  const { method, url, headers } = bareRequest(call, scope);
  if (!call.body) return { method, url, headers };
  const contentType = call.contentType ?? "application/json";
  const { type, body } = await encodeBody(bodyFor(call.body, contentType, scope), contentType);
  return { method, url, headers: new Map(headers).set("content-type", type), body };
}
