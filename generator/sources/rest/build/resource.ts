import type { RestField } from "../../../model/rest.js";
import type { ApiResource, ExistingSigns, IdPart, Json, Update } from "../../../model/rest-api.js";
import { fieldsSentBy } from "../../../model/rest-sources.js";
import { createdFields, inCreateAnswer } from "../infer/bodies.js";
import { besideList } from "../infer/envelope.js";
import { hasKnownStart } from "../overrides/field-facts.js";
import { FieldRules } from "../overrides/field-rules.js";
import { writtenRequest } from "../overrides/outline.js";
import { ResourceFields } from "../overrides/resource-fields.js";
import type { ResourceDraft } from "../overrides/resources.js";
import { camelName } from "../words.js";
import type { Building } from "./building.js";
import { Calls } from "./calls.js";
import { buildChanges, buildWaits } from "./changes.js";
import { ExtraReads } from "./extra-reads.js";
import { ResourceCalls, type SettledResource } from "./resource-calls.js";
import { rootScope } from "./type-builder.js";

function idPartsOf({ building, merged, rules, drafts, fields, calls }: SettledResource): IdPart[] {
  const { address, bodies, location, override } = merged;
  const { created, read } = bodies;
  return address.map(({ parameter, given, at = [], secret }): IdPart => {
    const draft = given === undefined ? undefined : drafts.inPath.get(given);
    const key = at.join(".");
    const field = draft ? fields.get(draft) : calls.peek(key);
    const name = field?.name ?? camelName(parameter ?? key);
    if (draft) return { name, field: field?.name, secret: field?.secret };
    const returned = [created, read].some((body) => building.payloads.at(body?.type, at));
    const answered = bodies.taskOnly
      ? createdFields(building.payloads, bodies).some(({ wireName }) => wireName === at[0])
      : returned || undefined;
    if (override.id && !field && !returned && key !== "id") calls.field(key, location.at("id"));
    const rule = rules.peek(key);
    // An input that is read from elsewhere only shares its name with the id.
    const held = field && field.input !== "none" && rule?.readAt === undefined ? field.name : undefined;
    const inResponse = created && (answered ?? !held) ? inCreateAnswer(bodies, at) : undefined;
    return {
      name,
      field: held,
      at: inResponse,
      upTo: rule?.idUpTo,
      secret: field?.secret ?? ((rule?.secret ?? secret) || undefined),
    };
  });
}

/** The top-level fields, with what can be said of them only once all are known. */
function finalFields(
  { fields, rules, calls, drafts }: SettledResource,
  id: readonly IdPart[],
  updates: readonly Update[],
): RestField[] {
  // An object cannot do without its name, and to remove an input that cannot be changed must not replace it.
  const clearable = new Set(updates.flatMap((update) => update.fields));
  for (const { field = "" } of id) clearable.delete(field);
  const inCreate = new Set(drafts.sides.inputs[0]);
  return [...fields].map(
    ([
      {
        keys,
        inputs: [sent],
      },
      field,
    ]): RestField => {
      const rule = keys.map((key) => rules.peek(key)).find(Boolean);
      const from = rule?.defaultFrom
        ? calls.reference(rule.defaultFrom, rule.location.at("defaultFrom"))
        : undefined;
      // An API that requires a field does not fill in its default, so the provider does.
      const value =
        rule?.default ??
        (sent?.input === "required" && field.input === "optional" ? (sent.defaultValue as Json) : undefined);
      const clears = clearable.has(field.name) && hasKnownStart(field, sent, rule, inCreate);
      return {
        ...field,
        fallback: from ?? (value === undefined ? undefined : { value }),
        clear: clears ? field.clear : undefined,
      };
    },
  );
}

function readFromList({ lifecycle, address, facts }: ResourceDraft): ApiResource["readFromList"] {
  if (!lifecycle.list) return undefined;
  // The list's own path takes the parents. Every further part that the items show must match.
  const own = address.slice(address.findLastIndex(({ inList }) => !inList) + 1);
  return { keys: own.map(({ inList = [] }) => inList), paging: facts.paging.read?.value };
}

