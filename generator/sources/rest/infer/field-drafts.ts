import type { RestField } from "../../../model/rest.js";
import type { JsonPath } from "../../../model/rest-api.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import { hasKind, isScalar, itemsOf, membersOf, Payloads } from "../document/payloads.js";
import { bare } from "../words.js";

/** One field to be, with all that requests and responses declare for it. */
export interface FieldDraft {
  /** The names by which overrides may refer to it, from the object that holds it. */
  keys: string[];
  /** Its place in a body; undefined for one that no body carries. */
  path: JsonPath | undefined;
  wireName: string;
  /** The declarations in requests, the create's first. */
  inputs: RestField[];
  outputs: RestField[];
  /** Whether a read declares it, as opposed to only the response to a create. */
  read?: boolean;
  /** A name in place of the one that `wireName` gives. */
  name?: string;
  /** In place of what `inputs` say. */
  input?: RestField["input"];
  readAt?: JsonPath | null;
}

/** The declarations of an object in each request and each response: the create's and the read's first. */
export interface Sides {
  readonly inputs: readonly (readonly RestField[])[];
  readonly outputs: readonly (readonly RestField[])[];
  /** The read only says whether the object is there. */
  readonly readsNothing?: boolean;
}

export function newDraft(key: string, rest: Partial<FieldDraft> = {}): FieldDraft {
  return { keys: [key], path: [key], wireName: key, inputs: [], outputs: [], ...rest };
}

/** A declaration for a value that the document gives no name. */
export function plainField(
  wireName: string,
  type: TypeRef = ANY,
  input: RestField["input"] = "optional",
): RestField {
  return { name: wireName, wireName, type, input, output: "maybe" };
}

/** Joins what is only sent under one spelling, as FriendlyName, with what is only returned under another. */
function joinRespelt(drafts: Map<string, FieldDraft>): void {
  const sentOnly = new Map(
    [...drafts.values()]
      .filter(({ outputs }) => outputs.length === 0)
      .map((draft) => [bare(draft.wireName), draft]),
  );
  if (sentOnly.size === 0) return;
  for (const [key, { inputs, outputs, read }] of drafts) {
    const sent = inputs.length === 0 ? sentOnly.get(bare(key)) : undefined;
    if (!sent || sent.outputs.length > 0) continue;
    Object.assign(sent, { outputs, read, readAt: [key], keys: [...sent.keys, key] });
    drafts.delete(key);
  }
}

export function gatherFields({ inputs, outputs }: Sides): Map<string, FieldDraft> {
  const drafts = new Map<string, FieldDraft>();
  const draftOf = ({ wireName }: RestField): FieldDraft => {
    let draft = drafts.get(wireName);
    if (!draft) drafts.set(wireName, (draft = newDraft(wireName)));
    return draft;
  };
  for (const [index, fields] of inputs.entries()) {
    for (const field of fields) {
      if (field.input === "none") continue;
      // Only the create can make an input required: an update can repeat what was read.
      draftOf(field).inputs.push(
        index > 0 && field.input === "required" ? { ...field, input: "optional" } : field,
      );
    }
  }
  for (const [index, fields] of outputs.entries()) {
    for (const field of fields) {
      if (field.output === "never") continue;
      const draft = draftOf(field);
      draft.outputs.push(field);
      draft.read ||= index === 0;
    }
  }
  if (inputs.length > 0 && inputs[0] !== outputs[0]) joinRespelt(drafts);
  return drafts;
}

/** The declarations in the object at `path` below these. */
export function fieldsBelow(
  payloads: Payloads,
  fields: readonly RestField[],
  path: JsonPath,
): readonly RestField[] {
  return path.reduce(
    (inner, step) => payloads.fields(inner.find(({ wireName }) => wireName === step)?.type),
    fields,
  );
}

/** Whether a value sent as `sent` can be what comes back as `returned`. */
function comparable(sent: TypeRef, returned: TypeRef): boolean {
  if (returned.kind === "any") return true;
  return membersOf(sent).every((member) => {
    if (member.kind === "array")
      return hasKind(returned, "array") && comparable(member.items, itemsOf(returned) ?? ANY);
    if (member.kind === "object" || member.kind === "map")
      return hasKind(returned, "object") || hasKind(returned, "map");
    // Form APIs offer "" beside any type, to unset it.
    const unsets = member.kind === "string" && member.values?.join() === "";
    return !isScalar(member) || unsets || membersOf(returned).some(isScalar);
  });
}

/** Where a response repeats a reference that was sent bare: the `id` of an object, or the `value` of a choice. */
function echoOf(payloads: Payloads, sent: TypeRef, returned: TypeRef): JsonPath | undefined {
  const [sentItems, returnedItems] = [itemsOf(sent), itemsOf(returned)];
  if (sentItems && returnedItems) {
    const within = echoOf(payloads, sentItems, returnedItems);
    return within && ["*", ...within];
  }
  if (!membersOf(sent).every((member) => isScalar(member) || member.kind === "null")) return undefined;
  const value = payloads.field(returned, "value");
  if (value && hasKind(sent, "string") && hasKind(value.type, "string")) return ["value"];
  const id = payloads.field(returned, "id");
  return id && hasKind(sent, "integer") && hasKind(id.type, "integer") ? ["id"] : undefined;
}

/**
 * Where one name is sent in one shape and returned in another, as an id that comes back as a whole object,
 * takes the responses out of `draft` and returns them as a field of their own.
 */
export function splitOff(payloads: Payloads, draft: FieldDraft): FieldDraft | undefined {
  const [[sent], [returned]] = [draft.inputs, draft.outputs];
  if (!sent || !returned || sent === returned || comparable(sent.type, returned.type)) return undefined;
  const { outputs } = draft;
  const path = draft.readAt ?? [draft.wireName];
  const echo = echoOf(payloads, sent.type, returned.type);
  draft.readAt = echo ? [...path, ...echo] : null;
  draft.outputs = [];
  draft.read &&= echo !== undefined;
  return newDraft(`${draft.wireName}Details`, { path: undefined, outputs, readAt: path });
}
