// JSON text can ask for null, which to the core is the same as no value. This asks for it in the core's terms.
import type { ApiField, ApiType } from "../../../model/rest-api.js";
import { NULL, typeAt } from "../../../model/types.js";
import { isPlainlyUpdatable } from "../lifecycle/plan.js";
import { including, type State } from "../lifecycle/state.js";
import { SchemaNode } from "../values/schema-node.js";
import {
  isEmpty,
  keysOf,
  member,
  memberOrNull,
  pickFields,
  type Fields,
  type Value,
} from "../values/value.js";
import { partOf, type Cty } from "./cty.js";
import { isJsonNull } from "./inputs.js";
import type { Kind } from "./view.js";

/** What a plan or an apply works on. */
export interface Job {
  readonly kind: Kind;
  readonly stored: State | undefined;
  readonly inputs: Fields;
}

/** The core sends null for a field that is required, nullable and unset. */
function sendingNull(types: readonly ApiType[], kind: Kind, names: readonly string[]): Kind {
  if (names.length === 0) return kind;
  const insisting = (field: ApiField): ApiField => ({
    ...field,
    type: { kind: "union", members: [...kind.node.child(field.name).alternatives, NULL] },
    input: "required",
    defaultValue: undefined,
    fallback: undefined,
    clear: undefined,
  });
  const root = typeAt(types, kind.resource.type);
  const properties = root.properties.map((field) => (names.includes(field.name) ? insisting(field) : field));
  return { ...kind, node: SchemaNode.ofType([...types, { ...root, properties }], types.length) };
}

/** Whether one has null at a place where the other has a value. */
function differInNull(left: Value | undefined, right: Value | undefined): boolean {
  if (left === undefined || right === undefined) return false;
  if (left === null || right === null) return left !== right;
  return (
    typeof left === "object" &&
    Object.entries(left).some(([key, each]) => differInNull(each, memberOrNull(right, key)))
  );
}

/**
 * The core clears only what it has applied, and does not tell null from false, zero or an empty value. So what
 * stands in the place of a null counts as applied, and a change to or from null as a write that is still to be made.
 */
function withWritesDue({ resource, node, attributes }: Kind, state: State, prior: Cty, given: Fields): State {
  const strays = pickFields(
    state.fields,
    (name) => memberOrNull(given, name) === null && !isEmpty(member(state.fields, name)),
  );
  const applied = { ...strays, ...state.applied };
  const due = attributes.flatMap((attribute) => {
    const { name, key = "" } = attribute;
    const unapplied = isJsonNull(attribute, partOf(prior, name)) ? null : member(state.fields, key);
    const [before, now] = [member(applied, key), member(given, key)];
    const differs =
      now === undefined
        ? before !== undefined && node.child(key).defaultsToNull
        : differInNull(before ?? unapplied, now);
    return differs && isPlainlyUpdatable(resource, key) ? key : [];
  });
  return { ...state, applied, pending: including(state.pending, due) };
}

export function withNullsSent(types: readonly ApiType[], { kind, stored, inputs }: Job, prior: Cty): Job {
  const names = keysOf(inputs).filter((name) => inputs[name] === null);
  const sending = sendingNull(types, kind, names);
  return {
    kind: sending,
    stored: stored && withWritesDue(sending, stored, prior, inputs),
    inputs: pickFields(inputs, (name) => !names.includes(name)),
  };
}
