// Rule 2: only a resource's own object is written or deleted. engine.test.ts has the same on the real engine.
import { describe, expect, test } from "vitest";
import { apiServer, DROP, reply } from "../provider/support/api-server";
import { crud, listOf, object, operation, string, THING } from "../rest/support";
import { collection, handlerOf, input, named, refusalOf, site } from "./support";

const STAMPED = object({
  ...THING.properties,
  created_at: { ...string, format: "date-time", readOnly: true },
});
const BUCKET = object({ name: string, note: string });
const BUCKETS = {
  "/buckets/{name}": {
    get: operation({ returns: object({ ...BUCKET.properties, uuid: string }) }),
    put: operation({ body: BUCKET }),
    delete: operation({ status: 204 }),
  },
};

describe("a create that answers with an object that was there before", () => {
  const findOrCreate = (db, method, parts, body) => {
    const known = method === "POST" && Object.values(db).find(({ name }) => name === body.name);
    return known
      ? [200, known]
      : collection({ made: (made) => ({ ...made, created_at: new Date().toISOString() }) })(
          db,
          method,
          parts,
          body,
        );
  };
  const variant = (change, body) => {
    const paths = crud("/things", { body, status: 200 });
    change(paths["/things"]);
    return paths;
  };

  test.each([
    ["200 beside 201", variant(({ post }) => (post.responses[201] = post.responses[200]))],
    [
      "its description",
      variant(({ post }) => (post.description = "If one has this name, returns the existing thing.")),
    ],
    ["its creation time", variant(() => {}, STAMPED)],
    ["the list", variant((path) => (path.get = operation({ returns: listOf(THING) })))],
    [
      "the overrides",
      "post-200-adopts-then-deletes",
      { resources: { Thing: { path: "/things", existing: "likely" } } },
    ],
  ])("is told by %s, and refused with the import id", async (_, source, overrides) => {
    const theirs = { id: "7", name: "etl", created_at: "2020-01-01T00:00:00Z" };
    const { it, resource, db } = await site(source, findOrCreate, { overrides, db: { 7: theirs } });
    expect(await refusalOf(it.up({ name: "etl" }))).toContain('import: "7"');
    expect(it.saved).toBeUndefined();
    await resource({ name: "new" }).up({ name: "fresh" });
    expect(Object.keys(db)).toEqual(["7", "8"]);
  });

  test("is refused where another resource of the stack holds it", async () => {
    const { it, resource } = await site("post-200-adopts-then-deletes", findOrCreate);
    await it.up({ name: "etl" });
    expect(await refusalOf(resource({ name: "second", beside: it }).up({ name: "etl" }))).toContain(
      "belongs to",
    );
  });

  test("is no longer suspected once the override is pasted", async () => {
    const paths = variant(({ post }) => (post.responses[201] = post.responses[200]));
    const { it, paste } = await site(paths, (...request) => [200, collection()(...request)[1]]);
    paste(await refusalOf(it.up({ name: "a" })));
    await it.up({ name: "b" });
    expect(it.outputs.name).toBe("b");
  });
});

test.each(["same", "SAME"])("of two parallel creates, one with the name %s fails", async (second) => {
  const { it, resource, server } = await site(BUCKETS, (db, method, [kind, name], body) =>
    named(db, method, [kind, name.toLowerCase()], body),
  );
  const results = await Promise.allSettled([
    it.up({ name: "same" }),
    resource({ name: "other", beside: it }).up({ name: second }),
  ]);
  expect([results.map(({ status }) => status), server.writes().length]).toEqual([
    ["fulfilled", "rejected"],
    1,
  ]);
});

test("an object that was deleted and made again by somebody else is neither updated nor deleted", async () => {
  const { it, db } = await site(BUCKETS, (store, method, parts, body) =>
    named(store, method, parts, body && { ...body, uuid: "ours" }),
  );
  await it.up({ name: "b", note: "1" });
  db.b = { name: "b", note: "theirs", uuid: "theirs" };
  expect(await refusalOf(it.up({ name: "b", note: "2" }))).toContain("no longer exists");
  await it.destroy();
  expect(db.b.note).toBe("theirs");
  expect(it.warnings.at(-1)).toContain("has another uuid");
});

