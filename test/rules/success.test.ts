// Rule 1: an operation succeeds only once the server shows what the program asked for.
import { describe, expect, test } from "vitest";
import { reply } from "../provider/support/api-server";
import { boolean, crud, integer, listOf, object, operation, string } from "../rest/support";
import { collection, input, named, refusalOf, site } from "./support";

const thing = (fields) => crud("/things", { body: object({ id: { ...string, readOnly: true }, ...fields }) });

test("under lagging reads a change is confirmed, and the way back is sent", async () => {
  let stale;
  const { it, db, server } = await site("stale-read-after-update", (store, method, ...rest) => {
    if (method === "PATCH") stale = { object: { ...store[1] }, until: it.clock.now() + 1500 };
    return method === "GET" && it.clock.now() < stale?.until
      ? [200, stale.object]
      : collection()(store, method, ...rest);
  });
  for (const base of ["A", "B", "A"]) {
    await it.restart().up({ name: "m", base });
    expect([db[1].base, it.outputs.base]).toEqual([base, base]);
  }
  await it.up({ name: "m", base: "B" });
  // Another replica is still at A when the next run begins.
  server.once("GET", reply(200, { ...db[1], base: "A" }));
  await it.restart().up({ name: "m", base: "A" });
  expect([db[1].base, it.warnings]).toEqual(["A", []]);
});

test("a default that the server clears for a new input is named, and not put back", async () => {
  const { it, db, server } = await site(
    thing({ name: string, content: string, template: string }),
    collection({
      made: (made) => ({ template: "blank", ...made }),
      change: (old, body) => ({ ...old, ...body, ...(body.template ? { content: "" } : { template: "" }) }),
    }),
  );
  await it.up({ name: "a" });
  await it.up({ name: "a", content: "text" });
  expect([db[1].content, server.writes().length]).toEqual(["text", 2]);
  expect(it.warnings).toEqual([expect.stringContaining('template (it was "blank")')]);
});

test("a resent field that overrules the change is named, and the override lets the change through", async () => {
  const users = { "ann@example.test": "u1", "bob@example.test": "u2" };
  const derive = ({ user_id = "", email, ...rest }) => {
    const id = user_id || users[email];
    return { ...rest, user_id: id, email: Object.keys(users).find((each) => users[each] === id) };
  };
  const { it, db, paste } = await site(
    "put-resends-derived-field",
    collection({ made: derive, change: ({ id }, body) => derive({ ...body, id }) }),
  );
  await it.up({ role: "admin", email: "ann@example.test" });
  const moved = { role: "admin", email: "bob@example.test" };
  const refusal = await refusalOf(it.up(moved));
  expect(refusal).toContain("user_id");
  expect(await it.diff(moved)).toEqual({ email: "update" });
  paste(refusal);
  await it.up(moved);
  expect(db[1].user_id).toBe("u2");
});

test("an item that a merging PATCH leaves in a list fails the update, and stays in the preview", async () => {
  const { it } = await site(
    "removed-list-item-stays",
    collection({
      made: (made) => ({ ...made, records: [...made.records, { name: "soa", ip: "-" }] }),
      change: (old, body) => ({
        ...old,
        records: old.records.map((each) => body.records.find(({ name }) => name === each.name) ?? each),
      }),
    }),
  );
  const zone = (...names) => ({ records: names.map((name) => ({ name, ip: "192.0.2.1" })) });
  await it.up(zone("www", "old"));
  expect(it.warnings).toEqual(["The API has added items of its own to records."]);
  await it.refresh();
  expect(await it.diff(zone("www", "old"))).toEqual({});
  expect(await refusalOf(it.up(zone("www")))).toContain('records still has {"ip":"192.0.2.1","name":"old"}');
  await it.refresh();
  expect(await it.diff(zone("www"))).toEqual({ records: "update" });
});

