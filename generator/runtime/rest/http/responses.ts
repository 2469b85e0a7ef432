import { STATUS_CODES } from "node:http";
import type { ResponseMatch } from "../../../model/rest-api.js";
import { SECRET_KEY } from "../values/schema-node.js";
import { isFields, isList, isScalar, keysOf, mapFields, member, type Value } from "../values/value.js";
import { parseJson, printJson } from "../values/json.js";

export interface ApiResponse {
  /** The address that answered, after redirects. */
  readonly url: URL;
  readonly status: number;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  /** Only the first megabyte, where there is `parsed`. */
  readonly text: string;
  /** The JSON of a large success, which is not kept as text too. */
  readonly parsed?: Value;
}

export class RequestError extends Error {
  /** Absent when no answer came. */
  readonly response: ApiResponse | undefined;
  /** The API may have acted on the request. */
  readonly uncertain: boolean;

  constructor(message: string, outcome: { response?: ApiResponse; uncertain: boolean }, cause?: unknown) {
    super(message, { cause });
    this.response = outcome.response;
    this.uncertain = outcome.uncertain;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function responseOf(error: unknown): ApiResponse | undefined {
  return error instanceof RequestError ? error.response : undefined;
}

export function isUncertain(error: unknown): boolean {
  return error instanceof RequestError && error.uncertain;
}

/** The API found fault with the request's content. */
export function isRejection(error: unknown): boolean {
  return [400, 422].includes(responseOf(error)?.status ?? 0);
}

export function matchesAny(response: ApiResponse, rules: readonly ResponseMatch[] = []): boolean {
  return rules.some(
    ({ status, bodyIncludes = "", withoutHeader }) =>
      response.status === status &&
      response.text.includes(bodyIncludes) &&
      !(withoutHeader !== undefined && response.headers.has(withoutHeader.toLowerCase())),
  );
}

/** Such a page comes from a gateway or a login screen more often than from the API. */
export function isWebPage({ text }: ApiResponse): boolean {
  return /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|title|h1)\b/i.test(text);
}

/** A body that says more than this is an object with such a field of its own. */
const LONGEST_DENIAL = 2000;
const PART_OF_DENIAL =
  /^(?:ok|success|status|code|data|results?|meta)$|err|message|msg|reason|detail|warning|request/i;

/** Whether a body such as `{"ok": false}` takes back what the status says. */
export function deniesSuccess(response: ApiResponse): boolean {
  const body = response.text.length > LONGEST_DENIAL ? undefined : bodyOf(response);
  const denied = member(body, "ok") === false || member(body, "success") === false;
  return denied && keysOf(body).every((key) => PART_OF_DENIAL.test(key));
}

/** The JSON in a response, whatever its content type claims, or else its text. */
export function bodyOf({ text, parsed }: ApiResponse): Value | undefined {
  if (parsed !== undefined) return parsed;
  if (!/\S/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

const MESSAGE_KEY = /(title|messages?|msg|reason|details?|description|errors?)$/i;

/** An error may quote an object whose secrets this process has never seen. */
function withoutSecrets(value: Value): Value {
  if (isList(value)) return value.map(withoutSecrets);
  if (!isFields(value)) return value;
  return mapFields(value, (child, key) =>
    typeof child === "string" && SECRET_KEY.test(key) ? "[secret]" : withoutSecrets(child),
  );
}

/** The words of an object that reports on work, and whose other fields may hold anything. */
export function errorWordsIn(body: Value): string[] {
  return keysOf(body).flatMap((key) =>
    MESSAGE_KEY.test(key) && key !== "details" ? messagesIn(member(body, key)) : [],
  );
}

/** The API's own words in a body. */
export function messagesIn(body: Value | undefined): string[] {
  if (body == null || typeof body === "boolean" || body === "") return [];
  if (isList(body)) return body.flatMap(messagesIn);
  if (!isFields(body)) return [String(body)];
  const messages = Object.entries(body).flatMap(([key, value]) =>
    MESSAGE_KEY.test(key) ? messagesIn(value) : [],
  );
  if (messages.length === 0) return Object.keys(body).length === 0 ? [] : [printJson(withoutSecrets(body))];
  const field = member(body, "field") ?? member(body, "loc");
  const prefix = isScalar(field) || isList(field) ? `${[field].flat().join(".")}: ` : "";
  return messages.map((message) => prefix + message);
}

/** The status with the API's own words, as in "422 Unprocessable Entity: name: is taken". */
export function describeResponse(response: ApiResponse): string {
  const said = isWebPage(response)
    ? `a web page titled "${/<(?:title|h1)[^>]*>([^<]*)/i.exec(response.text)?.[1]?.trim() ?? ""}"`
    : [...new Set(messagesIn(bodyOf(response)))].join("; ");
  const status = `${response.status} ${STATUS_CODES[response.status] ?? ""}`.trim();
  return said === "" ? status : `${status}: ${said}`;
}
