import type { TypeRef } from "../../../model/types.js";
import { isScalar, membersOf } from "../document/payloads.js";
import { guessed, stated, type Fact } from "./fact.js";

const SAYS_UNORDERED =
  /\bunordered\b|\b(?:any|no particular|arbitrary) order\b|\border (?:does not|doesn't) matter|\border is not (?:significant|important|preserved|guaranteed)/i;

function listsIn(type: TypeRef): (TypeRef & { kind: "array" })[] {
  return membersOf(type).flatMap((each) =>
    each.kind === "map" ? listsIn(each.values) : each.kind === "array" ? each : [],
  );
}

/** Whether a field's lists are known to be sets. Order counts in any other. */
export function inferSet(type: TypeRef, doc = ""): Fact<true> | undefined {
  if (isScalar(type)) return undefined;
  const lists = listsIn(type);
  if (lists.length === 0) return undefined;
  if (lists.every(({ unordered }) => unordered)) return stated(true, "its schema marks it as a set");
  return SAYS_UNORDERED.test(doc)
    ? guessed(true, "its description says that order does not matter")
    : undefined;
}