describe("a task", () => {
  const indexes = (db, method, [kind, id], body) => {
    if (kind === "tasks") {
      const status = db.polls++ < 2 ? "enqueued" : id === "2" ? "failed" : "succeeded";
      return [
        200,
        { taskUid: Number(id), status, error: id === "2" ? { message: "it has documents" } : null },
      ];
    }
    if (method === "GET") return db[id] ? [200, db[id]] : [404, {}];
    if (method === "POST") db[body.uid] = body;
    db.polls = 0;
    return [202, { taskUid: method === "POST" ? 1 : 2, status: "enqueued" }];
  };

  test.each([
    ["failed-task-is-success", "primaryKey", undefined],
    ["task-wait-override", "pk", input("task-wait-override.overrides")],
  ])("in %s is followed, and its error is shown", async (name, key, overrides) => {
    const { it } = await site(name, indexes, { overrides });
    await it.up({ uid: "i", [key]: "a" });
    expect(it.outputs).toEqual({ uid: "i", [key]: "a" });
    expect(await refusalOf(it.up({ uid: "i", [key]: "b" }))).toMatch(/failed.*it has documents/);
    expect(await it.diff({ uid: "i", [key]: "b" })).toEqual({ [key]: "update" });
  });

  test("that fails to create leaves nothing in the state", async () => {
    const { it, server } = await site("failed-task-is-success", indexes, { db: { polls: 0 } });
    server.once("POST", reply(202, { taskUid: 2 }));
    expect(await refusalOf(it.up({ uid: "i" }))).toContain("it has documents");
    expect(it.saved).toBeUndefined();
  });

  test("gives the id where the create answers with nothing else, and is followed for a delete", async () => {
    const paths = {
      ...thing({ name: string }),
      "/jobs/{job}": { get: operation({ returns: object({ state: string, made: string }) }) },
    };
    const task = {
      request: "GET /jobs/{job}",
      field: "state",
      ready: ["done"],
      failed: ["broken"],
      id: "made",
    };
    const jobs = [];
    const { it, db } = await site(
      paths,
      (store, method, parts, body) => {
        if (parts[0] === "jobs") return [200, jobs[parts[1]]()];
        if (method === "GET") return collection()(store, method, parts, body);
        const work = () => ({ state: "done", made: collection()(store, method, parts, body)[1]?.id });
        return [202, { job: jobs.push(work) - 1 }];
      },
      { overrides: { resources: { Thing: { path: "/things", task } } } },
    );
    await it.up({ name: "a" });
    expect([it.saved.id, db[1].name]).toEqual(["1", "a"]);
    await it.destroy();
    expect(db).toEqual({});
  });
});

test("an upsert by POST updates in place, and a duration may come back in seconds", async () => {
  const seconds = { "1h": 3600, "2h": 7200 };
  const { it, db } = await site("upsert-post-has-no-update", (store, method, parts, body) =>
    named(store, method, parts, body && { ttl: seconds[body.ttl] }),
  );
  await it.up({ name: "r", ttl: "1h" });
  expect(await it.diff({ name: "r", ttl: "2h" })).toEqual({ ttl: "update" });
  await it.up({ name: "r", ttl: "2h" });
  await it.refresh();
  expect([db.r, await it.diff({ name: "r", ttl: "120m" })]).toEqual([{ ttl: 7200 }, {}]);
});

test("an upsert that will not update offers the write that does, and advises nothing that destroys", async () => {
  const mount = object({ kind: string, note: string });
  const paths = {
    "/mounts/{path}": {
      get: operation({ returns: mount }),
      post: operation({ body: mount, status: 204 }),
      delete: operation({ status: 204 }),
    },
    "/mounts/{path}/tune": { post: operation({ body: object({ note: string }), status: 204 }) },
  };
  const { it, db, paste } = await site(paths, (store, method, parts, body) =>
    method === "POST" && parts.length === 2 && store[parts[1]]
      ? [400, { errors: ["in use"] }]
      : named(store, method, parts, body),
  );
  await it.up({ path: "m", kind: "kv", note: "a" });
  const refusal = await refusalOf(it.up({ path: "m", kind: "kv", note: "b" }));
  expect(refusal).not.toMatch(/replace/i);
  paste(refusal);
  await it.up({ path: "m", kind: "kv", note: "b" });
  expect(db.m).toEqual({ kind: "kv", note: "b" });
});

