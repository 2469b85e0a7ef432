import type { RestApi } from "../../../model/rest-api.js";
import { STRING } from "../../../model/types.js";
import type { Redactor } from "../values/redactor.js";
import { Refusal } from "../values/refusal.js";
import { SchemaNode } from "../values/schema-node.js";
import { member, type Fields } from "../values/value.js";
import { certificatesOf, type Certificates } from "./certificates.js";
import { credentialsOf } from "./credentials.js";
import { oauth2ClientOf, type OAuth2Client } from "./oauth2-client.js";
import { proxiesOf } from "./proxies.js";
import { Settings } from "./settings.js";

const DEFAULT_PARALLEL = 32;

/** How to reach the API and prove who we are. */
export interface Connection {
  readonly settings: Fields;
  /** With no slash at its end. */
  readonly baseUrl: string;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  readonly query: ReadonlyMap<string, string>;
  readonly oauth2?: OAuth2Client;
  readonly certificates: Certificates;
  /** By the origin that each leads to. */
  readonly proxies: ReadonlyMap<string, string>;
  /** The most requests that may be in flight. */
  readonly parallel: number;
  /** Knows the secrets above, and learns those that are fetched later. */
  readonly redactor: Redactor;
}

export function settingsNode(api: Pick<RestApi, "settings">): SchemaNode {
  const properties = api.settings.map(
    ({ name, secret }) =>
      ({ name, wireName: name, secret, type: STRING, input: "optional", output: "maybe" }) as const,
  );
  return SchemaNode.ofType([{ properties }], 0);
}

function baseUrlOf(api: RestApi, given: string | undefined): string {
  const text = given ?? api.server ?? "";
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refusal("`url` must be set to the API's address, starting with http:// or https://.", {
      advice: { code: "set-url" },
    });
  }
  if (url.username || url.password || url.search) {
    throw new Error("`url` takes no credentials and no query. Use the provider's other settings for those.");
  }
  const path = url.pathname === "/" && api.server?.startsWith("/") ? api.server : url.pathname;
  return url.origin + path.replace(/\/+$/, "");
}

export function connectionOf(
  api: RestApi,
  given: Fields,
  env: NodeJS.ProcessEnv,
  redactor: Redactor,
): Connection {
  const settings = new Settings(api, given, env);
  for (const { name, secret } of api.settings)
    if (secret) redactor.add(member(settings.values, name) ?? null);
  const { headers, query, grant } = credentialsOf(api.credentials, settings, redactor);
  const baseUrl = baseUrlOf(api, settings.text("url"));
  const oauth2 = grant && oauth2ClientOf(grant, settings, { server: api.server, baseUrl, headers });
  const origins = [new URL(baseUrl).origin, ...(oauth2 ? [oauth2.tokenUrl.origin] : [])];
  return {
    settings: settings.values,
    baseUrl,
    headers,
    query,
    oauth2,
    certificates: certificatesOf(settings, redactor),
    proxies: proxiesOf(origins, settings.text("proxy"), redactor),
    parallel: api.parallel ?? DEFAULT_PARALLEL,
    redactor,
  };
}
