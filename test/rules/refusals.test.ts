// A refusal names its cause, and the override that it prints resolves it.
import { expect, test } from "vitest";
import { reply } from "../provider/support/api-server";
import { boolean, crud, listOf, object, operation, string, THING } from "../rest/support";
import { collection, named, refusalOf, site } from "./support";

const bodyOf = (fields) => object({ ...THING.properties, ...fields });
const upsert = (body) => ({
  "/roles/{name}": {
    get: operation({ returns: body }),
    post: operation({ body }),
    delete: operation({ status: 204 }),
  },
});
const enveloped = (beside) => (db, method, parts, body) => {
  const [status, data] = named(db, method, parts, body);
  return [status, status === 200 ? { ...beside, data } : data];
};

test.each([
  [
    "shares a key with the object",
    { renewable: boolean, ttl: string, orphan: boolean },
    { renewable: true },
    { renewable: true, ttl: "1", orphan: true },
  ],
  ["has the name of one of its fields", { data: { type: "object" } }, {}, { data: { key: "value" } }],
])("an envelope that %s is found, with no second write", async (_, fields, beside, inputs) => {
  const { it, server, db, paste } = await site(upsert(object(fields)), enveloped(beside));
  const refusal = await refusalOf(it.up({ name: "r", ...inputs }));
  expect([refusal, server.writes().length]).toEqual([expect.stringContaining('unwrap: "data"'), 1]);
  paste(refusal);
  await it.up({ name: "r", ...inputs });
  expect([db.r, it.warnings]).toEqual([inputs, []]);
});

test("a PATCH that must be a merge patch", async () => {
  const serve = (...request) =>
    request[1] === "PATCH" && !request[4].headers["content-type"].includes("merge-patch")
      ? [415, {}]
      : collection()(...request);
  const { it, db, paste } = await site(crud("/things"), serve);
  await it.up({ name: "a" });
  paste(await refusalOf(it.up({ name: "b" })));
  await it.up({ name: "b" });
  expect(db[1].name).toBe("b");
});

test("a change that only another write takes", async () => {
  const paths = crud("/things", { body: bodyOf({ owner: string }), update: THING });
  paths["/things/{id}/owner"] = { put: operation({ body: object({ owner: string }) }) };
  const { it, db, paste } = await site(paths, collection());
  await it.up({ owner: "a" });
  const refusal = await refusalOf(it.preview({ owner: "b" }));
  expect(refusal).not.toContain("replaceOn");
  paste(refusal);
  await it.up({ owner: "b" });
  expect(db).toEqual({ 1: { id: "1", owner: "b" } });
});

test("a change that nothing takes replaces once `replaceOn` is pasted", async () => {
  const { it, paste } = await site(
    crud("/things", { body: bodyOf({ disk_size: string }), update: THING }),
    collection(),
  );
  await it.up({ diskSize: "a" });
  paste(await refusalOf(it.preview({ diskSize: "b" })));
  expect(await it.diff({ diskSize: "b" })).toEqual({ diskSize: "replace" });
});

test("an object that is always there is taken over once `adopt` is pasted", async () => {
  const { it, db, paste } = await site(upsert(object({ ttl: string })), named, { db: { r: { ttl: "1" } } });
  paste(await refusalOf(it.up({ name: "r", ttl: "2" })));
  await it.up({ name: "r", ttl: "2" });
  expect(db.r.ttl).toBe("2");
});

test("reads that lag for a minute are outlasted once `patience` is pasted", async () => {
  let until = 0;
  const { it, db, paste } = await site(crud("/things"), (store, method, ...rest) => {
    if (method === "PATCH") until = it.clock.now() + 60_000;
    return method === "GET" && it.clock.now() < until
      ? [200, { id: "1", name: "a" }]
      : collection()(store, method, ...rest);
  });
  await it.up({ name: "a" });
  paste(await refusalOf(it.up({ name: "b" })));
  await it.up({ name: "b" });
  expect([db[1].name, it.outputs.name]).toEqual(["b", "b"]);
});

