import type { RestField } from "../../../model/rest.js";
import { Payloads } from "../document/payloads.js";
import { fieldsBelow, gatherFields, newDraft, type FieldDraft, type Sides } from "../infer/field-drafts.js";
import { FieldRules } from "./field-rules.js";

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
