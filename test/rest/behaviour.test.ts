// The facts that say how an object behaves: inferred where a document shows them, and declared where it does not.
import { describe, expect, test } from "vitest";
import { crud, inPath, integer, listOf, modelOf, object, operation, query, string, THING } from "./support";

const thingOf = (paths, entry, rest) =>
  modelOf(paths, {
    overrides: { ...(entry && { resources: { Thing: { path: Object.keys(paths)[0], ...entry } } }), ...rest },
  }).resources.Thing;
const NAMED = object({ name: string });
const upsert = (body, returns = body) => ({
  "/things/{name}": {
    post: operation({ body, status: 204 }),
    get: operation({ returns }),
    delete: operation({ status: 204 }),
  },
});

describe("an update", () => {
  test("is the POST that creates a named object, which is never replaced for a change", () => {
    const { updates, replaceOn } = thingOf(upsert(object({ ttl: string })));
    expect(updates).toMatchObject([{ call: { method: "POST" }, fields: ["ttl"], sends: "inputs" }]);
    expect(replaceOn).toEqual(["name"]);
  });

  test("is a sibling PATCH, unless the overrides choose the POST", () => {
    const paths = upsert(object({ ttl: string }));
    paths["/things/{name}"].patch = operation({ body: object({ ttl: string }) });
    const update = (entry) => thingOf(paths, entry).updates[0];
    expect(update()).toMatchObject({ call: { method: "PATCH" }, sends: "changes" });
    expect(update({ update: "POST /things/{name}" })).toMatchObject({
      call: { method: "POST" },
      sends: "inputs",
    });
    const contentType = "application/merge-patch+json";
    expect(update({ update: { request: "PATCH /things/{name}", contentType } }).call.contentType).toBe(
      contentType,
    );
    expect(update({ updates: "whole" }).sends).toBe("whole");
  });

  test("may be a JSON Patch of the create's fields", () => {
    const body = object({ name: string }, { required: ["name"] });
    const { call } = thingOf(
      crud("/things", { body, returns: THING, update: listOf(object({ op: string, path: string })) }),
    ).updates[0];
    expect([call.contentType, call.body]).toEqual([
      "application/json-patch+json",
      [{ at: ["name"], from: { field: ["name"] } }],
    ]);
  });

  test("that is a JSON Patch can also take over a singleton", () => {
    const contentType = "application/json-patch+json";
    const patch = { ...operation(), requestBody: { content: { [contentType]: {} } } };
    const returns = object({ name: string }, { required: ["name"] });
    const { create, updates, fields } = thingOf({ "/thing": { get: operation({ returns }), patch } }, {});
    for (const call of [create, updates[0].call])
      expect(call).toMatchObject({ contentType, body: [{ at: ["name"] }] });
    expect(fields.name.input).toBe("optional");
  });

  test("that no call makes is offered, and loads as an action", () => {
    const paths = {
      ...crud("/things"),
      ...crud("/things/{id}/parts", { item: "/things/{id}/parts/{part_id}" }),
      "/things/{thing}/rename": { post: operation({ body: NAMED }) },
    };
    const request = "POST /things/{thing}/rename";
    expect(thingOf(paths).spareWrites).toEqual([{ request, fields: ["name"] }]);
    const { updates, spareWrites } = thingOf(paths, { actions: [{ on: ["name"], request, body: ["name"] }] });
    expect([updates[1].call.parameters[0].from, spareWrites]).toEqual([{ id: 0 }, undefined]);
  });
});

