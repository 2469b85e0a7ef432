import type { Call, Paging } from "../../../model/rest-api.js";
import { Misfit, scopeOf, send, type CallValues, type CallContext } from "./call-context.js";
import { buildRequest } from "./requests.js";
import { bodyOf, deniesSuccess, responseOf, type ApiResponse } from "./responses.js";
import {
  isEmpty,
  isFields,
  isList,
  keysOf,
  member,
  valueAt,
  valueOrNullAt,
  type Value,
} from "../values/value.js";
import { printJson } from "../values/json.js";
import { createHash } from "node:crypto";

export interface Page {
  readonly response: ApiResponse;
  readonly body: Value | undefined;
  readonly items: readonly Value[];
}

function pageOf(call: Call, response: ApiResponse): Page {
  const body = bodyOf(response);
  const items = valueOrNullAt(body, call.unwrap ?? []);
  if (!deniesSuccess(response)) {
    if (isList(items)) return { response, body, items };
    // Many servers write an empty list as null, and some leave it out of its envelope.
    const { besideList, unwrap = [] } = call;
    const leftOut =
      items === undefined &&
      isFields(body) &&
      keysOf(body).every((key) => key === unwrap[0] || besideList?.includes(key));
    const empty = response.status === 204 || items === null || (besideList !== undefined && leftOut);
    if (empty && isEmpty(member(body, "error")) && isEmpty(member(body, "errors")))
      return { response, body, items: [] };
  }
  throw new Misfit(call, response, "the list");
}

/** Pages are told apart by their items, of which only a digest is kept. */
function digestOf(item: Value): string {
  return createHash("sha256").update(printJson(item)).digest("base64");
}

/** The target of `rel="next"` in a Link header (RFC 8288). */
function nextInLinkHeader({ headers }: ApiResponse): string | undefined {
  const links = [...(headers.get("link") ?? "").matchAll(/<([^>]*)>([^<]*)/g)];
  return links.find(([, , attributes = ""]) =>
    /;\s*rel\s*=\s*("([^"]*\s)?next[\s"]|next\b)/i.test(attributes),
  )?.[1];
}

function withQuery(url: URL, name: string, value: Value | undefined): string | undefined {
  if (isEmpty(value) || value === false) return undefined;
  const next = new URL(url);
  next.searchParams.set(name, String(value));
  return next.href;
}

