// Finds the very object that a state is about, and no other that happens to have its address.
import { equal, satisfies } from "../values/compare.js";
import { printJson } from "../values/json.js";
import { Refusal } from "../values/refusal.js";
import { keysOf, member, type Fields, type Value } from "../values/value.js";
import { addressFields, addressUnder, fieldsInAddress, importId, isSameAddress } from "./address.js";
import type { ResourceContext } from "./context.js";
import { lookUp, type Reading } from "./lookup.js";
import { addressAfterMoves } from "./moves.js";
import { assertApiIsThere } from "./not-found.js";
import { observe } from "./observe.js";
import { overrideFor, overrideKeys } from "./overrides.js";
import { rivalFor, successorOf } from "./ownership.js";
import { isOnAnotherServer, serverOf, serverRefusal } from "./server.js";
import type { State } from "./state.js";
import { lookUpPatiently } from "./waits.js";

/** Two servers do not pick one id or one time of this length by chance. */
const UNIQUE_LENGTH = 16;

export interface Found {
  /** The state as it was, but at the object's present address. */
  readonly state: State;
  /** Absent for a resource with no read. */
  readonly reading?: Reading;
}

/** The fields that are set once, and that both the state and the read have. */
function marksOf(
  { resource, node }: ResourceContext,
  state: State,
  live: Fields,
): { name: string; same: boolean }[] {
  return (resource.identity ?? []).flatMap((name) => {
    const [known, shown] = [member(state.fields, name), member(live, name)];
    if (known === undefined || shown === undefined) return [];
    // A create's answer may give a time more exactly than reads do.
    return {
      name,
      same: satisfies(shown, known, node.child(name), state.seen ? {} : { spelling: "tidied" }),
    };
  });
}

/** Whether there are some `names` that reads show, and each is as it was last seen or as it is `wanted`. */
function looksAsBefore(
  context: ResourceContext,
  state: State,
  live: Fields,
  names: readonly string[],
  wanted: Fields = {},
): boolean {
  const { resource, node } = context;
  const now = observe(state, live, node).fields;
  const compared = names.filter((name) => !addressFields(resource).includes(name));
  const isWanted = (name: string): boolean =>
    member(wanted, name) !== undefined &&
    satisfies(member(now, name), member(wanted, name), node.child(name), { spelling: "any case" });
  return (
    compared.some((name) => member(live, name) !== undefined) &&
    compared.every(
      (name) => equal(member(now, name), member(state.fields, name), node.child(name)) || isWanted(name),
    )
  );
}

function isSameOnAnotherServer(context: ResourceContext, state: State, live: Fields): boolean {
  const marks = marksOf(context, state, live);
  if (marks.some(({ same }) => !same)) return false;
  const isUnique = (value: Value | undefined): boolean => String(value).length >= UNIQUE_LENGTH;
  if (marks.some(({ name }) => isUnique(member(live, name)))) return true;
  // One that another resource has made there is a twin, however alike.
  if (successorOf(context, state) !== undefined) return false;
  if (isUnique(state.address.findLast((_, index) => context.resource.id[index]?.field === undefined)))
    return true;
  // A link to the object itself changes with the address.
  const { host } = new URL(state.baseUrl);
  const names = keysOf(state.fields, live).filter(
    (name) => !printJson(member(state.fields, name) ?? null).includes(host),
  );
  return looksAsBefore(context, state, live, names);
}

/** The state with another address, in its fields too. */
export function relocated(context: ResourceContext, state: State, address: readonly Value[]): State {
  const { resource, node } = context;
  if (isSameAddress(address, state.address)) return state;
  const [before, after] = [state.address, address].map((each) => fieldsInAddress(resource, each, node));
  const moved = Object.entries(after ?? {}).filter(
    ([name, value]) => String(member(before, name)) !== String(value),
  );
  return { ...state, address, fields: { ...state.fields, ...Object.fromEntries(moved) } };
}

interface Lead {
  readonly address: readonly Value[];
  /** What to make of an object there that bears no proof either way. */
  readonly ifUnsure: "accept" | "refuse" | "pass";
}

