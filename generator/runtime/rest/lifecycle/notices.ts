// What a run that succeeds must still tell the user.
import { equal, satisfies } from "../values/compare.js";
import { extrasOf, type Extra } from "../values/extras.js";
import { isPlainMask } from "../values/masks.js";
import {
  childPath,
  isEmpty,
  isFields,
  isList,
  isSet,
  keysInPath,
  keysOf,
  member,
  pickFields,
  valueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import type { SchemaNode } from "../values/schema-node.js";
import { addressFields } from "./address.js";
import type { ResourceContext } from "./context.js";
import { placeOfValue, propertyAt, quote } from "./explain.js";
import type { Reading } from "./lookup.js";
import { overrideFor, overrideKey } from "./overrides.js";
import { adoptInputs, type Change } from "./plan.js";
import type { State } from "./state.js";

function isSetAt(inputs: Fields, path: string): boolean {
  const holds = (value: Value | undefined): boolean =>
    Array.isArray(value) ? value.some(holds) : value != null;
  return holds(valueAt(inputs, keysInPath(path)));
}

/** The places in its inputs at which a state cannot see drift. */
function blindInputs({ resource }: ResourceContext, { blind, applied }: State): string[] {
  return blind.filter(
    (path) => isSetAt(applied, path) && !addressFields(resource).includes(keysInPath(path)[0] ?? ""),
  );
}

/** Names each input whose drift cannot be seen, when it is first set. */
export function nameBlindSpots(
  context: ResourceContext,
  before: State | undefined,
  { state, reading }: { readonly state: State; readonly reading?: Reading },
  more = "",
): void {
  const known = before ? blindInputs(context, before) : [];
  const paths = blindInputs(context, state).filter((path) => !known.includes(path));
  if (paths.length === 0) return;
  const rules = keysOf(state.applied).flatMap((name) => {
    const readAt =
      reading && paths.includes(childPath("", name)) && placeOfValue(context, reading, state.applied[name]);
    return readAt ? [[overrideKey(context.node.child(name).field), { readAt }] as const] : [];
  });
  const names = new Set(paths.map((path) => propertyAt(context, path)));
  const masked = keysOf(state.applied).flatMap((name) => {
    const { secret, field } = context.node.child(name);
    const isNew = paths.includes(childPath("", name)) && !secret && !context.isMarkedSecret(name);
    return isNew && isPlainMask(member(reading?.fields, name))
      ? [[overrideKey(field), { secret: true }] as const]
      : [];
  });
  const [fields, when] =
    rules.length > 0 ? [rules, "that is where reads show it"] : [masked, "it is a secret"];
  context.warn(
    `Reads do not show ${[...names].join(", ")}, so the value cannot be confirmed, and drift there cannot be seen.${more}`,
    {
      override:
        fields.length > 0
          ? overrideFor(context.resource, when, { fields: Object.fromEntries(fields) })
          : undefined,
    },
  );
}

/** Names the changes that are only a new order on the server, which may be by chance. */
export function nameReordered(context: ResourceContext, state: State, changes: readonly Change[]): void {
  for (const { name, after } of changes) {
    const [node, live] = [context.node.child(name), member(state.fields, name)];
    const applied = member(state.applied, name);
    if (!isList(live) || (applied !== undefined && !equal(applied, after, node))) continue;
    const before = member(state.stored, name) ?? after;
    if (!satisfies(live, before, node, { anyOrder: true }) || satisfies(live, before, node)) continue;
    context.warn(`The server has the items of ${name} in another order.`, {
      override: overrideFor(context.resource, "its order does not matter", {
        fields: { [overrideKey(node.field)]: { set: true } },
      }),
    });
  }
}

export function nameUnreadable({ warn }: ResourceContext, isNamed: boolean): void {
  const overwrites = isNamed
    ? " Nor can it tell whether one of this name was there before, which a delete would remove too."
    : "";
  warn(
    `The API cannot read this object, so none of its inputs can be confirmed, and drift cannot be seen.${overwrites}`,
  );
}

export function nameLeft({ warn }: ResourceContext, changes: readonly Change[]): void {
  for (const { name } of changes.filter(({ effect }) => effect === "leave"))
    warn(
      `${name} is no longer set, but the API has no known way to clear it, so it keeps its present value.`,
    );
}

/** For changes that `assertAllowed` has passed. */
export function nameUndecided({ warn }: ResourceContext, changes: readonly Change[]): void {
  for (const { name } of changes.filter(({ effect }) => effect === "refuse"))
    warn(`${name} is not known yet. The API cannot update it, so a different value will be refused.`);
}

/** The inputs in which more items or keys count as the server's own than did before. */
function withMoreExtras(
  { node }: ResourceContext,
  before: State | undefined,
  after: State,
  wanted: Extra["kind"],
): string[] {
  const count = (state: State | undefined, name: string): number =>
    extrasOf(member(state?.stored, name), member(state?.applied, name), node.child(name)).filter(
      ({ kind }) => kind === wanted,
    ).length;
  return keysOf(after.stored).filter((name) => count(after, name) > count(before, name));
}

export function nameAddedItems(context: ResourceContext, before: State | undefined, after: State): void {
  const names = withMoreExtras(context, before, after, "item");
  if (names.length > 0) context.warn(`The API has added items of its own to ${names.join(", ")}.`);
}

/** Names what is taken on trust of inputs that are adopted with no write: unseen values, and keys that they lack. */
export function nameTrusted(
  context: ResourceContext,
  before: State | undefined,
  { state, inputs }: { readonly state: State; readonly inputs: Fields },
  changes: readonly Change[],
): void {
  const after = adoptInputs(
    context,
    state,
    pickFields(inputs, (name) => !changes.some((change) => change.name === name)),
  );
  nameBlindSpots(
    context,
    before,
    { state: after },
    " It is not sent: the object is taken to have it already.",
  );
  const names = withMoreExtras(context, before, after, "key");
  if (names.length > 0)
    context.warn(`${names.join(", ")} has keys that the program does not set. They are left as they are.`);
}

interface Sides {
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  /** The input now, and the one that was applied before. */
  readonly inputs: readonly (Value | undefined)[];
}

function changedUnset(
  { before, after, inputs }: Sides,
  node: SchemaNode,
  path: string,
): { path: string; was: Value | undefined; node: SchemaNode }[] {
  return keysOf(before, after).flatMap((key) => {
    const [was, child] = [member(before, key), node.fields.get(key)];
    if (!child || child.field?.input === "none" || (isEmpty(was) && !isSet(member(after, key)))) return [];
    const sides = {
      before: was,
      after: member(after, key),
      inputs: inputs.map((input) => member(input, key)),
    };
    if (isFields(sides.inputs[0]) && !isEmpty(was)) return changedUnset(sides, child, childPath(path, key));
    if (sides.inputs.some((input) => input !== undefined) || equal(was, sides.after, child)) return [];
    return [{ path: childPath(path, key), was, node: child }];
  });
}

/** Names the fields that a write has changed although the program does not set them, with their old values. */
export function nameSideEffects(
  context: ResourceContext,
  before: { readonly state: State; readonly reading?: Reading },
  after: { readonly state: State; readonly reading?: Reading },
): void {
  const { resource, node } = context;
  const sides = {
    before: before.state.fields,
    after: after.state.fields,
    inputs: [after.state.applied, before.state.applied],
  };
  const declared = changedUnset(sides, node, "").map(({ path, was, node: child }) => {
    const value = quote(context, keysInPath(path)[0] ?? "", was, child);
    return propertyAt(context, path) + (value ? ` (it was ${value})` : "");
  });
  // A whole update cannot repeat a field that the document lacks.
  const known = new Set(
    [...node.fields.values()].flatMap(({ field }) => [field?.wireName, field?.readAt?.[0]]),
  );
  const isOneField = [...node.fields.values()].some(({ field }) => field?.readAt?.length === 0);
  const lost = keysOf(isOneField ? undefined : after.reading && before.reading?.wire).filter(
    (key) =>
      !known.has(key) &&
      !isEmpty(member(before.reading?.wire, key)) &&
      isEmpty(member(after.reading?.wire, key)),
  );
  const names = [...declared, ...lost];
  if (names.length === 0) return;
  const partial =
    declared.length > 0 && resource.updates.some(({ sends, action }) => !action && sends !== "whole");
  context.warn(`The API has also changed what the program does not set: ${names.join(", ")}.`, {
    override: partial
      ? overrideFor(resource, "it resets the fields that an update leaves out", { updates: "whole" })
      : undefined,
  });
}
