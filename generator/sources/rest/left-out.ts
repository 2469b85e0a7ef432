import type { Problem } from "../../model/diagnostics.js";
import type { LeftOut } from "../../model/rest.js";
import { labelOf } from "./document/operations.js";
import { EXCLUDED, type Prepared } from "./prepare.js";

const NOT_LISTED = "The overrides do not list it.";
const MAX_NAMED = 2;

/** The operations that no call makes, once everything is assembled. */
export function leftOutOf({ all, unusable, reasons, assembly }: Prepared): LeftOut[] {
  const { used, defaults } = assembly;
  const unused = all
    .filter(({ trail }) => !used.has(trail))
    .map((operation): LeftOut => {
      const inferred =
        defaults.infer?.includes(operation.method === "GET" ? "functions" : "resources") ?? true;
      // Every other method has been tried as a create or a function, which gave its reason.
      const reason = reasons.get(operation.trail) ?? "No resource creates what it deletes.";
      return { operation: labelOf(operation), reason: inferred ? reason : NOT_LISTED };
    });
  return [...unused, ...unusable];
}

/** A brief word on what was left out. What the overrides leave out is no news to their author. */
export function leftOutNotice(leftOut: readonly LeftOut[]): Problem | undefined {
  const unexpected = leftOut.filter(({ reason }) => reason !== EXCLUDED && reason !== NOT_LISTED);
  if (unexpected.length === 0) return undefined;
  const named = unexpected.slice(0, MAX_NAMED).map(({ operation }) => operation);
  const more = unexpected.length - named.length;
  return {
    code: "operations-left-out",
    message: `Left out, as no resource or function fits: ${more > 0 ? `${named.join(", ")} and ${more} more` : named.join(" and ")}.`,
    fix: "`specsmith inspect` gives the reasons, and --client can call them.",
  };
}

export function nothingToGenerate([first]: readonly LeftOut[]): Problem {
  return {
    code: "nothing-to-generate",
    message: `It has no resource and no function. ${first ? `${first.operation}: ${first.reason}` : "It has no paths."}`,
    fix: "A resource needs operations that create, read and delete it. If they are unusual, name them in an overrides file.",
  };
}