function leadsFor(context: ResourceContext, state: State, inputs: Fields | undefined): Lead[] {
  const { resource } = context;
  const { address, confirmed } = addressAfterMoves(context, state);
  const leads: Lead[] = [{ address, ifUnsure: confirmed ? "accept" : "refuse" }];
  if (state.movingTo) leads.push({ address: state.movingTo, ifUnsure: "refuse" });
  // A create under the program's own name finds what is there by itself, but one under a new id would make a second.
  const ifUnsure = resource.id.at(-1)?.field === undefined ? "refuse" : "pass";
  if (inputs && !resource.singleton)
    leads.push({ address: addressUnder(resource, state.address, inputs), ifUnsure });
  return leads.filter((lead) => !isSameAddress(lead.address, state.address));
}

/** The object at an address to which a rename, of itself or of a parent, may have taken it. */
async function findMoved(
  context: ResourceContext,
  state: State,
  inputs: Fields | undefined,
): Promise<Reading | undefined> {
  let doubt: Lead | undefined;
  for (const lead of leadsFor(context, state, inputs)) {
    const there = relocated(context, state, lead.address);
    const rival = lead.ifUnsure === "accept" ? undefined : rivalFor(context, there);
    if (rival && lead.ifUnsure === "refuse")
      context.warn(
        `A rename may have taken the object to "${importId(lead.address)}", which is left to ${rival}.`,
      );
    if (rival) continue;
    const reading = await (lead.ifUnsure === "accept"
      ? lookUpPatiently(context, there)
      : lookUp(context, there, "any"));
    const marks = reading ? marksOf(context, state, reading.fields) : [];
    if (!reading || marks.some(({ same }) => !same)) continue;
    const proven =
      marks.length > 0 || looksAsBefore(context, there, reading.fields, keysOf(state.applied), inputs);
    if (proven || lead.ifUnsure === "accept") return reading;
    if (lead.ifUnsure === "refuse") doubt = lead;
  }
  if (!doubt) return undefined;
  throw new Refusal(
    `The object is no longer at "${importId(state.address)}". There is one at "${importId(doubt.address)}", where a ` +
      "rename may have taken it, but nothing shows that it is the same, so it was left as it is.",
    { advice: { code: "forget" } },
  );
}

/** The object, or undefined if it is gone. `inputs` may name the address that it has moved to. */
export async function locate(
  context: ResourceContext,
  state: State,
  inputs?: Fields,
): Promise<Found | undefined> {
  const { resource, node, warn } = context;
  const elsewhere = isOnAnotherServer(context, state);
  const at = (reading: Reading): Found => ({
    state: { ...relocated(context, state, reading.address), ...serverOf(context), movingTo: undefined },
    reading,
  });
  if (!resource.read) {
    if (elsewhere) throw serverRefusal(context, state, "the API cannot read the object");
    const { address, confirmed } = addressAfterMoves(context, state);
    return {
      state: { ...relocated(context, state, confirmed ? address : state.address), ...serverOf(context) },
    };
  }

  const early = state.seen || elsewhere ? undefined : await lookUpPatiently(context, state);
  const reading = early ?? (await lookUp(context, state));
  if (elsewhere) {
    if (reading && isSameOnAnotherServer(context, state, reading.fields)) return at(reading);
    throw serverRefusal(
      context,
      state,
      reading ? "nothing shows that the object there is the same" : "the object is not there",
    );
  }
  const changed = reading ? marksOf(context, state, reading.fields).filter(({ same }) => !same) : [];
  const ours = changed.length === 0 ? reading : undefined;
  // Under lag, a read may still show the object where a rename that is known to have worked took it from.
  const mayHaveMoved =
    !ours || ours.redirected || (inputs !== undefined && isParentRenamed(context, state, inputs));
  const moved = mayHaveMoved
    ? await findMoved(context, state, ours && !ours.redirected ? undefined : inputs)
    : undefined;
  if (moved ?? ours) return at((moved ?? ours) as Reading);
  if (!reading && state.baseUrl !== context.baseUrl) await assertApiIsThere(context, state);

  const names = changed.map(({ name }) => name);
  if (names.length > 0) {
    const identity = overrideKeys(
      node,
      (resource.identity ?? []).filter((name) => !names.includes(name)),
    );
    warn(
      `The object is gone. The one now at its address has another ${names.join(" and ")}, and is left as it is.`,
      {
        override: overrideFor(resource, "it is the same object, whose value there can change", { identity }),
      },
    );
  }
  return undefined;
}

function isParentRenamed(context: ResourceContext, state: State, inputs: Fields): boolean {
  const { address, confirmed } = addressAfterMoves(context, state);
  const wanted = addressUnder(context.resource, state.address, inputs);
  return confirmed && !isSameAddress(address, state.address) && isSameAddress(address, wanted);
}
