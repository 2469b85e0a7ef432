// Remembers renames, so that an object and its children are found after a run that did not finish.
import { scopeOf } from "../http/call-context.js";
import { bareRequest } from "../http/requests.js";
import type { Value } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import type { State } from "./state.js";

const LONGEST_CHAIN = 8;

/** The URL up to one part of the address. A parent and its children agree on it. */
function placeOf(
  context: ResourceContext,
  { fields }: State,
  address: readonly Value[],
  index: number,
): string | undefined {
  for (const call of [context.resource.read, context.resource.delete]) {
    const parameter = call?.parameters?.find(
      ({ in: place, from }) => place === "path" && "id" in from && from.id === index,
    );
    if (!call || !parameter) continue;
    const path = call.path.slice(0, call.path.indexOf(`{${parameter.name}}`) + parameter.name.length + 2);
    const { origin, pathname } = bareRequest({ ...call, path }, scopeOf(context, { fields, address })).url;
    return origin + pathname;
  }
  return undefined;
}

/** Notes that the object goes to `target`, as of the time when it was asked to. A move that has "failed" is struck out. */
export function noteMove(
  context: ResourceContext,
  state: State,
  target: readonly Value[],
  outcome: "asked" | "accepted" | "confirmed" | "failed",
): void {
  const { holdings, deadline } = context;
  const index = state.address.findIndex((part, position) => String(part) !== String(target[position]));
  const [from, to] = [state.address, target].map((address) => placeOf(context, state, address, index));
  // The ledger is on disk, where no secret may go.
  const { field, secret } = context.resource.id[index] ?? {};
  if (
    from === undefined ||
    to === undefined ||
    secret ||
    (field !== undefined && context.isMarkedSecret(field))
  )
    return;
  const [part, earlier] = [String(target[index]), holdings.moveFrom(from)];
  const at = outcome !== "asked" && earlier?.to === part ? earlier.at : deadline.clock.now();
  const move = { to: part, at, confirmed: outcome === "confirmed" };
  holdings.setMove(from, outcome === "failed" ? undefined : move);
  if (move.confirmed) holdings.setMove(to, undefined);
}

/** For an engine whose plan is binding, and would else replace the children of an object that it renames. */
export function notePlannedMove(context: ResourceContext, state: State, target: readonly Value[]): void {
  const from = placeOf(context, state, state.address, state.address.length - 1);
  if (from !== undefined) context.holdings.plannedMoves.set(from, String(target.at(-1)));
}

export function addressAfterPlannedMoves(context: ResourceContext, state: State): Value[] {
  const { plannedMoves } = context.holdings;
  return state.address.map(
    (part, index) =>
      (plannedMoves.size > 0 && plannedMoves.get(placeOf(context, state, state.address, index) ?? "")) ||
      part,
  );
}

/** Where renames would have taken the object. An earlier one was of another object that had the name. */
export function addressAfterMoves(
  context: ResourceContext,
  state: State,
): { address: Value[]; confirmed: boolean } {
  const address = [...state.address];
  let confirmed = true;
  for (const index of address.keys()) {
    for (let hops = 0, since = state.claim.at; hops < LONGEST_CHAIN; hops++) {
      const place = placeOf(context, state, address, index);
      const move = place === undefined ? undefined : context.holdings.moveFrom(place);
      if (!move || move.at < since) break;
      since = move.at;
      address[index] = move.to;
      confirmed &&= move.confirmed;
    }
  }
  return { address, confirmed };
}