describe("an envelope that the document lacks", () => {
  const policy = upsert(object({ rules: string }));
  const store = upsert(
    object({ data: { type: "object" }, options: string }),
    object({ data: { type: "object" }, metadata: { type: "object" } }),
  );

  test.for([
    [{ read: { request: "GET /things/{name}", unwrap: "data" } }],
    [{ unwrap: "data" }],
    [undefined, { defaults: { unwrap: "data" } }],
  ])("holds the described object: %j", ([entry, rest]) => {
    const { read, fields } = thingOf(policy, entry, rest);
    expect([read.unwrap, fields.rules.sentOnly, fields.rules.output]).toEqual([
      ["data"],
      undefined,
      "always",
    ]);
  });

  test("is not a field of the object that has its name", () => {
    const { resources, functions } = modelOf(store, { overrides: { defaults: { unwrap: "data" } } });
    for (const { read, fields } of [resources.Thing, thingOf(store, { unwrap: "data" })])
      expect([read.unwrap, fields.data.sentOnly, "metadata" in fields]).toEqual([["data"], undefined, true]);
    expect([functions.getThing.call.unwrap, Object.keys(functions.getThing.result)]).toEqual([
      ["data"],
      ["data", "metadata"],
    ]);
  });

  test("is not added to one that the document shows, and can be switched off", () => {
    const defaults = { unwrap: "data" };
    expect(
      thingOf(crud("/things", { returns: object({ data: THING }) }), undefined, { defaults }).read.unwrap,
    ).toEqual(["data"]);
    expect(thingOf(policy, { unwrap: "" }, { defaults }).read.unwrap).toBeUndefined();
  });

  test("as may be the fields that are read, waited for, or mean that it is gone", () => {
    const entry = {
      fields: { rules: { readAt: "policy.text" } },
      wait: { field: "phase" },
      goneWhen: { deleted: [true] },
    };
    expect(thingOf(policy, entry)).toMatchObject({
      fields: { rules: { readAt: ["policy", "text"] } },
      ready: [{ until: [{ at: ["phase"] }] }],
      goneWhen: [{ at: ["deleted"], oneOf: [true] }],
    });
  });
});

describe("a task", () => {
  const TASK = object({ taskUid: integer, status: string });
  const INDEX = object({ uid: string, primaryKey: string });
  const indexes = (returns) => ({
    "/things": { post: operation({ body: INDEX, returns, status: 202 }) },
    "/things/{uid}": {
      get: operation({ returns: INDEX }),
      patch: operation({ body: INDEX, returns, status: 202 }),
      delete: operation({ returns, status: 202 }),
    },
  });
  const paths = { ...indexes(TASK), "/tasks/{taskUid}": { get: operation({ returns: TASK }) } };
  const written = {
    request: "GET /tasks/{taskUid}",
    field: "status",
    ready: ["succeeded"],
    failed: ["failed"],
  };

  test.for([
    ["the document", paths],
    ["a document with no 202 schema", { ...indexes({}), "/tasks/:taskUid": paths["/tasks/{taskUid}"] }],
    ["a wait", paths, { wait: written }],
    ["an entry", paths, { task: written }],
    ["the defaults alone", indexes(), undefined, { defaults: { task: written } }],
  ])("from %s is followed after each write, and gives no field", ([, given, entry, rest]) => {
    const { create, updates, delete: remove, fields, id, ready = [] } = thingOf(given, entry, rest);
    for (const { task } of [create, updates[0].call, remove]) {
      expect(task.poll).toMatchObject({
        path: "/tasks/{taskUid}",
        parameters: [{ from: { answer: ["taskUid"] } }],
      });
      expect([task.until[0].at, task.until[0].oneOf[0], task.failed[0].oneOf[0]]).toEqual([
        ["status"],
        "succeeded",
        "failed",
      ]);
    }
    expect([Object.keys(fields), id[0].field, ready, fields.primaryKey.secret]).toEqual([
      ["primaryKey", "uid"],
      "uid",
      [],
      undefined,
    ]);
  });

  test("can be switched off, or found by its URL", () => {
    expect(thingOf(paths, { task: "none" }).create.task).toBeUndefined();
    expect(thingOf(paths, { task: { url: "links.job" } }).delete.task).toMatchObject({
      poll: undefined,
      urlAt: ["links", "job"],
    });
  });

  test("gives the id of what a create makes, where the create answers with nothing else", () => {
    const job = object({
      id: string,
      resource_id: string,
      state: { ...string, enum: ["running", "done", "error"] },
    });
    const { create, id } = thingOf({
      ...crud("/things"),
      "/things": { post: operation({ body: NAMED, returns: object({ job }), status: 202 }) },
      "/jobs/{id}": { get: operation({ returns: job }) },
    });
    expect(id).toEqual([{ name: "id" }]);
    expect(create.task).toMatchObject({
      poll: { parameters: [{ from: { answer: ["job", "id"] } }] },
      until: [{ at: ["state"], oneOf: ["done"] }],
      failed: [{ oneOf: ["error"] }],
      idAt: ["resource_id"],
    });
  });

  test("gives the id where the overrides say so, whatever the document claims", () => {
    expect(
      thingOf(crud("/things"), { task: { request: "GET /jobs/{job}", id: "made" } }).create.task.idAt,
    ).toEqual(["made"]);
  });

  test("is not what a field of the object refers to", () => {
    const body = object({ id: string, task_id: string });
    expect(
      thingOf({ ...crud("/things", { body }), "/tasks/{id}": paths["/tasks/{taskUid}"] }).create.task,
    ).toBeUndefined();
  });
});

