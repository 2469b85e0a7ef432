// One object has one resource. Where two come to hold it, neither may take it from the other.
import { randomUUID } from "node:crypto";
import { fieldsSentBy } from "../../../model/rest-sources.js";
import { scopeOf } from "../http/call-context.js";
import { bareRequest } from "../http/requests.js";
import { printJson } from "../values/json.js";
import { Refusal } from "../values/refusal.js";
import { isScalar, member } from "../values/value.js";
import { addressFields, importId } from "./address.js";
import type { ResourceContext } from "./context.js";
import type { Holder } from "./holdings.js";
import { tenantOf } from "./server.js";
import type { Claim, State } from "./state.js";
import { letReadsCatchUp } from "./waits.js";

type Holding = Pick<State, "fields" | "address" | "claim">;

export function newClaim({ deadline }: ResourceContext): Claim {
  return { id: randomUUID(), at: Math.floor(deadline.clock.now()) };
}

/** The claim as of now, when the object has been seen to take its address. */
export function renewed(context: ResourceContext, { id }: Claim): Claim {
  return { ...newClaim(context), id };
}

/** Two resources, of whatever class, hold one object if their deletes would do the same. */
function holderOf(context: ResourceContext, { fields, address, claim }: Holding): Holder | undefined {
  const { resource, baseUrl, owner, stack } = context;
  const call = resource.delete ?? (resource.read && resource.create);
  if (!call) return undefined;
  const list = resource.readFromList && call.method !== "DELETE" ? resource.read?.unwrap : undefined;
  // With no read, only the delete's arguments say what the object is.
  const named = resource.read
    ? []
    : [...fieldsSentBy(call)].filter((name) => !addressFields(resource).includes(name));
  // Where no read checks that a name is free, nothing would show that the server folds its case.
  const mayFold = !resource.read || resource.singleton;
  const key = printJson([
    baseUrl,
    tenantOf(context) ?? null,
    `${call.method} ${call.path.replace(/\{[^{}]*\}/g, "{}")}`,
    address.map((part) => (mayFold ? String(part).toLowerCase() : String(part))),
    list ??
      (call === resource.delete && call.method !== "DELETE" ? (call.body ?? []).map(({ at }) => at) : []),
    named
      .map((name) => member(fields, name) ?? null)
      .map((value) => (isScalar(value) ? String(value) : value)),
  ]);
  return { key, id: importId(address), stack, owner, claim };
}

/** The owner of another resource of the program that holds this object. */
export function rivalFor(context: ResourceContext, holding: Holding): string | undefined {
  const own = holderOf(context, holding);
  return (
    own &&
    context.holdings.holdersOf(own.key).find(({ owner, reserved }) => owner !== context.owner && !reserved)
      ?.owner
  );
}

/** Whether a resource of this stack is known to hold the object, from this run or an earlier one. */
export function isHeldInStack(context: ResourceContext, holding: Holding): boolean {
  const own = holderOf(context, holding);
  const { holdings } = context;
  return Boolean(
    own && (holdings.holdersOf(own.key).find(({ reserved }) => !reserved) ?? holdings.recorded(own)),
  );
}

export function nameRival(context: ResourceContext, holding: Holding): void {
  const rival = rivalFor(context, holding);
  if (rival) context.warn(`${rival} holds the same object, so neither can update it until one is removed.`);
}

/**
 * For an engine that shows the whole program only while it plans. Whichever of two holders comes second is
 * refused if either means to write.
 */
export function holdInPlan(context: ResourceContext, holding: Holding, writes: boolean): void {
  const own = holderOf(context, holding);
  const writer =
    own &&
    context.holdings.holdersOf(own.key).find(({ owner, reserved }) => reserved && owner !== context.owner);
  if (own && context.holdings.plannedDeletes.has(own.key)) throw wouldLoseObject(own);
  if (writer) throw heldByRival(writer.owner, holding, "nothing was written");
  holdForGood(context, { ...holding, claim: renewed(context, holding.claim) });
  if (writes) reserve(context, holding);
  else nameRival(context, holding);
}

