// Keeps a create from taking an object that was there before it.
import { Misfit, scopeOf, type CallValues } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import { bareRequest } from "../http/requests.js";
import { responseOf, type ApiResponse } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import { instantOf } from "../values/spelling.js";
import { valueAt, type Value } from "../values/value.js";
import { importId, ownId } from "./address.js";
import type { ResourceContext } from "./context.js";
import { withGoneOverride } from "./not-found.js";
import { overrideFor } from "./overrides.js";
import { isPredecessor } from "./ownership.js";
import { objectAt } from "./rename.js";
import type { State } from "./state.js";

/** How far a database's clock may be behind that of the server which sets the `Date` header, and ours behind either. */
const SKEW_MS = { header: 5000, local: 300_000 };
const ZONED = /(?:Z|[+-]\d\d:?\d\d)$/i;

type Holding = Pick<State, "fields" | "address" | "claim">;

/** Throws if the address is taken. It gives false where that cannot be told, and the create will report a clash. */
export async function assertVacant(context: ResourceContext, holding: Holding): Promise<boolean> {
  const { resource } = context;
  try {
    if (!(await objectAt(context, holding))) return true;
  } catch (error) {
    const status = responseOf(error instanceof Refusal ? error.cause : error)?.status ?? 500;
    const addsToCollection =
      resource.create.method === "POST" && resource.create.path !== resource.read?.path;
    if (addsToCollection && status < 500 && !resource.rewritesList) return false;
    throw withGoneOverride(context, error, holding, [403]);
  }
  const id = importId(holding.address);
  if (isPredecessor(context, holding)) {
    throw new Refusal(
      `The replacement would have the name "${id}", which the object that it replaces still has, so nothing was changed.`,
      {
        advice: { code: "same-name" },
      },
    );
  }
  throw new Refusal(`"${id}" already exists, and was left as it is.`, {
    advice: { code: "import", id },
    override: overrideFor(resource, "such an object is always there, as a page of settings is", {
      adopt: true,
    }),
  });
}

/** The ids that the collection had before this run made anything, where it may be listed. */
export async function idsBefore(
  context: ResourceContext,
  values: CallValues,
): Promise<ReadonlySet<string> | undefined> {
  const list = context.resource.existing?.list;
  if (!list) return undefined;
  return context.holdings.idsIn(bareRequest(list.call, scopeOf(context, values)).url.href, async () => {
    try {
      return new Set((await readList(context, list, values)).map((item) => String(valueAt(item, list.idAt))));
    } catch (error) {
      // A token may create and not list, and a list may not be what the document says. Where nothing suggests
      // that the API returns existing objects, that only costs this sign.
      const lasting =
        error instanceof Misfit || [400, 403, 404, 405].includes(responseOf(error)?.status ?? 0);
      if (!lasting || context.resource.existing?.likely) throw error;
      return undefined;
    }
  });
}

export interface Answered {
  readonly response: ApiResponse;
  readonly wire: Value | undefined;
  readonly address: readonly Value[];
  readonly idsBefore: ReadonlySet<string> | undefined;
  /** When the request was first sent, and when its answer came, by our clock. */
  readonly sentAt: number;
  readonly answeredAt: number;
}

/** Whether the object was made before the request. A time with no zone could be hours off, and says nothing. */
function isOlder(
  { resource }: ResourceContext,
  { response, wire, sentAt, answeredAt }: Answered,
): boolean | undefined {
  const time = resource.existing?.createdAt && valueAt(wire, resource.existing.createdAt);
  const inText = typeof time === "string" && ZONED.test(time) ? instantOf(time) : undefined;
  // As a number it counts seconds, or milliseconds.
  const madeAt = typeof time === "number" && time > 1e9 ? (time < 1e11 ? time * 1000 : time) : inText;
  if (madeAt === undefined || madeAt < 1e11) return undefined;
  const dated = Date.parse(response.headers.get("date") ?? "");
  return (
    madeAt < (Number.isNaN(dated) ? sentAt - SKEW_MS.local : dated - (answeredAt - sentAt) - SKEW_MS.header)
  );
}

/** Throws where a create has answered with an object that it did not make. */
export function assertNew(context: ResourceContext, answered: Answered): void {
  const { resource } = context;
  const listed = answered.idsBefore?.has(ownId(answered.address));
  const older = isOlder(context, answered);
  const doubtful =
    resource.existing?.likely &&
    answered.response.status === 200 &&
    listed === undefined &&
    older === undefined;
  const sign = listed
    ? "it was in the list before the create"
    : older
      ? "it was made before the request"
      : doubtful && "the answer was 200, which this API may give for one that was already there";
  if (!sign) return;
  const id = importId(answered.address);
  throw new Refusal(
    `The create answered with "${id}", which is not taken to be new: ${sign}. It is not in the state, and will not be deleted.`,
    {
      advice: { code: "import", id },
      override: overrideFor(resource, "this create always makes a new object", { existing: "never" }),
    },
  );
}