test("after a 202, a status is not busy for ending in ing", () => {
  const returns = object({
    id: string,
    status: { ...string, enum: ["pending", "installing", "serving", "listening"] },
  });
  expect(thingOf(crud("/things", { returns, status: 202 })).ready[0].until[0].noneOf).toEqual([
    "pending",
    "installing",
  ]);
});

describe("a lock", () => {
  const versioned = (version) =>
    crud("/things", {
      body: NAMED,
      returns: object({ id: string, name: string, version }),
      update: object({ name: string, version }),
    });
  const written = {
    update: { request: "PATCH /things/{id}", body: { name: "$name", version: "$version" } },
    delete: { request: "DELETE /things/{id}", query: { version: "$version" } },
    fields: { version: { input: "none" } },
  };

  test.for([undefined, written, { lock: "version" }])(
    "is an output that is sent as last read: %j",
    (entry) => {
      const paths = versioned(integer);
      paths["/things/{id}"].delete.parameters = [query("version", integer, { required: true })];
      const { versionField, fields, updates, delete: remove } = thingOf(paths, entry);
      const from = { field: ["version"] };
      expect([versionField, fields.version.input, updates[0].fields]).toEqual(["version", "none", ["name"]]);
      expect(updates[0].call.body).toContainEqual({ at: ["version"], from, required: true });
      expect(remove.parameters).toContainEqual({ in: "query", name: "version", from });
    },
  );

  test("is not the version of some software, nor what the overrides deny", () => {
    expect(thingOf(versioned(string)).fields.version.input).toBe("optional");
    expect(thingOf(versioned(integer), { lock: "none" }).fields.version.input).toBe("optional");
  });

  test("is sent by the create of what is always there", () => {
    const body = object({ name: string, version: integer }, { required: ["version"] });
    const { create, fields, versionField } = thingOf({
      "/thing": { get: operation({ returns: body }), patch: operation({ body }) },
    });
    expect([versionField, fields.version.input, create.body.at(-1).at]).toEqual([
      "version",
      "none",
      ["version"],
    ]);
  });

  test("by If-Match is no input", () => {
    const paths = crud("/things");
    expect(thingOf(paths, undefined, { defaults: { lock: "etag" } }).etag).toBe(true);
    paths["/things/{id}"].patch.parameters = [
      { name: "If-Match", in: "header", required: true, schema: string },
    ];
    const { etag, fields } = thingOf(paths);
    expect([etag, Object.keys(fields)]).toEqual([true, ["name"]]);
  });
});

