import { upperFirst } from "../../../model/identifiers.js";
import type { ApiResource, JsonPath } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import { membersOf, Payloads } from "../document/payloads.js";
import { bare } from "../words.js";

const STATUS = /^(?:provisioningstate|provisioningstatus|lifecyclestate|status|state|phase)$/;
/** States that end by themselves. */
const BUSY = "provisioning creating initializing building deploying starting booting updating resizing".split(
  " ",
);
/** States that may also mean waiting for a person, so they count only where the API answers 202. */
const QUEUED = "pending queued accepted new processing in_progress".split(" ");
/** Work that a 202 may stand for. A state such as "serving" is where that work leads. */
const UNDER_WAY =
  `activating allocating applying attaching cloning configuring copying deleting deprovisioning
  destroying detaching forking importing installing launching migrating modifying preparing rebooting rebuilding
  reconciling restarting restoring scaling scheduling stopping terminating upgrading validating waiting`.split(
    /\s+/,
  );
const FAILED = ["failed", "error", "errored"];
const LEAVING = /^(?:deleting|destroying|terminating|deprovisioning)$/;
const GONE = /^(?:deleted|destroyed|terminated)$/;

interface Status {
  readonly at: JsonPath;
  readonly values?: readonly string[];
}

function statusesOf(payloads: Payloads, type: TypeRef | undefined, parent: JsonPath): Status[] {
  return payloads.fields(type).flatMap(({ wireName, type: fieldType }): Status[] => {
    const at = [...parent, wireName];
    if (
      parent.length === 0 &&
      /^(?:properties|status)$/.test(wireName) &&
      payloads.fields(fieldType).length > 0
    ) {
      return statusesOf(payloads, fieldType, at);
    }
    const text = STATUS.test(bare(wireName))
      ? membersOf(fieldType).find(({ kind }) => kind === "string")
      : undefined;
    return text?.kind === "string" ? [{ at, values: text.values?.map(String) }] : [];
  });
}

export function isAmong(words: readonly string[], value: string): boolean {
  return words.some((word) => bare(word) === bare(value));
}

export function inEveryCase(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, upperFirst(word), word.toUpperCase()]);
}

/** What the states of an object say about waiting for it. `accepted` is whether its create answers 202. */
export function inferWaits(
  payloads: Payloads,
  object: TypeRef,
  accepted: boolean,
): Pick<ApiResource, "ready" | "waitUntilGone" | "goneWhen"> {
  const statuses = statusesOf(payloads, object, []);
  const unsettled = (value: string): boolean =>
    isAmong(BUSY, value) || (accepted && (isAmong(QUEUED, value) || isAmong(UNDER_WAY, value)));
  const status =
    statuses.find(({ values }) => values?.some(unsettled)) ??
    statuses.find(({ at, values }) => !values && (accepted || /provisioning/i.test(at.join())));
  if (!status) return {};

  const { at, values = inEveryCase([...BUSY, ...QUEUED, ...FAILED]) } = status;
  const failed = values.filter((value) => /fail(?!(?:ing|ed)?.?over)|error/i.test(value));
  const gone = values.filter((value) => GONE.test(bare(value)));
  const pending = status.values
    ? values.filter((value) => unsettled(value) || failed.includes(value))
    : values;
  return {
    ready: [
      { until: [{ at, noneOf: pending }], failed: failed.length > 0 ? [{ at, oneOf: failed }] : undefined },
    ],
    waitUntilGone: values.some((value) => LEAVING.test(bare(value))) || undefined,
    goneWhen: gone.length > 0 ? [{ at, oneOf: gone }] : undefined,
  };
}
