// Tells "the object is gone" from "something else answered".
import { scopeOf, type CallValues } from "../http/call-context.js";
import { bareRequest } from "../http/requests.js";
import { isWebPage, matchesAny, responseOf, type ApiResponse } from "../http/responses.js";
import { Refusal } from "../values/refusal.js";
import type { ResourceContext } from "./context.js";
import { goneOverride } from "./overrides.js";

/** What Go's router, and so many a proxy, says for a path that nothing serves. */
const NO_ROUTE = /^(?:404 page not found|default backend - 404)\s*$/;

function mayBeFromGateway(response: ApiResponse): boolean {
  return isWebPage(response) || NO_ROUTE.test(response.text);
}

export function saysNotFound({ resource }: ResourceContext, error: unknown): boolean {
  const response = responseOf(error);
  return (
    response !== undefined &&
    matchesAny(response, [{ status: 404 }, { status: 410 }, ...(resource.goneOn ?? [])])
  );
}

/** Whether a "not found" may be a gateway's. */
export function isDoubtful({ resource }: ResourceContext, error: unknown): boolean {
  const response = responseOf(error);
  return response !== undefined && mayBeFromGateway(response) && !matchesAny(response, resource.goneOn);
}

/** Whether the API itself answers at `url` or a path above it. `isOwn` says which errors show that. */
async function apiAnswers(
  context: ResourceContext,
  values: CallValues,
  url: URL,
  isOwn: (response: ApiResponse) => boolean,
): Promise<boolean> {
  const { read, create } = context.resource;
  const request = bareRequest(read ?? create, scopeOf(context, values));
  const base = new URL(context.baseUrl).pathname.replace(/\/$/, "");
  for (let at = url; at.pathname.replace(/\/$/, "").length > base.length; at = above(at)) {
    try {
      await context.client.send({ ...request, method: "GET", url: at }, context.deadline);
      return true;
    } catch (error) {
      const response = responseOf(error);
      if (!response || response.status >= 500) return false;
      if (response.status === 405 || isOwn(response)) return true;
    }
    if (above(at).pathname === at.pathname) break;
  }
  return false;
}

function above({ origin, pathname }: URL): URL {
  return new URL(origin + pathname.replace(/\/[^/]+(\/?)$/, "$1"));
}

/** Under a wrong `url`, the API itself says "not found" of every path. */
export async function assertApiIsThere(context: ResourceContext, values: CallValues): Promise<void> {
  const { read, create } = context.resource;
  const { url } = bareRequest(read ?? create, scopeOf(context, values));
  if (await apiAnswers(context, values, url, ({ status }) => status !== 404)) return;
  throw new Refusal(
    `Nothing is at ${url.pathname} or above it, so the provider's \`url\` may be wrong. Nothing was changed.`,
    { advice: { code: "forget" } },
  );
}

/** Throws unless `error` is a "not found" that can be trusted enough to drop the object from the state. */
export async function assertGone(
  context: ResourceContext,
  error: unknown,
  values: CallValues,
): Promise<void> {
  const response = responseOf(error);
  if (!response || !saysNotFound(context, error)) throw withGoneOverride(context, error, values, [400, 422]);
  if (!isDoubtful(context, error)) return;
  if (await apiAnswers(context, values, above(response.url), (each) => !mayBeFromGateway(each))) return;
  throw new Refusal(
    `${(error as Error).message}\nThe paths above it give the same, so a gateway may be answering for the API.`,
    { override: goneOverride(context.resource, response, values.address) },
  );
}

/** Some APIs reject or deny a read of what is not there. Where `error` has one of `statuses`, it may be that. */
export function withGoneOverride(
  { resource }: ResourceContext,
  error: unknown,
  { address }: CallValues,
  statuses: readonly number[],
): unknown {
  const cause = error instanceof Refusal ? error.cause : error;
  const response = responseOf(cause);
  if (!response || !statuses.includes(response.status)) return error;
  return new Refusal(
    (error as Error).message,
    { override: goneOverride(resource, response, address) },
    cause,
  );
}
