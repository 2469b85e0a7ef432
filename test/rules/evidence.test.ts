// Rules 3 and 4: gone needs evidence, and blind spots are said.
import { describe, expect, test } from "vitest";
import { reply } from "../provider/support/api-server";
import { crud, integer, listOf, object, operation, query, string, THING } from "../rest/support";
import { collection, input, named, refusalOf, site } from "./support";

const NO_ANSWERS = [
  ["a denial", reply(200, { ok: false })],
  ["an empty body", reply(200, "")],
];

describe("gone", () => {
  test.each([
    ["null", null, undefined],
    ["null, with the older override", null, input("null-read.overrides")],
    ["a tombstone", { id: "1", deleted: true }, undefined],
  ])("is what a read of %s means", async (_, tombstone, overrides) => {
    const serve = (db, method, parts, body) =>
      method === "GET" && !db[parts[1]] ? [200, tombstone] : collection()(db, method, parts, body);
    const { it, db } = await site("null-read", serve, { overrides });
    await it.up({ name: "a" });
    delete db[1];
    expect(await refusalOf(it.up({ name: "b" }))).toContain("no longer exists");
    await it.refresh();
    expect(it.saved).toBeUndefined();
  });

  test.each([...NO_ANSWERS, ["an empty object", reply(200, {})]])(
    "is not what %s means, from a read or a list",
    async (_, answer) => {
      const listed = {
        "/things": { ...crud("/things")["/things"], get: operation({ returns: listOf(THING) }) },
        "/things/{id}": { delete: operation({ status: 204 }) },
      };
      for (const paths of [crud("/things"), listed]) {
        const { it, server } = await site(paths, collection());
        await it.up({ name: "a" });
        server.once("GET", answer);
        expect(await refusalOf(it.refresh())).toContain("that the document describes");
      }
    },
  );

  test.each([...NO_ANSWERS, ["no items, with more counted", reply(200, { data: [], total: 2 })]])(
    "a later page with %s fails the list",
    async (_, answer) => {
      const page = object({ data: listOf(THING), total: integer });
      const paths = {
        ...crud("/others"),
        "/things": { get: operation({ returns: page, parameters: [query("page", integer)] }) },
      };
      const { it } = await site(paths, (...request) =>
        request[4].query.page ? [answer.status, answer.body] : [200, { data: [{ id: "1" }], total: 2 }],
      );
      expect(await refusalOf(it.invoke("getThings"))).toMatch(/not the list|is empty/);
    },
  );

  test.each([...NO_ANSWERS, ["404", reply(404, {})]])(
    "a delete that answers %s and deletes nothing fails",
    async (_, answer) => {
      const { it, server, db } = await site(crud("/things"), collection());
      await it.up({ name: "a" });
      server.once("DELETE", answer);
      await refusalOf(it.destroy());
      expect([it.saved.id, Object.keys(db)]).toEqual(["1", ["1"]]);
    },
  );

  test("an object that a delete only archives is gone once the override is pasted", async () => {
    const body = object({ ...THING.properties, state: { ...string, readOnly: true } });
    const { it, paste } = await site(crud("/things", { body }), (db, method, parts, sent) =>
      method === "DELETE"
        ? ((db[1].state = "archived"), [204])
        : collection({ made: (made) => ({ ...made, state: "live" }) })(db, method, parts, sent),
    );
    await it.up({ name: "a" });
    paste(await refusalOf(it.destroy()));
    await it.destroy();
    expect(it.saved).toBeUndefined();
  });

  test("a read that rejects what is missing stops a create until the override is pasted", async () => {
    const { it, db, paste } = await site("upsert-post-has-no-update", (store, method, parts, body) =>
      method === "GET" && !store[parts[1]]
        ? [400, { errors: [`No role at ${parts[1]}/`] }]
        : named(store, method, parts, body),
    );
    const refusal = await refusalOf(it.up({ name: "r", ttl: "1h" }));
    expect([db, refusal]).toEqual([{}, expect.stringContaining('bodyIncludes: "No role at"')]);
    paste(refusal);
    await it.up({ name: "r", ttl: "1h" });
    await it.destroy();
    expect(db).toEqual({});
  });

  test("settings whose delete resets them are taken over, and settings with no delete say that they stay", async () => {
    const limits = object({ max: integer });
    const get = {
      responses: { ...operation({ returns: limits }).responses, 404: { description: "No such index." } },
    };
    const put = operation({ body: limits, summary: "Update the limits" });
    const serve = (db, method, _, body) => [
      200,
      (db.limits = method === "GET" ? db.limits : (body ?? { max: 10 })),
    ];
    const reset = await site(
      { "/limits": { get, put, delete: operation({ summary: "Reset the limits" }) } },
      serve,
      { db: { limits: { max: 10 } } },
    );
    await reset.it.up({ max: 5 });
    await reset.it.destroy();
    expect([reset.db.limits, reset.it.warnings]).toEqual([{ max: 10 }, []]);

    const kept = await site({ "/limits": { get, put } }, serve, { db: { limits: { max: 10 } } });
    await kept.it.up({ max: 5 });
    await kept.it.destroy();
    expect(kept.it.warnings).toEqual([expect.stringContaining("still exists")]);
  });
});