function nextByPaging(
  paging: Paging,
  { response: { url }, body, items }: Page,
  count: number,
): string | undefined {
  if (paging.kind === "link" || paging.kind === "cursor") {
    const next = valueAt(body, paging.nextAt);
    if (paging.kind === "cursor" && !/^https?:\/\//.test(String(next)))
      return withQuery(url, paging.parameter, next);
    return typeof next === "string" && next !== "" ? next : undefined;
  }
  if (items.length === 0) return undefined;
  if (paging.kind === "after") return withQuery(url, paging.parameter, valueAt(items.at(-1), paging.itemAt));
  if (paging.totalAt && count >= Number(valueAt(body, paging.totalAt))) return undefined;
  const position = url.searchParams.get(paging.parameter);
  if (paging.kind === "offset") return withQuery(url, paging.parameter, Number(position) + items.length);
  const first = paging.first ?? 1;
  // Asking for the first page by its number loses nothing where pages in fact count from 0.
  if (position === null && isOpenEnded(paging)) return withQuery(url, paging.parameter, first);
  const page = Number(position ?? first);
  if (paging.pagesAt && page - first + 1 >= Number(valueAt(body, paging.pagesAt))) return undefined;
  return withQuery(url, paging.parameter, page + 1);
}

/**
 * A server behind a proxy often names itself wrongly, so a link to the same list elsewhere lends only its
 * query.
 */
function onOwnOrigin(context: CallContext, link: string, current: URL): URL {
  const url = new URL(link, current);
  if (context.client.isOwnOrigin(url)) return url;
  if (current.pathname.endsWith(url.pathname) && url.pathname !== "/") return new URL(url.search, current);
  throw new Error(
    `The next page of ${current.pathname} is on ${url.origin}, and requests go to no other origin.`,
  );
}

/** Whether an empty page's own counts show that the list has ended there, as when it shrank while it was read. */
function countsAgree(paging: Paging, { body, response }: Page, count: number): boolean {
  if (paging.kind !== "page" && paging.kind !== "offset") return true;
  if (paging.totalAt) return Number(valueAt(body, paging.totalAt) ?? count) <= count;
  if (paging.kind === "offset" || !paging.pagesAt) return true;
  const position = Number(response.url.searchParams.get(paging.parameter)) - (paging.first ?? 1) + 1;
  return Number(valueAt(body, paging.pagesAt)) <= position;
}

/** Whether only trying the next page can tell that there is one. */
function isOpenEnded(paging: Paging | undefined): boolean {
  if (paging?.kind === "page") return !paging.pagesAt && !paging.totalAt;
  return paging?.kind === "offset" && !paging.totalAt;
}

/** The one page of a list that has no others. */
export async function readPage(context: CallContext, call: Call, values: CallValues): Promise<Page> {
  return pageOf(call, await send(context, call, values, { repeatable: true }));
}

/** The page whose position is in the query of `url`, from an API that takes it in the body. */
async function pageByBody(
  context: CallContext,
  call: Call,
  { kind, parameter }: Extract<Paging, { parameter: string }>,
  values: CallValues,
  url: URL,
): Promise<Page> {
  const position = url.searchParams.get(parameter);
  const value = kind === "page" || kind === "offset" ? Number(position) : position;
  const body = [...(call.body ?? []), ...(position === null ? [] : [{ at: [parameter], from: { value } }])];
  const page = await readPage(context, { ...call, body }, values);
  return { ...page, response: { ...page.response, url } };
}

export interface Listed {
  readonly items: Value[];
  /** It took several pages, between which a delete elsewhere may have moved an item out of sight. */
  readonly paged: boolean;
}

/** Every item of a list, in wire form. It never returns part of a list. */
export async function readList(
  context: CallContext,
  { call, paging }: { call: Call; paging?: Paging },
  values: CallValues,
): Promise<Listed> {
  const request = await buildRequest(call, scopeOf(context, values));
  const fetchPage = async (url: URL): Promise<Page> =>
    paging?.inBody && "parameter" in paging
      ? pageByBody(context, call, paging, values, url)
      : pageOf(call, await context.client.send({ ...request, url }, context.deadline, { repeatable: true }));
  const visited = new Set([request.url.href]);
  const seen = new Set<string>();

  let page = await fetchPage(request.url);
  const list = [...page.items];
  const whole = (): Listed => ({ items: list, paged: visited.size > 1 });
  for (let linked = false; ;) {
    const inHeader = nextInLinkHeader(page.response);
    linked ||= inHeader !== undefined;
    const link = linked ? inHeader : paging && nextByPaging(paging, page, list.length);
    if (link === undefined) return whole();
    const url = onOwnOrigin(context, link, page.response.url);
    if (visited.has(url.href)) {
      if (page.items.length === 0) return whole();
      throw new Error(
        `The pages of ${url.pathname} lead in a circle, so the list cannot be read to its end.`,
      );
    }
    visited.add(url.href);
    for (const item of page.items) seen.add(digestOf(item));

    // An open-ended list ends in a 404 or in repeats. Gitea, for one, gives every item when no page is named.
    const openEnded = !linked && isOpenEnded(paging);
    const firstAgain = paging?.kind === "page" && !page.response.url.searchParams.has(paging.parameter);
    try {
      page = await fetchPage(url);
    } catch (error) {
      if (openEnded && responseOf(error)?.status === 404) return whole();
      throw error;
    }
    const fresh = page.items.filter((item) => !seen.has(digestOf(item)));
    if (fresh.length === 0 && openEnded && !firstAgain) return whole();
    const counted = paging?.kind === "page" || paging?.kind === "offset" || paging?.kind === "after";
    if (fresh.length === 0 && page.items.length > 0 && counted && !linked && !openEnded) {
      throw new Error(`${url.pathname} repeats a page, so the list cannot be read to its end.`);
    }
    if (
      page.items.length === 0 &&
      counted &&
      !linked &&
      !openEnded &&
      !countsAgree(paging, page, list.length)
    ) {
      throw new Error(`A page of ${url.pathname} is empty, though the API counts more items.`);
    }
    for (const item of openEnded ? fresh : page.items) list.push(item);
  }
}
