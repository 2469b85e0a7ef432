import { isSet } from "./changes.js";
import { confirmsGone } from "./lookup.js";
import { send, type ResourceContext } from "../http/call-context.js";
import { assertSameServer, readState } from "./read.js";
import type { State } from "./state.js";
import { member, pickFields } from "../values/value.js";
import { waitForAll, waitUntilGone } from "./waits.js";

export async function deleteResource(operation: ResourceContext, state: State): Promise<void> {
  const { resource, warn } = operation;
  if (!resource.delete) {
    if (!resource.singleton)
      warn("The API has no operation that deletes this object. It has left the state, but still exists.");
    return;
  }
  const current = resource.beforeDelete?.length ? await readState(operation, state) : state;
  if (!current) return;
  for (const { call, fields, waits = resource.ready } of resource.beforeDelete ?? []) {
    if (!fields.some((name) => isSet(member(current.fields, name)))) continue;
    await send(operation, call, current);
    await waitForAll(operation, waits, {
      ...current,
      fields: pickFields(current.fields, (name) => !fields.includes(name)),
    });
  }

  let queued: boolean;
  try {
    queued = (await send(operation, resource.delete, state)).status === 202;
  } catch (error) {
    if (!(await confirmsGone(operation, error, state))) throw error;
    return assertSameServer(operation, state);
  }
  // Where the delete only resets the object, as for a singleton, it will never be gone.
  const disappears = resource.read && !resource.singleton;
  if (disappears && (queued || resource.waitUntilGone)) await waitUntilGone(operation, state);
}
