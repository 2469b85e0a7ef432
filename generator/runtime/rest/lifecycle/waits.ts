import type { Wait } from "../../../model/rest-api.js";
import { scopeOf, send, unwrap, type CallValues } from "../http/call-context.js";
import { RequestError } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import type { Value } from "../values/value.js";
import { describeCondition, firstMet, firstUnmet } from "./conditions.js";
import type { ResourceContext } from "./context.js";
import { lookUp, type Reading } from "./lookup.js";
import { overrideFor } from "./overrides.js";

const LONGEST_POLL_MS = 4000;
const DEFAULT_PATIENCE_SECONDS = 10;

/** The API accepted a write, and reads do not find the object. */
export class Vanished extends Refusal {}

/** Polls until `probe` gives a result. A string from it says what is still awaited. */
export async function poll<Result extends object>(
  { deadline }: ResourceContext,
  probe: () => Promise<Result | string>,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    const result = await probe();
    if (typeof result !== "string") return result;
    await deadline.pause(deadline.backoffMs(attempt, LONGEST_POLL_MS), `waiting for ${result}`);
  }
}

/** How many seconds a read may lag behind a write. */
export function patienceOf({ resource }: ResourceContext): number {
  return resource.patience ?? DEFAULT_PATIENCE_SECONDS;
}

/** Waits out the lag after a write that no read has confirmed. */
export function letReadsCatchUp(context: ResourceContext): Promise<void> {
  const { clock, cancelled } = context.deadline;
  return clock.sleep(patienceOf(context) * 1000, cancelled);
}

export interface Patience<Result> {
  readonly awaited: string;
  /** `last` is true once patience has run out. */
  readonly probe: (last: boolean) => Promise<Result>;
  readonly done: (result: Result) => boolean;
  readonly seconds?: number;
}

/** The first result that is `done`, or else one that was asked for after patience ran out. */
export async function patiently<Result>(
  context: ResourceContext,
  patience: Patience<Result>,
): Promise<Result> {
  const { awaited, probe, done, seconds = patienceOf(context) } = patience;
  const { clock } = context.deadline;
  const endsAt = clock.now() + seconds * 1000;
  const { result } = await poll(context, async () => {
    const last = clock.now() >= endsAt;
    const found = await probe(last);
    return last || done(found) ? { result: found } : awaited;
  });
  return result;
}

/** Looks for an object that may have only just been made. */
export function lookUpPatiently(
  context: ResourceContext,
  values: CallValues,
  seconds?: number,
): Promise<Reading | undefined> {
  return patiently(context, {
    awaited: "the object to appear",
    probe: () => lookUp(context, values, "any"),
    done: Boolean,
    seconds,
  });
}

/** Reads an object that has just been written. */
export async function readBack(context: ResourceContext, values: CallValues): Promise<Reading> {
  const reading = await lookUpPatiently(context, values);
  if (reading) return reading;
  throw new Vanished(
    `The API accepted the request, but after ${patienceOf(context)} s a read does not find the object.`,
    {
      override: overrideFor(context.resource, "the same read does find it later", { patience: "5m" }),
    },
  );
}

async function waitFor(
  context: ResourceContext,
  { call, until, failed = [] }: Wait,
  values: CallValues,
): Promise<void> {
  if (!call && !context.resource.read) return;
  const scope = scopeOf(context, values);
  await poll(context, async () => {
    let wire: Value | undefined;
    try {
      wire = call
        ? unwrap(call, await send(context, call, values, { expected: [503] }))
        : (await readBack(context, values)).wire;
    } catch (error) {
      if (!(error instanceof RequestError) || [401, 403].includes(error.response?.status ?? 0)) throw error;
      return `the object to be ready (${error.message})`;
    }
    const failure = firstMet(failed, wire, scope);
    if (failure) throw new Error(`The object did not become ready: ${describeCondition(wire, failure)}.`);
    const unmet = firstUnmet(until, wire, scope);
    return unmet ? `the object to be ready (${describeCondition(wire, unmet)})` : {};
  });
}

export async function waitForAll(
  context: ResourceContext,
  waits: readonly Wait[] | undefined,
  { fields, address }: CallValues,
): Promise<void> {
  for (const wait of waits ?? []) await waitFor(context, wait, { fields, address });
}
