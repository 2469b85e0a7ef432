import type { RestField } from "../../../model/rest.js";
import type { JsonPath, Paging } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { hasKind, itemsOf, membersOf, Payloads } from "../document/payloads.js";
import { bare } from "../words.js";
import { wholePlace, type Unwrapped } from "./envelope.js";

interface Leaf {
  readonly at: JsonPath;
  readonly field: RestField;
  /** The last key, and all of them, without their style. */
  readonly name: string;
  readonly fullName: string;
}

const CURSOR_PARAMETER =
  /^\$?(?:page|pagination|next|nextpage|start|continuation|skip)?(?:cursor|token|marker)$|^(?:after|pageafter|continue|continuation|next|startkey)$/;
const NEXT_CURSOR =
  /next|^(?:endcursor|cursor|after|continue|continuation|(?:continuation|page|pagination)token|marker)$/;
const PAGE_PARAMETER = /^(?:page|pageno|pagenum|pagenumber|pageindex|currentpage)$/;
const OFFSET_PARAMETER = /^\$?(?:offset|pageoffset|skip|start|startat|first)$/;
const AFTER_PARAMETER = /^(?:startingafter|afterid|sinceid|startafter|after|marker)$/;
const PAGES = /^(?:pages|totalpages|pagecount|lastpage|numpages|numberofpages)$/;
const TOTAL =
  /^(?:total|totalcount|totalitems|totalresults|totalentries|totalelements|totalrecords|totalsize)$/;

function plainName(name: string): string {
  return bare(name).replace(/[[\]]/g, "");
}

/** The values of a response outside its lists. */
function leavesOf(payloads: Payloads, type: TypeRef | undefined, parent: JsonPath = []): Leaf[] {
  return payloads.fields(type).flatMap((field): Leaf[] => {
    const at = [...parent, field.wireName];
    if (hasKind(field.type, "object")) return at.length < 3 ? leavesOf(payloads, field.type, at) : [];
    return itemsOf(field.type)
      ? []
      : [{ at, field, name: bare(field.wireName), fullName: bare(at.join("")) }];
  });
}

function isText({ field }: Leaf): boolean {
  return hasKind(field.type, "string") || field.type.kind === "any";
}

function isLink({ field, fullName }: Leaf): boolean {
  const formatted = membersOf(field.type).some(
    (type) => type.kind === "string" && /^ur[il]/.test(type.format ?? ""),
  );
  return formatted || /link|url|uri|href/.test(fullName);
}

/** Whether a response says anything of a next page. */
export function mentionsNextPage(payloads: Payloads, operation: Operation): boolean {
  const leaves = leavesOf(payloads, payloads.response(operation)?.type);
  return leaves.some(({ name }) => NEXT_CURSOR.test(name) || name === "hasmore" || PAGES.test(name));
}

/** What a list that is read by POST takes in its body. */
export function bodyOptions(payloads: Payloads, operation: Operation): readonly RestField[] {
  return operation.method === "POST" ? payloads.fields(payloads.request(operation)?.type) : [];
}

/** How a list goes on, as its parameters and the rest of its response suggest. */
export function inferPaging(payloads: Payloads, operation: Operation, list: Unwrapped): Paging | undefined {
  const leaves = leavesOf(payloads, payloads.response(operation)?.type).map((leaf) => ({
    ...leaf,
    at: wholePlace({ outer: list.outer, at: leaf.at }),
  }));
  const options = [
    ...operation.parameters.flatMap((each) =>
      each.in === "query" ? { name: each.name, field: () => payloads.parameter(operation, each) } : [],
    ),
    ...bodyOptions(payloads, operation).map((field) => ({ name: field.wireName, field: () => field })),
  ];
  const parameterLike = (pattern: RegExp): (typeof options)[number] | undefined =>
    options.find(({ name }) => pattern.test(plainName(name)));
  const counter = (pattern: RegExp): RestField | undefined => {
    const field = parameterLike(pattern)?.field();
    return field && (hasKind(field.type, "integer") || hasKind(field.type, "number")) ? field : undefined;
  };
  const placeOf = (pattern: RegExp): JsonPath | undefined =>
    leaves.find(({ name }) => pattern.test(name))?.at;

  const texts = leaves.filter(isText);
  const nexts = [
    ...texts.filter(({ fullName }) => fullName.includes("next")),
    ...texts.filter(({ name }) => NEXT_CURSOR.test(name)),
  ];
  const token = nexts.find((leaf) => !isLink(leaf));
  const page = counter(PAGE_PARAMETER);
  const offset = counter(OFFSET_PARAMETER);
  const cursor =
    parameterLike(CURSOR_PARAMETER) ??
    (page || offset
      ? undefined
      : options.find(({ name }) => plainName(name) === token?.name.replace("next", "")));
  if (cursor && token) return { kind: "cursor", parameter: cursor.name, nextAt: token.at };
  const link = nexts.find(isLink) ?? (page || offset ? undefined : nexts.find(({ name }) => name === "next"));
  if (link) return { kind: "link", nextAt: link.at };

  const [pagesAt, totalAt] = [placeOf(PAGES), placeOf(TOTAL)];
  // Some documents show the page in the response, but declare no parameter for it.
  const pageName = page?.wireName ?? (pagesAt && placeOf(/^page$/) ? "page" : parameterLike(/^page$/)?.name);
  if (pageName)
    return { kind: "page", parameter: pageName, first: page?.defaultValue === 0 ? 0 : 1, pagesAt, totalAt };
  if (offset) return { kind: "offset", parameter: offset.wireName, totalAt };
  const after = parameterLike(/^startingafter$/) ?? (placeOf(/^hasmore$/) && parameterLike(AFTER_PARAMETER));
  if (after && payloads.field(itemsOf(list.type), "id"))
    return { kind: "after", parameter: after.name, itemAt: ["id"] };
  return undefined;
}