describe("an envelope that the document lacks", () => {
  const wrapped = (db, method, parts, body) => {
    const [status, object] = named(db, method, parts, body);
    return [status, status === 200 ? { request_id: "r", data: object } : object];
  };
  const policy = { name: "p", rules: "read" };

  async function expectDriftRepaired({ it, db }) {
    await it.up(policy);
    db.p.rules = "admin";
    await it.refresh();
    expect(await it.diff(policy)).toEqual({ rules: "update" });
    await it.up(policy);
    expect(db.p.rules).toBe("read");
  }

  test("fails a create and an import, and the override that they print resolves it", async () => {
    const made = await site("undeclared-envelope-hides-drift", wrapped);
    const refusal = await refusalOf(made.it.up(policy));
    expect(await refusalOf(made.resource().import("p"))).toContain('unwrap: "data"');
    made.paste(refusal);
    await expectDriftRepaired(made);
  });

  test.each([input("undeclared-envelope-hides-drift.overrides"), { defaults: { unwrap: "data" } }])(
    "is taken off by %j",
    async (overrides) => {
      const made = await site("undeclared-envelope-hides-drift", wrapped, { overrides });
      await expectDriftRepaired(made);
      expect(made.it.warnings).toEqual([]);
    },
  );
});

test("a list that is reordered by hand has drifted", async () => {
  const serve = (db, method, _, body) =>
    method === "PUT" ? ((db.rules = body), [204]) : [200, db.rules ?? []];
  const { it, db } = await site("ordered-list-drift", serve);
  await it.up({ items: ["sort", "words"] });
  db.rules.reverse();
  await it.refresh();
  await it.up({ items: ["sort", "words"] });
  expect(db.rules).toEqual(["sort", "words"]);
});

test("a read that only answers 204 or 404 shows that the object is there, and none of its inputs", async () => {
  const get = { responses: { 204: { description: "" }, 404: { description: "" } } };
  const paths = {
    "/members/{name}": {
      get,
      put: operation({ body: object({ role: string }) }),
      delete: operation({ status: 204 }),
    },
  };
  const { it, db } = await site(paths, (store, method, parts, body) =>
    method === "GET" && store[parts[1]] ? [204] : named(store, method, parts, body),
  );
  await it.up({ name: "m", role: "read" });
  await it.up({ name: "m", role: "write" });
  expect([db.m.role, it.warnings]).toEqual(["write", [expect.stringContaining("Reads do not show role")]]);
  delete db.m;
  await it.refresh();
  expect(it.saved).toBeUndefined();
});

test("what an import takes on trust is kept through a refresh", async () => {
  const body = object({
    ...THING.properties,
    config: { type: "object", additionalProperties: string },
    password: string,
  });
  const { it } = await site(crud("/things", { body }), collection(), {
    db: { 1: { id: "1", config: { url: "u" } } },
  });
  const inputs = { config: { url: "u", secret: "signing-key" }, password: "open sesame" };
  await it.import("1");
  await it.up(inputs);
  for (const _ of ["first", "second"]) await it.refresh();
  expect([await it.diff(inputs), it.warnings]).toEqual([
    {},
    [expect.stringContaining("config.secret, password")],
  ]);
});

test("an input that reads withhold is named when it is first set or imported, and not again", async () => {
  const body = object({ ...THING.properties, password: string });
  const { it, resource } = await site(
    crud("/things", { body }),
    collection({ shown: ({ id, name }) => ({ id, name }) }),
  );
  await it.up({ name: "a" });
  await it.up({ name: "a", password: "first-one" });
  await it.refresh();
  await it.up({ name: "b", password: "second-one" });
  const imported = resource();
  await imported.import("1");
  for (const _ of ["import", "next run"]) await imported.up({ name: "b", password: "second-one" });
  for (const { warnings } of [it, imported])
    expect(warnings).toEqual([expect.stringContaining("Reads do not show password")]);
});

test("a mask in a free-form value is a blind spot", async () => {
  const body = object({ ...THING.properties, data: { type: "object" } });
  const shown = (object) => ({ ...object, data: { value: "********" } });
  const { it } = await site(crud("/things", { body }), collection({ shown }));
  await it.up({ data: { value: "open sesame" } });
  await it.refresh();
  expect(await it.diff({ data: { value: "open sesame" } })).toEqual({});
  expect(it.warnings).toEqual([expect.stringContaining("Reads do not show data.value")]);
});

test("an input that reads show under another name is seen once the override is pasted", async () => {
  const body = object({ ...THING.properties, value: string });
  const shown = ({ value, ...rest }) => ({ ...rest, data: value });
  const { it, db, paste } = await site(crud("/things", { body }), collection({ shown }));
  await it.up({ name: "a", value: "first" });
  paste(it.warnings[0]);
  db[1].value = "by hand";
  await it.refresh();
  await it.up({ name: "a", value: "first" });
  expect(db[1].value).toBe("first");
});

test("at a new url, a 404 counts only where the API is seen to answer", async () => {
  const { it, db, server } = await site(crud("/things"), (store, method, parts, body) =>
    parts[0] === "wrong"
      ? [404, { message: "no such route" }]
      : collection()(store, method, parts.slice(parts.indexOf("things")), body),
  );
  await it.up({ name: "a" });
  const moved = (path) => it.restart({ url: `${server.url}/${path}`, movedFrom: server.url });
  expect(await refusalOf(moved("wrong").refresh())).toContain("`url` may be wrong");
  delete db[1];
  await moved("right").refresh();
  expect(it.saved).toBeUndefined();
});