test("a create that may answer with an existing object comes with the signs of that", () => {
  const returns = object({ id: string, name: string, uuid: string, created_at: string });
  const things = (post) => {
    const paths = crud("/things", { body: NAMED, returns, ...post });
    paths["/things"].get = operation({ returns: object({ items: listOf(returns), total: integer }) });
    return paths;
  };
  const look = { call: { path: "/things", unwrap: ["items"], besideList: ["total"] }, idAt: ["id"] };
  expect(thingOf(things())).toMatchObject({
    existing: { look: undefined, createdAt: ["created_at"] },
    identity: ["createdAt", "uuid"],
  });
  expect(thingOf(things({ status: 200 })).existing).toMatchObject({ look, key: ["name"], likely: undefined });
  expect(
    thingOf(things({ description: "Returns the existing thing of that name, if any." })).existing,
  ).toMatchObject({ look, likely: true });
  expect(thingOf(things(), { existing: "likely" }).existing).toMatchObject({ look, likely: true });
  expect(thingOf(things(), { existing: "never", identity: [], patience: "2m" })).toMatchObject({
    existing: undefined,
    identity: undefined,
    patience: 120,
  });
  expect(thingOf(upsert(returns)).existing).toBeUndefined();
});

describe("an item of its parent's list", () => {
  const record = object({ name: string, type: string, ttl: integer, change: string });
  const zone = object({ id: { ...string, readOnly: true }, note: string, records: listOf(record) });
  const zones = (method) => ({
    "/zones/{zone_id}": { get: operation({ returns: zone }), [method]: operation({ body: zone }) },
  });
  const recordOf = (method, more) =>
    modelOf(zones(method), {
      overrides: {
        resources: { Record: { itemOf: "/zones/{zone_id}", list: "records", id: ["name", "type"], ...more } },
      },
    }).resources.Record;

  test("is read from the list, and written with the rest of it", () => {
    expect(recordOf("put")).toMatchObject({
      id: [{ field: "zoneId" }, { field: "name" }, { field: "type" }],
      read: { unwrap: ["records"], besideList: ["id", "note"] },
      readFromList: { keys: [["name"], ["type"]] },
      rewritesList: { at: ["records"], carry: [{ from: ["note"], to: ["note"] }] },
      updates: [{ fields: ["change", "ttl"], sends: "whole" }],
      replaceOn: ["name", "type", "zoneId"],
      delete: { method: "PUT", body: [] },
    });
    expect(recordOf("patch").rewritesList.carry).toEqual([]);
  });

  test("is written alone where the parent merges items", () => {
    const {
      create,
      updates,
      delete: remove,
      fields,
      rewritesList,
    } = recordOf("patch", { merges: { put: { change: "PUT" }, remove: { change: "DROP" } } });
    const [name, type, ttl] = ["name", "type", "ttl"].map((key) => ({ field: [key] }));
    const body = (item) => [{ at: ["records"], from: { list: [{ object: item }] }, required: true }];
    expect([create.body, updates[0].call.body]).toEqual(
      Array(2).fill(body({ name, type, ttl, change: { value: "PUT" } })),
    );
    expect(remove.body).toEqual(body({ name, type, change: { value: "DROP" } }));
    expect([Object.keys(fields), rewritesList]).toEqual([["name", "ttl", "type", "zoneId"], undefined]);
  });
});

test("a `read` does not cost a resource its delete", () => {
  const peer = object({ ip: string, host: string });
  const paths = {
    "/things": { get: operation({ returns: peer }), post: operation({ body: peer, status: 201 }) },
    "/things/{ip}/{host}": { delete: operation({ status: 204 }) },
    "/status": { get: operation({ returns: peer }) },
  };
  expect(thingOf(paths, { read: "GET /things" })).toMatchObject({
    delete: { path: "/things/{ip}/{host}" },
    readFromList: { keys: [["ip"], ["host"]] },
  });
  expect(() => thingOf(paths, { read: "GET /status" })).toThrow('delete: "DELETE /things/{ip}/{host}"');
});

