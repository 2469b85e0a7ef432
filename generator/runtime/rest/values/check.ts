import type { TypeRef } from "../../../model/types.js";
import type { SchemaNode } from "./schema-node.js";
import { isFields, isList, mapFields, member, UNKNOWN, type Fields, type Value } from "./value.js";
import { coerceScalar } from "./wire.js";

/** A reason never quotes the value, which may be secret. */
export interface Problem {
  readonly property: string;
  readonly reason: string;
  readonly missing?: boolean;
}

const KINDS: readonly TypeRef["kind"][] = [
  "string",
  "integer",
  "number",
  "boolean",
  "array",
  "object",
  "map",
];

/** A path as a program would write it: `rules[0].port`, or `labels["a.b"]`. */
export function propertyPath(parent: string, key: string): string {
  if (/^[A-Za-z_]\w*$/.test(key)) return parent === "" ? key : `${parent}.${key}`;
  return `${parent}["${key.replaceAll('"', '\\"')}"]`;
}

/** The keys in a property path. */
export function keysOfProperty(property: string): string[] {
  const steps = property.matchAll(/\["((?:\\.|[^"\\])*)"\]|\[([^\]]*)\]|([^.[]+)/g);
  return [...steps].map(([, quoted, index, name]) => quoted?.replaceAll('\\"', '"') ?? index ?? name ?? "");
}

function kindsOf(value: Value): readonly TypeRef["kind"][] {
  if (isList(value)) return ["array"];
  if (isFields(value)) return ["object", "map"];
  if (typeof value === "bigint" || Number.isInteger(value)) return ["integer", "number"];
  return [typeof value as "string" | "number" | "boolean"];
}

function checkFields(fields: Fields, node: SchemaNode, path: string, problems: Problem[]): Fields {
  const report = (key: string, reason: string, missing = false): void => {
    const property = propertyPath(path, key);
    problems.push({ property, reason: `${property} ${reason}`, missing });
  };
  for (const [name, { field, defaultsToNull }] of node.isUnion ? [] : node.fields) {
    if (field?.input === "required" && !defaultsToNull && member(fields, name) === undefined)
      report(name, "is required", true);
  }
  return mapFields(fields, (value, key) => {
    const declared = node.fields.get(key);
    // One resource's output is often handed to another as it is, with the fields that only the server sets.
    if (declared?.field?.input === "none" && !node.isUnion) {
      if (path === "") report(key, "is an output, and cannot be set");
      return undefined;
    }
    if (!declared && !node.isOpen && !key.startsWith("__")) report(key, "is not a known property");
    return checkValue(value, node.child(key), propertyPath(path, key), problems);
  });
}

/** Enum values are left to the API, because documents fall behind it. */
function checkValue(given: Value, node: SchemaNode, path: string, problems: Problem[]): Value {
  if (given === UNKNOWN || given === null) return given;
  const value = coerceScalar(given, node);
  if (!kindsOf(value).some((kind) => node.accepts(kind))) {
    const expected = KINDS.filter((kind) => node.accepts(kind)).join(" or ");
    problems.push({
      property: path,
      reason: `${path} must be of type ${expected}, not ${kindsOf(value)[0]}`,
    });
    return given;
  }
  if (typeof value === "number" && !node.accepts("number") && !Number.isSafeInteger(value)) {
    problems.push({
      property: path,
      reason: `${path} is too large to be exact as a number; pass it as a string`,
    });
  }
  if (isList(value))
    return value.map((item, index) => checkValue(item, node.item, `${path}[${index}]`, problems));
  if (isFields(value)) return checkFields(value, node, path, problems);
  return value;
}

/** Validates inputs, and gives each scalar its declared type. */
export function checkInputs(
  given: Fields,
  node: SchemaNode,
  atLeastOneOf: readonly (readonly string[])[] = [],
): { inputs: Fields; problems: Problem[] } {
  const problems: Problem[] = [];
  const inputs = checkFields(given, node, "", problems);
  for (const names of atLeastOneOf) {
    if (names.some((name) => member(inputs, name) !== undefined)) continue;
    problems.push({ property: names[0] ?? "", reason: `one of ${names.join(", ")} is required` });
  }
  return { inputs, problems };
}
