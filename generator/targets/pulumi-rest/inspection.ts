import type {
  ApiResource,
  Call,
  Condition,
  Credential,
  ExistingSigns,
  IdPart,
  Task,
  Wait,
} from "../../model/rest-api.js";
import {
  importIdOf,
  type Grounds,
  type LeftOut,
  type RestField,
  type RestFunction,
  type RestModel,
  type RestResource,
} from "../../model/rest.js";
import { forEachObject, typeAt, type TypeId } from "../../model/types.js";
import { resourceToken } from "../../runtime/rest/pulumi/tokens.js";
import { refusesChange } from "../rest/changes.js";
import type { Naming, PathName } from "../rest/naming.js";

/** One thing that is taken to be true. One that only follows from others has no grounds. */
export interface Finding extends Partial<Grounds> {
  readonly value: string;
}

/** Findings by their labels. A label with nothing to say is absent. */
export type Findings = Readonly<Record<string, Finding | readonly Finding[] | undefined>>;

export interface Inspection {
  readonly provider: Findings;
  readonly resources: Readonly<Record<string, Findings>>;
  readonly functions: Readonly<Record<string, Findings>>;
  readonly leftOut: readonly LeftOut[];
}

const SENDS = { changes: "the changes", inputs: "all that the program sets", whole: "the whole object" };
const IN_ADDRESS: Grounds = { origin: "document", reason: "it is part of the object's address" };

function one(value: string | false | undefined, grounds?: Grounds): Finding | undefined {
  return value ? { value, ...grounds } : undefined;
}

function each(
  values: readonly string[] = [],
  grounds?: (value: string, index: number) => Grounds | undefined,
): Finding[] | undefined {
  return values.length > 0
    ? values.map((value, index) => ({ value, ...grounds?.(value, index) }))
    : undefined;
}

function labelled(values: Readonly<Record<string, string>>): Findings {
  return Object.fromEntries(Object.entries(values).map(([label, value]) => [label, one(value)]));
}

