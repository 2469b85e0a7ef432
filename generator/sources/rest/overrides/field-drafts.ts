import type { RestField } from "../../../model/rest.js";
import { Payloads } from "../document/payloads.js";
import {
  fieldsBelow,
  gatherFields,
  newDraft,
  splitOff,
  type FieldDraft,
  type Sides,
} from "../infer/field-drafts.js";
import { FieldRules, type FieldRule } from "./field-rules.js";

/** The fields of an object, with those that the rules below `prefix` add to it or lift into it. */
export function draftsOf(
  payloads: Payloads,
  sides: Sides,
  rules: FieldRules,
  prefix: string,
): Map<string, FieldDraft> {
  const drafts = gatherFields(sides);
  if (!rules.reachBelow(prefix)) return drafts;

  for (const [fullKey, rule] of rules.entries) {
    const key = fullKey.slice(prefix.length);
    if (!fullKey.startsWith(prefix) || drafts.has(key)) continue;
    const path = key.split(".");
    if (rule.lift && prefix === "") {
      const descend = (fields: readonly RestField[]): readonly RestField[] =>
        fieldsBelow(payloads, fields, path.slice(0, -1));
      const nested = gatherFields({ inputs: sides.inputs.map(descend), outputs: sides.outputs.map(descend) });
      const wireName = path.at(-1) ?? key;
      const found = nested.get(wireName) ?? (rule.add ? newDraft(wireName) : undefined);
      if (found) drafts.set(key, { ...found, keys: [key], path, readAt: path });
    } else if (rule.add && !rule.lift && path.length === 1) {
      drafts.set(key, newDraft(key));
    }
  }
  return drafts;
}

/** A draft that becomes a field, with its rule and the key under which that was found. */
export interface KeptField {
  readonly draft: FieldDraft;
  readonly rule: FieldRule | undefined;
  readonly key: string;
}

/** The drafts that the rules below `prefix` keep. One that is sent and returned in different shapes gives two. */
export function keptFields(
  payloads: Payloads,
  drafts: Iterable<FieldDraft>,
  sides: Sides,
  rules: FieldRules,
  prefix: string,
): KeptField[] {
  const kept: KeptField[] = [];
  const queue = [...drafts];
  for (const draft of queue) {
    const key = draft.keys.find((each) => rules.has(prefix + each)) ?? draft.keys[0] ?? "";
    // A lifted field has left the object that held it.
    if (prefix !== "" && rules.peek(prefix + key)?.lift) continue;
    const rule = rules.take(prefix + key);
    if (rule?.drop || (rule?.output === "never" && sides.inputs.length === 0)) continue;
    const settled = rule?.schema || rule?.readAt || rule?.output === "never";
    const details = settled ? undefined : splitOff(payloads, draft);
    if (details) queue.push(details);
    kept.push({ draft, rule, key });
  }
  return kept;
}
