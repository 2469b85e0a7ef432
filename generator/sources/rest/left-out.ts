import type { Problem } from "../../model/diagnostics.js";
import type { LeftOut } from "../../model/rest.js";
import type { ApiFunction, ApiResource, Call } from "../../model/rest-api.js";
import { labelOf, type Refused } from "./document/operations.js";
import { parseRoute } from "./document/route.js";
import type { Prepared } from "./prepare.js";

const NOT_LISTED = { reason: "The overrides do not list it.", intended: true };
const MAX_NAMED = 2;

function callsOf(binding: ApiResource | ApiFunction): (Call | undefined)[] {
  const further = (binding.extraReads ?? []).map(({ call }) => call);
  if ("call" in binding) return [binding.call, ...further];
  const { create, read, updates, delete: remove, ready = [], existing } = binding;
  const polls = [...ready, ...updates.flatMap(({ waits = [] }) => waits)].map(({ call }) => call);
  const writes = [create, remove, ...updates.map(({ call }) => call)];
  return [
    ...writes,
    ...writes.map((call) => call?.task?.poll),
    read,
    existing?.look?.call,
    ...polls,
    ...further,
  ];
}

/** The operations that no call makes. `refused` are those that were tried as a create or a function. */
export function leftOutOf(
  prepared: Prepared,
  refused: readonly Refused[],
  bindings: readonly (ApiResource | ApiFunction)[],
): LeftOut[] {
  const { api, all, unusable, defaults, setAside } = prepared;
  const used = new Set(
    bindings
      .flatMap(callsOf)
      .map(
        (call) =>
          call && api.operations.at(call.method, parseRoute(call.path.slice(api.basePath.length)).key),
      ),
  );
  const reasons = new Map([...setAside, ...refused].map((each) => [each.operation, each]));
  const unused = all
    .filter((operation) => !used.has(operation))
    .map((operation): LeftOut => {
      const inferred =
        defaults.infer?.includes(operation.method === "GET" ? "functions" : "resources") ?? true;
      const why = reasons.get(operation) ?? { reason: "No resource creates what it deletes." };
      return { ...(inferred ? why : NOT_LISTED), operation: labelOf(operation) };
    });
  return [...unused, ...unusable];
}

/** A brief word on what was left out. What the overrides leave out is no news to their author. */
export function leftOutNotice(leftOut: readonly LeftOut[]): Problem | undefined {
  const unexpected = leftOut.filter(({ intended }) => !intended);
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