function request({ method, path }: Call): string {
  return `${method} ${path}`;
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

function idPart({ name, field, at }: IdPart, called: (field: string) => string): string {
  return `${name} from ${at ? `the response's ${at.join(".")}` : field ? `the input ${called(field)}` : "the task or the Location header"}`;
}

function credential(sent: Credential, called: Naming["setting"]): string {
  if (sent.in === "basic")
    return `basic authentication by ${called(sent.username)} and ${called(sent.password)}`;
  if (sent.in === "oauth2") return `OAuth2 by ${called(sent.clientId)} and ${called(sent.clientSecret)}`;
  return `${sent.in} ${sent.name}: ${sent.prefix ?? ""}<${called(sent.setting)}>`;
}

function task({ poll, urlAt, until }: Task): string {
  const states = until.map(({ oneOf, ...rest }) => ({
    ...rest,
    oneOf: oneOf && oneOf.length > 3 ? [...oneOf.slice(0, 1), "the like"] : oneOf,
  }));
  return `${poll ? request(poll) : `the URL in ${urlAt?.join(".") ?? "Location"}`}, until ${wait({ until: states })}`;
}

function existing({ look, key, createdAt, likely }: ExistingSigns): string {
  const signs = [
    look && `a look at ${request(look.call)}${key ? ` for its ${key.join(" and ")}` : ""}`,
    createdAt && `its ${createdAt.join(".")}`,
    likely && "a status other than 201",
  ];
  return `told by ${signs.filter(Boolean).join(", or ")}`;
}

/** The secrets or the sets of a type and of those within it, each type under the first path that leads to it. */
function marked(
  { types }: RestModel,
  root: TypeId,
  mark: "secret" | "set",
  pathName: PathName,
): Finding[] | undefined {
  const paths = new Map<TypeId, readonly RestField[]>([[root, []]]);
  const found: Finding[] = [];
  for (const [id, path] of paths) {
    for (const field of typeAt(types, id).properties) {
      const { type, secret, grounds } = field;
      if (mark === "secret" ? secret : grounds?.set)
        found.push({ value: pathName([...path, field]), ...grounds?.[mark] });
      if (!secret) forEachObject(type, (inner) => paths.has(inner) || paths.set(inner, [...path, field]));
    }
  }
  return found.length > 0 ? found : undefined;
}

function operations(binding: ApiResource, grounds: RestResource["grounds"]): Findings {
  const { create, read, readFromList, extraReads, updates, delete: remove } = binding;
  const own = updates.find(({ action }) => !action);
  const followed = [create, own?.call, remove].find((call) => call?.task)?.task;
  return {
    create: one(request(create), grounds.create),
    read: one(
      read ? `${request(read)}${readFromList ? ", a list" : ""}` : "none, so no refresh and no import",
      grounds.read,
    ),
    envelope: one(read?.unwrap?.join("."), grounds.envelope),
    paging: one(readFromList?.paging?.kind, grounds.paging),
    alsoReads: each(
      extraReads?.map(({ call }) => request(call)),
      () => ({ origin: "overrides", reason: "reads" }),
    ),
    update: one(own ? request(own.call) : "none", grounds.update),
    updateSends: one(own && SENDS[own.sends], grounds.sends),
    actions: each(
      updates.filter(({ action }) => action).map(({ call }) => request(call)),
      () => ({ origin: "overrides", reason: "actions" }),
    ),
    delete: one(remove ? request(remove) : "none, so a delete only forgets it", grounds.delete),
    task: one(followed && task(followed), grounds.task),
  };
}

function resourceFindings(model: RestModel, resource: RestResource, naming: Naming): Findings {
  const { binding, type, grounds } = resource;
  const { known, path } = naming.resource(resource);
  const { properties } = typeAt(model.types, type);
  const names = (keep: (field: RestField) => boolean): Finding[] | undefined =>
    each(properties.filter(keep).map((field) => path([field])));
  const called = (name: string): string => path([{ name, wireName: name }]);
  const { id, replaceOn, ignoreChangesOn = [], updates, versionField, etag } = binding;
  const inPlace = new Set(updates.flatMap(({ fields }) => fields));
  return {
    ...labelled(known),
    ...operations(binding, grounds),
    waitsUntil: each(binding.ready?.map(wait), () => grounds.ready),
    lock: one(
      [versionField && called(versionField), etag && "ETag"].filter(Boolean).join(" and "),
      grounds.lock,
    ),
    singleton: one(binding.singleton && "a create takes over what is there", grounds.singleton),
    existing: one(binding.existing && existing(binding.existing), grounds.existing),
    id: each(
      id.map((part) => idPart(part, called)),
      (_, index) => grounds.id[index],
    ),
    importId: one(binding.read && importIdOf(binding)),
    identity: each(
      binding.read && !binding.singleton && !binding.identity?.length
        ? ["none"]
        : binding.identity?.map(called),
      () => grounds.identity,
    ),
    required: names(({ input }) => input === "required"),
    updatesInPlace: names(({ name }) => inPlace.has(name)),
    replaceOn: each(replaceOn.map(called), (_, index) =>
      id.some(({ field }) => field === replaceOn[index]) ? IN_ADDRESS : grounds.replaceOn,
    ),
    ignoresChanges: each(ignoreChangesOn.map(called)),
    refusesChanges: names(({ name, input }) => input !== "none" && refusesChange(binding, name)),
    outputs: names(({ input }) => input === "none"),
    secrets: marked(model, type, "secret", path),
    sets: marked(model, type, "set", path),
  };
}

function functionFindings(model: RestModel, fn: RestFunction, naming: Naming): Findings {
  const { call, paging, result } = fn.binding;
  const { known, path } = naming.function(fn);
  return {
    ...labelled(known),
    call: one(request(call)),
    envelope: one(call.unwrap?.join("."), fn.grounds.envelope),
    paging: one(paging?.kind, fn.grounds.paging),
    secrets: marked(model, result, "secret", path),
  };
}

function pulumiNaming({ name: provider }: RestModel): Naming {
  const path: PathName = (trail) => trail.map(({ name }) => name).join(".");
  return {
    provider,
    setting: (name) => name,
    resource: ({ name }) => ({ known: { token: resourceToken(provider, name) }, path }),
    function: () => ({ known: {}, path }),
  };
}

/** What is taken to be true of an API and why, in the user's terms. */
export function inspection(model: RestModel, naming: Naming = pulumiNaming(model)): Inspection {
  const { connection, resources, functions, leftOut } = model;
  return {
    provider: {
      name: one(naming.provider),
      url: one(connection.server),
      settings: each(connection.settings.map(({ name }) => naming.setting(name))),
      credentials: each(
        connection.credentials.map((sent) => credential(sent, naming.setting)),
        (_, index) => connection.grounds[index],
      ),
    },
    resources: Object.fromEntries(
      resources.map((resource) => [resource.name, resourceFindings(model, resource, naming)]),
    ),
    functions: Object.fromEntries(functions.map((fn) => [fn.name, functionFindings(model, fn, naming)])),
    leftOut: leftOut.map(({ operation, reason }) => ({ operation, reason })),
  };
}
