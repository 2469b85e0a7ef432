// Looks, before a create whose id the server picks, for an object that the create might take over.
import type { ExistingSigns, Look } from "../../../model/rest-api.js";
import { Misfit, scopeOf, send, unwrap, type CallValues } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import { bareRequest, resolveSource } from "../http/requests.js";
import { responseOf } from "../http/responses.js";
import { printJson } from "../values/json.js";
import { Refusal } from "../values/refusal.js";
import { fieldsOf, valueAt, valueOrNullAt, type Value } from "../values/value.js";
import { importId } from "./address.js";
import type { ResourceContext } from "./context.js";
import type { Key, Listing } from "./holdings.js";
import { lookUp } from "./lookup.js";
import { isDoubtful, saysNotFound } from "./not-found.js";
import { alwaysNewOverride, overrideKeys } from "./overrides.js";
import { heldByRival, isHeldInStack, isPredecessor, rivalFor } from "./ownership.js";
import type { Claim } from "./state.js";

/** Many servers match names without case or padding. */
function folded(value: Value | undefined): Key[number] {
  if (value === undefined || value === null) return value;
  return (typeof value === "string" ? value : printJson(value)).trim().toLowerCase();
}

/** The values with the defaults of the key, which the server matches as if they were sent. */
function withDefaults({ resource, node }: ResourceContext, values: CallValues): CallValues {
  const unset = (resource.existing?.key ?? []).filter((name) => !values.standIns?.get(name));
  const defaults = fieldsOf(unset.map((name) => [name, node.child(name).field?.defaultValue as Value]));
  return { ...values, fields: { ...defaults, ...values.fields } };
}

/** The key that the create sends. With a part unset, it matches no object. */
export function keyOf(context: ResourceContext, values: CallValues): Key | undefined {
  const scope = scopeOf(context, withDefaults(context, values));
  const key = context.resource.existing?.key?.map((name) => folded(resolveSource({ field: [name] }, scope)));
  return key?.every((part) => typeof part === "string") ? key : undefined;
}

/** A part that every object has is undefined where the answer does not show it. */
function keyIn({ resource, node }: ResourceContext, item: Value): Key {
  return (resource.existing?.key ?? []).map((name) => {
    const { field } = node.child(name);
    const value = valueOrNullAt(item, field?.readAt ?? [field?.wireName ?? name]);
    return folded(value === undefined && field?.input !== "required" ? null : value);
  });
}

async function objectsAt(
  context: ResourceContext,
  look: Look,
  values: CallValues,
  again = false,
): Promise<Value[]> {
  if (!look.one) return (await readList(context, look, values)).items;
  try {
    const response = await send(context, look.call, values, { repeatable: true });
    const found = unwrap(look.call, response);
    if (found === undefined || found === null) return [];
    if (valueAt(found, look.idAt) === undefined) throw new Misfit(look.call, response, "the object");
    return [found];
  } catch (error) {
    if (!saysNotFound(context, error)) throw error;
    // A gateway may have answered for the API a moment ago, and no longer.
    if (again || !isDoubtful(context, error)) return [];
    return objectsAt(context, look, values, true);
  }
}

/** The objects that were there before the create, where they can be read. */
async function lookBefore(
  context: ResourceContext,
  { look, likely }: ExistingSigns,
  values: CallValues,
): Promise<Listing | undefined> {
  if (!look) return undefined;
  if (look.one && !keyOf(context, values)) return undefined;
  const read = async (): Promise<Listing | undefined> => {
    try {
      const objects = await objectsAt(context, look, values);
      return new Map(objects.map((each) => [String(valueAt(each, look.idAt)), keyIn(context, each)]));
    } catch (error) {
      // A token may create and not list, and a list may not be what the document says. Where nothing suggests
      // that the API returns existing objects, that only costs this sign.
      const lasting =
        error instanceof Misfit || [400, 403, 404, 405, 422].includes(responseOf(error)?.status ?? 0);
      if (!lasting || likely) throw error;
      return undefined;
    }
  };
  // Unless it is known to happen, the creates of a run share one list.
  if (likely || look.one) return read();
  return context.holdings.idsIn(bareRequest(look.call, scopeOf(context, values)).url.href, read);
}

function idsWith(key: Key | undefined, listing: Listing): string[] {
  const matches = (other: Key): boolean =>
    other.some((part) => part !== undefined) &&
    other.every((part, index) => part === undefined || part === key?.[index]);
  return key ? [...listing].flatMap(([id, other]) => (matches(other) ? id : [])) : [];
}

/** Two objects with one key show that the server does not tell them apart by it. */
function showsRepeats(listing: Listing): boolean {
  const keys = [...listing.values()].flatMap((key) => (key.includes(null) ? [] : JSON.stringify(key)));
  return new Set(keys).size < keys.length;
}

/** Throws if the create might write to an object that is there. It gives what it has seen. */
export async function assertNoNamesake(
  context: ResourceContext,
  given: CallValues,
  claim: Claim,
): Promise<Listing | undefined> {
  const { resource } = context;
  const { existing } = resource;
  if (!existing) return undefined;
  const override = alwaysNewOverride(resource);
  if (existing.overwrites && !(existing.look && existing.key)) {
    throw new Refusal(
      "This create may overwrite an object that is already there, and nothing says how to look for one, so nothing was sent. " +
        "In the overrides, `uniqueBy` names the inputs that the server matches, and `find` the request that looks.",
      { override },
    );
  }
  const values = withDefaults(context, given);
  const listing = await lookBefore(context, existing, values);
  if (!listing || !existing.key) return listing;
  if (existing.keyMayRepeat && showsRepeats(listing)) return listing;
  for (const own of existing.look?.one ? listing.keys() : idsWith(keyOf(context, values), listing)) {
    const namesake = { fields: given.fields, address: [...given.address.slice(0, -1), own], claim };
    context.noteSecrets({}, namesake.address);
    const rival = rivalFor(context, namesake);
    if (existing.keyMayRepeat ? isHeldInStack(context, namesake) : !rival && isPredecessor(context, namesake))
      continue;
    if (rival) throw heldByRival(rival, namesake, "nothing was sent");
    // A list may lag behind a delete, or keep what was deleted.
    if (!existing.look?.one && resource.read && !(await lookUp(context, namesake))) continue;
    const [id, key] = [importId(namesake.address), overrideKeys(context.node, existing.key).join(" and ")];
    throw new Refusal(
      `"${id}" already has this ${key}, and the create might overwrite it, so nothing was sent.`,
      {
        advice: { code: "import", id },
        override,
      },
    );
  }
  return listing;
}