/** For the same engine. Its apply may run on another machine, and would not know that the object has to stay. */
export function deleteInPlan({ holdings, owner, resource }: ResourceContext): void {
  const held = holdings.heldBy(owner);
  holdings.setHeld(owner, []);
  for (const own of resource.delete ? held : []) {
    if (holdings.holdersOf(own.key).some(({ reserved }) => !reserved)) throw wouldLoseObject(own);
    holdings.plannedDeletes.add(own.key);
  }
}

function wouldLoseObject({ id }: Holder): Refusal {
  return new Refusal(
    `Two resources hold "${id}", and the plan would delete it with one of them, so nothing was changed.`,
    { advice: { code: "forget" } },
  );
}

/** Whether the object is the one that this resource is replacing. */
export function isPredecessor(context: ResourceContext, holding: Holding): boolean {
  const key = holderOf(context, holding)?.key;
  return context.holdings
    .heldBy(context.owner)
    .some((held) => held.key === key && held.claim.id !== holding.claim.id);
}

/** Whether the name is, but for its case, that of the object which this resource is replacing. */
export function isPredecessorsName(context: ResourceContext, holding: Holding): boolean {
  const key = holderOf(context, holding)?.key.toLowerCase();
  return context.holdings
    .heldBy(context.owner)
    .some((held) => !held.reserved && held.key.toLowerCase() === key);
}

export function heldByRival(rival: string, { address }: Holding, outcome: string): Refusal {
  return new Refusal(`"${importId(address)}" belongs to ${rival}, so ${outcome}.`, {
    advice: { code: "one-holder" },
  });
}

/** Makes this the one object that the resource holds in this run. */
export function hold(context: ResourceContext, holding: Holding): void {
  const holder = holderOf(context, holding);
  context.holdings.setHeld(context.owner, holder ? [holder] : []);
}

/** Holds an object for later runs too. */
export function holdForGood(context: ResourceContext, holding: Holding): void {
  hold(context, holding);
  for (const holder of context.holdings.heldBy(context.owner)) context.holdings.record(holder);
}

/** Keeps other resources away from an address that is about to be written. It gives the way to undo that. */
export function reserve(context: ResourceContext, holding: Holding): () => void {
  const { holdings, owner } = context;
  const [held, holder] = [holdings.heldBy(owner), holderOf(context, holding)];
  const rival = holder && holdings.holdersOf(holder.key).find((other) => other.owner !== owner);
  if (rival) throw heldByRival(rival.owner, holding, "nothing was written");
  if (holder) holdings.setHeld(owner, [...held, { ...holder, reserved: true }]);
  return () => holdings.setHeld(owner, held);
}

/** The resource that has taken the object over from this one, or that holds it too and stays in the program. */
export function successorOf(context: ResourceContext, holding: Holding): string | undefined {
  const own = holderOf(context, holding);
  if (!own) return undefined;
  const live = context.holdings
    .holdersOf(own.key)
    .find(({ claim, reserved }) => claim.id !== own.claim.id && !reserved);
  const recorded = context.holdings.recorded(own);
  const later =
    recorded &&
    recorded.claim.id !== own.claim.id &&
    recorded.claim.at >= (context.plannedAt ?? own.claim.at);
  return (live ?? (later ? recorded : undefined))?.owner;
}

export function release(context: ResourceContext, holding: Holding): void {
  const holder = holderOf(context, holding);
  if (holder) context.holdings.release(holder);
}

/**
 * Runs `work` while nothing else of this process writes the same object. The items of a parent's list are all
 * written through the parent, and names that differ in case may be one name to the server.
 */
export function inTurn<Result>(
  context: ResourceContext,
  holding: Omit<Holding, "claim"> | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const { read, readFromList, rewritesList, delete: remove } = context.resource;
  if (!read || !holding) return work();
  const { pathname } = bareRequest(read, scopeOf(context, holding)).url;
  const throughParent = rewritesList !== undefined || remove?.path === read.path;
  const key = readFromList && !throughParent ? `${pathname} ${importId(holding.address)}` : pathname;
  return context.holdings.inTurn(key.toLowerCase(), () =>
    work().catch(async (error: unknown) => {
      // The next in turn would write back a list that does not show this write yet.
      if (rewritesList && !(error instanceof Refusal)) await letReadsCatchUp(context);
      throw error;
    }),
  );
}
