import type { SourceDocument } from "../../../load/document.js";
import { identifier } from "../../../model/identifiers.js";
import type { Connection, RestSetting } from "../../../model/rest.js";
import { wordsOf } from "../../../model/words.js";
import type { Api } from "../document/api.js";
import { serverOf } from "../document/info.js";
import type { Operation } from "../document/operations.js";
import { commonParameters, leadingParameter } from "../infer/common-parameters.js";
import { groundsOf } from "../infer/fact.js";
import { camelName } from "../words.js";
import { grantCredentials, keyCredentials, type AddSetting } from "./credentials.js";
import type { OverridesFile, SettingOverride } from "./format.js";
import { OverrideLocation } from "./location.js";

export interface ConnectionInput {
  readonly name: string;
  readonly document: SourceDocument;
  readonly operations: readonly Operation[];
  readonly override: NonNullable<OverridesFile["provider"]>;
  readonly location: OverrideLocation;
  /** The names that a provider's arguments cannot have. */
  readonly reserved: readonly string[];
}

/** What all requests have in common. */
export interface Wiring extends Pick<Api, "basePath" | "settingFor"> {
  readonly connection: Connection;
}

const COMMON_SETTINGS: readonly RestSetting[] = [
  { name: "url", doc: "The API's base URL." },
  { name: "token", secret: true, doc: "The access token." },
  { name: "headers", secret: true, doc: "Headers to send with every request." },
  { name: "caCert", doc: "A private certificate authority to trust, as PEM text or a file's path." },
  { name: "proxy", secret: true, doc: "The URL of a proxy." },
];

/** The provider knows these by name. They give way to a document's own settings, whose names are in programs. */
const YIELDING_SETTINGS: readonly RestSetting[] = [
  { name: "clientCert", doc: "A client certificate, as PEM text or a file's path." },
  { name: "clientKey", secret: true, doc: "The client certificate's key, as PEM text or a file's path." },
  { name: "movedFrom", doc: "An earlier `url` of the same server." },
];
const YIELDING_NAMES = [
  ...YIELDING_SETTINGS.map(({ name }) => name),
  "clientId",
  "clientSecret",
  "tokenUrl",
  "scopes",
];

export function mergeWiring(input: ConnectionInput): Wiring {
  const { document, operations, override, location } = input;
  const isReserved = (name: string): boolean => input.reserved.includes(name) || name in Object.prototype;
  const settings = new Map(COMMON_SETTINGS.map((setting) => [setting.name, setting]));
  const addSetting: AddSetting = (text, setting) => {
    let name = identifier(camelName(text)).replace(/^_+/, "key");
    while (settings.has(name) || isReserved(name)) name += "Value";
    settings.set(name, { ...setting, name });
    return name;
  };
  const credentials = keyCredentials(document, override.auth ?? {}, location.at("auth"), addSetting);

  const settingFor = new Map<string, string>();
  const declared = Object.entries(override.settings ?? {});
  for (const [parameter, value] of commonParameters(document, operations)) {
    if (declared.some(([, each]) => each.parameter === parameter)) continue;
    settingFor.set(
      parameter,
      addSetting(parameter, { default: value, doc: `Sent as ${parameter} with every request.` }),
    );
  }
  const inBasePath: string[] = override.basePath?.match(/(?<=\{)[^{}]*(?=\})/g) ?? [];
  const known = new Set([
    ...operations.flatMap(({ parameters }) => parameters.map(({ name }) => name)),
    ...inBasePath,
  ]);
  const declare = ([name, { parameter, description, ...rest }]: [string, SettingOverride]): void => {
    const [inferred, here] = [settings.get(name), location.at("settings", name)];
    if (isReserved(name))
      here.invalid(`The name "${name}" is reserved.`, "Rename it, and name what it fills with `parameter`.");
    if (!inferred || parameter || inBasePath.includes(name)) {
      if (!known.has(parameter ?? name)) here.missing("parameter", parameter ?? name, known);
      settingFor.set(parameter ?? name, name);
    }
    settings.set(name, { ...inferred, ...rest, name, doc: description ?? inferred?.doc });
  };
  const correctsYielding = ([name, { parameter }]: [string, SettingOverride]): boolean =>
    YIELDING_NAMES.includes(name) && !parameter && !known.has(name);
  declared.filter((each) => !correctsYielding(each)).forEach(declare);
  for (const setting of YIELDING_SETTINGS)
    if (!settings.has(setting.name)) settings.set(setting.name, setting);
  credentials.push(...grantCredentials(document, override.auth ?? {}, location.at("auth"), addSetting));
  declared.filter(correctsYielding).forEach(declare);
  for (const name of inBasePath.filter((each) => !settingFor.has(each))) {
    location.at("basePath").invalid(`No setting fills {${name}}.`, "Add it under provider.settings.");
  }

  const lead = leadingParameter(operations);
  const variable = (name: string): string => wordsOf(`${input.name} ${name}`).join("_").toUpperCase();
  return {
    connection: {
      server: override.url ?? serverOf(document, operations),
      settings: [...settings.values()].map((each) => ({ ...each, env: each.env ?? [variable(each.name)] })),
      credentials: credentials.map(({ value }) => value),
      grounds: credentials.map(groundsOf),
      retryOn: override.retryOn,
      parallel: override.parallel,
    },
    basePath: override.basePath?.replace(/\/$/, "") ?? (lead && settingFor.has(lead) ? `/{${lead}}` : ""),
    settingFor,
  };
}
