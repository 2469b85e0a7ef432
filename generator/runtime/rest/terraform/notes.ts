// The core's state, which is kept whole in one attribute. The other attributes only show it, so they can come and go.
import type { State } from "../lifecycle/state.js";
import { parseJson, printJson } from "../values/json.js";
import { isFields, type Fields } from "../values/value.js";
import { NOTES } from "./blocks.js";
import { partOf, type Cty } from "./cty.js";

const NOTES_VERSION = 1;

/** In ASCII, as Terraform would normalise other text. */
export function encodeNotes(state: State): string {
  const text = printJson({ version: NOTES_VERSION, ...state } as unknown as Fields);
  return text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function stateIn(resource: Cty): State {
  const text = partOf(resource, NOTES);
  const notes = typeof text === "string" ? parseJson(text) : undefined;
  if (!isFields(notes)) {
    throw new Error(
      "This resource's state was written by another provider, so it has been left untouched.\n" +
        "To move it over, run `terraform state rm ADDRESS`, which keeps the object itself, and then import the object.",
    );
  }
  const { version, ...state } = notes;
  if (version !== NOTES_VERSION)
    throw new Error(
      "This resource's state was written by a newer specsmith. Upgrade it and generate the provider again.",
    );
  return state as unknown as State;
}
