import { descend, isObject, placeOf, type JsonObject, type Trail } from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";

/** What Terraform allows in the name of a type or an argument. Nothing else is safe in a reference. */
export const TERRAFORM_NAME = /^[\p{L}\p{N}_-]+$/u;

export function malformed(trail: Trail, message: string): SpecsmithError {
  return new SpecsmithError({
    ...placeOf(trail),
    code: "invalid-schema",
    message,
    fix: "Write the file again with `terraform providers schema -json`.",
  });
}

/** Terraform leaves out what is empty, so an absent value is an empty object. */
export function expectObject(value: unknown, trail: Trail): JsonObject {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw malformed(trail, "This should be an object.");
  return value;
}

export interface NamedEntry {
  readonly name: string;
  readonly value: JsonObject;
  readonly trail: Trail;
}

/** The entries of `parent[key]`, which maps Terraform names to objects. */
export function namedEntries(parent: JsonObject, key: string, parentTrail: Trail): NamedEntry[] {
  const mapTrail = descend(parentTrail, key);
  return Object.entries(expectObject(parent[key], mapTrail)).map(([name, value]) => {
    const trail = descend(mapTrail, name);
    if (!TERRAFORM_NAME.test(name)) throw malformed(trail, `"${name}" is not a name that Terraform allows.`);
    return { name, value: expectObject(value, trail), trail };
  });
}