describe("a lock", () => {
  const articles = (db, method, [, id], body, { query }) => {
    if (method === "POST") return [201, (db.a1 = { ...body, id: "a1", version: 1 })];
    if (!db[id]) return [404, {}];
    if (method === "GET") return [200, db[id]];
    if ((body?.version ?? Number(query.version)) !== db[id].version) return [409, { message: "stale" }];
    return method === "DELETE"
      ? (delete db[id], [204])
      : [200, (db[id] = { ...body, id, version: body.version + 1 })];
  };

  test.each([undefined, input("version-lock.overrides")])(
    "by version is sent as last read, and a conflict is outlasted",
    async (overrides) => {
      const { it, db, server } = await site("version-lock", articles, { overrides });
      await it.up({ title: "a" });
      db.a1.version = 5;
      server.once("PUT", (_, handle) => (db.a1.version++, handle()));
      await it.up({ title: "b" });
      expect(it.outputs).toEqual({ title: "b", version: 7 });
      db.a1.version++;
      await it.destroy();
      expect(db).toEqual({});
    },
  );

  test("by ETag is sent as If-Match", async () => {
    const paths = thing({ name: string });
    for (const method of ["patch", "delete"])
      paths["/things/{id}"][method].parameters = [
        { name: "If-Match", in: "header", required: true, schema: string },
      ];
    const { it, db } = await site(paths, (store, method, parts, body, { headers }) => {
      const etag = JSON.stringify(store[1]?.name);
      if (["PATCH", "DELETE"].includes(method) && headers["if-match"] !== etag) return [412, {}];
      const [status, answer] = collection()(store, method, parts, body);
      return [status, answer, etag && { etag }];
    });
    await it.up({ name: "a" });
    await it.up({ name: "b" });
    expect(db[1].name).toBe("b");
    await it.destroy();
    expect(db).toEqual({});
  });
});

test("a JSON Patch replaces, adds and removes", async () => {
  const paths = thing({ name: string, note: { ...string, nullable: true }, size: integer });
  const edit = object({ op: string, path: string, value: {} });
  paths["/things/{id}"].patch.requestBody = {
    content: { "application/json-patch+json": { schema: listOf(edit) } },
  };
  const patched = (old, edits) => ({
    ...old,
    ...Object.fromEntries(edits.map(({ path, value }) => [path.slice(1), value])),
  });
  const { it, lastBody } = await site(paths, collection({ change: patched }));
  await it.up({ name: "a", note: "n" });
  await it.up({ name: "b", size: 2 });
  expect(lastBody()).toEqual([
    { op: "replace", path: "/name", value: "b" },
    { op: "remove", path: "/note" },
    { op: "add", path: "/size", value: 2 },
  ]);
});

test("a required input that may be null is sent as null", async () => {
  const { it, lastBody } = await site("required-nullable-refused", collection());
  await it.up({ expires: null });
  expect([lastBody(), await it.diff({ expires: null })]).toEqual([{ expires: null }, {}]);
});

test("taking over settings by PUT keeps those that the program does not set", async () => {
  const settings = object({ theme: string, beta: boolean });
  const { it, db } = await site(
    { "/settings": { get: operation({ returns: settings }), put: operation({ body: settings }) } },
    (store, method, _, body) => named(store, method, [0, "all"], body),
    { db: { all: { theme: "dark", beta: false } } },
  );
  await it.up({ beta: true });
  expect([db.all, it.warnings]).toEqual([{ theme: "dark", beta: true }, []]);
});

test.each([
  ["rounds", { ttl: integer }, (made) => ({ ...made, ttl: 300 }), { ttl: 100 }, "rewritten"],
  [
    "sorts",
    { tags: listOf(string) },
    (made) => ({ ...made, tags: made.tags.toSorted() }),
    { tags: ["b", "a"] },
    "set",
  ],
  [
    "sorts within",
    { rule: object({ ports: listOf(integer) }) },
    (made) => ({ ...made, rule: { ports: [1, 2] } }),
    { rule: { ports: [2, 1] } },
    "set",
  ],
  ["never shows", { seed: string }, ({ id }) => ({ id }), { seed: "s" }, "never"],
])("a value that the server %s fails until the override is pasted", async (_, fields, keep, inputs, word) => {
  const { it, db, paste } = await site(
    thing(fields),
    collection({ made: keep, change: (old, body) => keep({ ...old, ...body }) }),
  );
  const refusal = await refusalOf(it.up(inputs));
  expect(refusal).toContain(word);
  paste(refusal);
  await it.up(inputs);
  await it.refresh();
  expect([Object.keys(db), await it.diff(inputs)]).toEqual([["1"], {}]);
});

