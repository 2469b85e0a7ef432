import {
  asArray,
  asObject,
  asString,
  descend,
  rootTrail,
  type JsonObject,
  type SourceDocument,
} from "../../../load/document.js";
import { dereference } from "../../../load/refs.js";
import type { Credential } from "../../../model/rest-api.js";
import type { RestSetting } from "../../../model/rest.js";
import type { AuthOverride } from "../overrides/format.js";
import type { Spot } from "../overrides/spot.js";
import { camelName } from "../words.js";

type KeyCredential = Extract<Credential, { setting: string }>;

/** Adds a provider argument under a name near `text`, and returns that name. */
export type AddSetting = (text: string, setting: Omit<RestSetting, "name">) => string;

const BEARER: KeyCredential = { in: "header", name: "Authorization", setting: "token", prefix: "Bearer " };

/** The document's security schemes, those that it asks for by default first. */
function schemesOf(document: SourceDocument): Map<string, JsonObject> {
  const { components, securityDefinitions, security } = asObject(document.value);
  const declared = asObject(securityDefinitions ?? asObject(components).securitySchemes);
  const keys = securityDefinitions ? ["securityDefinitions"] : ["components", "securitySchemes"];
  const asked = asArray(security).flatMap((requirement) => Object.keys(asObject(requirement)));
  return new Map(
    [...asked.filter((name) => Object.hasOwn(declared, name)), ...Object.keys(declared)].map((name) => {
      const trail = descend(rootTrail(document.file), ...keys, name);
      return [name, asObject(dereference(document, { value: declared[name], trail }).value)];
    }),
  );
}

function isBasic({ type, scheme }: JsonObject): boolean {
  return type === "basic" || asString(scheme)?.toLowerCase() === "basic";
}

/** How a scheme sends `token`; undefined for one that takes no single token. */
function tokenCredential(scheme: JsonObject): KeyCredential | undefined {
  const { type, name, in: place, description } = scheme;
  if (type !== "apiKey") {
    const word = type === "http" ? asString(scheme.scheme) : undefined;
    if (isBasic(scheme) || type === "mutualTLS" || /^digest$|[^\w-]/i.test(word ?? "")) return undefined;
    return word && word.toLowerCase() !== "bearer" ? { ...BEARER, prefix: `${word} ` } : BEARER;
  }
  if (typeof name !== "string" || (place !== "header" && place !== "query" && place !== "cookie"))
    return undefined;
  // OpenAPI has no field for the word before the key, so documents put it in prose.
  const prose = name.toLowerCase() === "authorization" ? (asString(description) ?? "") : "";
  const word = /\bBearer\b/.exec(prose)?.[0] ?? /["'`]([Tt]oken)[ "'`]/.exec(prose)?.[1];
  return { in: place, name, setting: "token", prefix: word && `${word} ` };
}

function chooseToken(
  schemes: ReadonlyMap<string, JsonObject>,
  auth: AuthOverride,
  spot: Spot,
): KeyCredential {
  const { scheme, header, query, prefix } = auth;
  const usable = new Map<string, KeyCredential>();
  for (const [name, declared] of schemes) {
    const credential = tokenCredential(declared);
    if (credential) usable.set(name, credential);
  }
  if (scheme !== undefined && !usable.has(scheme))
    spot.at("scheme").missing("token scheme", scheme, usable.keys());
  const offered = [...usable.values()];
  const chosen: KeyCredential =
    (header ? { in: "header", name: header, setting: "token" } : undefined) ??
    (query ? { in: "query", name: query, setting: "token" } : undefined) ??
    (scheme ? usable.get(scheme) : undefined) ??
    offered.find((each) => each === BEARER) ??
    offered.find(({ name }) => name.toLowerCase() === "authorization") ??
    offered.find((each) => each.in === "header") ??
    offered[0] ??
    BEARER;
  return prefix === undefined ? chosen : { ...chosen, prefix };
}

/** How `token` is sent, and an argument for each other scheme. */
export function inferCredentials(
  document: SourceDocument,
  auth: AuthOverride,
  spot: Spot,
  addSetting: AddSetting,
): Credential[] {
  const schemes = schemesOf(document);
  const token = chooseToken(schemes, auth, spot);
  const credentials: Credential[] = [token];
  if ([...schemes.values()].some(isBasic)) {
    const username = addSetting("username", { doc: "The user's name, for basic authentication." });
    const password = addSetting("password", { secret: true, doc: "The user's password." });
    credentials.push({ in: "basic", username, password });
  }
  for (const [name, scheme] of schemes) {
    const key = scheme.type === "apiKey" ? tokenCredential(scheme) : undefined;
    if (!key || (camelName(name) === "token" && key.name === token.name)) continue;
    const doc = `Sent as the ${key.in} parameter ${key.name}.\n\n${asString(scheme.description) ?? ""}`;
    credentials.push({ in: key.in, name: key.name, setting: addSetting(name, { secret: true, doc }) });
  }
  return credentials;
}
