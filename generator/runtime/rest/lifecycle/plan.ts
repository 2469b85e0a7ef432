// Decides which inputs have changed, and what each change takes. It sends nothing.
import type { ApiResource, Update } from "../../../model/rest-api.js";
import { satisfies } from "../values/compare.js";
import { extrasOf } from "../values/extras.js";
import { Refusal } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  hasUnknown,
  isEmpty,
  isSet,
  keysOf,
  member,
  pickFields,
  type Fields,
  type Value,
} from "../values/value.js";
import { clearedValue, fromWire } from "../values/wire.js";
import { addressFields } from "./address.js";
import { isInSync } from "./drift.js";
import { isUnreadable, observe } from "./observe.js";
import { actionOverride, overrideFor, overrideKeys } from "./overrides.js";
import { including, type State } from "./state.js";
import { absorb, assumeWritten, isCleared, withApplied } from "./verdict.js";

export interface Subject {
  readonly resource: ApiResource;
  readonly node: SchemaNode;
}

export interface Change {
  readonly name: string;
  readonly after: Value | undefined;
  /** "leave" is the removal of an input that the API gives no way to clear. */
  readonly effect: "update" | "replace" | "refuse" | "leave";
}

/** Whether `update` has a part in a change. `current` is the value that the API holds. */
export function applies(
  update: Update,
  { name, after }: Omit<Change, "effect">,
  current: Value | undefined,
  root: SchemaNode,
): boolean {
  if (!update.fields.includes(name)) return false;
  const node = root.child(name);
  const hasTarget =
    after !== undefined || node.field?.clear !== undefined || clearedValue(node) !== undefined;
  if (update.when) return hasTarget && isSet(update.when === "had" ? current : after);
  return hasTarget || (update.sends !== "changes" && !update.action);
}

export function isUpdatable({ replaceOn, updates }: ApiResource, name: string): boolean {
  return !replaceOn.includes(name) && updates.some(({ fields }) => fields.includes(name));
}

/** Whether the ordinary update sets it, which is safe to send again. An action may not be. */
export function isPlainlyUpdatable(resource: ApiResource, name: string): boolean {
  return (
    isUpdatable(resource, name) &&
    resource.updates.some(({ fields, action }) => !action && fields.includes(name))
  );
}

/** The inputs whose values matter once the object exists. */
export function lastingInputs({ resource, node }: Subject, inputs: Fields): Fields {
  return pickFields(inputs, (name) => node.fields.has(name) && !resource.ignoreChangesOn?.includes(name));
}

/**
 * Takes inputs that were never written to be applied, where the object already shows them. That is how an
 * imported object comes by its inputs, of which those that reads withhold are taken on trust.
 */
export function adoptInputs(subject: Subject, state: State, inputs: Fields): State {
  const { resource, node } = subject;
  const due = keysOf(lastingInputs(subject, inputs)).filter(
    (name) =>
      member(state.applied, name) === undefined && !state.pending.includes(name) && !hasUnknown(inputs[name]),
  );
  return due.reduce((current, name) => {
    const [want = null, child] = [inputs[name], node.child(name)];
    // The import's id has said what these are, whether or not reads show them.
    if (
      addressFields(resource).includes(name) &&
      !satisfies(member(current.fields, name), want, child, { spelling: "tidied" })
    )
      return current;
    const assumed = assumeWritten({ state: current, inputs, due: [name], creates: false });
    // What cannot be changed and is not shown is no reason to make the object again.
    const isCurrent = current.imported === true && !isUpdatable(resource, name) && !resource.singleton;
    const seen = observe(assumed, current.fields, node, {
      written: [name],
      previous: current.fields,
      isCurrent,
    });
    const live = member(seen.fields, name) ?? fromWire(child.field?.defaultValue as Value | undefined, child);
    if (!satisfies(live, want, child, { spelling: "tidied" })) return current;
    // A default that reads leave out must not look like drift. And as this was no read, it has shown nothing.
    const left = member(seen.fields, name) === undefined;
    const fields = { ...current.fields, [name]: member(seen.fields, name) ?? want };
    const blind = including(current.blind, [...seen.blind, ...(left ? [childPath("", name)] : [])]);
    return withApplied({ ...current, fields, blind }, inputs, [name], node);
  }, state);
}