test("a removal that the server ignores fails until the overrides allow it", async () => {
  const { it, paste } = await site(
    thing({ name: string, note: string }),
    collection({ change: (old) => old }),
  );
  await it.up({ name: "a", note: "n" });
  const refusal = await refusalOf(it.up({ name: "a" }));
  expect(refusal).toContain("note is no longer set, but still has its value");
  expect(await it.diff({ name: "a" })).toEqual({ note: "delete" });
  paste(refusal);
  await it.up({ name: "a" });
  expect(await it.diff({ name: "a" })).toEqual({});
});

test("an ignored path keeps the value that it has on the server", async () => {
  const { it, db } = await site(
    thing({ labels: { type: "object", additionalProperties: string } }),
    collection(),
  );
  await it.up({ labels: { app: "a", "by.robot": "1" } });
  db[1].labels["by.robot"] = "2";
  await it.up({ labels: { app: "b", "by.robot": "1" } }, { ignoreChanges: ['labels["by.robot"]'] });
  expect(db[1].labels).toEqual({ app: "b", "by.robot": "2" });
});

test("a status that merely ends in -ing is not waited out", async () => {
  const body = object({
    id: { ...string, readOnly: true },
    name: string,
    status: { ...string, readOnly: true, enum: ["pending", "serving"] },
  });
  const { it, server } = await site(
    crud("/things", { body, status: 202 }),
    collection({ made: (made) => ({ ...made, status: "serving" }) }),
  );
  server.once("POST", async (_, handle) => ({ ...(await handle()), status: 202 }));
  await it.up({ name: "a" }, { timeout: 30 });
  expect(it.outputs.status).toBe("serving");
});

test("a map that the program comes to set loses its other keys, even where the server merges", async () => {
  const merge = (old, { labels }) => ({
    ...old,
    labels: JSON.parse(JSON.stringify({ ...old.labels, ...labels }), (_, value) => value ?? undefined),
  });
  const { it, db } = await site(
    thing({ name: string, labels: { type: "object", additionalProperties: string } }),
    collection({ change: merge }),
  );
  await it.up({ name: "a" });
  db[1].labels = { app: "web", stray: "1" };
  await it.refresh();
  await it.up({ name: "a", labels: { app: "web" } });
  expect(db[1].labels).toEqual({ app: "web" });
});

test("a free-form value that changes only its type is sent, and one that the server retypes is no drift", async () => {
  const shown = (object) => ({ ...object, text: String(object.text) });
  const { it, db } = await site(thing({ value: {}, text: {} }), collection({ shown }));
  await it.up({ value: "1", text: 2 });
  await it.up({ value: 1, text: 2 });
  await it.refresh();
  expect([db[1].value, await it.diff({ value: 1, text: 2 })]).toEqual([1, {}]);
});

test("an unset input that a change fills in is named", async () => {
  const change = (old, body) => ({ ...old, ...body, owner: "u1" });
  const { it } = await site(thing({ email: string, owner: string }), collection({ change }));
  await it.up({});
  await it.up({ email: "ann@example.test" });
  expect(it.warnings).toEqual([expect.stringContaining("owner (it was unset)")]);
});

test("an empty answer fails an update that no read can confirm, which stays in the preview", async () => {
  const shown = ({ id, name }) => ({ id, name });
  const { it, db, server } = await site(thing({ name: string, password: string }), collection({ shown }));
  const inputs = { name: "a", password: "second-one" };
  await it.up({ name: "a", password: "first-one" });
  server.once("PATCH", reply(200, ""));
  expect(await refusalOf(it.up(inputs))).toContain("No read shows that password was written");
  await it.up(inputs);
  expect(db[1].password).toBe("second-one");
});

test("an item that is added by hand after a create that was never read back is drift", async () => {
  const { it, db, server } = await site(thing({ ranks: listOf(string) }), collection());
  server.once("GET /things/1", reply(200, { ok: false }));
  await refusalOf(it.up({ ranks: ["a"] }));
  db[1].ranks.push("by hand");
  await it.up({ ranks: ["a"] });
  expect(db[1].ranks).toEqual(["a"]);
});
