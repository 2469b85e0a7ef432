import { expect, test } from "vitest";
import { apiServer, reply } from "./support/api-server";
import { Deployment } from "./support/deployment";
import { call, integer, listOf, object, string, thingApi } from "./support/describe-api";

const ITEMS = ["a", "b", "c", "d", "e"].map((name, index) => ({ full_name: name, size: 5 - index }));
const NAMES = ITEMS.map((item) => item.full_name);
const from = (start) => ITEMS.slice(Number(start ?? 0), Number(start ?? 0) + 2);
const following = (start) => (Number(start ?? 0) + 2 < ITEMS.length ? Number(start ?? 0) + 2 : null);
const page = ({ page: number = 1 }) => from((number - 1) * 2);

async function listing(answer, fn) {
  const server = await apiServer(({ query }) => {
    const result = answer(query, server.url);
    return "status" in result ? result : reply(200, result);
  });
  const types = [
    { fullName: {}, size: { type: integer } },
    { items: { type: listOf(object(1)) } },
    { filters: { type: listOf(object(4)) }, orderBy: { wireName: "orderBy" }, order: {}, fullName: {} },
    { name: {}, values: { type: listOf(string) }, matchBy: { wireName: "matchBy" } },
  ];
  const functions = [
    {
      name: "list",
      args: 3,
      result: 2,
      into: "items",
      call: call("GET", "/things", { unwrap: ["data"] }),
      ...fn,
    },
  ];
  const deployment = new Deployment(thingApi({}, { types, functions }), { url: server.url, token: "t" });
  const invoke = (args) => deployment.invoke("list", args);
  return { server, invoke, names: async (args) => (await invoke(args)).items.map((item) => item.fullName) };
}

const byPage = { kind: "page", parameter: "page" };
const byCursor = { kind: "cursor", parameter: "at", nextAt: ["next"] };
const byLink = { kind: "link", nextAt: ["next"] };
const linkTo = (base, at) => following(at) && `${base}/things?at=${following(at)}`;

test.each([
  ["a count of pages", { ...byPage, pagesAt: ["pages"] }, (query) => ({ data: page(query), pages: 3 }), 3],
  ["pages until an empty one", byPage, (query) => ({ data: page(query) }), 5],
  ["pages that count from 0", byPage, (query) => ({ data: from((query.page ?? 0) * 2) }), 4],
  [
    "pages that apply only when one is named",
    byPage,
    (query) => ({ data: query.page ? page(query) : ITEMS }),
    3,
  ],
  ["pages until a 404", byPage, (query) => (query.page > 3 ? reply(404, {}) : { data: page(query) }), 5],
  ["a page parameter that is ignored", byPage, () => ({ data: ITEMS }), 3],
  [
    "an offset",
    { kind: "offset", parameter: "at", totalAt: ["total"] },
    ({ at }) => ({ data: from(at), total: 5 }),
    3,
  ],
  ["a cursor", byCursor, ({ at }) => ({ data: from(at), next: following(at) }), 3],
  [
    "a cursor past an empty page",
    byCursor,
    ({ at }) => (at ? { data: ITEMS } : { data: null, next: "x" }),
    2,
  ],
  [
    "the last item",
    { kind: "after", parameter: "at", itemAt: ["full_name"] },
    ({ at }) => ({ data: from(NAMES.indexOf(at) + 1) }),
    4,
  ],
  ["a link in the body", byLink, ({ at }, base) => ({ data: from(at), next: linkTo(base, at) }), 3],
  [
    "a Link header",
    undefined,
    ({ at }) =>
      reply(
        200,
        { data: from(at) },
        following(at) ? { link: `</x>; rel="prev", <${linkTo("", at)}>; rel="next"` } : {},
      ),
    3,
  ],
])("a list is read to its end by %s", async (_, paging, answer, requests) => {
  const { names, server } = await listing(answer, { paging });
  expect(await names()).toEqual(NAMES);
  expect(server.requests).toHaveLength(requests);
});

test("a next-page link never leads to another origin", async () => {
  const other = await apiServer(() => reply(200, { data: [] }));
  const sameList = await listing(({ at }) => ({ data: from(at), next: linkTo(other.url, at) }), {
    paging: byLink,
  });
  expect(await sameList.names()).toEqual(NAMES);
  const elsewhere = await listing(() => ({ data: from(0), next: `${other.url}/more` }), { paging: byLink });
  await expect(elsewhere.names()).rejects.toThrow("requests go to no other origin");
  expect(other.requests).toEqual([]);
});

test.each([
  ["circles", byCursor, () => ({ data: from(0), next: "same" }), "lead in a circle"],
  [
    "repeats its first page",
    { ...byPage, pagesAt: ["pages"] },
    () => ({ data: from(0), pages: 3 }),
    "repeats a page",
  ],
  ["fails on a later page", byPage, (query) => (query.page ? reply(403, {}) : { data: from(0) }), "403"],
  ["is no list", undefined, () => ({ data: { a: 1 } }), "is not the list"],
])("a list that %s is an error, never a part", async (_, paging, answer, message) => {
  await expect((await listing(answer, { paging })).names()).rejects.toThrow(message);
});

test("filters and order apply to the items of all pages", async () => {
  const { names } = await listing((query) => ({ data: page(query) }), { paging: byPage, filters: true });
  expect(await names({ filters: [{ name: "size", values: ["1", "5"] }], orderBy: "size" })).toEqual([
    "e",
    "a",
  ]);
  expect(
    await names({
      filters: [{ name: "full_name", values: ["[b-c]"], matchBy: "regex" }],
      orderBy: "fullName",
      order: "desc",
    }),
  ).toEqual(["c", "b"]);
  await expect(names({ orderBy: "colour" })).rejects.toThrow('no field "colour"');
});

test("a look-up in a list gives its one match", async () => {
  const { invoke } = await listing(() => ({ data: ITEMS }), {
    result: 1,
    into: undefined,
    findBy: ["fullName"],
  });
  expect(await invoke({ fullName: "c" })).toEqual({ fullName: "c", size: 3 });
  await expect(invoke({ fullName: "z" })).rejects.toThrow("but found 0");
  await expect(invoke({})).rejects.toThrow("but found 5");
});
