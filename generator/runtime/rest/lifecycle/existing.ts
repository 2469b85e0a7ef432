// Keeps a create from taking an object that was there before it.
import type { ApiField } from "../../../model/rest-api.js";
import { Misfit, scopeOf, type CallValues } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import { bareRequest } from "../http/requests.js";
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
import { overrideFor } from "./overrides.js";
import { isPredecessor, isPredecessorsName } from "./ownership.js";
import { isPlainlyUpdatable, lastingInputs } from "./plan.js";
import { objectAt } from "./rename.js";
import type { State } from "./state.js";

/** How far a database's clock may be behind that of the server which sets the `Date` header, and ours behind either. */
const SKEW_MS = { header: 5000, local: 300_000 };
const NAME_KEYS = ["name", "slug", "key", "username", "label", "title", "email"];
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
    override: overrideFor(resource, "such an object is always there, as a page of settings is", {
      adopt: true,
    }),
  });
}

/** The input by which people tell the objects apart. */
function nameFieldOf({ node }: ResourceContext): ApiField | undefined {
  const inputs = [...node.fields.values()].flatMap(({ field }) =>
    field && field.input !== "none" ? field : [],
  );
  return NAME_KEYS.map((key) => inputs.find(({ wireName }) => wireName === key)).find(Boolean);
}

/** A create that returns existing objects may also write to them, so one of the same name must stop it beforehand. */
export function assertNameUnlisted(
  context: ResourceContext,
  listing: Listing,
  { fields, address, claim }: Holding,
): void {
  const { resource } = context;
  const name = resource.existing?.likely ? member(fields, nameFieldOf(context)?.name ?? "") : undefined;
  const [own] =
    (name === undefined ? undefined : [...listing].find(([, other]) => other === String(name))) ?? [];
  const found = own === undefined ? undefined : [...address.slice(0, -1), own];
  if (!found || isPredecessor(context, { fields, address: found, claim })) return;
  context.noteSecrets({}, found);
  const id = importId(found);
  throw new Refusal(
    `"${id}" already has this ${nameFieldOf(context)?.name}, and the create might take it over, so nothing was sent.`,
    {
      advice: { code: "import", id },
      override: overrideFor(resource, "this create always makes a new object", { existing: "never" }),
    },
  );
}

/** The ids that the collection had before this run made anything, where it may be listed. */
export async function idsBefore(context: ResourceContext, values: CallValues): Promise<Listing | undefined> {
  const list = context.resource.existing?.list;
  if (!list) return undefined;
  const read = async (): Promise<Listing | undefined> => {
    try {
      const key = nameFieldOf(context)?.wireName ?? "";
      const { items } = await readList(context, list, values);
      return new Map(items.map((item) => [String(valueAt(item, list.idAt)), member(item, key)?.toString()]));
    } catch (error) {
      // A token may create and not list, and a list may not be what the document says. Where nothing suggests
      // that the API returns existing objects, that only costs this sign.
      const lasting =
        error instanceof Misfit || [400, 403, 404, 405].includes(responseOf(error)?.status ?? 0);
      if (!lasting || context.resource.existing?.likely) throw error;
      return undefined;
    }
  };
  // Where it is known to happen, each create takes a look of its own.
  if (context.resource.existing?.likely) return read();
  return context.holdings.idsIn(bareRequest(list.call, scopeOf(context, values)).url.href, read);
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
      "Check it, as the request may have written these inputs to it. It is not in the state, and will not be deleted.",
    {
      advice: { code: "import", id },
      override:
        listed && !resource.existing?.likely
          ? overrideFor(resource, "a name that is taken should stop the create beforehand", {
              existing: "likely",
            })
          : overrideFor(resource, "this create always makes a new object", { existing: "never" }),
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
