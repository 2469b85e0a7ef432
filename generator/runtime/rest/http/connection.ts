import { readFileSync } from "node:fs";
import type { Credential, RestApi } from "../../../model/rest-api.js";
import { STRING } from "../../../model/types.js";
import type { Redactor } from "../values/redactor.js";
import { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isEmpty, isFields, isScalar, member, type Fields, type Value } from "../values/value.js";

/** How to reach the API and prove who we are. */
export interface Connection {
  readonly settings: Fields;
  /** With no slash at its end. */
  readonly baseUrl: string;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  readonly query: ReadonlyMap<string, string>;
  readonly caCert?: string;
  readonly proxy?: string;
}

export function settingsNode(api: RestApi): SchemaNode {
  const properties = api.settings.map(
    ({ name, secret }) =>
      ({ name, wireName: name, secret, type: STRING, input: "optional", output: "maybe" }) as const,
  );
  return SchemaNode.ofType([{ properties }], 0);
}

/**
 * Each setting from the provider's arguments or the stack's config, else the environment, else its
 * default.
 */
function resolveSettings(api: RestApi, given: Fields, env: NodeJS.ProcessEnv): Fields {
  return fieldsOf(
    api.settings.map(({ name, env: variables = [], default: fallback }) => [
      name,
      [member(given, name), ...variables.map((variable) => env[variable]), fallback].find(
        (value) => !isEmpty(value),
      ),
    ]),
  );
}

function baseUrlOf(api: RestApi, given: string | undefined): string {
  const text = given ?? api.server ?? "";
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(
      `The provider needs the API's address, starting with http:// or https://. Run \`pulumi config set ${api.name}:url URL\`, or pass \`url\` to the Provider.`,
    );
  }
  if (url.username || url.password || url.search) {
    throw new Error("`url` takes no credentials and no query. Use the provider's other settings for those.");
  }
  const path = url.pathname === "/" && api.server?.startsWith("/") ? api.server : url.pathname;
  return url.origin + path.replace(/\/+$/, "");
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
 * Those that the program or the stack gives come first, so that a stray variable cannot choose the
 * account.
 */
function rankedCredentials({ credentials }: RestApi, given: Fields): Credential[] {
  const rank = (credential: Credential): number =>
    Number(
      isEmpty(
        member(
          given,
          credential.in === "basic"
            ? credential.username
            : credential.in === "oauth2"
              ? credential.clientId
              : credential.setting,
        ),
      ),
    );
  return credentials.toSorted((left, right) => rank(left) - rank(right));
}

export function connectionOf(
  api: RestApi,
  given: Fields,
  env: NodeJS.ProcessEnv,
  redactor: Redactor,
): Connection {
  const settings = resolveSettings(api, given, env);
  const text = (name: string): string | undefined => member(settings, name)?.toString();
  const headers = new Map(extraHeaders(member(settings, "headers")));
  const query = new Map<string, string>();
  const offer = (name: string, value: string): void => {
    if (!headers.has(name)) headers.set(name, value);
  };
  for (const credential of rankedCredentials(api, given)) {
    if (credential.in === "oauth2") continue;
    if (credential.in === "basic") {
      const pair = `${text(credential.username) ?? ""}:${text(credential.password) ?? ""}`;
      if (pair !== ":") offer("authorization", `Basic ${Buffer.from(pair).toString("base64")}`);
      continue;
    }
    // A token read from a file often ends in a newline, which no header may hold.
    const secret = text(credential.setting)?.trim();
    if (secret === undefined) continue;
    const { name, prefix = "" } = credential;
    const value = secret.startsWith(prefix) ? secret : prefix + secret;
    if (credential.in === "header") offer(name.toLowerCase(), value);
    else if (credential.in === "query") query.set(name, value);
    else headers.set("cookie", [headers.get("cookie") ?? [], `${name}=${value}`].flat().join("; "));
    redactor.add(secret);
  }
  for (const { name, secret } of api.settings) if (secret) redactor.add(member(settings, name) ?? null);
  // An API that quotes a header may leave out its scheme.
  for (const value of headers.values()) redactor.add([value, value.replace(/^\w+ /, "")]);

  const caCert = text("caCert");
  return {
    settings,
    baseUrl: baseUrlOf(api, text("url")),
    headers,
    query,
    caCert: caCert === undefined || caCert.includes("-----BEGIN") ? caCert : readFileSync(caCert, "utf8"),
    proxy: text("proxy"),
  };
}
