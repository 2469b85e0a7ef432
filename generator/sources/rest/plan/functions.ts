import type { Api } from "../document/api.js";
import { declaresStatus, isSpoken } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { isBinary } from "../document/payloads.js";
import { isItem } from "../document/route.js";
import { responseList } from "../infer/envelope.js";
import type { FunctionOverride } from "../overrides/format.js";
import { checkUnwrap, operationAt } from "../overrides/requests.js";
import type { Spot } from "../overrides/spot.js";
import { pascal, plural } from "../words.js";
import { settlePathNames, wordsOfPath } from "./names.js";
import { entriesOf, type Planning } from "./planning.js";

export interface FunctionPlan {
  readonly name: string;
  readonly operation: Operation;
  readonly override: FunctionOverride;
  readonly spot: Spot;
}

function faultOf({ payloads }: Api, operation: Operation): string | undefined {
  const response = payloads.response(operation);
  if (!response) return declaresStatus(operation, 200) ? undefined : "It returns no body.";
  const { mediaType, type } = response;
  if (!isSpoken(mediaType) || mediaType.includes("form")) return `It returns ${mediaType}, not JSON.`;
  return isBinary(type) ? "It returns a file." : undefined;
}

function preferredName({ payloads, settingFor }: Api, operation: Operation): string {
  const words = wordsOfPath(operation.route, (parameter) => settingFor.has(parameter));
  const many = !isItem(operation.route) && responseList(payloads, operation);
  return `get${pascal((many ? plural(words) : words).filter((word, index) => index > 0 || word !== "get")) || "Root"}`;
}

/** The functions that the overrides declare, and one for each remaining GET. */
export function planFunctions({ api, overrides, spot, candidates, reasons }: Planning): FunctionPlan[] {
  const entries = entriesOf(overrides.functions, spot.at("functions"));
  const declared = entries.flatMap((entry) => {
    const operation = operationAt(api, ["GET"], entry.override.path ?? "", entry.spot);
    if (operation) checkUnwrap(api, operation, entry.override.unwrap, entry.spot);
    return operation ? [{ ...entry, operation }] : [];
  });
  if (overrides.defaults?.infer?.includes("functions") === false) return declared;

  const covered = new Set(declared.map(({ operation }) => operation.trail));
  const operations = candidates.filter((operation) => {
    if (operation.method !== "GET" || covered.has(operation.trail)) return false;
    const fault = faultOf(api, operation);
    if (fault) reasons.set(operation.trail, fault);
    return !fault;
  });
  const claims = operations.map((operation) => ({
    operation,
    preferred: preferredName(api, operation),
    rank: operation.route.parameters.length,
  }));
  const names = settlePathNames(
    claims,
    entries.map(({ name }) => name),
    "Info",
  );
  return [
    ...declared,
    ...operations.map((operation, index) => ({ name: names[index] ?? "", operation, override: {}, spot })),
  ];
}
