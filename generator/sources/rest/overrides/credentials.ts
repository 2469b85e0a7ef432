import { asString, type JsonObject, type SourceDocument } from "../../../load/document.js";
import type { RestSetting } from "../../../model/rest.js";
import type { Credential } from "../../../model/rest-api.js";
import {
  inferClientGrant,
  inferToken,
  isBasic,
  schemesOf,
  tokenCredential,
  type KeyCredential,
} from "../infer/credentials.js";
import { stated, type Fact } from "../infer/fact.js";
import { camelName } from "../words.js";
import type { AuthOverride } from "./format.js";
import { OverrideLocation } from "./location.js";

/** Adds a provider argument under a name near `text`, and returns that name. */
export type AddSetting = (text: string, setting: Omit<RestSetting, "name">) => string;

function tokenOf(
  schemes: ReadonlyMap<string, JsonObject>,
  auth: AuthOverride,
  location: OverrideLocation,
): Fact<KeyCredential> {
  const { scheme, header, query, prefix } = auth;
  const usable = new Map<string, KeyCredential>();
  for (const [name, declared] of schemes) {
    const credential = tokenCredential(declared);
    if (credential) usable.set(name, credential);
  }
  if (scheme !== undefined && !usable.has(scheme))
    location.at("scheme").missing("token scheme", scheme, usable.keys());
  const written: KeyCredential | undefined =
    (header ? { in: "header", name: header, setting: "token" } : undefined) ??
    (query ? { in: "query", name: query, setting: "token" } : undefined) ??
    (scheme ? usable.get(scheme) : undefined);
  const chosen = written ? location.declares(written) : inferToken([...usable.values()]);
  return prefix === undefined ? chosen : location.declares({ ...chosen.value, prefix });
}

/** How `token` is sent, and an argument for each other scheme. */
export function keyCredentials(
  document: SourceDocument,
  auth: AuthOverride,
  location: OverrideLocation,
  addSetting: AddSetting,
): Fact<Credential>[] {
  const schemes = schemesOf(document);
  const token = tokenOf(schemes, auth, location);
  const credentials: Fact<Credential>[] = [token];
  if ([...schemes.values()].some(isBasic)) {
    const username = addSetting("username", { doc: "The user's name, for basic authentication." });
    const password = addSetting("password", { secret: true, doc: "The user's password." });
    credentials.push(stated({ in: "basic", username, password }, "its security scheme"));
  }
  for (const [name, scheme] of schemes) {
    const key = scheme.type === "apiKey" ? tokenCredential(scheme) : undefined;
    if (!key || (camelName(name) === "token" && key.name === token.value.name)) continue;
    const doc = `Sent as the ${key.in} parameter ${key.name}.\n\n${asString(scheme.description) ?? ""}`;
    const setting = addSetting(name, { secret: true, doc });
    credentials.push(stated({ in: key.in, name: key.name, setting }, `the security scheme ${name}`));
  }
  return credentials;
}

/** OAuth2's client credentials grant, where the document or the overrides have it. */
export function grantCredentials(
  document: SourceDocument,
  auth: AuthOverride,
  location: OverrideLocation,
  addSetting: AddSetting,
): Fact<Credential>[] {
  const inferred = inferClientGrant(document);
  const { tokenUrl = inferred?.value.tokenUrl, scopes = inferred?.value.scopes ?? [] } = auth;
  const grounds = (auth.tokenUrl ?? auth.scopes) === undefined ? inferred : location.declares(undefined);
  if (!grounds) return [];
  const value: Credential = {
    in: "oauth2",
    clientId: addSetting("clientId", { doc: "The OAuth2 client's id." }),
    clientSecret: addSetting("clientSecret", { secret: true, doc: "The OAuth2 client's secret." }),
    tokenUrl: addSetting("tokenUrl", { default: tokenUrl, doc: "Where the OAuth2 client gets its tokens." }),
    scopes: addSetting("scopes", {
      default: [scopes].flat().join(" ") || undefined,
      doc: "The OAuth2 scopes to ask for, separated by spaces.",
    }),
  };
  return [{ ...grounds, value }];
}
