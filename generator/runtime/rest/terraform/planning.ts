// Puts the core's plan into Terraform's terms: planned values, unknowns, and what forces a replacement.
import { isDeepStrictEqual } from "node:util";
import {
  addressFields,
  addressFromInputs,
  addressUnder,
  isSameAddress,
  ownId,
} from "../lifecycle/address.js";
import type { ResourceContext } from "../lifecycle/context.js";
import { notePlannedMove } from "../lifecycle/moves.js";
import { nameLeft, nameTrusted, nameUndecided } from "../lifecycle/notices.js";
import { deleteInPlan, hold, holdInPlan, newClaim, reserve } from "../lifecycle/ownership.js";
import { adoptInputs, assertAllowed, changesOf, isUpdatable, type Change } from "../lifecycle/plan.js";
import { planUpdate } from "../lifecycle/revision.js";
import type { State } from "../lifecycle/state.js";
import { equal, satisfies } from "../values/compare.js";
import {
  hasUnknown,
  isScalar,
  keysOf,
  member,
  pickFields,
  type Fields,
  type Value,
} from "../values/value.js";
import type { Attribute } from "./attributes.js";
import { ID, NOTES, TIMEOUTS } from "./blocks.js";
import { CTY_UNKNOWN, partOf, type Cty } from "./cty.js";
import { objectOf } from "./outputs.js";
import { plannedValue, unsetValue, type Shaping } from "./planned-values.js";
import { idOf, type Kind } from "./view.js";

export interface Planning {
  readonly kind: Kind;
  /** Absent while the provider's own settings are not known. */
  readonly context: ResourceContext | undefined;
  readonly config: Cty;
  readonly inputs: Fields;
}

export interface Plan {
  readonly planned: Cty;
  /** The attributes that force a replacement. */
  readonly replaces: readonly string[];
  /** The inputs that an imported object is taken to have already. */
  readonly adopted: readonly string[];
}

/** Only an object that has never been given such an input can do without it. */
function assertComplete({ attributes }: Kind, config: Cty, stored?: State): void {
  const lacking = attributes.filter(
    ({ name, key = "", neededToCreate }) =>
      neededToCreate &&
      partOf(config, name) === null &&
      (!stored || member(stored.applied, key) !== undefined),
  );
  if (lacking.length > 0)
    throw new Error(
      `${lacking.map(({ name }) => name).join(", ")} is required, except of an imported object.`,
    );
}

export function planDelete(context: ResourceContext, stored: State): void {
  hold(context, stored);
  deleteInPlan(context);
}

export function planCreate({ kind, context, config, inputs }: Planning): Plan {
  const { resource, attributes } = kind;
  assertComplete(kind, config);
  // It holds an object only where `-replace` has turned its plan into a replacement.
  if (context) deleteInPlan(context);
  const address = addressFromInputs(resource, inputs);
  // Any other create finds out for itself that its address is taken.
  if (context && address && (resource.singleton || !resource.read) && !hasUnknown(inputs))
    reserve(context, { fields: inputs, address, claim: newClaim(context) });
  const values = objectOf(
    attributes,
    (each) => plannedValue(each.type, each.node, partOf(config, each.name)) ?? unsetValue(each),
  );
  const planned = {
    ...values,
    [ID]: CTY_UNKNOWN,
    [NOTES]: CTY_UNKNOWN,
    [TIMEOUTS]: partOf(config, TIMEOUTS),
  };
  return { planned, replaces: [], adopted: [] };
}

/** The server's own spelling, which is all that an import has, stands for any that means the same. */
function samenessOf({ key = "" }: Attribute, state: State): Shaping["isSame"] {
  if (!state.imported || member(state.applied, key) !== undefined) return equal;
  const leniency = { spelling: "equivalent" } as const;
  return (prior, given, node) =>
    typeof prior === typeof given &&
    satisfies(prior, given, node, leniency) &&
    satisfies(given, prior, node, leniency);
}