test("settings whose DELETE resets them always exist, though their read may answer 404", () => {
  const singleton = (summary) => {
    const get = operation({ returns: NAMED });
    get.responses[404] = { description: "" };
    return modelOf({ "/thing": { get, put: operation({ body: NAMED }), delete: operation({ summary }) } })
      .resources.Thing.singleton;
  };
  expect([singleton("Reset it"), singleton("Delete it")]).toEqual([true, undefined]);
});

describe("a field", () => {
  test("is a set only where that is known", () => {
    const list = listOf(string);
    const body = object({
      id: string,
      plain: list,
      prose: { ...list, description: "In any order." },
      keyed: { ...list, "x-kubernetes-list-type": "map" },
      either: { oneOf: [string, list] },
      grid: listOf(list),
    });
    const { fields } = thingOf(crud("/things", { body }), {
      fields: { either: { set: true }, "grid.*": { set: true }, plain: { rewritten: true } },
    });
    const types = [
      fields.plain.type,
      fields.prose.type,
      fields.keyed.type,
      fields.either.type.members[1],
      fields.grid.type,
      fields.grid.type.items,
    ];
    expect(types.map(({ unordered }) => unordered)).toEqual([undefined, true, true, true, undefined, true]);
    expect(fields.plain.rewritten).toBe(true);
  });

  test("that is required keeps null, and is not sent only for want of a described read", () => {
    const { ttl } = thingOf(
      upsert(object({ ttl: { ...string, nullable: true } }, { required: ["ttl"] }), null),
    ).fields;
    expect([ttl.type.members.map(({ kind }) => kind), ttl.sentOnly]).toEqual([["string", "null"], undefined]);
  });

  test("gives its key in the overrides where that is not its wire name", () => {
    const body = object({ id: string, spec: object({ size: integer }) });
    expect(
      thingOf(crud("/things", { body }), { fields: { "spec.size": { lift: true } } }).fields.size.overrideKey,
    ).toBe("spec.size");
  });

  test("is secret as the payload of a secret, and so is an id that it gives", () => {
    const { resources, functions } = modelOf(
      crud("/secrets", { body: object({ id: string, data: { type: "object" } }) }),
    );
    expect([resources.Secret.fields.data.secret, functions.getSecret.result.data.secret]).toEqual([
      true,
      true,
    ]);
    for (const thing of [
      thingOf(crud("/things"), { fields: { id: { secret: true } } }),
      thingOf(crud("/things", { parameters: [inPath("id", { ...string, format: "password" })] })),
    ])
      expect([thing.id[0].secret, thing.fields.thingId.secret]).toEqual([true, true]);
  });
});

test("OAuth2 and client certificates have settings, which give way to a document's own", () => {
  const securitySchemes = {
    oauth: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token", scopes: {} } } },
    clientId: { type: "apiKey", in: "header", name: "X-Client" },
  };
  const overrides = { provider: { parallel: 1, settings: { clientKey: { env: ["KEY"] } } } };
  const { connection } = modelOf(crud("/things"), {
    components: { securitySchemes },
    security: [{ oauth: ["a", "b"] }],
    overrides,
  });
  expect(connection.credentials.at(-1)).toEqual({
    in: "oauth2",
    clientId: "clientIdValue",
    clientSecret: "clientSecret",
    tokenUrl: "tokenUrl",
    scopes: "scopes",
  });
  expect(Object.fromEntries(connection.settings.map((each) => [each.name, each]))).toMatchObject({
    tokenUrl: { default: "/token" },
    scopes: { default: "a b" },
    clientKey: { secret: true, env: ["KEY"] },
    clientCert: {},
    movedFrom: {},
  });
  expect(connection.parallel).toBe(1);
  const declared = modelOf(crud("/things"), {
    overrides: { provider: { auth: { tokenUrl: "/t", scopes: ["x"] } } },
  });
  expect(declared.connection.credentials.at(-1).in).toBe("oauth2");
});
