import type { Credential } from "../../../model/rest-api.js";
import type { Settings } from "./settings.js";

export type OAuth2Credential = Extract<Credential, { in: "oauth2" }>;

/** Who asks for access tokens, and where. */
export interface OAuth2Client {
  readonly tokenUrl: URL;
  readonly id: string;
  /** Absent where the client's certificate proves who it is. */
  readonly secret?: string;
  readonly scope?: string;
  readonly headers: ReadonlyMap<string, string>;
}

interface Api {
  /** As the document has it. */
  readonly server: string | undefined;
  readonly baseUrl: string;
  readonly headers: ReadonlyMap<string, string>;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** A secret for the server at `url` must not go to the one that the document was written for. */
function movedWithApi(url: URL, { server = "", baseUrl }: Api): URL {
  const documented = URL.canParse(server) ? new URL(server) : undefined;
  if (url.origin !== documented?.origin) return url;
  const prefix = documented.pathname.replace(/\/+$/, "");
  const moved = url.pathname.startsWith(`${prefix}/`)
    ? baseUrl + url.pathname.slice(prefix.length)
    : new URL(baseUrl).origin + url.pathname;
  return new URL(moved + url.search);
}

function tokenUrlOf(name: string, settings: Settings, api: Api): URL {
  const [text, base] = [settings.text(name), `${api.baseUrl}/`];
  const written = text !== undefined && URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (!written || !/^https?:$/.test(written.protocol) || written.username || written.password) {
    throw new Error(`\`${name}\` must be the address of the token endpoint, with no credentials in it.`);
  }
  const url = settings.isDefault(name) && URL.canParse(text ?? "") ? movedWithApi(written, api) : written;
  if (url.protocol === "http:" && url.origin !== new URL(base).origin && !LOOPBACK.test(url.hostname)) {
    throw new Error(
      `The client's secret would go to ${url.origin} unencrypted. Set \`${name}\` to an https:// address.`,
    );
  }
  return url;
}

export function oauth2ClientOf(credential: OAuth2Credential, settings: Settings, api: Api): OAuth2Client {
  // A value read from a file often ends in a newline.
  const [id, secret] = [credential.clientId, credential.clientSecret].map((name) =>
    settings.text(name)?.trim(),
  );
  if (id === undefined || (secret === undefined && settings.text("clientCert") === undefined)) {
    throw new Error(`Set both \`${credential.clientId}\` and \`${credential.clientSecret}\`, or neither.`);
  }
  const tokenUrl = tokenUrlOf(credential.tokenUrl, settings, api);
  // A gateway before the API may want its headers on every request. No other origin may see them.
  const headers = tokenUrl.origin === new URL(api.baseUrl).origin ? api.headers : new Map<string, string>();
  return { tokenUrl, id, secret, scope: settings.text(credential.scopes)?.trim(), headers };
}
