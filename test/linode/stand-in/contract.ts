import { readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { CORE_SCHEMA, load } from "js-yaml";
import { correct, templateOf } from "./corrections";

// This reads the document without the generator's help, so that the two cannot share a mistake.

const CONSTRAINTS = ["type", "enum", "pattern", "minimum", "maximum", "minLength", "maxLength", "minItems"];
const NOTES = ["readOnly", "nullable", "default", "example"];

/** What the documents' patterns have that JavaScript reads otherwise, and what was meant. */
const MISPRINTS = [
  ["0-9-_", "0-9\\-_"],
  ["|..)", "|\\.\\.)"],
  ["\\A", "^"],
  ["\\Z", "$"],
];

/** `allOf` branches are merged, because each of them forbids the fields of the others. */
function merge(left, right, alternatives) {
  const merged = { ...right, ...left };
  if (left.items && right.items) merged.items = merge(left.items, right.items, alternatives);
  if (left.enum && right.enum && alternatives) merged.enum = [...new Set([...left.enum, ...right.enum])];
  if (left.properties && right.properties) {
    merged.properties = { ...right.properties, ...left.properties };
    for (const name of Object.keys(right.properties).filter((each) => left.properties[each])) {
      merged.properties[name] = merge(left.properties[name], right.properties[name], alternatives);
    }
  }
  if (alternatives) merged.readOnly = left.readOnly && right.readOnly;
  merged.required = alternatives
    ? left.required.filter((name) => right.required.includes(name))
    : [...left.required, ...right.required];
  return merged;
}

/** A schema with no `$ref`, `allOf` or `oneOf` left in it. */
function flatten(schema, resolve) {
  const source = resolve(schema);
  const inner = (each) => flatten(each, resolve);
  const own = { required: Array.isArray(source.required) ? source.required : [] };
  for (const key of [...CONSTRAINTS, ...NOTES]) if (key in source) own[key] = source[key];
  if (source.items) own.items = inner(source.items);
  if (source.additionalProperties instanceof Object) own.values = inner(source.additionalProperties);
  if (source.properties) {
    own.properties = Object.fromEntries(
      Object.entries(source.properties).map(([name, each]) => [name, inner(each)]),
    );
  }
  const branches = (source.allOf ?? []).map(inner);
  const alternatives = (source.oneOf ?? source.anyOf ?? []).map(inner);
  if (alternatives.length > 0) branches.push(alternatives.reduce((left, right) => merge(left, right, true)));
  return branches.reduce((left, right) => merge(left, right, false), own);
}

/** The JSON Schema of what may be sent: no unknown field, no read-only one, and null only where allowed. */
function strict(schema) {
  const result = Object.fromEntries(
    CONSTRAINTS.filter((key) => key in schema).map((key) => [key, schema[key]]),
  );
  if (result.pattern)
    result.pattern = MISPRINTS.reduce((text, pair) => text.replace(...pair), result.pattern);
  if (schema.items) result.items = strict(schema.items);
  if (schema.values) result.additionalProperties = strict(schema.values);
  if (schema.properties) {
    const writable = Object.entries(schema.properties).filter(([, each]) => !each.readOnly);
    result.properties = Object.fromEntries(writable.map(([name, each]) => [name, strict(each)]));
    result.required = schema.required.filter((name) => name in result.properties);
    result.additionalProperties ??= false;
  }
  return schema.nullable ? { if: { type: "null" }, else: result } : result;
}

/** A value made of the document's own examples. */
export function example(schema) {
  if (schema.properties) {
    return Object.fromEntries(Object.entries(schema.properties).map(([name, each]) => [name, example(each)]));
  }
  if (schema.items) return Array.isArray(schema.example) ? schema.example : [example(schema.items)];
  const fallback = { string: "text", integer: 1, number: 1, boolean: false }[schema.type] ?? {};
  return typeof schema.example === typeof fallback ? schema.example : (schema.enum?.[0] ?? fallback);
}

/** The operations of a Linode document, with the corrections that the overrides make to it. */
export function loadContract(file) {
  const text = readFileSync(file, "utf8");
  const document = file.endsWith(".json") ? JSON.parse(text) : load(text, { schema: CORE_SCHEMA });
  const resolve = (node) =>
    node?.$ref
      ? resolve(
          decodeURIComponent(node.$ref)
            .split("/")
            .slice(1)
            .reduce((parent, key) => parent[key.replaceAll("~1", "/")], document),
        )
      : node;
  const schemaOf = (holder) => flatten(resolve(holder)?.content?.["application/json"]?.schema ?? {}, resolve);
  const paths = new Map(Object.entries(document.paths).map(([path, item]) => [templateOf(path), item]));

  function documented(method, template) {
    const found = paths.get(template)?.[method.toLowerCase()];
    return found && { request: schemaOf(found.requestBody), response: schemaOf(found.responses[200]) };
  }

  function operation(method, template) {
    const found = documented(method, template);
    return (
      found && correct(method, template, found, { documented, flatten: (each) => flatten(each, resolve) })
    );
  }

  /** The template that a path belongs to. A literal segment wins: /volumes/types is not a volume. */
  function match(path) {
    const segments = path.split("/");
    const fits = (parts) =>
      parts.length === segments.length && parts.every((part, i) => part === "{}" || part === segments[i]);
    return [...paths.keys()].filter((template) => fits(template.split("/"))).toSorted()[0];
  }

  /** What is wrong with a request body, in the form of the API's errors. */
  function faults({ request }, body) {
    const { errors } = new Validator(strict(request), "7", false).validate(body);
    return errors.map(({ error, instanceLocation }) => ({ reason: error, field: instanceLocation.slice(2) }));
  }

  return { operation, match, faults };
}
