// Messages here name keys and never quote values, which may be secret.
import { isDeepStrictEqual } from "node:util";
import { SpecsmithError, type Problem } from "../model/diagnostics.js";
import type { JsonObject } from "./document.js";
import type { Dialect, Pair } from "./yaml-dialect.js";

/** A key that is written again in one mapping. */
export interface Repeat {
  readonly name: string;
  readonly earlier: Pair;
  readonly later: Pair;
  /** The mapping is really two documents, and this key is the first of the second. */
  readonly joins?: boolean;
}

/** The keys that every document of a sort has. One may be repeated by a slip, but hardly two. */
function identifyingKeys(mapping: JsonObject): readonly string[] {
  if (typeof mapping.kind === "string" && ("metadata" in mapping || "items" in mapping)) {
    return ["apiVersion", "kind", "metadata"];
  }
  return "paths" in mapping ? ["openapi", "swagger", "info"] : [];
}

export function repeatsIn(mapping: JsonObject, pairs: readonly Pair[], nameOf: Dialect["nameOf"]): Repeat[] {
  const seen = new Map<string | undefined, Pair>();
  const repeats: Repeat[] = [];
  for (const later of pairs.filter(({ merges }) => !merges)) {
    const name = nameOf(later.key) ?? "";
    const earlier = seen.get(name);
    if (earlier) repeats.push({ name, earlier, later });
    seen.set(name, later);
  }
  const [first] = repeats;
  const identifying = identifyingKeys(mapping).filter((key) => repeats.some(({ name }) => name === key));
  return first && identifying.length > 1 ? [{ ...first, joins: true }] : repeats;
}

function describe({ name, earlier, later }: Repeat, file: string): Problem {
  return {
    code: "duplicate-key",
    file,
    at: `line ${later.line}`,
    message: `The key ${JSON.stringify(name)} is also at line ${earlier.line}.`,
    fix: "Keep one of them, and merge what is under the other into it.",
  };
}

export function refuseJoined(repeats: readonly Repeat[], file: string): void {
  const joint = repeats.find(({ joins }) => joins);
  if (!joint) return;
  throw new SpecsmithError({
    code: "joined-documents",
    file,
    at: `line ${joint.later.line}`,
    message: "A second document starts here with no --- before it, so it would replace the first.",
    fix: "Put a line of --- between them (in a list, a dash before the second), or give them as separate files.",
  });
}

/** kubectl keeps the last value, and rendered charts rely on that. */
export function repeatWarnings(repeats: readonly Repeat[], file: string): Problem[] {
  return repeats
    .map((repeat) => describe(repeat, file))
    .map((problem) => ({ ...problem, message: `${problem.message} The last one wins, as in kubectl.` }));
}

/** Outside Kubernetes, nothing says which of two values is meant. */
export function refuseConflicts(repeats: readonly Repeat[], file: string): void {
  const conflicts = repeats.filter(({ earlier, later }) => !isDeepStrictEqual(earlier.value, later.value));
  if (conflicts.length > 0) throw new SpecsmithError(...conflicts.map((repeat) => describe(repeat, file)));
}
