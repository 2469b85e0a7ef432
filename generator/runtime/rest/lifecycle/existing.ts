// Keeps a create from taking an object that was there before it.
import { responseOf, type ApiResponse } from "../http/responses.js";
import { satisfies } from "../values/compare.js";
import { extrasOf } from "../values/extras.js";
import { Refusal } from "../values/refusal.js";
import { instantOf } from "../values/spelling.js";
import { keysOf, member, valueAt, type Fields, type Value } from "../values/value.js";
import { addressFields, importId, ownId } from "./address.js";
import type { ResourceContext } from "./context.js";
import type { Listing } from "./holdings.js";
import { fieldsInResponse } from "./lookup.js";
import { withGoneOverride } from "./not-found.js";
import { alwaysNewOverride, overrideFor } from "./overrides.js";
import { isHeldInStack, isPredecessorsName } from "./ownership.js";
import { isPlainlyUpdatable, lastingInputs } from "./plan.js";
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
    if (addsToCollection && status >= 400 && status < 500 && !resource.rewritesList) return false;
    throw withGoneOverride(context, error, holding, [403]);
  }
  const id = importId(holding.address);
  if (isPredecessorsName(context, holding)) {
    throw new Refusal(
      `The replacement would have the name "${id}", which the object that it replaces still has, so nothing was changed.`,
      {
        advice: { code: "same-name" },
      },
    );
  }
  throw new Refusal(`"${id}" already exists, and was left as it is.`, {
    advice: { code: "import", id },
    override: isHeldInStack(context, holding)
      ? undefined
      : overrideFor(resource, "such an object is always there, as a page of settings is", {
          adopt: true,
        }),
  });
}

export interface Answered {
  readonly response: ApiResponse;
  readonly wire: Value | undefined;
  readonly address: readonly Value[];
  readonly idsBefore: Listing | undefined;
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
    `The create answered with "${id}", which is not taken to be new: ${sign}. ` +
      "Check it: the request may have overwritten it, and reset what these inputs leave out. It is not in the state, and will not be deleted. " +
      "To stop such a create beforehand, the overrides' `uniqueBy` names the inputs that the server matches, and `find` the request that looks.",
    {
      advice: { code: "import", id },
      override:
        listed && !resource.existing?.likely
          ? overrideFor(resource, "a name that is taken should stop the create beforehand", {
              existing: "likely",
            })
          : alwaysNewOverride(resource),
    },
  );
}

/** Throws where a replacement has come back as the old object, with inputs that no read or update can settle. */
export function assertOldIsAsAsked(context: ResourceContext, inputs: Fields, wire: Value | undefined): void {
  const { resource, node } = context;
  if (!resource.read || wire === undefined) return;
  const answer = fieldsInResponse(context, wire);
  const isShown = (name: string): boolean => {
    const [have, want, child] = [member(answer, name), inputs[name], node.child(name)];
    const extras = extrasOf(have, want, child).filter(({ kind }) => kind !== "field");
    return extras.length === 0 && satisfies(have, want, child, { spelling: "tidied" });
  };
  const unsettled = keysOf(lastingInputs(context, inputs)).filter(
    (name) =>
      !addressFields(resource).includes(name) && !isPlainlyUpdatable(resource, name) && !isShown(name),
  );
  if (unsettled.length === 0) return;
  const { method, path } = resource.create;
  throw new Refusal(
    `The create answered with the object that it was to replace, and nothing shows that it has the new ${unsettled.join(", ")}.`,
    {
      advice: { code: "same-name" },
      override: overrideFor(resource, "this create also updates an object that is there", {
        update: `${method} ${path}`,
      }),
    },
  );
}
