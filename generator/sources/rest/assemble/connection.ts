import { asArray, asObject, asString, type SourceDocument } from "../../../load/document.js";
import { identifier } from "../../../model/identifiers.js";
import type { Connection, RestSetting } from "../../../model/rest.js";
import type { Api } from "../document/api.js";
import { parameterSchema } from "../document/content.js";
import { serverOf, versionOf } from "../document/info.js";
import type { Operation } from "../document/operations.js";
import { inferCredentials, type AddSetting } from "../infer/credentials.js";
import type { OverridesFile } from "../overrides/format.js";
import type { Spot } from "../overrides/spot.js";
import { bare, camelName, wordsOf } from "../words.js";

export interface ConnectionInput {
  readonly name: string;
  readonly document: SourceDocument;
  readonly operations: readonly Operation[];
  readonly override: NonNullable<OverridesFile["provider"]>;
  readonly spot: Spot;
}

/** What all requests have in common. */
export interface Wiring extends Pick<Api, "basePath" | "settingFor"> {
  readonly connection: Connection;
}

/** Pulumi gives these a meaning of its own in a provider's arguments. */
const ENGINE_SETTINGS = ["version", "pluginDownloadURL", "id", "urn", "pulumi"];
const COMMON_SETTINGS: readonly RestSetting[] = [
  { name: "url", doc: "The API's base URL." },
  { name: "token", secret: true, doc: "The access token." },
  { name: "headers", secret: true, doc: "Headers to send with every request." },
  { name: "caCert", doc: "A private certificate authority to trust, as PEM text or a file's path." },
  { name: "proxy", doc: "The URL of a proxy." },
];

function isReserved(name: string): boolean {
  return ENGINE_SETTINGS.includes(name) || name in Object.prototype;
}

/** The parameter with which every path begins, where there is one. */
function leadingParameter(operations: readonly Operation[]): string | undefined {
  const lead = operations[0]?.route.parameters[0];
  return operations.every(({ route }) => route.text.startsWith(`/{${lead}}/`)) ? lead : undefined;
}

/** The defaults of parameters that are the same for a whole API, such as its version. */
function commonParameters({ document, operations }: ConnectionInput): Map<string, string> {
  const common = new Map<string, string>();
  const lead = leadingParameter(operations);
  for (const parameter of operations.flatMap(({ parameters }) => parameters)) {
    const inPath = parameter.in === "path";
    const isCommon = inPath
      ? parameter.name === lead
      : parameter.required && /^x?apiversion$/.test(bare(parameter.name));
    if (!isCommon || common.has(parameter.name)) continue;
    const schema = asObject(parameterSchema(parameter));
    const listed = asArray(schema.enum);
    // One value alone is sent as it is, and may differ between operations.
    if (listed.length === 1 && !inPath) continue;
    const value = asString(schema.default ?? listed[0]) ?? (inPath ? "" : versionOf(document));
    if (value) common.set(parameter.name, value);
  }
  return common;
}

export function assembleWiring(input: ConnectionInput): Wiring {
  const { document, operations, override, spot } = input;
  const settings = new Map(COMMON_SETTINGS.map((setting) => [setting.name, setting]));
  const addSetting: AddSetting = (text, setting) => {
    let name = identifier(camelName(text)).replace(/^_+/, "key");
    while (settings.has(name) || isReserved(name)) name += "Value";
    settings.set(name, { ...setting, name });
    return name;
  };
  const credentials = inferCredentials(document, override.auth ?? {}, spot.at("auth"), addSetting);

  const settingFor = new Map<string, string>();
  const declared = Object.entries(override.settings ?? {});
  for (const [parameter, value] of commonParameters(input)) {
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
  for (const [name, { parameter, description, ...rest }] of declared) {
    const [inferred, here] = [settings.get(name), spot.at("settings", name)];
    if (isReserved(name))
      here.invalid(`Pulumi reserves "${name}".`, "Rename it, and name what it fills with `parameter`.");
    if (!inferred || parameter || inBasePath.includes(name)) {
      if (!known.has(parameter ?? name)) here.missing("parameter", parameter ?? name, known);
      settingFor.set(parameter ?? name, name);
    }
    settings.set(name, { ...inferred, ...rest, name, doc: description ?? inferred?.doc });
  }
  for (const name of inBasePath.filter((each) => !settingFor.has(each))) {
    spot.at("basePath").invalid(`No setting fills {${name}}.`, "Add it under provider.settings.");
  }

  const lead = leadingParameter(operations);
  const variable = (name: string): string => wordsOf(`${input.name} ${name}`).join("_").toUpperCase();
  return {
    connection: {
      server: override.url ?? serverOf(document, operations),
      settings: [...settings.values()].map((each) => ({ ...each, env: each.env ?? [variable(each.name)] })),
      credentials,
      retryOn: override.retryOn,
    },
    basePath: override.basePath?.replace(/\/$/, "") ?? (lead && settingFor.has(lead) ? `/{${lead}}` : ""),
    settingFor,
  };
}
