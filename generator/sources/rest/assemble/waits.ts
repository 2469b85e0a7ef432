import type { ApiResource, Condition, JsonPath, Wait } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import { declaresStatus } from "../document/content.js";
import { inferWaits } from "../infer/waits.js";
import type { WaitOverride, WaitsOverride } from "../overrides/format.js";
import { operationFor } from "../overrides/requests.js";
import type { Spot } from "../overrides/spot.js";
import type { ResourceCalls, SettledResource } from "./resource-calls.js";

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };

/** The place of a dotted path in `type`, which must have it unless the overrides add that field. */
function checkedPlace(
  { assembly, rules }: SettledResource,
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

function assembleWait(
  resource: SettledResource,
  requests: ResourceCalls,
  wait: WaitOverride,
  spot: Spot,
): Wait[] {
  const { assembly, calls, plan } = resource;
  const { field, ready, pending, failed, request } = wait;
  const polled = request === undefined ? undefined : operationFor(assembly, request, spot.at("request"));
  if (request !== undefined && !polled) return [];
  const response = polled ? assembly.payloads.response(polled)?.type : plan.bodies.read.type;
  const at = checkedPlace(resource, response, field, spot.at("field"));
  const reference = ready?.find((value) => typeof value === "string" && value.startsWith("$"));
  if (reference !== undefined && ready?.length !== 1) {
    spot.at("ready").invalid(`${reference} cannot stand beside other values.`, "Give it a wait of its own.");
  }
  const until: Condition = reference
    ? { at, is: calls.source(reference, spot.at("ready")) }
    : { at, oneOf: ready, noneOf: pending };
  return [
    {
      call: polled && requests.call(polled, { spot }),
      until: [until],
      failed: failed && [{ at, oneOf: failed }],
    },
  ];
}

export function assembleWaits(
  resource: SettledResource,
  requests: ResourceCalls,
  waits: WaitsOverride | undefined,
  spot: Spot,
): Wait[] | undefined {
  if (waits === undefined) return undefined;
  return [waits]
    .flat()
    .flatMap((wait, index) =>
      wait === "none"
        ? []
        : assembleWait(resource, requests, wait, Array.isArray(waits) ? spot.at(index) : spot),
    );
}

/** When the object counts as ready and as gone, and how long to wait for that. */
export function assembleWaiting(
  resource: SettledResource,
  requests: ResourceCalls,
): Pick<ApiResource, "ready" | "waitUntilGone" | "goneWhen" | "goneOn" | "timeouts"> {
  const { lifecycle, override, spot, bodies } = resource.plan;
  const inferred = inferWaits(
    resource.assembly.payloads,
    bodies.read.type,
    declaresStatus(lifecycle.create, 202),
  );
  const gone = Object.entries(override.goneWhen ?? {}).map(([dotted, oneOf]) => ({
    at: checkedPlace(resource, bodies.read.type, dotted, spot.at("goneWhen", dotted)),
    oneOf,
  }));
  const timeouts = Object.entries(override.timeouts ?? {}).map(([stage, text]) => [
    stage,
    Number.parseInt(text) * (SECONDS[text.slice(-1)] ?? 1),
  ]);
  return {
    ready: assembleWaits(resource, requests, override.wait, spot.at("wait")) ?? inferred.ready,
    waitUntilGone: override.waitUntilGone ?? inferred.waitUntilGone,
    goneWhen: override.goneWhen ? gone : inferred.goneWhen,
    goneOn: override.goneOn,
    timeouts: override.timeouts && Object.fromEntries(timeouts),
  };
}
