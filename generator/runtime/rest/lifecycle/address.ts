// An object's address is the values of its id's parts, parents first.
import type { ApiResource } from "../../../model/rest-api.js";
import type { ApiResponse } from "../http/responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isScalar, member, valueAt, type Fields, type Value } from "../values/value.js";
import { coerceScalar, fromWire } from "../values/wire.js";
import type { State } from "./state.js";

const SINGLETON_ID = "singleton";
/** Some APIs answer a create with the id alone. The digit tells one from a word such as "Created". */
const BARE_ID = /^(?=.*\d)[\w.:-]+$/;

/** The bare last part, so that a parent's id is what a child's path needs. */
export function ownId(address: readonly Value[]): string {
  return String(address.at(-1) ?? SINGLETON_ID);
}

/** The parts of an address that the description, or `isMarked`, says are secret. */
export function secretParts(
  { resource, node }: { readonly resource: ApiResource; readonly node: SchemaNode },
  address: readonly Value[],
  isMarked?: (field: string | undefined, part: Value) => boolean,
): Value[] {
  return address.filter((part, index) => {
    const { secret, field } = resource.id[index] ?? {};
    return secret || (field !== undefined && node.child(field).secret) || isMarked?.(field, part);
  });
}

/** Engines show every id, so one that is among the `hidden` parts gets a stand-in. */
export function shownId(
  { address, claim }: Pick<State, "address" | "claim">,
  hidden: readonly Value[],
): string {
  return hidden.includes(address.at(-1) ?? null) ? `secret-${claim.id}` : ownId(address);
}

/** All the parts, with a backslash before each comma in a parent's. */
export function importId(address: readonly Value[]): string {
  const parents = address.slice(0, -1).map((part) => String(part).replace(/,|\\(?=[,\\]|$)/g, "\\$&"));
  return [...parents, ownId(address)].join(",");
}

export function isSameAddress(left: readonly Value[], right: readonly Value[]): boolean {
  return importId(left) === importId(right);
}

/** The top-level fields that hold a part of the address. */
export function addressFields({ id }: ApiResource): string[] {
  return id.flatMap(({ field }) => field ?? []);
}

function usable(value: Value | undefined, upTo?: string): Value | undefined {
  if (upTo !== undefined && typeof value === "string") return usable(value.split(upTo)[0]);
  return isScalar(value) && value !== "" ? value : undefined;
}

function complete(parts: readonly (Value | undefined)[]): Value[] | undefined {
  return parts.includes(undefined) ? undefined : (parts as Value[]);
}

function partsIn({ id }: ApiResource, fields: Fields): (Value | undefined)[] {
  return id.map(({ field, upTo }) => (field === undefined ? undefined : usable(member(fields, field), upTo)));
}

/** The address that the inputs alone give, where the caller names the object. */
export function addressFromInputs(resource: ApiResource, inputs: Fields): Value[] | undefined {
  return complete(partsIn(resource, inputs));
}

/** As much of the address as a create needs: its parents, and its own id if the caller picks that. */
export function knownParts(resource: ApiResource, inputs: Fields): Value[] {
  return partsIn(resource, inputs).map((part) => part ?? null);
}

/** The address with each part that `fields` name differently. */
export function addressUnder(resource: ApiResource, address: readonly Value[], fields: Fields): Value[] {
  const parts = partsIn(resource, fields);
  return address.map((part, index) =>
    String(parts[index]) === String(part) ? part : (parts[index] ?? part),
  );
}

/**
 * The last id in a `Location` that names an object of this resource, and not, say, a job that is making
 * one.
 */
function idInLocation(resource: ApiResource, response: ApiResponse): string | undefined {
  const path = response.headers.get("location")?.replace(/[?#].*/s, "");
  const item = resource.readFromList ? resource.delete : (resource.read ?? resource.delete);
  const [, before = "", after = ""] = /([^/{}]*\/)\{[^{}]+\}([^{}]*?)\/?$/.exec(item?.path ?? "") ?? [];
  const trimmed = path?.replace(/\/$/, "");
  if (!trimmed?.endsWith(after)) return undefined;
  const rest = trimmed.slice(0, trimmed.length - after.length);
  const start = rest.lastIndexOf("/") + 1;
  if (start > 0 && !rest.slice(0, start).endsWith(before)) return undefined;
  try {
    return decodeURIComponent(rest.slice(start));
  } catch {
    return rest.slice(start);
  }
}

export function addressOfCreated(
  resource: ApiResource,
  created: { inputs: Fields; response: ApiResponse; wire: Value | undefined; idInTask?: Value },
): Value[] | undefined {
  const { inputs, response, wire, idInTask } = created;
  const given = partsIn(resource, inputs);
  return complete(
    resource.id.map(({ at, upTo }, index) => {
      const own = index === resource.id.length - 1;
      const chosenByServer = at !== undefined || given[index] === undefined;
      const located = own && chosenByServer ? usable(idInLocation(resource, response)) : undefined;
      const bare = own && isScalar(wire) && BARE_ID.test(String(wire)) ? wire : undefined;
      const fromTask = own ? usable(idInTask, upTo) : undefined;
      return fromTask ?? usable(at && valueAt(wire, at), upTo) ?? located ?? given[index] ?? bare;
    }),
  );
}

/** The address after an update whose answer is `wire`. A server may make an id from a name, and change both. */
export function addressAfter(
  resource: ApiResource,
  address: readonly Value[],
  sent: Fields,
  wire: Value | undefined,
): Value[] {
  return addressUnder(resource, address, sent).map((part, index) => {
    const { at, field, upTo } = resource.id[index] ?? {};
    const renamed = String(part) !== String(address[index]);
    const answered = at && (field === undefined || renamed) ? usable(valueAt(wire, at), upTo) : undefined;
    return answered === undefined || String(answered) === String(address[index]) ? part : answered;
  });
}

/** Reads "parent,child". The parents may instead be `given` as fields. */
export function parseImportId(resource: ApiResource, id: string, given: Fields): Value[] {
  const count = resource.id.length;
  if (count === 0) return [];
  const parents: string[] = [];
  let rest = id;
  for (let found; parents.length < count - 1 && (found = /^((?:\\.|[^,\\])*),(.*)$/s.exec(rest));) {
    parents.push((found[1] ?? "").replace(/\\([,\\])/g, "$1"));
    rest = found[2] ?? "";
  }
  const parts = [...partsIn(resource, given).slice(0, count - 1 - parents.length), ...parents, rest];
  const address = complete(parts.map((part, index) => usable(part, resource.id[index]?.upTo)));
  if (address) return address;
  throw new Error(`The id "${id}" must have the form "${resource.id.map(({ name }) => name).join(",")}".`);
}

/** The fields that an address fills in. */
export function fieldsInAddress(resource: ApiResource, address: readonly Value[], node: SchemaNode): Fields {
  return fieldsOf(
    resource.id.flatMap(({ field }, index) => {
      if (field === undefined) return [];
      const child = node.child(field);
      return [[field, fromWire(coerceScalar(address[index] ?? null, child), child)] as const];
    }),
  );
}
