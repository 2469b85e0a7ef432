import type { Paging } from "../../../model/rest-api.js";
import { ANY } from "../../../model/types.js";
import type { Operation, Refused } from "../document/operations.js";
import { itemsOf, Payloads } from "../document/payloads.js";
import { responseList, responseObject, type Unwrapped } from "../infer/envelope.js";
import { guessed, type Fact } from "../infer/fact.js";
import { functionFault, functionName } from "../infer/functions.js";
import { settlePathNames } from "../infer/names.js";
import { mentionsNextPage } from "../infer/paging.js";
import { isSecretAnswer, keepsSecrets } from "../infer/secrets.js";
import { entriesOf, type Entry, type Planning } from "./entries.js";
import type { FunctionOverride } from "./format.js";
import { defaultEnvelope } from "./outline.js";
import { pagingOf } from "./paging.js";
import { declaredPlace, outerOf, type Envelope } from "./places.js";
import { operationAt } from "./requests.js";

/** All that is settled about a function before its fields are. */
export interface FunctionDraft extends Entry<FunctionOverride> {
  readonly operation: Operation;
  /** The part of the response that it gives. */
  readonly answer: Fact<Unwrapped>;
  readonly paging?: Fact<Paging | undefined>;
  readonly filters: boolean;
  readonly keepsSecrets: boolean;
  /** An answer that is a list or a plain value is a secret as a whole. */
  readonly secret?: Fact<true>;
  /** The envelope of `defaults`, for further reads. */
  readonly outer?: Envelope;
}

/** The part of a response that the overrides point to. */
function writtenAnswer(
  payloads: Payloads,
  operation: Operation,
  { override, location }: Entry<FunctionOverride>,
): Fact<Unwrapped> | undefined {
  const key = override.listAt === undefined ? "unwrap" : "listAt";
  const [dotted, here] = [override[key], location.at(key)];
  if (dotted === undefined) return undefined;
  const found = declaredPlace(payloads, operation, {
    dotted,
    scope: "request",
    location: key === "listAt" ? here.lenient() : here,
  });
  if (!found || key === "unwrap" || itemsOf(found.type)) return found && here.declares(found);
  // The document describes one item where the API gives a list of them.
  return here.declares({
    ...found,
    type: { kind: "array", items: responseObject(payloads, operation).type },
  });
}

function functionDraft(
  planning: Planning,
  entry: Entry<FunctionOverride>,
  operation: Operation,
): FunctionDraft {
  const { api, defaults, root } = planning;
  const { payloads } = api;
  const { override } = entry;
  const envelope = defaultEnvelope(defaults, root);
  const whole = declaredPlace(payloads, operation, envelope);
  const written = writtenAnswer(payloads, operation, entry) ?? (whole && envelope?.location.declares(whole));
  const outer = outerOf(payloads, operation, envelope);
  const inferred = (found: Unwrapped, reason: string): Fact<Unwrapped> =>
    (outer.length > 0 ? envelope?.location.declares({ ...found, outer }) : undefined) ??
    guessed(found, reason);

  const list = written ? undefined : responseList(payloads, operation);
  const answer =
    written ??
    inferred(list ?? responseObject(payloads, operation), "the answer holds nothing else of substance");
  const isList = written ? itemsOf(written.value.type) : list;
  const paging = isList && pagingOf(planning, operation, answer.value, entry);
  // One page must not pass for everything: where the way on is unknown, the program sees the whole response.
  const unfinished = list && !paging?.value && !override.paging && mentionsNextPage(payloads, operation);
  const given = unfinished
    ? inferred(
        { at: [], type: payloads.response(operation)?.type ?? ANY },
        "the way to its next page is unknown",
      )
    : answer;
  return {
    ...entry,
    operation,
    answer: given,
    secret: isSecretAnswer(payloads, given.value.type, operation.route)
      ? guessed(true, "its path suggests it")
      : undefined,
    paging,
    filters: override.filters ?? defaults.filters ?? false,
    keepsSecrets: keepsSecrets(operation.route),
    outer: envelope,
  };
}

/** The functions that the overrides declare, and one for each remaining GET. */
export function mergeFunctions(planning: Planning): { drafts: FunctionDraft[]; refused: Refused[] } {
  const { api, overrides, defaults, root, candidates } = planning;
  const entries = entriesOf(overrides.functions, root.at("functions"));
  const declared = entries.flatMap((entry) => {
    const operation = operationAt(api, ["GET"], entry.override.path ?? "", entry.location);
    return operation ? functionDraft(planning, entry, operation) : [];
  });
  if (defaults.infer?.includes("functions") === false) return { drafts: declared, refused: [] };

  const covered = new Set(declared.map(({ operation }) => operation.trail));
  const reads = candidates
    .filter(({ method, trail }) => method === "GET" && !covered.has(trail))
    .map((operation) => ({ operation, reason: functionFault(api, operation) }));
  const claims = reads
    .filter(({ reason }) => !reason)
    .map(({ operation }) => ({
      operation,
      preferred: functionName(api, operation),
      rank: operation.route.parameters.length,
    }));
  const names = settlePathNames(
    claims,
    entries.map(({ name }) => name),
    "Info",
  );
  const inferred = claims.map(({ operation }, index) =>
    functionDraft(planning, { name: names[index] ?? "", override: {}, location: root }, operation),
  );
  return {
    drafts: [...declared, ...inferred],
    refused: reads.flatMap(({ operation, reason }) => (reason ? { operation, reason } : [])),
  };
}
