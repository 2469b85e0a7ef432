// From Terraform's values to the core's.
import { checkInputs, propertyPath, type Problem } from "../values/check.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isFields, UNKNOWN, type Fields, type Value } from "../values/value.js";
import { elementNode, type Attribute, type AttributeType } from "./attributes.js";
import { isCtyList, isCtyObject, isUnknown, partOf, type Cty } from "./cty.js";
import { fromJsonText, takesNull } from "./json-text.js";

interface Place {
  readonly property: string;
  readonly problems: Problem[];
}

function numberOf(given: Cty): Value {
  const text = String(given);
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}

function report({ property, problems }: Place, reason: string): typeof UNKNOWN {
  problems.push({ property, reason: `${property} ${reason}` });
  return UNKNOWN;
}

function jsonOf(text: string, node: SchemaNode, place: Place): Value {
  const value = fromJsonText(text, node);
  if (value === undefined) return report(place, "must be JSON, as `jsonencode` gives it");
  if (value !== null || takesNull(node)) return value;
  const hint = node.accepts("string") ? '. For the string, write `jsonencode("null")`' : "";
  return report(place, `cannot be JSON null${hint}`);
}

function objectOf(
  attributes: readonly Attribute[],
  given: Cty,
  { property, problems }: Place,
): Fields | typeof UNKNOWN {
  const entries: [string, Value | undefined][] = [];
  for (const { name, key, type, node, input } of attributes) {
    const place = { property: propertyPath(property, name), problems };
    const value = input === "none" ? undefined : valueOf(type, partOf(given, name), node, place);
    if (key !== undefined) entries.push([key, value]);
    else if (value === UNKNOWN) return UNKNOWN;
    else if (isFields(value) && Object.keys(value).every((each) => !node.fields.has(each)))
      entries.push(...Object.entries(value));
    else if (value !== undefined)
      report(place, "must be a JSON object, with no key that has an attribute of its own");
  }
  return fieldsOf(entries);
}

export function valueOf(
  type: AttributeType,
  given: Cty,
  node: SchemaNode,
  place: Place = { property: "", problems: [] },
): Value | undefined {
  if (given === null) return undefined;
  if (isUnknown(given)) return UNKNOWN;
  if (type.kind === "object") return objectOf(type.attributes, given, place);
  if ("element" in type) {
    const element = (each: Cty, property: string): Value =>
      valueOf(type.element, each, elementNode(type, node), { ...place, property }) ?? null;
    if (isCtyList(given)) return given.map((each, index) => element(each, `${place.property}[${index}]`));
    return fieldsOf(
      Object.entries(isCtyObject(given) ? given : {}).map(([key, each]) => [
        key,
        element(each, propertyPath(place.property, key)),
      ]),
    );
  }
  if (type.kind === "json") return jsonOf(String(given), node, place);
  return type.kind === "number" ? numberOf(given) : (given as Value);
}

export function isJsonNull({ type, node }: Attribute, given: Cty): boolean {
  return type.kind === "json" && valueOf(type, given, node) === null;
}

/** The fields that a config sets, unchecked. */
export function fieldsIn(attributes: readonly Attribute[], config: Cty, problems: Problem[] = []): Fields {
  const fields = objectOf(attributes, config, { property: "", problems });
  return isFields(fields) ? fields : {};
}

export function inputsIn(attributes: readonly Attribute[], config: Cty, node: SchemaNode): Fields {
  return checkInputs(fieldsIn(attributes, config), node).inputs;
}
