import type { JsonPath } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { ANY, type TypeRef } from "../../../model/types.js";
import { hasKind, isScalar, itemsOf, membersOf, type Payloads } from "../document/payloads.js";
import type { FieldRules } from "../overrides/field-rules.js";
import { bare } from "../words.js";

/** One field to be, with all that requests and responses declare for it. */
export interface Slot {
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
}

export function newSlot(key: string, rest: Partial<Slot> = {}): Slot {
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
function joinRespelt(slots: Map<string, Slot>): void {
  const sentOnly = new Map(
    [...slots.values()]
      .filter(({ outputs }) => outputs.length === 0)
      .map((slot) => [bare(slot.wireName), slot]),
  );
  if (sentOnly.size === 0) return;
  for (const [key, { inputs, outputs, read }] of slots) {
    const sent = inputs.length === 0 ? sentOnly.get(bare(key)) : undefined;
    if (!sent || sent.outputs.length > 0) continue;
    Object.assign(sent, { outputs, read, readAt: [key], keys: [...sent.keys, key] });
    slots.delete(key);
  }
}

function gather({ inputs, outputs }: Sides): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  const slotOf = ({ wireName }: RestField): Slot => {
    let slot = slots.get(wireName);
    if (!slot) slots.set(wireName, (slot = newSlot(wireName)));
    return slot;
  };
  for (const [index, fields] of inputs.entries()) {
    for (const field of fields) {
      if (field.input === "none") continue;
      // Only the create can make an input required: an update can repeat what was read.
      slotOf(field).inputs.push(
        index > 0 && field.input === "required" ? { ...field, input: "optional" } : field,
      );
    }
  }
  for (const [index, fields] of outputs.entries()) {
    for (const field of fields) {
      if (field.output === "never") continue;
      const slot = slotOf(field);
      slot.outputs.push(field);
      slot.read ||= index === 0;
    }
  }
  if (inputs.length > 0 && inputs[0] !== outputs[0]) joinRespelt(slots);
  return slots;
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

/** The fields of an object, with those that the rules below `prefix` add to it or lift into it. */
export function slotsOf(
  payloads: Payloads,
  sides: Sides,
  rules: FieldRules,
  prefix: string,
): Map<string, Slot> {
  const slots = gather(sides);
  if (!rules.reachBelow(prefix)) return slots;

  for (const [fullKey, rule] of rules.entries) {
    const key = fullKey.slice(prefix.length);
    if (!fullKey.startsWith(prefix) || slots.has(key)) continue;
    const path = key.split(".");
    if (rule.lift && prefix === "") {
      const descend = (fields: readonly RestField[]): readonly RestField[] =>
        fieldsBelow(payloads, fields, path.slice(0, -1));
      const nested = gather({ inputs: sides.inputs.map(descend), outputs: sides.outputs.map(descend) });
      const wireName = path.at(-1) ?? key;
      const found = nested.get(wireName) ?? (rule.add ? newSlot(wireName) : undefined);
      if (found) slots.set(key, { ...found, keys: [key], path, readAt: path });
    } else if (rule.add && !rule.lift && path.length === 1) {
      slots.set(key, newSlot(key));
    }
  }
  return slots;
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
 * takes the responses out of `slot` and returns them as a field of their own.
 */
export function splitOff(payloads: Payloads, slot: Slot): Slot | undefined {
  const [[sent], [returned]] = [slot.inputs, slot.outputs];
  if (!sent || !returned || sent === returned || comparable(sent.type, returned.type)) return undefined;
  const { outputs } = slot;
  const path = slot.readAt ?? [slot.wireName];
  const echo = echoOf(payloads, sent.type, returned.type);
  slot.readAt = echo ? [...path, ...echo] : null;
  slot.outputs = [];
  slot.read &&= echo !== undefined;
  return newSlot(`${slot.wireName}Details`, { path: undefined, outputs, readAt: path });
}