describe("after a change of url", () => {
  test("another server's object with the same id is left alone, also after a refresh", async () => {
    const { it } = await site(crud("/things"), collection());
    const theirs = { 1: { id: "1", name: "theirs" } };
    const other = await apiServer(handlerOf(collection(), theirs));
    await it.up({ name: "ours" });
    it.restart({ url: other.url });
    for (const work of [() => it.refresh(), () => it.up({ name: "new" }), () => it.destroy()])
      expect(await refusalOf(work())).toContain("nothing shows that the object there is the same");
    expect(other.writes()).toEqual([]);
  });

  test("the same server goes on working, and `movedFrom` vouches for one that has changed since", async () => {
    const { it, db, server } = await site(crud("/things"), collection());
    const [second, third] = [
      await apiServer(handlerOf(collection(), db)),
      await apiServer(handlerOf(collection(), db)),
    ];
    await it.up({ name: "a" });
    await it.restart({ url: second.url }).up({ name: "b" });
    db[1].name = "by hand";
    expect(await refusalOf(it.restart({ url: third.url }).destroy())).toContain(
      `\`movedFrom\` to ${second.url}`,
    );
    await it.restart({ url: third.url, movedFrom: second.url }).destroy();
    expect([db, server.writes().length]).toEqual([{}, 1]);
  });
});

test("a resource that was renamed in the program does not reset its successor, even in a run that sees no program", async () => {
  const settings = {
    "/banner": {
      get: operation({ returns: BUCKET }),
      put: operation({ body: BUCKET }),
      delete: operation({ status: 204 }),
    },
  };
  const {
    it: old,
    resource,
    db,
  } = await site(settings, (store, method, _, body) => named(store, method, [0, "it"], body));
  await old.up({ note: "hello" });
  const renamed = resource({ name: "renamed", beside: old.restart() });
  await renamed.up({ note: "hello" });
  await old.restart().destroy();
  expect(db.it).toEqual({ note: "hello" });
  await renamed.restart().destroy();
  expect(db).toEqual({});
});

const RENAMABLE = {
  "/buckets": { post: operation({ body: BUCKET, returns: BUCKET, status: 201 }) },
  "/buckets/{name}": {
    get: operation({ returns: BUCKET }),
    patch: operation({ body: BUCKET }),
    delete: operation({ status: 204 }),
  },
};

function renaming(store, method, [, name], body) {
  if (method === "POST") return [201, (store[body.name] = body)];
  if (method !== "PATCH") return named(store, method, [0, name]);
  const changed = { ...store[name], ...body };
  delete store[name];
  return [200, (store[changed.name] = changed)];
}

test("a resource that took a name as it fell free does not follow the earlier object's rename", async () => {
  const { it, db, server, resource } = await site(RENAMABLE, renaming);
  await it.up({ name: "a" });
  const later = resource({ name: "later", beside: it }).restart();
  server.once("GET", async (_, handle) => (await it.up({ name: "b" }), handle()));
  await later.up({ name: "a" });
  delete db.a;
  await later.restart().destroy();
  expect(Object.keys(db)).toEqual(["b"]);
});

test("a rename whose answer is lost is finished by the next run, and destroyed under its new name", async () => {
  const { it, db, server } = await site(RENAMABLE, renaming);
  await it.up({ name: "a", note: "n" });
  server.once("PATCH", async (_, handle) => (await handle(), DROP));
  expect(await refusalOf(it.up({ name: "b", note: "n" }))).toContain("It is not known whether name changed");
  it.ledger.clear();
  await it.restart().refresh();
  expect(it.saved.id).toBe("b");
  await it.destroy();
  expect(db).toEqual({});
});