/** The address that the changes lead to, or undefined where only the server can say. */
function addressAfter(
  { resource }: Kind,
  state: State,
  changes: readonly Change[],
): readonly Value[] | undefined {
  const squeezed = (value: Value | undefined): string =>
    String(value)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const isOwnName = ({ name }: Change): boolean => {
    const value = member(state.fields, name);
    return typeof value === "string" && squeezed(value) === squeezed(ownId(state.address));
  };
  const moves = changes.filter(({ name }) => addressFields(resource).includes(name));
  const isDerived = resource.id.at(-1)?.field === undefined && changes.some(isOwnName);
  if (isDerived || moves.some(({ after }) => !isScalar(after))) return undefined;
  return addressUnder(
    resource,
    state.address,
    Object.fromEntries(moves.map(({ name, after = null }) => [name, after])),
  );
}

/** Outputs that no update moves stay known, lest whatever refers to them be replaced. */
function isLasting({ resource }: Kind, { key = "", node }: Attribute, keepsAddress: boolean): boolean {
  const isId = ["id", ...resource.id.map(({ at }) => at?.join("."))].includes(node.field?.wireName ?? "");
  return resource.identity?.includes(key) === true || (isId && keepsAddress);
}

export async function planChange(
  { kind, context, config, inputs }: Planning,
  prior: Cty,
  stored: State,
): Promise<Plan> {
  const { resource, attributes } = kind;
  assertComplete(kind, config, stored);
  const shaped = (each: Attribute, keepsUnset: boolean): Cty =>
    plannedValue(each.type, each.node, partOf(config, each.name), partOf(prior, each.name), {
      isSame: samenessOf(each, stored),
      keepsUnset,
    });
  const edited = attributes
    .filter((each) =>
      partOf(config, each.name) === null
        ? member(stored.applied, each.key ?? "") !== undefined
        : !isDeepStrictEqual(shaped(each, true), partOf(prior, each.name)),
    )
    .map(({ key }) => key);
  const adopted = keysOf(stored.imported ? inputs : {}).filter(
    (name) => !edited.includes(name) || !isUpdatable(resource, name),
  );
  const state = adoptInputs(
    kind,
    stored,
    pickFields(inputs, (name) => adopted.includes(name)),
  );
  const changes = context
    ? await planUpdate(context, { state, inputs, ignored: [] })
    : changesOf(kind, state, inputs);
  const made = changes.filter(({ effect }) => effect !== "leave");
  const replacing = made.filter(({ effect }) => effect === "replace").map(({ name }) => name);
  const address = addressAfter(kind, state, made);
  const keepsAddress = address !== undefined && isSameAddress(address, state.address);
  const isIdle =
    changes.length + edited.length === 0 &&
    isDeepStrictEqual(partOf(config, TIMEOUTS), partOf(prior, TIMEOUTS));

  if (replacing.length === 0) assertAllowed(kind, changes);
  if (context && replacing.length > 0) planDelete(context, state);
  else if (context) {
    holdInPlan(context, state, !isIdle);
    nameUndecided(context, changes);
    nameLeft(context, changes);
    if (!isIdle)
      nameTrusted(
        context,
        stored,
        { state, inputs: pickFields(inputs, (name) => edited.includes(name)) },
        changes,
      );
    if (address && !keepsAddress) notePlannedMove(context, state, address);
  }
  if (isIdle) return { planned: prior, replaces: [], adopted };

  const values = objectOf(attributes, (each) => {
    const moves = edited.includes(each.key) || made.some(({ name }) => name === each.key);
    if (each.input === "none")
      return made.length === 0 || isLasting(kind, each, keepsAddress)
        ? partOf(prior, each.name)
        : CTY_UNKNOWN;
    return moves ? (shaped(each, false) ?? unsetValue(each)) : partOf(prior, each.name);
  });
  const id = !address ? CTY_UNKNOWN : keepsAddress ? partOf(prior, ID) : idOf(kind, { ...state, address });
  // Terraform passes over an attribute whose planned value is its prior one.
  const replaces = attributes
    .filter(
      ({ name, key = "" }) =>
        replacing.includes(key) && !isDeepStrictEqual(values[name], partOf(prior, name)),
    )
    .map(({ name }) => name);
  return {
    planned: { ...values, [ID]: id, [NOTES]: CTY_UNKNOWN, [TIMEOUTS]: partOf(config, TIMEOUTS) },
    replaces: replaces.length === 0 && replacing.length > 0 ? [NOTES] : replaces,
    adopted,
  };
}
