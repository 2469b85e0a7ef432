import { isEmpty, mapFields, type Fields } from "../values/value.js";
import { fieldsInAddress, parseImportId } from "./address.js";
import type { ResourceContext } from "./context.js";
import { locate } from "./locate.js";
import { lookUp, withExtras, type Reading } from "./lookup.js";
import { inputsAmong, observe } from "./observe.js";
import { newClaim } from "./ownership.js";
import { serverOf } from "./server.js";
import type { Claim, State } from "./state.js";
import { absorb } from "./verdict.js";

/** The state as the API now has it, or undefined if the object is gone. */
export async function refreshResource(context: ResourceContext, state: State): Promise<State | undefined> {
  const found = await locate(context, state);
  if (!found?.reading) return found?.state;
  const { fields } = await withExtras(context, found.reading, found.state.fields);
  return absorb(found.state, fields, context.node);
}

/** The state of an object that this resource has not written. `given` stands for what reads withhold. */
export async function stateFromRead(
  context: ResourceContext,
  reading: Reading,
  given: Fields,
  claim: Claim,
): Promise<State> {
  const { resource, node } = context;
  const { address } = reading;
  const named = fieldsInAddress(resource, address, node);
  const fields = { ...given, ...named };
  const blank = {
    ...serverOf(context),
    fields,
    address,
    applied: {},
    stored: {},
    blind: [],
    unconfirmed: [],
    pending: [],
    seen: true,
    claim,
  };
  const live = await withExtras(context, reading, fields);
  return observe(blank, live.fields, node, { written: Object.keys(fields), isCurrent: true });
}

/** Reads an object by its import id, and gives the inputs that would describe it. */
export async function importResource(
  context: ResourceContext,
  id: string,
  given: Fields,
): Promise<{ state: State; inputs: Fields } | undefined> {
  const { resource, node } = context;
  if (!resource.read)
    throw new Error("The API has no operation that reads this resource, so it cannot be imported.");
  const [address, claim] = [parseImportId(resource, id, given), newClaim(context)];
  const reading = await lookUp(context, {
    fields: { ...given, ...fieldsInAddress(resource, address, node) },
    address,
  });
  if (!reading) return undefined;
  const state = { ...(await stateFromRead(context, reading, given, claim)), imported: true };
  const inputs = mapFields(inputsAmong(state.fields, node), (value, name) =>
    isEmpty(value) && node.child(name).field?.input !== "required" ? undefined : value,
  );
  return { state, inputs };
}
