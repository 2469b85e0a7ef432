// A resource's state as the attributes that Terraform shows.
import { secretParts, shownId } from "../lifecycle/address.js";
import { isInSync } from "../lifecycle/drift.js";
import type { Subject } from "../lifecycle/plan.js";
import type { State } from "../lifecycle/state.js";
import { equal } from "../values/compare.js";
import { isEmpty, member } from "../values/value.js";
import type { Attribute } from "./attributes.js";
import { ID, NOTES, TIMEOUTS } from "./blocks.js";
import { CTY_UNKNOWN, isUnknown, partOf, type Cty, type CtyObject } from "./cty.js";
import { inputsIn, isJsonNull } from "./inputs.js";
import { encodeNotes } from "./notes.js";
import { ctyOf, filled, heldBy, into, objectOf, UNGUARDED, type Outlet } from "./outputs.js";
import { configuredPart, plannedValue } from "./planned-values.js";

export interface Kind extends Subject {
  readonly attributes: readonly Attribute[];
}

export function idOf(kind: Kind, state: Pick<State, "address" | "claim">): string {
  return shownId(state, secretParts(kind, state.address));
}

/** The state that a plan has led to. */
export function appliedView(kind: Kind, state: State, planned: Cty, outlet: Outlet): CtyObject {
  const id = partOf(planned, ID);
  return {
    ...objectOf(kind.attributes, (each) =>
      filled(each, partOf(planned, each.name), heldBy(each, state.fields), into(outlet, each)),
    ),
    [ID]: isUnknown(id) ? idOf(kind, state) : id,
    [TIMEOUTS]: partOf(planned, TIMEOUTS),
    [NOTES]: encodeNotes(state),
  };
}

/** An input that the server still holds keeps the program's spelling. All else is as the server has it. */
function keptOf(kind: Kind, attribute: Attribute, state: State, prior: Cty): Cty {
  const { name, key = "", type, node } = attribute;
  if (prior !== null && kind.resource.ignoreChangesOn?.includes(key)) return prior;
  // A server may show null as an empty value.
  if (isJsonNull(attribute, prior) && isEmpty(member(state.fields, key))) return prior;
  const applied = member(state.applied, key);
  if (applied === undefined || !isInSync(state, key, applied, kind.node)) return CTY_UNKNOWN;
  const configured = configuredPart(type, prior, applied);
  const isCurrent = equal(
    member(inputsIn([attribute], { [name]: configured }, kind.node), key),
    applied,
    node,
  );
  return plannedValue(type, node, isCurrent ? configured : ctyOf(type, applied, node, UNGUARDED));
}

/** The state after a read, or after a write that has failed. */
export function currentView(kind: Kind, state: State, prior: Cty, outlet: Outlet): CtyObject {
  const kept = objectOf(kind.attributes, (each) => keptOf(kind, each, state, partOf(prior, each.name)));
  return appliedView(
    kind,
    state,
    { ...kept, [ID]: CTY_UNKNOWN, [TIMEOUTS]: partOf(prior, TIMEOUTS) },
    outlet,
  );
}
