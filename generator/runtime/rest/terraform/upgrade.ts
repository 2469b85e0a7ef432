// Fits a stored state to the present schema. What no longer fits is null until the next read fills it in.
import { isFields, isList, member, type Value } from "../values/value.js";
import type { Attribute, AttributeType } from "./attributes.js";
import { ID, NOTES, TIMED_OPERATIONS, TIMEOUTS } from "./blocks.js";
import { mapElements, type Cty, type CtyObject } from "./cty.js";
import { objectOf } from "./outputs.js";

const TEXT: AttributeType = { kind: "string" };

function fitted(type: AttributeType, stored: Value | undefined): Cty {
  if (type.kind === "object")
    return isFields(stored)
      ? objectOf(type.attributes, (each) => fitted(each.type, member(stored, each.name)))
      : null;
  if ("element" in type) {
    const fits = type.kind === "map" ? isFields(stored) : isList(stored);
    return fits ? mapElements(stored as Cty, (each) => fitted(type.element, each as Value)) : null;
  }
  if (type.kind === "number")
    return typeof stored === "number" || typeof stored === "bigint" ? String(stored) : null;
  return typeof stored === (type.kind === "bool" ? "boolean" : "string") ? (stored as Cty) : null;
}

export function upgraded(attributes: readonly Attribute[], stored: Value): CtyObject {
  const timeouts = member(stored, TIMEOUTS);
  const texts = (from: Value, names: readonly string[]): CtyObject =>
    Object.fromEntries(names.map((name) => [name, fitted(TEXT, member(from, name))]));
  return {
    ...objectOf(attributes, ({ name, type }) => fitted(type, member(stored, name))),
    ...texts(stored, [ID, NOTES]),
    [TIMEOUTS]: timeouts === undefined ? null : texts(timeouts, TIMED_OPERATIONS),
  };
}
