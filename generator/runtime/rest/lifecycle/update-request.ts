// Decides what goes into the request for one update or action.
import type { Call, Source, Update } from "../../../model/rest-api.js";
import { fieldsIn } from "../../../model/rest-sources.js";
import type { CallValues } from "../http/call-context.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  fieldsOf,
  isEmpty,
  isFields,
  keysInPath,
  member,
  pickFields,
  withEntries,
  withValueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { clearedValue } from "../values/wire.js";
import { unwantedIn } from "./drift.js";
import { inputsAmong } from "./observe.js";
import type { State } from "./state.js";

export interface UpdateRequest {
  readonly update: Update;
  readonly state: State;
  /** All that the program sets. */
  readonly inputs: Fields;
  /** The inputs to send. One that `inputs` lack is being removed. */
  readonly names: readonly string[];
  /** Keys that must go are sent as null, for a server that merges without saying so. */
  readonly nulls?: boolean;
}

/** The call with only the parts that this kind of update sends. An action's further arguments always go. */
export function callFor(
  { update: { call, fields, sends }, inputs, names }: UpdateRequest,
  node: SchemaNode,
): Call {
  if (sends === "whole") return call;
  const wanted = (name: string): boolean =>
    names.includes(name) ||
    node.child(name).field?.input === "none" ||
    ((sends === "inputs" || !fields.includes(name)) && member(inputs, name) !== undefined);
  const body = call.body?.filter(
    ({ from, required }) => required || fieldsIn(from).length === 0 || fieldsIn(from).some(wanted),
  );
  return { ...call, body };
}

/** The keys that an input had and must lose: those that the program set, and those that were added by hand. */
function keysToReplace(
  state: State,
  name: string,
  want: Value | undefined,
  node: SchemaNode,
): Value | undefined {
  const strays = want === undefined ? [] : unwantedIn(state, name, want, node);
  return strays
    .filter(({ kind, path }) => kind !== "item" && !keysInPath(path).includes("*"))
    .reduce(
      (before, { path, value }) => withValueAt(before, keysInPath(path), value),
      member(state.applied, name),
    );
}

function clearOf(node: SchemaNode, merges: boolean): Source | undefined {
  const value = clearedValue(node);
  // To a server that merges, an empty map changes nothing.
  if (merges && isFields(value) && isEmpty(value)) return { value: null };
  return node.field?.clear ?? (value === undefined ? undefined : ({ value } as Source));
}

/** `fields` are the object's, as they now are. */
export function valuesFor(request: UpdateRequest, fields: Fields, node: SchemaNode): CallValues {
  const { update, state, inputs, names, nulls } = request;
  const { address } = state;
  if (update.when === "had") return { fields, address };
  const merges = nulls === true || update.call.contentType?.includes("merge-patch") === true;
  const standIns = new Map<string, Source>();
  for (const [name, child] of node.fields) {
    const removed = member(inputs, name) === undefined && (names.includes(name) || child.defaultsToNull);
    const clear = removed ? clearOf(child, merges) : undefined;
    if (clear) standIns.set(name, clear);
  }
  const current = {
    ...pickFields(
      fields,
      (name) => node.child(name).field?.input === "none" && member(fields, name) !== undefined,
    ),
    ...inputsAmong(fields, node),
  };
  return {
    fields: withEntries(
      { ...current, ...inputs },
      names.map((name) => [name, member(inputs, name)]),
    ),
    address,
    standIns,
    before: fieldsOf(
      names.map((name) => [name, keysToReplace(state, name, member(inputs, name), node.child(name))]),
    ),
    mergePatch: nulls,
  };
}
