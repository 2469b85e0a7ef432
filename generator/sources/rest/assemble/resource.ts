import { lowerFirst } from "../../../model/identifiers.js";
import type { ApiResource, IdPart, Json, Update } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { responseList } from "../infer/envelope.js";
import type { FieldRules } from "../overrides/field-rules.js";
import type { ResourcePlan } from "../plan/resources.js";
import { camelName } from "../words.js";
import type { Assembly } from "./assembly.js";
import { Calls } from "./calls.js";
import { assembleChanges } from "./changes.js";
import { ExtraReads } from "./extra-reads.js";
import { pagingOf } from "./paging.js";
import { ResourceCalls, type SettledResource } from "./resource-calls.js";
import { ResourceSlots } from "./resource-slots.js";
import { rootScope } from "./type-builder.js";
import { assembleWaiting } from "./waits.js";

function idPartsOf({ assembly, plan, rules, slots, fields, calls }: SettledResource): IdPart[] {
  const { address, bodies, spot, override } = plan;
  const { created, read, besideCreated } = bodies;
  return address.map(({ parameter, given, at = [] }): IdPart => {
    const slot = given === undefined ? undefined : slots.inPath.get(given);
    const key = at.join(".");
    const field = slot ? fields.get(slot) : calls.peek(key);
    const name = field?.name ?? camelName(parameter ?? key);
    if (slot) return { name, field: field?.name };
    const returned = [created, read].some((body) => assembly.payloads.at(body?.type, at));
    if (override.id && !field && !returned && key !== "id") calls.field(key, spot.at("id"));
    const rule = rules.peek(key);
    // An input that is read from elsewhere only shares its name with the id.
    const held = field && field.input !== "none" && rule?.readAt === undefined ? field.name : undefined;
    const inResponse =
      created && (returned || !held) ? [...(besideCreated.length > 0 ? created.at : []), ...at] : undefined;
    return { name, field: held, at: inResponse, upTo: rule?.idUpTo };
  });
}

/** The top-level fields, with what can be said of them only once all are known. */
function finalFields(
  { fields, rules, calls, slots }: SettledResource,
  id: readonly IdPart[],
  updates: readonly Update[],
): RestField[] {
  // An object cannot do without its name, and to remove an input that cannot be changed must not replace it.
  const clearable = new Set(updates.flatMap((update) => update.fields));
  for (const { field = "" } of id) clearable.delete(field);
  const inCreate = new Set(slots.sides.inputs[0]);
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
        ? calls.reference(rule.defaultFrom, rule.spot.at("defaultFrom"))
        : undefined;
      // An API that requires a field does not fill in its default, so the provider does.
      const value =
        rule?.default ??
        (sent?.input === "required" && field.input === "optional" ? (sent.defaultValue as Json) : undefined);
      // Where a create cannot set a flag, the server starts it at a value that may well be true.
      const unknownStart =
        field.type.kind === "boolean" && sent && !inCreate.has(sent) && sent.defaultValue === undefined;
      const clears = clearable.has(field.name) && (!unknownStart || rule?.clear !== undefined);
      return {
        ...field,
        fallback: from ?? (value === undefined ? undefined : { value }),
        clear: clears ? field.clear : undefined,
      };
    },
  );
}

function readFromList({ assembly, plan }: SettledResource): ApiResource["readFromList"] {
  const { lifecycle, address, bodies, spot } = plan;
  const idAt = address.at(-1)?.inList;
  if (!lifecycle.list || !idAt) return undefined;
  const list = responseList(assembly.payloads, lifecycle.list) ?? bodies.read;
  return { keys: [idAt], paging: pagingOf(assembly, lifecycle.list, list, undefined, spot) };
}

/** Turns the plan of one resource into its type and the calls that the provider makes. */
export function assembleResource(assembly: Assembly, plan: ResourcePlan, rules: FieldRules): ApiResource {
  const { name, lifecycle, bodies, override, written, spot } = plan;
  const slots = new ResourceSlots(assembly, plan, rules);
  const extraReads = new ExtraReads(assembly, override.reads, spot.at("reads"), slots.slots, rules);
  const fields = assembly.builder.rootFields(slots.slots.values(), slots.sides, rootScope(name, rules), true);
  rules.reportUnused();

  const calls = new Calls(assembly, fields, rules);
  const resource: SettledResource = { assembly, plan, rules, slots, fields, calls };
  const requests = new ResourceCalls(resource);
  const read = lifecycle.read ?? lifecycle.list;
  const id = idPartsOf(resource);
  const changes = assembleChanges(resource, requests, id);
  return {
    token: `${assembly.name}:index/${lowerFirst(name)}:${name}`,
    name,
    type: assembly.builder.addRoot(name, finalFields(resource, id, changes.updates)),
    id,
    create: requests.create(),
    singleton: (override.adopt ?? lifecycle.alwaysExists) || undefined,
    read:
      read && requests.call(read, { unwrap: bodies.read.at, written: written.read, spot: spot.at("read") }),
    readFromList: readFromList(resource),
    extraReads: extraReads.assemble(calls, fields, (...place) => requests.pathSource(...place)),
    ...changes,
    deleteBeforeReplace: override.deleteBeforeReplace,
    delete: lifecycle.delete && requests.delete(lifecycle.delete),
    ...assembleWaiting(resource, requests),
    atLeastOneOf: override.atLeastOneOf?.map((group, index) =>
      calls.names(group, spot.at("atLeastOneOf", index)),
    ),
  };
}
