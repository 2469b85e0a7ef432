import { reach } from "../../../model/reach.js";
import type { ApiResource } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import { typeAt } from "../../../model/types.js";
import { singular, wordsOf } from "../words.js";
import type { PendingType } from "./type-table.js";

const ORDERED_NAME =
  /^(?:arg|argv|argument|cmd|command|entrypoint|step|stage|order|priority|precedence|sequence|chain|path|hop|rule|nameserver|resolver|dns|cipher|fallback|middleware)$/;
const SAYS_ORDERED =
  /\bin (?:the )?order\b(?! to| for)|\border(?:ed| matters| is (?:significant|important))\b|\bprecedence\b/i;
const SAYS_UNORDERED =
  /\bunordered\b|\b(?:any|no particular|arbitrary) order\b|\border (?:does not|doesn't|is not)\b/i;

function withOrder(field: RestField): RestField {
  const { type, wireName, doc = "" } = field;
  if (type.kind !== "array" || type.unordered !== undefined || SAYS_UNORDERED.test(doc)) return field;
  const words = singular(wordsOf(wireName));
  const named = [words.at(-1), words.slice(-2).join("")].some((word = "") => ORDERED_NAME.test(word));
  return named || SAYS_ORDERED.test(doc) ? { ...field, type: { ...type, unordered: false } } : field;
}

/**
 * Marks the lists whose name or description says that their order matters, so that a reordering is drift.
 * Only lists that an update can put right are marked: elsewhere the guess could replace an object.
 */
export function markOrderedLists(types: readonly PendingType[], resources: readonly ApiResource[]): void {
  const updatable: RestField[] = [];
  const fixed: RestField[] = [];
  for (const { type, updates } of resources) {
    const root = typeAt(types, type);
    const names = new Set(updates.flatMap(({ fields }) => fields));
    for (const field of root.properties) {
      if (field.input !== "none") (names.has(field.name) ? updatable : fixed).push(field);
    }
    root.properties = root.properties.map((field) => (names.has(field.name) ? withOrder(field) : field));
  }
  const frozen = reach(types, fixed).plain;
  for (const id of reach(types, updatable).plain) {
    const type = typeAt(types, id);
    if (!frozen.has(id)) type.properties = type.properties.map(withOrder);
  }
}
