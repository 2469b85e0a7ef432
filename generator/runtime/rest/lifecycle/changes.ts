// Decides which inputs have changed, and what each change takes.
import type { ApiResource, Update } from "../../../model/rest-api.js";
import { dropsKeys, equal, isUnreadable, satisfies } from "../values/compare.js";
import type { SchemaNode } from "../values/schema-node.js";
import { IMPORTED, type State } from "./state.js";
import { fieldsOf, hasUnknown, isEmpty, member, type Fields, type Value } from "../values/value.js";

export interface Change {
  readonly name: string;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  /** "leave" is the removal of an input that the API gives no way to clear. */
  readonly effect: "update" | "replace" | "refuse" | "leave";
}

export interface Revision {
  readonly state: State;
  readonly oldInputs: Fields;
  readonly inputs: Fields;
}

export function isSet(value: Value | undefined): boolean {
  return value !== false && !isEmpty(value);
}

/** A value to send although the program has not changed it. */
export function resend(name: string, value: Value | undefined): Change {
  return { name, before: value, after: value, effect: "update" };
}

export function withChanges(fields: Fields, changes: readonly Change[]): Fields {
  const changed = changes.map(({ name, after }) => [name, after] as const);
  return fieldsOf(new Map([...Object.entries(fields), ...changed]));
}

/** Whether `update` has a part in a change. `current` is the value that the API holds. */
export function applies(
  update: Update,
  change: Pick<Change, "name" | "after">,
  current: Value | undefined,
  node: SchemaNode,
): boolean {
  if (!update.fields.includes(change.name)) return false;
  const { clear, enabledBy } = node.child(change.name).field ?? {};
  const hasTarget = change.after !== undefined || clear !== undefined || enabledBy !== undefined;
  if (update.when) return hasTarget && isSet(update.when === "had" ? current : change.after);
  return hasTarget || (update.sends !== "changes" && !update.action);
}

function hasChanged(
  name: string,
  node: SchemaNode,
  { state, oldInputs, inputs }: Revision,
  updatable: boolean,
): boolean {
  const [after, current] = [member(inputs, name), member(state.fields, name)];
  const before = state.pending.includes(name) ? current : member(oldInputs, name);
  const fromImport = member(oldInputs, IMPORTED) === true;
  const byDefault = node.field?.defaultValue as Value | undefined;

  if (hasUnknown(after)) return true;
  if (equal(before, after, node)) return false;
  if (after === undefined) {
    const cleared =
      byDefault === undefined ? isEmpty(current) && !node.field?.enabledBy : equal(current, byDefault, node);
    return !fromImport && !cleared;
  }
  // Nobody knows what an imported object was made with, and that is no reason to make it again.
  const required = node.field?.input === "required";
  const withheld = isUnreadable(current, node) || (current === undefined && (fromImport || required));
  if (before === undefined && state.creation === undefined && !updatable && withheld) return false;
  if (fromImport)
    return !satisfies(current ?? byDefault, after, node, { imported: true, anyOrder: "scalars" });
  if (before === undefined) return !satisfies(current ?? byDefault, after, node);
  return dropsKeys(before, after) || !satisfies(current, after, node);
}

export function changesOf(resource: ApiResource, node: SchemaNode, revision: Revision): Change[] {
  const { state, oldInputs, inputs } = revision;
  return [...node.fields].flatMap(([name, child]): Change[] => {
    if (child.field?.input === "none" || resource.ignoreChangesOn?.includes(name)) return [];
    const replaces = resource.replaceOn.includes(name);
    const updatable = !replaces && resource.updates.some((update) => update.fields.includes(name));
    if (!hasChanged(name, child, revision, updatable)) return [];

    const change = { name, before: member(oldInputs, name), after: member(inputs, name) };
    if (updatable) {
      const current = member(state.fields, name);
      const possible = resource.updates.some((update) => applies(update, change, current, node));
      return [{ ...change, effect: possible || change.after !== undefined ? "update" : "leave" }];
    }
    // With no input the server picks the value, and the present one is as good as any.
    const { output, defaultValue, clear } = child.field ?? {};
    const serverPicks = output === "always" && defaultValue === undefined && clear === undefined;
    if (change.after === undefined && serverPicks) return [{ ...change, effect: "leave" }];
    return [{ ...change, effect: replaces ? "replace" : "refuse" }];
  });
}