function hasChanged(
  { resource, node }: Subject,
  state: State,
  name: string,
  after: Value | undefined,
): boolean {
  const [child, live, applied] = [node.child(name), member(state.fields, name), member(state.applied, name)];
  if (hasUnknown(after)) return true;
  if (after === undefined && applied === undefined) return false;
  const isBlind = state.blind.includes(childPath("", name)) && isUpdatable(resource, name);
  if (state.pending.includes(name) && (isPlainlyUpdatable(resource, name) || isBlind)) return true;
  if (after === undefined) return !isCleared(live, child);
  if (applied !== undefined) return !isInSync(state, name, after, node);

  // Nobody knows what an imported object was made with, and that is no reason to make it again.
  const withheld =
    !addressFields(resource).includes(name) &&
    (isUnreadable(live, child) || (live === undefined && child.field?.input === "required"));
  if (state.imported && withheld && !isUpdatable(resource, name)) return false;
  if (withheld) return true;
  const byDefault =
    live === undefined ? fromWire(child.field?.defaultValue as Value | undefined, child) : undefined;
  if (byDefault != null)
    return !satisfies(byDefault, after, child) || extrasOf(byDefault, after, child).length > 0;
  // A false or a zero that has never been sent may stand against a default that reads leave out.
  if (live === undefined) return !isEmpty(after);
  return isUpdatable(resource, name) ? !isInSync(state, name, after, node) : !satisfies(live, after, child);
}

export function changesOf(subject: Subject, stored: State, inputs: Fields): Change[] {
  const { resource, node } = subject;
  // The overrides may have changed since a create failed, and now allow what it left.
  const state =
    stored.unconfirmed.length > 0 ? { ...absorb(stored, stored.fields, node), blind: stored.blind } : stored;
  return [...node.fields].flatMap(([name, child]): Change[] => {
    const change = { name, after: member(inputs, name) };
    if (child.field?.input === "none" || resource.ignoreChangesOn?.includes(name)) return [];
    if (!hasChanged(subject, state, name, change.after)) return [];
    if (isUpdatable(resource, name)) {
      const possible = resource.updates.some((update) =>
        applies(update, change, member(state.fields, name), node),
      );
      return [{ ...change, effect: possible || change.after !== undefined ? "update" : "leave" }];
    }
    // With no input the server picks the value, and the present one is as good as any.
    const { output, defaultValue, clear } = child.field ?? {};
    const serverPicks =
      output === "always" && defaultValue === undefined && clear === undefined && !child.defaultsToNull;
    if (change.after === undefined && serverPicks) return [{ ...change, effect: "leave" }];
    return [{ ...change, effect: resource.replaceOn.includes(name) ? "replace" : "refuse" }];
  });
}

/** Throws for a change that the API cannot make. A way to make it in place comes before one that destroys. */
export function assertAllowed({ resource, node }: Subject, changes: readonly Change[]): void {
  const fields = changes
    .filter(({ effect, after }) => effect === "refuse" && !hasUnknown(after))
    .map(({ name }) => name);
  if (fields.length === 0) return;
  const message = `The API has no update for ${fields.join(", ")}, and replacing the object would destroy it, so nothing was changed.`;
  const inPlace = actionOverride(resource, node, fields);
  if (inPlace) throw new Refusal(message, { override: inPlace });
  const replaceOn = overrideKeys(node, [
    ...resource.replaceOn.filter((name) => !resource.id.some(({ field }) => field === name)),
    ...fields,
  ]);
  throw new Refusal(message, {
    advice: { code: "allow-replacement", fields },
    override: overrideFor(resource, "such a change should always replace the object", { replaceOn }),
  });
}
