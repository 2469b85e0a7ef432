// Judges from a read what the API has made of an update.
import { isSet, resend, type Change } from "./changes.js";
import { equal, isUnreadable, satisfies } from "../values/compare.js";
import { driftSince, inputsAmong } from "./observe.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { State } from "./state.js";
import type { Step, UpdateRequest } from "./update-request.js";
import { keysOf, member, pickFields, type Fields, type Value } from "../values/value.js";
import { printJson } from "../values/wire.js";

/** Whether a read shows a change, if only in the server's own spelling. */
export function shows(live: Fields, before: Fields, { name, after }: Change, root: SchemaNode): boolean {
  const [value, node] = [member(live, name), root.child(name)];
  if (isUnreadable(value, node) || satisfies(value, after, node)) return true;
  return !equal(value, member(before, name), node);
}

/** Whether the API has ignored a change to a field that it used to keep just as it was given. */
export function wasIgnored(change: Change, before: State, after: State, node: SchemaNode): boolean {
  const { name } = change;
  const faithful =
    before.pending.includes(name) || satisfies(member(before.fields, name), change.before, node.child(name));
  const respelt = essence(member(after.fields, name)) === essence(change.after);
  return faithful && !respelt && !shows(after.fields, before.fields, change, node);
}

function essence(value: Value | undefined): string {
  return printJson(value ?? null)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Some servers take a field that a PATCH leaves out as an order to reset it; Gitea does so for organisations
 * and webhooks. Where a read shows that, this is the step that sends everything again.
 */
export function repairOf(
  { update, due }: Step,
  read: { before: State; after: State },
  request: Pick<UpdateRequest, "inputs" | "ignored">,
  node: SchemaNode,
): Step | undefined {
  if (update.sends !== "changes" || update.call.method !== "PATCH") return undefined;
  const unsent = (name: string): boolean =>
    update.fields.includes(name) && !due.some((change) => change.name === name);
  const had = pickFields(inputsAmong(read.before.fields, node), unsent);
  const wanted = pickFields(request.inputs, (name) => unsent(name) && !request.ignored.includes(name));
  const wiped = pickFields(
    had,
    (name) => isSet(member(had, name)) && !isSet(member(read.after.fields, name)),
  );
  // A flag or an object that the program does not set may well have gone off with the change itself.
  const lostText = Object.values(wiped).some((value) => typeof value === "string");
  if (!lostText && driftSince(read.before, read.after, wanted, node).size === 0) return undefined;

  const restored = Object.entries({ ...wiped, ...wanted }).map(([name, value]) => resend(name, value));
  return { update, due: [...due, ...restored] };
}

/** Whether a key that a change took out of a map is still there. */
export function keepsRemovedKey(
  before: Value | undefined,
  after: Value | undefined,
  live: Value | undefined,
  node: SchemaNode,
): boolean {
  return keysOf(before).some((key) => {
    const [was, is, has] = [member(before, key), member(after, key), member(live, key)];
    if (is !== undefined) return keepsRemovedKey(was, is, has, node.child(key));
    return node.isMap && has !== undefined && equal(was, has, node.child(key));
  });
}

/** Secrets that an update's answer holds and reads do not: some servers issue a new one on every update. */
export function reissuedSecrets(answer: Fields, known: Fields, live: Fields, root: SchemaNode): Fields {
  return pickFields(answer, (name) => {
    const [value, node] = [member(answer, name), root.child(name)];
    if (!node.secret || node.field?.input !== "none" || isUnreadable(value, node)) return false;
    const isExcerpt = essence(member(known, name)).includes(essence(value));
    return !isExcerpt && !equal(value, member(live, name), node);
  });
}
