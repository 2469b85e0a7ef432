// From the core's values to Terraform's.
import { isUnreadable } from "../lifecycle/observe.js";
import { propertyPath } from "../values/check.js";
import { MOST_LENIENT, pairItems, satisfies } from "../values/compare.js";
import { printJson } from "../values/json.js";
import type { SchemaNode } from "../values/schema-node.js";
import { isEmpty, isFields, isList, isScalar, member, pickFields, type Value } from "../values/value.js";
import { elementNode, nestedIn, type Attribute, type AttributeType } from "./attributes.js";
import {
  holdsUnknown,
  isCtyList,
  isUnknown,
  mapElements,
  partOf,
  withoutUnknowns,
  type Cty,
  type CtyObject,
} from "./cty.js";
import { valueOf } from "./inputs.js";
import { takesNull, toJsonText } from "./json-text.js";

/** Where a value is going, and what may keep it from there. */
export interface Outlet {
  readonly property: string;
  /** The attributes on the way. */
  readonly trail: readonly Attribute[];
  /** Whether a value must not be shown in an attribute that is not sensitive. */
  readonly isSecret: (value: Value, node: SchemaNode) => boolean;
  /** Told of each value that is given as null. */
  readonly withheld: (outlet: Outlet, why: "secret" | "type") => void;
}

/** For what the program itself has set. */
export const UNGUARDED: Outlet = { property: "", trail: [], isSecret: () => false, withheld: () => {} };

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[-+]?\d{1,3})?$/i;

export function into(outlet: Outlet, attribute: Attribute): Outlet {
  return {
    ...outlet,
    property: propertyPath(outlet.property, attribute.name),
    trail: [...outlet.trail, attribute],
  };
}

/** What an attribute holds of an object. */
export function heldBy({ key, node }: Attribute, object: Value | undefined): Value | undefined {
  if (key !== undefined) return member(object, key);
  const undeclared = isFields(object) ? pickFields(object, (each) => !node.fields.has(each)) : {};
  return isEmpty(undeclared) ? undefined : undeclared;
}

export function objectOf(attributes: readonly Attribute[], each: (attribute: Attribute) => Cty): CtyObject {
  return Object.fromEntries(attributes.map((attribute) => [attribute.name, each(attribute)]));
}

/** Go refuses text that is not UTF-8, which half a surrogate pair is not. */
function wellFormed(text: string): string {
  return /\p{Cs}/u.test(text) ? Buffer.from(text).toString() : text;
}

function scalarOf(kind: AttributeType["kind"], value: Value): Cty | undefined {
  if (kind === "string") return wellFormed(isScalar(value) ? String(value) : printJson(value));
  const text = isScalar(value) ? String(value) : "";
  if (kind === "bool") return text === "true" || text === "false" ? text === "true" : undefined;
  // As text, a fraction is read to the very number that a config would give.
  return kind !== "number" || !NUMBER.test(text)
    ? undefined
    : Number.isSafeInteger(Number(text)) && !text.includes(".")
      ? Number(text)
      : text;
}

export function ctyOf(type: AttributeType, value: Value | undefined, node: SchemaNode, outlet: Outlet): Cty {
  if (value == null) return null;
  if (type.kind === "json") return wellFormed(toJsonText(value, node));
  if (type.kind === "object" && isFields(value))
    return objectOf(type.attributes, (each) => attributeValue(each, heldBy(each, value), into(outlet, each)));
  if ("element" in type && (type.kind === "map" ? isFields(value) : isList(value)))
    return mapElements(value as Cty, (each) =>
      ctyOf(type.element, each as Value, elementNode(type, node), outlet),
    );
  const scalar = scalarOf(type.kind, value);
  if (scalar === undefined && !isEmpty(value)) outlet.withheld(outlet, "type");
  return scalar ?? null;
}

export function attributeValue(
  { type, node, input, sensitive }: Attribute,
  value: Value | undefined,
  outlet: Outlet,
): Cty {
  // A config that is generated for an import cannot leave a required attribute out.
  const showsNull = type.kind === "json" && input === "required" && takesNull(node);
  if (value == null && showsNull && !isUnreadable(value, node)) return toJsonText(null, node);
  if (value == null || sensitive || nestedIn(type) || !outlet.isSecret(value, node))
    return ctyOf(type, value, node, outlet);
  outlet.withheld(outlet, "secret");
  return null;
}

/** For each item of a planned list, the server's item that stands for it. */
function partnersOf(
  element: AttributeType,
  planned: readonly Cty[],
  live: readonly Value[],
  node: SchemaNode,
): (Value | undefined)[] {
  const wanted = planned.map((item) => valueOf(element, withoutUnknowns(item), node) ?? null);
  const spots = pairItems(live, wanted, (have, want) => satisfies(have, want, node, MOST_LENIENT));
  return spots.map((spot, index) => live[spot ?? (spots.includes(index) ? -1 : index)]);
}

function filledWithin(
  type: AttributeType,
  planned: Cty,
  live: Value | undefined,
  node: SchemaNode,
  outlet: Outlet,
): Cty {
  if (!holdsUnknown(planned)) return planned;
  if (type.kind === "object")
    return objectOf(type.attributes, (each) =>
      filled(each, partOf(planned, each.name), heldBy(each, live), into(outlet, each)),
    );
  if (!("element" in type)) return ctyOf(type, live, node, outlet);
  const inner = elementNode(type, node);
  const partners = isCtyList(planned)
    ? partnersOf(type.element, planned, isList(live) ? live : [], inner)
    : live;
  return mapElements(planned, (each, key) =>
    filledWithin(type.element, each, member(partners as Value, String(key)), inner, outlet),
  );
}

/** `planned` with the server's values in place of its unknowns, and nowhere else: that is Terraform's rule. */
export function filled(attribute: Attribute, planned: Cty, live: Value | undefined, outlet: Outlet): Cty {
  return isUnknown(planned)
    ? attributeValue(attribute, live, outlet)
    : filledWithin(attribute.type, planned, live, attribute.node, outlet);
}