test("a replacement that is rejected says that it may clash with the old object", async () => {
  const { it, server } = await site(crud("/things", { update: false }), collection());
  await it.up({ name: "a" });
  it.saved = undefined;
  server.once("POST", reply(422, { message: "the key is in use" }));
  expect(await refusalOf(it.up({ name: "b" }))).toMatch(
    /in use\nThis create is a replacement.*deleteBeforeReplace/s,
  );
});

test("a rejected update names what the document requires of it", async () => {
  const update = object({ name: string, login: string }, { required: ["login"] });
  const { it, server } = await site(crud("/things", { update }), collection());
  await it.up({ name: "a" });
  server.once("PATCH", reply(422, { message: "Required" }));
  expect(await refusalOf(it.up({ name: "b" }))).toContain("the update needs login");
});

test("an id that the program may give, and does not, comes from the answer", async () => {
  const body = object({ id: string, name: string });
  const paths = {
    "/things": { post: operation({ body }) },
    "/things/{id}": { get: operation(), delete: operation({ status: 204 }) },
  };
  const { it, db } = await site(paths, collection());
  await it.up({ name: "a" });
  expect(it.saved.id).toBe("1");
  await it.destroy();
  expect(db).toEqual({});
});

test("an update that renames, unknown to the document, does not lose the object", async () => {
  const body = object({ title: string, value: string });
  const paths = {
    "/vars/{key}": {
      get: operation({ returns: body }),
      put: operation({ body }),
      delete: operation({ status: 204 }),
    },
  };
  const { it, db } = await site(paths, (store, method, [, key], sent) => {
    if (method !== "PUT") return named(store, method, [0, key]);
    delete store[key];
    store[sent.title ?? key] = { title: key, ...sent };
    return [204];
  });
  await it.up({ key: "a", value: "v" });
  expect(await refusalOf(it.up({ key: "a", title: "b", value: "v" }))).toContain('renamed it to "b"');
  await it.destroy();
  expect(db).toEqual({});
});

test("no override is offered for a delete that is refused, or for a value that is dropped", async () => {
  const drop = (object) => ({ ...object, labels: [] });
  const paths = crud("/things", { body: bodyOf({ labels: listOf(string) }), update: THING });
  const { it, server } = await site(paths, collection({ made: drop }));
  expect(await refusalOf(it.up({ labels: ["unknown"] }))).not.toContain("resources:");
  server.once("DELETE", reply(400, { message: "deletion is not allowed" }));
  expect(await refusalOf(it.destroy())).toMatch(/deletion is not allowed$/);
});

test("an object whose reads do not fit the document can still be deleted", async () => {
  const { it, db } = await site(upsert(object({ ttl: string })), enveloped({}));
  await refusalOf(it.up({ name: "r", ttl: "1" }));
  await it.destroy();
  expect(db).toEqual({});
});

test("a list that the server has only reordered is named, and is no change once `set` is pasted", async () => {
  const { it, db, paste, server } = await site(
    crud("/things", { body: bodyOf({ tags: listOf(string) }) }),
    collection(),
  );
  await it.up({ tags: ["a", "b"] });
  db[1].tags = ["b", "a"];
  await it.refresh();
  await it.up({ tags: ["a", "b"] });
  paste(it.warnings.find((text) => text.includes("in another order")));
  db[1].tags = ["b", "a"];
  const writes = server.writes().length;
  await it.refresh();
  await it.up({ tags: ["a", "b"] });
  expect(server.writes().length).toBe(writes);
});

test("a create that gets a 503 offers `parallel`", async () => {
  const { it, server } = await site(crud("/things"), collection());
  server.once("POST", reply(503, { message: "the database is locked" }));
  expect(await refusalOf(it.up({ name: "a" }))).toContain("provider:\n  parallel: 1");
});
