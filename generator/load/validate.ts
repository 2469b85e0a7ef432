import { Validator, type OutputUnit, type Schema } from "@cfworker/json-schema";
import { SpecsmithError, type Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { asObject, type LinkedFile } from "./document.js";

/** Keywords whose errors only say that something below them failed. */
const WRAPPERS = new Set(["properties", "items", "$ref", "allOf", "if", "false", "additionalProperties"]);

function keysOf(location: string): string[] {
  const keys = location.split("/").slice(1);
  return keys.map((key) => decodeURI(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The schema that holds the keyword at `location`, a path that passes through local references. */
function schemaAround(root: object, location: string): unknown {
  const follow = (start: unknown, keys: readonly string[]): unknown =>
    keys.reduce((node, key) => {
      const child = (node as Record<string, unknown> | undefined)?.[key];
      return key === "$ref" && typeof child === "string" ? follow(root, keysOf(child)) : child;
    }, start);
  return follow(root, keysOf(location).slice(0, -1));
}

function problemsOf(root: object, errors: readonly OutputUnit[], file: string): Problem[] {
  return errors.flatMap((unit, index): Problem[] => {
    const at = unit.instanceLocation.length > 1 ? decodeURI(unit.instanceLocation.slice(1)) : undefined;
    const next = errors[index + 1];
    if (unit.keyword === "additionalProperties" && next?.keyword === "false") {
      const key = keysOf(next.instanceLocation).at(-1) ?? "";
      const known = Object.keys(asObject(asObject(schemaAround(root, unit.keywordLocation)).properties));
      // The validator also lists a known key here when its value is wrong.
      if (known.includes(key)) return [];
      const fix = didYouMean(key, known) ?? `The keys here are ${known.join(", ")}.`;
      return [{ code: "unknown-key", file, at, message: `"${key}" is not a known key.`, fix }];
    }
    if (WRAPPERS.has(unit.keyword)) return [];
    return [{ code: "invalid-value", file, at, message: unit.error.replace(/^Instance\b/, "The value") }];
  });
}

/** Checks a user's file against one of our JSON Schemas (draft 7), with suggestions for misspelt keys. */
export function validateAgainst(schema: object, { file, value }: LinkedFile): void {
  const { valid, errors } = new Validator(schema as Schema, "7", false).validate(value ?? {});
  if (valid) return;
  const problems = problemsOf(schema, errors, file);
  throw new SpecsmithError(
    ...(problems.length ? problems : [{ code: "invalid-value", file, message: "It is not valid." }]),
  );
}
