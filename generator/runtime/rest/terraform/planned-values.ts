// The values that a plan gives to what a config sets.
import { isNeverRead } from "../lifecycle/observe.js";
import type { SchemaNode } from "../values/schema-node.js";
import { hasUnknown, member, memberOrNull, type Value } from "../values/value.js";
import { elementNode, nestedIn, type Attribute, type AttributeType } from "./attributes.js";
import { CTY_UNKNOWN, isUnknown, mapElements, partOf, type Cty } from "./cty.js";
import { valueOf } from "./inputs.js";
import { heldBy, objectOf } from "./outputs.js";

export interface Shaping {
  /** Whether the state's value for a scalar, or for JSON text, may stand for the config's. */
  readonly isSame: (prior: Value, given: Value, node: SchemaNode) => boolean;
  /** What the config leaves unset keeps its value. Otherwise it is not known until the write. */
  readonly keepsUnset: boolean;
}

const AFRESH: Shaping = { isSame: () => false, keepsUnset: false };

export function unsetValue({ node, key }: Attribute): Cty {
  return key !== undefined && isNeverRead(node) && node.field?.input !== "none" ? null : CTY_UNKNOWN;
}

/** The config's own shape, in which each leaf is the config's or the state's, as Terraform demands. */
export function plannedValue(
  type: AttributeType,
  node: SchemaNode,
  given: Cty,
  prior: Cty = null,
  shaping = AFRESH,
): Cty {
  if (given === null || isUnknown(given)) return given;
  if (type.kind === "object") {
    return objectOf(type.attributes, (each) => {
      const [own, was] = [partOf(given, each.name), partOf(prior, each.name)];
      if (own !== null) return plannedValue(each.type, each.node, own, was, shaping);
      return shaping.keepsUnset ? was : each.input === "required" ? null : unsetValue(each);
    });
  }
  if ("element" in type) {
    const element = (each: Cty, key: string | number): Cty =>
      plannedValue(type.element, elementNode(type, node), each, partOf(prior, key), shaping);
    return nestedIn(type) ? mapElements(given, element) : given;
  }
  const [was, now] = [valueOf(type, prior, node), valueOf(type, given, node)];
  return was !== undefined && now !== undefined && !hasUnknown([was, now]) && shaping.isSame(was, now, node)
    ? prior
    : given;
}

/** A state's value without the attributes that the input `applied` left to the server. */
export function configuredPart(type: AttributeType, prior: Cty, applied: Value | undefined): Cty {
  if (prior === null || !nestedIn(type)) return prior;
  if ("element" in type)
    return mapElements(prior, (each, key) =>
      configuredPart(type.element, each, member(applied, String(key))),
    );
  return objectOf(nestedIn(type) ?? [], (each) => {
    const own = partOf(prior, each.name);
    const wasSet =
      each.key === undefined
        ? own === "{}" || heldBy(each, applied) !== undefined
        : memberOrNull(applied, each.key) !== undefined;
    return wasSet ? configuredPart(each.type, own, heldBy(each, applied)) : null;
  });
}
