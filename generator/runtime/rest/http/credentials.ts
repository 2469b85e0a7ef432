import type { Credential } from "../../../model/rest-api.js";
import type { Redactor } from "../values/redactor.js";
import { isFields, isScalar, member, type Value } from "../values/value.js";
import type { OAuth2Credential } from "./oauth2-client.js";
import type { Settings } from "./settings.js";

/** What every request to the API carries. */
export interface Credentials {
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  readonly query: ReadonlyMap<string, string>;
  /** Set where an access token fills the Authorization header. */
  readonly grant?: OAuth2Credential;
}

function extraHeaders(setting: Value | undefined): [string, string][] {
  let headers: Value = setting ?? {};
  try {
    if (typeof headers === "string") headers = JSON.parse(headers) as Value;
  } catch {
    // The parser's message would quote the secret.
  }
  if (!isFields(headers) || !Object.values(headers).every(isScalar)) {
    throw new Error('`headers` must map header names to values, as in {"X-Tenant": "blue"}.');
  }
  return Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]);
}

/**
 * Those that the program or the stack gives come first, so that a stray variable cannot choose the account.
 * Among equals, a token at hand comes before one that must be fetched.
 */
function ranked(credentials: readonly Credential[], settings: Settings): Credential[] {
  const rank = (credential: Credential): number => {
    if (credential.in === "oauth2") return settings.isGiven(credential.clientId) ? 1 : 3;
    return settings.isGiven(credential.in === "basic" ? credential.username : credential.setting) ? 0 : 2;
  };
  return credentials.toSorted((left, right) => rank(left) - rank(right));
}

export function credentialsOf(
  described: readonly Credential[],
  settings: Settings,
  redactor: Redactor,
): Credentials {
  const headers = new Map(extraHeaders(member(settings.values, "headers")));
  const query = new Map<string, string>();
  let grant: OAuth2Credential | undefined;
  const isTaken = (name: string): boolean => headers.has(name) || (name === "authorization" && !!grant);
  const offer = (name: string, value: string): void => {
    if (!isTaken(name)) headers.set(name, value);
  };
  for (const credential of ranked(described, settings)) {
    if (credential.in === "oauth2") {
      const secret = settings.text(credential.clientSecret)?.trim();
      if (!isTaken("authorization") && (settings.text(credential.clientId) ?? secret)) grant = credential;
      redactor.add(secret ?? null);
      continue;
    }
    if (credential.in === "basic") {
      const pair = `${settings.text(credential.username) ?? ""}:${settings.text(credential.password) ?? ""}`;
      if (pair !== ":") offer("authorization", `Basic ${Buffer.from(pair).toString("base64")}`);
      continue;
    }
    // A token read from a file often ends in a newline, which no header may hold.
    const secret = settings.text(credential.setting)?.trim();
    if (secret === undefined) continue;
    const { name, prefix = "" } = credential;
    const value = secret.startsWith(prefix) ? secret : prefix + secret;
    if (credential.in === "header") offer(name.toLowerCase(), value);
    else if (credential.in === "query") query.set(name, value);
    else headers.set("cookie", [headers.get("cookie") ?? [], `${name}=${value}`].flat().join("; "));
    redactor.add(secret);
  }
  // An API that quotes a header may leave out its scheme.
  for (const value of headers.values()) redactor.add([value, value.replace(/^\w+ /, "")]);
  return { headers, query, grant };
}
