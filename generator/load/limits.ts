import { SpecsmithError, type Place } from "../model/diagnostics.js";

/** Each is well above the largest real input known; docs/limits.md gives the comparison. */
export const LIMITS = {
  fileBytes: 400 * 1024 * 1024,
  nesting: 256,
  /** Values that YAML aliases may add to one file. */
  aliasedValues: 2_000_000,
  linkedFiles: 20_000,
  types: 1_000_000,
  downloadSeconds: 300,
} as const;

export function pastLimit(place: Place, what: string): SpecsmithError {
  return new SpecsmithError({
    ...place,
    code: "limit-exceeded",
    message: `${what}, which is past specsmith's limit.`,
    fix: "Check that this is the right input. If it is, split or simplify it.",
  });
}

export function checkSize(file: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw pastLimit({ file }, `It is over ${LIMITS.fileBytes / 1024 / 1024} MB`);
}

export function tooDeep(place: Place): SpecsmithError {
  return pastLimit(place, `It nests more than ${LIMITS.nesting} levels deep`);
}

export function tooManyAliases(place: Place): SpecsmithError {
  return pastLimit(place, `Its YAML aliases expand to more than ${LIMITS.aliasedValues} values`);
}

/** Refuses a value that nests too deeply, or that has more than `maxValues` once aliases are expanded. */
export function checkExpansion(file: string, root: unknown, maxValues = Infinity): void {
  let values = 0;
  function visit(value: object, depth: number): void {
    if (depth > LIMITS.nesting) throw tooDeep({ file });
    const children = Array.isArray(value) ? value : Object.values(value);
    if ((values += children.length) > maxValues) throw tooManyAliases({ file });
    for (const child of children) if (typeof child === "object" && child !== null) visit(child, depth + 1);
  }
  if (typeof root === "object" && root !== null) visit(root, 0);
}
