// Inputs for which reads show a mask, whose text must never pass for their value.
import { holdsPlainMask } from "../values/masks.js";
import { Refusal } from "../values/refusal.js";
import { keysOf, member, type Fields } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import type { Reading } from "./lookup.js";
import { overrideFor, overrideKeys } from "./overrides.js";
import type { Change } from "./plan.js";
import type { UpdateRequest } from "./update-request.js";

export function maskedInputs({ node }: ResourceContext, fields: Fields | undefined): string[] {
  return keysOf(fields).filter(
    (name) => node.child(name).field?.input !== "none" && holdsPlainMask(member(fields, name)),
  );
}

/** Names the inputs that an update has removed, and for which reads go on showing a mask. */
export function nameKeptMasks(context: ResourceContext, changes: readonly Change[], reading?: Reading): void {
  const masked = maskedInputs(context, reading?.fields);
  for (const { name } of changes.filter((each) => each.after === undefined && masked.includes(each.name)))
    context.warn(
      `${name} is no longer set, but reads still show a mask for it, so the server may have kept its value.`,
    );
}

/** Throws where a whole update would have to repeat a value that nobody knows. Servers keep a secret that is left out. */
export function assertRepeatable(
  context: ResourceContext,
  { update, state, inputs, names }: UpdateRequest,
): void {
  if (update.sends !== "whole" || update.action) return;
  const unknown = maskedInputs(context, state.fields).filter((name) => {
    const { secret, field } = context.node.child(name);
    const isGiven = member(inputs, name) !== undefined || names.includes(name);
    return update.fields.includes(name) && !isGiven && !secret && !field?.masked;
  });
  if (unknown.length === 0) return;
  const fields = Object.fromEntries(
    overrideKeys(context.node, unknown).map((key) => [key, { masked: true }]),
  );
  throw new Refusal(
    `The update must repeat ${unknown.join(", ")}, which reads mask, so nothing was sent. Set it in the program.`,
    { override: overrideFor(context.resource, "the API keeps it when an update leaves it out", { fields }) },
  );
}
