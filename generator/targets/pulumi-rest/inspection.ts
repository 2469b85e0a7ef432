import type {
  ApiFunction,
  ApiResource,
  Call,
  Condition,
  Credential,
  IdPart,
  Wait,
} from "../../model/rest-api.js";
import {
  importIdOf,
  type LeftOut,
  type RestField,
  type RestModel,
  type RestResource,
} from "../../model/rest.js";
import { forEachObject, typeAt, type TypeId } from "../../model/types.js";

/** Facts by their labels. One with nothing to say is absent. */
type Facts = Readonly<Record<string, string | readonly string[] | undefined>>;

export interface Inspection {
  readonly provider: Facts;
  readonly resources: Readonly<Record<string, Facts>>;
  readonly functions: Readonly<Record<string, string>>;
  readonly leftOut: readonly LeftOut[];
}

function some(items: readonly string[] | undefined): readonly string[] | undefined {
  return items?.length ? items : undefined;
}

function request({ method, path, unwrap }: Call): string {
  return `${method} ${path}${unwrap ? ` (in ${unwrap.join(".")})` : ""}`;
}

function condition({ at, oneOf, noneOf, is }: Condition): string {
  const tests = [
    oneOf && `is ${oneOf.map(String).join(" or ")}`,
    noneOf && `is not ${noneOf.map(String).join(" or ")}`,
    is && "has its new value",
  ];
  return `${at.join(".")} ${tests.filter(Boolean).join(" and ") || "has a value"}`;
}

function wait({ call, until }: Wait): string {
  return `${until.map(condition).join(" and ")}${call ? ` at ${call.path}` : ""}`;
}

function idPart({ name, field, at }: IdPart): string {
  return `${name} from ${at ? `the response's ${at.join(".")}` : field ? `the input ${field}` : "the task or the Location header"}`;
}

function credential(sent: Credential): string {
  if (sent.in === "basic") return `basic authentication by ${sent.username} and ${sent.password}`;
  if (sent.in === "oauth2") return `OAuth2 by ${sent.clientId} and ${sent.clientSecret}`;
  return `${sent.in} ${sent.name}: ${sent.prefix ?? ""}<${sent.setting}>`;
}

/** The secrets of a type and of those within it, each type under the first path that leads to it. */
function secretsOf({ types }: RestModel, root: TypeId): string[] {
  const paths = new Map([[root, ""]]);
  const secrets: string[] = [];
  for (const [id, path] of paths) {
    for (const { name, type, secret } of typeAt(types, id).properties) {
      if (secret) secrets.push(path + name);
      else forEachObject(type, (inner) => paths.has(inner) || paths.set(inner, `${path}${name}.`));
    }
  }
  return secrets;
}

function operations({
  create,
  singleton,
  read,
  readFromList,
  extraReads = [],
  updates,
  ...rest
}: ApiResource): Facts {
  return {
    create: `${request(create)}${singleton ? ", which takes over what is there" : ""}`,
    read: read ? `${request(read)}${readFromList ? ", a list" : ""}` : "none, so no refresh and no import",
    alsoReads: some(extraReads.map(({ call }) => request(call))),
    update:
      some(
        updates.map(({ call, sends }) => `${request(call)}, ${sends === "whole" ? "whole" : "changes only"}`),
      ) ?? "none",
    delete: rest.delete ? request(rest.delete) : "none, so a delete only forgets it",
  };
}

function resourceFacts(model: RestModel, { binding, type }: RestResource): Facts {
  const { properties } = typeAt(model.types, type);
  const names = (keep: (field: RestField) => boolean): readonly string[] | undefined =>
    some(properties.filter(keep).map(({ name }) => name));
  const { replaceOn, ignoreChangesOn = [], updates, ready } = binding;
  const inPlace = new Set(updates.flatMap(({ fields }) => fields));
  const handled = new Set([...inPlace, ...replaceOn, ...ignoreChangesOn]);
  return {
    token: binding.token,
    ...operations(binding),
    id: some(binding.id.map(idPart)),
    importId: (binding.read && importIdOf(binding)) || undefined,
    required: names(({ input }) => input === "required"),
    updatesInPlace: names(({ name }) => inPlace.has(name)),
    replaceOn: some(replaceOn),
    ignoresChanges: some(ignoreChangesOn),
    refusesChanges: names(({ name, input }) => input !== "none" && !handled.has(name)),
    outputs: names(({ input }) => input === "none"),
    secrets: some(secretsOf(model, type)),
    waitsUntil: some(ready?.map(wait)),
  };
}

function functionFact({ call, paging }: ApiFunction): string {
  return `${request(call)}${paging ? `, paged by ${paging.kind}` : ""}`;
}

/** What was inferred, in the user's terms. */
export function inspection(model: RestModel): Inspection {
  const { name, connection, resources, functions, leftOut } = model;
  const settings = connection.settings.map((setting) => setting.name);
  return {
    provider: { name, url: connection.server, settings, credentials: connection.credentials.map(credential) },
    resources: Object.fromEntries(
      resources.map((resource) => [resource.name, resourceFacts(model, resource)]),
    ),
    functions: Object.fromEntries(functions.map((each) => [each.name, functionFact(each.binding)])),
    leftOut,
  };
}

function section(title: string, rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.min(40, Math.max(0, ...rows.map(([label]) => label.length)));
  return rows.length > 0
    ? [[title, ...rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`)].join("\n")]
    : [];
}

function factRows(facts: Facts): [string, string][] {
  return Object.entries(facts).flatMap(([key, value]): [string, string][] => {
    const label = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    const items = [value ?? []].flat();
    if (items.some((item) => item.includes(" ")))
      return items.map((item, index) => [index === 0 ? label : "", item]);
    return items.length > 0 ? [[label, items.join(", ")]] : [];
  });
}

export function inspectionText({ provider, resources, functions, leftOut }: Inspection): string {
  const sections = [
    ...section("Provider", factRows(provider)),
    ...Object.entries(resources).flatMap(([name, facts]) => section(`Resource ${name}`, factRows(facts))),
    ...section("Functions", Object.entries(functions)),
    ...section(
      "Left out",
      leftOut.map(({ operation, reason }) => [operation, reason]),
    ),
  ];
  // Text from a document must not drive the terminal.
  return sections.join("\n\n").replace(/[^\P{Cc}\n]/gu, " ");
}