function existingSigns(
  { merged, fields, calls }: SettledResource,
  requests: ResourceCalls,
  id: readonly IdPart[],
): ExistingSigns | undefined {
  const { existing, singleton, paging } = merged.facts;
  const required = new Set(
    [...fields.values()].filter(({ input }) => input === "required").map(({ name }) => name),
  );
  if (!existing.value || singleton.value || id.every(({ field = "" }) => required.has(field)))
    return undefined;
  const { look, key: keys = [], ...signs } = existing.value;
  if (!look && !signs.createdAt && !signs.likely) return undefined;
  const named = merged.override.uniqueBy
    ? calls.names(keys, merged.location.at("uniqueBy"))
    : keys.flatMap((each) => calls.peek(each) ?? []).flatMap(({ name, secret }) => (secret ? [] : name));
  const built = look && {
    call: requests.look(look),
    paging: paging.existing?.value,
    idAt: look.idAt,
    one: look.one,
  };
  const key = built?.one ? [...fieldsSentBy(built.call)] : named;
  return { ...signs, look: built, key: key.length > 0 ? key : undefined };
}

function identityOf({ merged, calls }: SettledResource, id: readonly IdPart[]): string[] | undefined {
  const { value: keys, origin } = merged.facts.identity;
  const isOutput = (field: RestField): boolean =>
    field.input === "none" &&
    field.output !== "never" &&
    !field.masked &&
    !id.some(({ name }) => name === field.name);
  const names =
    origin === "overrides"
      ? calls.names(keys, merged.location.at("identity"))
      : keys
          .flatMap((key) => calls.peek(key) ?? [])
          .filter(isOutput)
          .map(({ name }) => name);
  return names.length > 0 ? names : undefined;
}

/** Turns the draft of one resource into its type and the calls that the provider makes. */
export function buildResource(building: Building, merged: ResourceDraft, rules: FieldRules): ApiResource {
  const { name, lifecycle, bodies, override, facts, listItem, location } = merged;
  const drafts = new ResourceFields(building, merged, rules);
  const extraReads = new ExtraReads(building, merged, facts.outer, drafts.drafts, rules);
  const fields = building.builder.rootFields(
    drafts.drafts.values(),
    drafts.sides,
    rootScope(name, rules, { keepsSecrets: facts.keepsSecrets }),
    true,
  );
  rules.reportUnused();

  const calls = new Calls(building, fields, rules);
  const resource: SettledResource = { building, merged, rules, drafts, fields, calls };
  const requests = new ResourceCalls(resource);
  const read = lifecycle.read ?? lifecycle.list;
  const id = idPartsOf(resource);
  const changes = buildChanges(resource, requests, id);
  const { field: version, etag } = facts.lock.value;
  return {
    name,
    anchor: merged.anchor,
    type: building.builder.addRoot(name, finalFields(resource, id, changes.updates)),
    id,
    create: requests.create(),
    singleton: facts.singleton.value || undefined,
    existing: existingSigns(resource, requests, id),
    identity: identityOf(resource, id),
    versionField: version === undefined ? undefined : calls.field(version, location.at("lock"))?.name,
    etag: etag || undefined,
    patience: facts.patience,
    read:
      read &&
      requests.call(read, {
        unwrap: bodies.read,
        besideList: lifecycle.list && besideList(building.payloads, read, bodies.read),
        written: writtenRequest(override, "read"),
        location: location.at("read"),
      }),
    readFromList: readFromList(merged),
    rewritesList: listItem && !listItem.merges ? { at: listItem.at, carry: listItem.carry } : undefined,
    extraReads: extraReads.assemble(calls, fields, (...place) => requests.pathSource(...place)),
    ...changes,
    deleteBeforeReplace: override.deleteBeforeReplace,
    delete: lifecycle.delete && requests.delete(lifecycle.delete),
    ready: facts.ready && buildWaits(resource, requests, facts.ready.value),
    waitUntilGone: facts.waitUntilGone,
    goneWhen: facts.goneWhen,
    goneOn: override.goneOn,
    timeouts: facts.timeouts,
    atLeastOneOf: override.atLeastOneOf?.map((group, index) =>
      calls.names(group, location.at("atLeastOneOf", index)),
    ),
  };
}