test("a delete that only a list can confirm is still sent", async () => {
  const peers = (db, method, [, ip], body) => {
    if (method === "POST") return ((db[body.ip] = body), [201]);
    return method === "DELETE" ? (delete db[ip], [204]) : [200, Object.values(db)];
  };
  const { it, db } = await site("read-override-drops-delete", peers, {
    overrides: input("read-override-drops-delete.overrides"),
  });
  await it.up({ ip: "192.0.2.1", host: "a" });
  await it.destroy();
  expect(db).toEqual({});
});

test("objects that share an id are told apart by their deletes", async () => {
  const zone = (db, _method, _parts, { op, name }) => (
    op === "add" ? (db[name] = true) : delete db[name],
    [204]
  );
  const {
    it: old,
    resource,
    db,
  } = await site("shared-id-skips-delete", zone, { overrides: input("shared-id-skips-delete.overrides") });
  await old.up({ zone: "z", name: "old" });
  await resource({ name: "new", beside: old }).up({ zone: "z", name: "new" });
  await old.destroy();
  expect(db).toEqual({ new: true });
});

test("a comma in a parent's id stays in that part of the import id", async () => {
  const paths = { "/zones/{zone}/buckets/{name}": BUCKETS["/buckets/{name}"] };
  const { it, db } = await site(
    paths,
    (store, method, [, zone, , name], body) => named(store, method, [0, `${zone}|${name}`], body),
    { db: { "a,b|c": { note: "wanted" }, "a|b,c": { note: "another" } } },
  );
  const id = JSON.parse(/import: (".*?")`/.exec(await refusalOf(it.up({ zone: "a,b", name: "c" })))[1]);
  await it.import(id);
  expect(it.outputs.note).toBe("wanted");
  await it.import("a,b,c");
  expect([it.outputs.note, Object.keys(db).length]).toEqual(["another", 2]);
});

test("with no read, a name that changes only its case is deleted first, or else left to its successor", async () => {
  const paths = { "/topics/{name}": { put: operation({ status: 204 }), delete: operation({ status: 204 }) } };
  const { it, db } = await site(paths, (store, method, [, name]) =>
    named(store, method, [0, name.toLowerCase()], {}),
  );
  await it.up({ name: "Infra" });
  expect(it.warnings).toEqual([expect.stringContaining("whether one of this name was there before")]);
  const { urn, saved } = it;
  const replacing = (name) =>
    it.plugin.diff({ urn, outputs: saved.outputs, oldInputs: saved.inputs, inputs: { name } });
  expect([
    (await replacing("infra")).deleteBeforeReplace,
    (await replacing("other")).deleteBeforeReplace,
  ]).toEqual([true, false]);
  await it.restart().plugin.create({ urn: `${urn}-renamed`, inputs: { name: "INFRA" } });
  await it.destroy();
  expect(Object.keys(db)).toEqual(["infra"]);
});

test("an import under one parent differs from a program that names another", async () => {
  const { it } = await site(crud("/things/{thing}/parts"), () => [200, { id: "1", name: "a" }]);
  await it.import("first,1");
  expect(await it.diff({ thing: "first", name: "a" })).toEqual({});
  expect(await it.diff({ thing: "second", name: "a" })).toEqual({ thing: "replace" });
});

test("a task that fails because the name is taken leaves that object out of the state", async () => {
  const task = object({ id: string, status: { ...string, enum: ["processing", "succeeded", "failed"] } });
  const paths = {
    ...RENAMABLE,
    "/buckets": { post: operation({ body: BUCKET, returns: object({ task_id: string }), status: 202 }) },
    "/tasks/{task_id}": { get: operation({ returns: task }) },
  };
  const serve = (store, method, parts) => {
    if (method === "POST") return [202, { task_id: "1" }];
    return parts[0] === "tasks" ? [200, { id: "1", status: "failed" }] : named(store, method, parts);
  };
  const { it, server } = await site(paths, serve, { db: { a: { name: "a" } } });
  server.once("GET", reply(403, {}));
  expect(await refusalOf(it.up({ name: "a" }))).toContain('status is "failed"');
  expect(it.saved).toBeUndefined();
});
