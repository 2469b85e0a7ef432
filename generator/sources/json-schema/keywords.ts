import { asArray, asBoolean, asObject, asString, isObject, type JsonObject } from "../../load/document.js";

/** The types that a schema names, or else those that its keywords imply. */
export function typesOf(schema: JsonObject): readonly string[] {
  const { type } = schema;
  if (typeof type === "string" && type !== "") return [type.toLowerCase()];
  // An unquoted null in a YAML list of types is the value, not the name.
  if (Array.isArray(type)) return type.map((name) => String(name).toLowerCase());
  if (isObject(schema.properties) || isObject(schema.additionalProperties)) return ["object"];
  return schema.items === undefined ? [] : ["array"];
}

export function declaresShape(schema: JsonObject): boolean {
  return typesOf(schema).length > 0 || listedValues(schema) !== undefined;
}

export function isObjectShape(schema: JsonObject): boolean {
  for (const _ in asObject(schema.properties)) return typesOf(schema).includes("object");
  return false;
}

export function listedValues(schema: JsonObject): readonly unknown[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) && schema.enum.length > 0 ? schema.enum : undefined;
}

export function isNullable(schema: JsonObject): boolean {
  return asBoolean(schema.nullable ?? schema["x-nullable"]) === true;
}

export function defaultOf(schema: JsonObject): unknown {
  const value = schema.default ?? undefined;
  return typeof value === "string" && schema.type === "boolean" ? (asBoolean(value) ?? value) : value;
}

const CONSTRAINTS = new Set([
  "format",
  "minimum",
  "exclusiveMinimum",
  "maximum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "pattern",
  "minItems",
  "maxItems",
  "uniqueItems",
  "minProperties",
  "maxProperties",
]);

/** Formats that only restate how a number is stored. */
const PLAIN_FORMATS: ReadonlySet<unknown> = new Set([
  "int32",
  "int64",
  "float",
  "double",
  "int-or-string",
  "",
]);

/** A description, followed by the default, constraints and rules that a type cannot express. */
export function documentation(schema: JsonObject): string | undefined {
  let constraints: string[] | undefined;
  for (const keyword in schema) {
    if (!CONSTRAINTS.has(keyword)) continue;
    const value = schema[keyword];
    if (value === undefined || value === false || typeof value === "object") continue;
    if (keyword === "format" && PLAIN_FORMATS.has(value)) continue;
    (constraints ??= []).push(value === true ? keyword : `${keyword} \`${String(value)}\``);
  }
  const description = asString(schema.description);
  const defaultValue = defaultOf(schema);
  const rules = asArray(schema["x-kubernetes-validations"]);
  if (!constraints && defaultValue === undefined && rules.length === 0) return description;

  const facts = [
    ...(defaultValue === undefined ? [] : [`Default: \`${JSON.stringify(defaultValue)}\`.`]),
    ...(constraints ? [`Constraints: ${constraints.sort().join(", ")}.`] : []),
    ...rules
      .map(asObject)
      .map(({ message, rule }) => `Rule: ${asString(message) ?? `\`${asString(rule)}\``}`),
  ];
  return [description?.trimEnd(), facts.join("\n")].filter(Boolean).join("\n\n");
}
