import { isFields, member, pickFields, type Fields, type Value } from "../values/value.js";
import { parseJson, printJson } from "../values/wire.js";

/** The output that holds the provider's own notes. Pulumi shows no key that starts with two underscores. */
export const NOTES = "__specsmith";
const NOTES_VERSION = 1;

/** Marks inputs that an import read from the API, as opposed to those that a program set. */
export const IMPORTED = "__imported";

export interface State {
  /** The outputs, by code name. */
  readonly fields: Fields;
  /** One value for each part of the resource's id. */
  readonly address: readonly Value[];
  /** The base URL at which the object was last seen. */
  readonly baseUrl: string;
  /** Paths whose values reads do not return, or return masked. */
  readonly unread: readonly string[];
  /** Fields that were written and not yet read back. The next read shows how the API keeps them. */
  readonly unconfirmed: readonly string[];
  /** Inputs that a failed operation left unapplied, or that the API ignored. */
  readonly pending: readonly string[];
  /** Tells this object from a later one at the same address. An imported object has none. */
  readonly creation?: string;
}

export function encodeState({ fields, ...notes }: State): Fields {
  // JSON text keeps large integers away from Pulumi's doubles, and the notes out of its property diffs.
  return { ...fields, [NOTES]: printJson({ version: NOTES_VERSION, ...notes } as Fields) };
}

/** Refuses outputs that another plugin wrote, before anything is sent for them. */
export function decodeState(outputs: Fields): State {
  const text = member(outputs, NOTES);
  const notes = typeof text === "string" ? parseJson(text) : undefined;
  if (!isFields(notes)) {
    throw new Error(
      "This resource's state was written by another provider, such as the official one, so it has been left untouched. " +
        "To move it over, run `pulumi state delete URN`, which keeps the object itself, and then adopt the object with the `import` resource option.",
    );
  }
  const { version, ...rest } = notes;
  if (version !== NOTES_VERSION) {
    throw new Error(
      "This resource's state was written by a newer specsmith. Upgrade it and generate the package again.",
    );
  }
  return {
    ...(rest as unknown as Omit<State, "fields">),
    fields: pickFields(outputs, (key) => key !== NOTES),
  };
}
