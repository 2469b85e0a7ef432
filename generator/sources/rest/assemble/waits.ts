import type { Call, Condition, JsonPath, Wait } from "../../../model/rest-api.js";
import type { Scalar, TypeRef } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import type { FieldRules } from "../overrides/field-rules.js";
import type { WaitOverride, WaitsOverride } from "../overrides/format.js";
import { operationFor } from "../overrides/requests.js";
import type { Spot } from "../overrides/spot.js";
import type { Assembly } from "./assembly.js";
import type { Calls } from "./calls.js";

export interface WaitContext {
  readonly assembly: Assembly;
  readonly calls: Calls;
  readonly rules: FieldRules;
  /** The object as a read gives it. */
  readonly object: TypeRef;
  readonly callOf: (operation: Operation, spot: Spot) => Call;
}

/** The place of a dotted path in `type`, which must have it unless the overrides add that field. */
export function checkedPlace(
  { assembly, rules }: WaitContext,
  type: TypeRef | undefined,
  dotted: string,
  spot: Spot,
): JsonPath {
  const { payloads } = assembly;
  const at = payloads.resolve(type, dotted);
  const known = payloads.fields(type).map(({ wireName }) => wireName);
  if (known.length > 0 && !payloads.at(type, at) && !rules.peek(dotted)?.add)
    spot.missing("response field", dotted, known);
  return at;
}

function isReference(value: Scalar | null): boolean {
  return typeof value === "string" && value.startsWith("$");
}

function assembleWait(
  context: WaitContext,
  { field, ready, pending, failed, request }: WaitOverride,
  spot: Spot,
): Wait[] {
  const { assembly, calls, object, callOf } = context;
  const polled = request === undefined ? undefined : operationFor(assembly, request, spot.at("request"));
  if (request !== undefined && !polled) return [];
  const at = checkedPlace(
    context,
    polled ? assembly.payloads.response(polled)?.type : object,
    field,
    spot.at("field"),
  );
  const reference = ready?.find(isReference);
  if (reference !== undefined && ready?.length !== 1) {
    spot.at("ready").invalid(`${reference} cannot stand beside other values.`, "Give it a wait of its own.");
  }
  const until: Condition = reference
    ? { at, is: calls.source(reference, spot.at("ready")) }
    : { at, oneOf: ready, noneOf: pending };
  return [
    { call: polled && callOf(polled, spot), until: [until], failed: failed && [{ at, oneOf: failed }] },
  ];
}

export function assembleWaits(
  context: WaitContext,
  waits: WaitsOverride | undefined,
  spot: Spot,
): Wait[] | undefined {
  if (waits === undefined) return undefined;
  return [waits]
    .flat()
    .flatMap((wait, index) =>
      wait === "none" ? [] : assembleWait(context, wait, Array.isArray(waits) ? spot.at(index) : spot),
    );
}
