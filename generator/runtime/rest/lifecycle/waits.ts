import type { Condition, Wait } from "../../../model/rest-api.js";
import { backoffMs } from "../http/deadline.js";
import { lookUp, meets, valuesAt } from "./lookup.js";
import { send, unwrap, type CallValues, type ResourceContext } from "../http/call-context.js";
import { RequestError } from "../http/responses.js";
import type { Value } from "../values/value.js";
import { printJson } from "../values/wire.js";

const LONGEST_POLL_MS = 4000;
/** How long a read may lag behind a write. */
const CONSISTENCY_MS = 10_000;

/** Polls until `probe` gives a result. A string from it says what is still awaited. */
async function poll<Result extends object>(
  { deadline }: ResourceContext,
  probe: () => Promise<Result | string>,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    const result = await probe();
    if (typeof result !== "string") return result;
    await deadline.pause(backoffMs(attempt, LONGEST_POLL_MS), `waiting for ${result}`);
  }
}

/** Reads an object that has just been written, allowing a while for it to appear and to look `current`. */
export async function readBack(
  operation: ResourceContext,
  values: CallValues,
  current: (wire: Value) => boolean = () => true,
): Promise<Value> {
  const patienceEndsAt = operation.deadline.clock.now() + CONSISTENCY_MS;
  const found = await poll(operation, async () => {
    const wire = await lookUp(operation, values, "hasty");
    const patient = operation.deadline.clock.now() < patienceEndsAt;
    if (wire !== undefined && (!patient || current(wire))) return { wire };
    if (patient) return "a read to show the change";
    throw new Error("The API accepted the request, but a read does not find the object.");
  });
  return found.wire;
}

function describe(wire: Value | undefined, condition: Condition): string {
  return `${condition.at.join(".")} is ${[...new Set(valuesAt(wire, condition).map(printJson))].join(", ")}`;
}

async function waitFor(
  operation: ResourceContext,
  { call, until, failed = [] }: Wait,
  values: CallValues,
): Promise<void> {
  await poll(operation, async () => {
    let wire: Value | undefined;
    try {
      wire = call
        ? unwrap(call, await send(operation, call, values, { expected: [503] }))
        : await readBack(operation, values);
    } catch (error) {
      const denied = error instanceof RequestError && [401, 403].includes(error.response?.status ?? 0);
      if (!(error instanceof RequestError) || denied) throw error;
      return `the object to be ready (${error.message})`;
    }
    const test = (condition: Condition) => (value: Value) => meets(value, condition, operation, values);
    const failure = failed.find((condition) => valuesAt(wire, condition).some(test(condition)));
    if (failure) throw new Error(`The object did not become ready: ${describe(wire, failure)}.`);
    const unmet = until.find((condition) => !valuesAt(wire, condition).every(test(condition)));
    return unmet ? `the object to be ready (${describe(wire, unmet)})` : {};
  });
}

export async function waitForAll(
  operation: ResourceContext,
  waits: readonly Wait[] | undefined,
  values: CallValues,
): Promise<void> {
  for (const wait of waits ?? []) await waitFor(operation, wait, values);
}

export async function waitUntilPresent(operation: ResourceContext, values: CallValues): Promise<void> {
  await poll(operation, async () =>
    (await lookUp(operation, values, "hasty")) === undefined ? "the object to appear" : {},
  );
}

export async function waitUntilGone(operation: ResourceContext, values: CallValues): Promise<void> {
  await poll(operation, async () =>
    (await lookUp(operation, values)) === undefined ? {} : "the object to be deleted",
  );
}
