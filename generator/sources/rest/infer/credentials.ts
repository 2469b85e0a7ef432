import {
  asArray,
  asObject,
  asString,
  descend,
  isObject,
  rootTrail,
  type JsonObject,
  type SourceDocument,
} from "../../../load/document.js";
import { dereference } from "../../../load/refs.js";
import type { Credential } from "../../../model/rest-api.js";
import { guessed, stated, type Fact } from "./fact.js";

export type KeyCredential = Extract<Credential, { setting: string }>;

const BEARER: KeyCredential = { in: "header", name: "Authorization", setting: "token", prefix: "Bearer " };

/** The document's security schemes, those that it asks for by default first. */
export function schemesOf(document: SourceDocument): Map<string, JsonObject> {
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

export function isBasic({ type, scheme }: JsonObject): boolean {
  return type === "basic" || asString(scheme)?.toLowerCase() === "basic";
}

/** How a scheme sends `token`; undefined for one that takes no single token. */
export function tokenCredential(scheme: JsonObject): KeyCredential | undefined {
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

/** The likeliest way to send `token`, among those that the document offers. */
export function inferToken(offered: readonly KeyCredential[]): Fact<KeyCredential> {
  const chosen =
    offered.find((each) => each === BEARER) ??
    offered.find(({ name }) => name.toLowerCase() === "authorization") ??
    offered.find((each) => each.in === "header") ??
    offered[0];
  if (!chosen) return guessed(BEARER, "no security scheme takes a token, and this is the usual way");
  return offered.length === 1
    ? stated(chosen, "its security scheme")
    : guessed(chosen, "the most usual of its security schemes");
}

export interface ClientGrant {
  readonly tokenUrl?: string;
  readonly scopes: readonly string[];
}

/** OAuth2's client credentials flow, with the scopes that the document asks for by default. */
export function inferClientGrant(document: SourceDocument): Fact<ClientGrant> | undefined {
  for (const [name, scheme] of schemesOf(document)) {
    const flow = scheme.flow === "application" ? scheme : asObject(scheme.flows).clientCredentials;
    if (scheme.type !== "oauth2" || !isObject(flow)) continue;
    const asked = asArray(asObject(document.value).security).flatMap((each) => asArray(asObject(each)[name]));
    return stated(
      { tokenUrl: asString(flow.tokenUrl), scopes: [...new Set(asked.map(String))] },
      `the security scheme ${name}`,
    );
  }
  return undefined;
}
