// Adds to the API's own rejection of a write what the provider knows of its likely cause.
import type { Update } from "../../../model/rest-api.js";
import { fieldsIn } from "../../../model/rest-sources.js";
import { messageOf, responseOf } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import { isSet, member, type Fields } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { actionOverride, overrideFor } from "./overrides.js";

const CLASHES = [400, 409, 422];
const MERGE_PATCH = "application/merge-patch+json";

export function explainCreateRejection({ holdings, owner }: ResourceContext, error: unknown): unknown {
  const replaces = holdings.heldBy(owner).some(({ reserved }) => !reserved);
  if (!replaces || !CLASHES.includes(responseOf(error)?.status ?? 0)) return error;
  const cause = "This create is a replacement, so it may clash with the old object, which still exists.";
  return new Refusal(`${messageOf(error)}\n${cause}`, { advice: { code: "same-name" } }, error);
}

/** `known` are the values that the request could draw on. */
export function explainUpdateRejection(
  { resource, node }: ResourceContext,
  { call, action }: Update,
  due: readonly string[],
  known: Fields,
  error: unknown,
): unknown {
  const status = responseOf(error)?.status ?? 0;
  if (action || ![...CLASHES, 405, 415].includes(status)) return error;
  if (status === 415 && call.method === "PATCH" && call.contentType === undefined) {
    const update = { request: `PATCH ${call.path}`, contentType: MERGE_PATCH };
    return new Refusal(
      messageOf(error),
      { override: overrideFor(resource, "the API takes a merge patch", { update }) },
      error,
    );
  }
  const lacking = (call.body ?? [])
    .flatMap(({ from, required }) => (required ? fieldsIn(from) : []))
    .filter((name) => !isSet(member(known, name)) && !node.child(name).defaultsToNull);
  const hint =
    lacking.length > 0
      ? `\nThe document says that the update needs ${lacking.join(", ")}, which the program does not set.`
      : "";
  return new Refusal(messageOf(error) + hint, { override: actionOverride(resource, node, due) }, error);
}
