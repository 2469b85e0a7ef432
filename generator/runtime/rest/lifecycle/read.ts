import { fieldsInAddress, followRename, parseImportId } from "./address.js";
import { liveFields, lookUp } from "./lookup.js";
import { driftSince, inputsAmong, observe } from "./observe.js";
import type { ResourceContext } from "../http/call-context.js";
import { IMPORTED, type State } from "./state.js";
import { fieldsOf, isEmpty, mapFields, type Fields } from "../values/value.js";

interface Reading {
  readonly state: State;
  readonly inputs: Fields;
}

/** After a change of `url`, "not found" is as likely to mean a wrong address as a deleted object. */
export function assertSameServer({ baseUrl }: ResourceContext, state: State): void {
  if (state.baseUrl === baseUrl) return;
  throw new Error(
    `The object was not found at ${baseUrl}, but it was last seen at ${state.baseUrl}, so it stays in the state. ` +
      "Check the provider's `url`. If the object really is gone, run `pulumi state delete URN`.",
  );
}

/** The state as the API now has it, or undefined if the object is gone. */
export async function readState(operation: ResourceContext, state: State): Promise<State | undefined> {
  const { resource, node, baseUrl } = operation;
  if (!resource.read) return state;
  const wire = await lookUp(operation, state);
  if (wire === undefined) return void assertSameServer(operation, state);
  const seen = observe(state, await liveFields(operation, wire, state), node);
  return { ...seen, baseUrl, address: followRename(resource, seen.address, seen.fields) };
}

/** An input that has drifted takes the API's value, so that the next diff sees the program differ from it. */
export async function refresh(
  operation: ResourceContext,
  { state, inputs }: Reading,
): Promise<Reading | undefined> {
  const current = await readState(operation, state);
  if (!current) return undefined;
  const drift = driftSince(state, current, inputs, operation.node);
  return { state: current, inputs: fieldsOf(new Map([...Object.entries(inputs), ...drift])) };
}

/** Reads an object for an import or a `get`. */
export async function adopt(
  operation: ResourceContext,
  id: string,
  given: Fields,
): Promise<Reading | undefined> {
  const { resource, node, baseUrl } = operation;
  if (!resource.read)
    throw new Error("The API has no operation that reads this resource, so it cannot be imported.");
  const address = parseImportId(resource, id, given);
  const known = fieldsInAddress(resource, address, node);
  const values = { fields: { ...given, ...known }, address };
  const wire = await lookUp(operation, values);
  if (wire === undefined) return undefined;
  const blank = { ...values, baseUrl, unread: [], unconfirmed: Object.keys(values.fields), pending: [] };
  const state = observe(blank, await liveFields(operation, wire, values), node);
  const inputs = mapFields(inputsAmong(state.fields, node), (value, name) =>
    isEmpty(value) && node.child(name).field?.input !== "required" ? undefined : value,
  );
  return { state, inputs: { ...inputs, [IMPORTED]: true } };
}
