// A resource's state as Pulumi keeps it: its outputs, with the provider's notes among them.
import { createHash } from "node:crypto";
import { secretParts, shownId } from "../lifecycle/address.js";
import { adoptInputs, lastingInputs, type Subject } from "../lifecycle/plan.js";
import { excluding, type State } from "../lifecycle/state.js";
import { withApplied } from "../lifecycle/verdict.js";
import { parseJson, printJson } from "../values/json.js";
import { isFields, keysOf, member, pickFields, type Fields, type Value } from "../values/value.js";
import { asSecret, holdsWrapped, revealed, type Secrets } from "./secrets.js";

/** The output that holds the provider's own notes. Pulumi shows no key that starts with two underscores. */
export const NOTES = "__specsmith";
const NOTES_VERSION = 2;

/** Marks inputs that an import read from the API, as opposed to those that a program set. */
export const IMPORTED = "__imported";

export interface Codec extends Subject {
  readonly urn: string;
  readonly secrets: Secrets;
}

export interface Saved {
  readonly id: string;
  readonly outputs: Fields;
}

interface FirstNotes extends Pick<State, "address" | "baseUrl" | "unconfirmed" | "pending"> {
  readonly unread: readonly string[];
  /** An imported object had none. */
  readonly creation?: string;
}

/** A name that the program chose is secret only if it says so. */
function hiddenParts(codec: Codec, address: readonly Value[]): Value[] {
  const { secrets } = codec;
  return secretParts(codec, address, (field, part) =>
    field === undefined ? secrets.repeats(String(part)) : secrets.marks(field),
  );
}

/** Makes the secrets in a state known, before a message can quote them. */
export function learnSecrets(
  codec: Codec,
  { fields, applied = {}, stored = {}, address }: Pick<State, "fields" | "address"> & Partial<State>,
): void {
  const { node, secrets } = codec;
  for (const each of [fields, applied, stored]) secrets.learn(each, node);
  secrets.remember(hiddenParts(codec, address));
}

export function encodeState(codec: Codec, state: State): Saved {
  const { node, secrets } = codec;
  const { fields, ...notes } = state;
  learnSecrets(codec, state);
  const hidden = hiddenParts(codec, state.address);
  // JSON text keeps large integers away from Pulumi's doubles, and the notes out of its property diffs.
  const text = printJson({ version: NOTES_VERSION, ...notes } as unknown as Fields);
  const isSecret =
    hidden.length > 0 || [notes.applied, notes.stored].some((each) => holdsWrapped(secrets.wrap(each, node)));
  return {
    id: shownId(state, hidden),
    outputs: { ...secrets.wrap(fields, node), [NOTES]: isSecret ? asSecret(text) : text },
  };
}

/** Version 1 kept no inputs, and took the engine's to be what the server held. */
function migrated(codec: Codec, notes: FirstNotes, fields: Fields, oldInputs: Fields): State {
  const { address, baseUrl, unread, unconfirmed, pending, creation } = notes;
  const inputs =
    IMPORTED in oldInputs
      ? {}
      : pickFields(lastingInputs(codec, oldInputs), (name) => !pending.includes(name));
  const state: State = {
    fields,
    address,
    baseUrl,
    applied: inputs,
    stored: {},
    blind: unread,
    unconfirmed: unconfirmed.filter((name) => name in inputs),
    pending,
    seen: unconfirmed.length === 0,
    imported: creation === undefined,
    claim: { id: creation ?? createHash("sha256").update(codec.urn).digest("hex").slice(0, 32), at: 0 },
  };
  // An import took on trust what reads withheld, and never stored it.
  const absent = keysOf(inputs).filter((name) => member(fields, name) === undefined);
  const adopted = adoptInputs(
    codec,
    { ...state, applied: {} },
    pickFields(inputs, (name) => state.imported === true || absent.includes(name)),
  );
  const others = excluding(keysOf(inputs), [...keysOf(adopted.applied), ...state.unconfirmed]);
  return withApplied(
    { ...adopted, applied: inputs, unconfirmed: state.unconfirmed },
    inputs,
    others,
    codec.node,
  );
}

/** The engine saves new inputs that needed no update without a word to the provider. */
function withEnginesInputs(codec: Codec, state: State, oldInputs: Fields): State {
  const dropped = keysOf(state.applied).filter(
    (name) => member(oldInputs, name) === undefined && member(state.fields, name) !== undefined,
  );
  const kept = withApplied(state, {}, excluding(dropped, state.pending), codec.node);
  return adoptInputs(codec, kept, oldInputs);
}

/** Refuses outputs that another plugin wrote. `inputs` are those that the engine saved beside them, if it says. */
export function decodeState(codec: Codec, wrapped: Fields, inputs: Fields | undefined): State {
  const { node, secrets } = codec;
  const text = revealed(member(wrapped, NOTES));
  const notes = typeof text === "string" ? parseJson(text) : undefined;
  if (!isFields(notes)) {
    throw new Error(
      "This resource's state was written by another provider, such as the official one, so it has been left untouched. " +
        "To move it over, run `pulumi state delete URN`, which keeps the object itself, and then adopt the object with the `import` resource option.",
    );
  }
  const { version, ...rest } = notes;
  if (version !== 1 && version !== NOTES_VERSION)
    throw new Error(
      "This resource's state was written by a newer specsmith. Upgrade it and generate the package again.",
    );

  const fields = secrets.unwrap(
    pickFields(wrapped, (key) => key !== NOTES),
    node,
  );
  const oldInputs = inputs && secrets.unwrap(inputs, node);
  const stored = { ...(rest as unknown as State), fields };
  const state =
    version === 1
      ? migrated(codec, rest as unknown as FirstNotes, fields, oldInputs ?? {})
      : oldInputs && !(IMPORTED in oldInputs)
        ? withEnginesInputs(codec, stored, oldInputs)
        : stored;
  learnSecrets(codec, state);
  return state;
}
