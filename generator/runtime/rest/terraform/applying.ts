// Carries out a planned change, and gives the value that Terraform then stores.
import type { ResourceContext } from "../lifecycle/context.js";
import { createResource } from "../lifecycle/create.js";
import { deleteResource } from "../lifecycle/delete.js";
import { adoptInputs } from "../lifecycle/plan.js";
import { Unfinished } from "../lifecycle/progress.js";
import type { State } from "../lifecycle/state.js";
import { updateResource } from "../lifecycle/update.js";
import { pickFields } from "../values/value.js";
import { withoutUnknowns, type Cty } from "./cty.js";
import type { Exchange } from "./exchange.js";
import type { Handover } from "./handover.js";
import { appliedView, currentView, type Kind } from "./view.js";

export interface Applying {
  readonly kind: Kind;
  readonly context: ResourceContext;
  readonly exchange: Exchange;
  readonly handover: Handover;
}

export async function applyChange(
  { kind, context, exchange, handover: { inputs, adopted = [] } }: Applying,
  stored: State | undefined,
  planned: Cty,
): Promise<Cty> {
  // The plan's reservation has done its work.
  context.holdings.setHeld(context.owner, []);
  if (stored && planned === null) return deleteResource(context, stored).then(() => null);
  if (!inputs) throw new Error("The plan has not handed over the inputs, so nothing was changed.");
  exchange.learn(kind, { fields: inputs });
  const taken = pickFields(inputs, (name) => adopted.includes(name));
  try {
    const state = await (stored
      ? updateResource(context, { state: adoptInputs(kind, stored, taken), inputs, ignored: [] })
      : createResource(context, inputs));
    return appliedView(kind, state, planned, exchange.outlet(kind));
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
    exchange.learn(kind, error.state);
    exchange.fail(error);
    return currentView(kind, error.state, withoutUnknowns(planned), exchange.outlet(kind, null));
  }
}
