import { describe, expect, test } from "vitest";
import {
  boolean,
  crud,
  inPath,
  integer,
  listOf,
  modelOf,
  object,
  operation,
  query,
  ref,
  string,
  THING,
} from "./support";

const only = (model) => {
  expect(Object.keys(model.resources)).toHaveLength(1);
  return Object.values(model.resources)[0];
};
const PING = { "/ping": { get: operation({ returns: string }) } };

describe("the id", () => {
  const fields = { id: integer, name: string };
  test.for([
    ["{id}", integer, fields, "id"],
    ["{thing_id}", integer, { ...fields, thing_id: integer }, "thing_id"],
    ["{thing}", string, fields, "name"],
    ["{thing}", string, { id: string, name: string }, "id"],
    ["{thing_name}", string, fields, "name"],
    ["{thing_slug}", string, { ...fields, slug: string }, "slug"],
    ["{index}", integer, { ...fields, number: integer }, "number"],
    ["{uuid}", string, { ...fields, uuid: string }, "uuid"],
    ["{thing_id}", string, { name: string }, "name"],
  ])("of %s (%o) in %o is at %s", ([parameter, type, properties, at]) => {
    const parameters = [inPath(parameter.slice(1, -1), type)];
    const paths = crud("/things", { item: `/things/${parameter}`, parameters, body: object(properties) });
    expect(only(modelOf(paths)).id).toMatchObject([{ at: [at] }]);
  });

  test.for(["{index}", "{filepath}"])("is not guessed for %s", (parameter) => {
    const model = modelOf(crud("/things", { item: `/things/${parameter}`, returns: object(fields) }));
    expect(model.resources).toEqual({});
    expect(model.reasons["POST /things"]).toContain(`No field is known to hold the ${parameter}`);
  });

  test("is not a field that is named after a parent", () => {
    const body = object({ repo_name: string, remote_name: string });
    const paths = crud("/repos/{repo}/mirrors", { item: "/repos/{repo}/mirrors/{name}", body });
    expect(only(modelOf(paths)).id[1].at).toEqual(["remote_name"]);
  });

  test("may come from the Location header alone", () => {
    const paths = crud("/things", { item: "/things/{ref}", body: object({ size: integer }) });
    paths["/things"].post.responses = { 201: { headers: { Location: { schema: string } } } };
    expect(only(modelOf(paths)).id).toMatchObject([{ at: ["id"] }]);
  });

  test("is never that of the job which a create starts", () => {
    const schemas = {
      Operation: object({ id: string, name: string, progress: integer, target: string, user: string }),
    };
    const paths = crud("/things", { item: "/things/{thing}" });
    paths["/things"].post = operation({ body: THING, returns: ref("Operation") });
    expect(only(modelOf(paths, { components: { schemas } })).id).toEqual([{ name: "name", field: "name" }]);
  });

  test("is never that of the parent with which a create answers", () => {
    const paths = {
      "/things/{id}": { get: operation({ returns: ref("Thing") }) },
      "/things/{id}/parts": { post: operation({ body: object({ size: integer }), returns: ref("Thing") }) },
      "/things/{id}/parts/{partId}": { delete: operation() },
    };
    expect(modelOf(paths, { components: { schemas: { Thing: THING } } }).resources).toEqual({});
  });

  test("that a caller may choose is an input under another name, and a whole update repeats it", () => {
    const body = object({ id: string, name: string });
    const paths = crud("/things", { body, update: false });
    paths["/things/{id}"].put = operation({ body });
    const { fields, replaceOn, updates } = only(modelOf(paths));
    expect(fields.thingId).toMatchObject({ wireName: "id", input: "optional" });
    expect(replaceOn).toEqual(["thingId"]);
    expect(updates[0]).toMatchObject({ sends: "whole", fields: ["name"] });
    expect(updates[0].call.body).toContainEqual({ at: ["id"], from: { id: 0 }, required: true });
  });
});

describe("a create whose item lives elsewhere", () => {
  const repo = object({
    id: integer,
    name: string,
    owner: object({ id: integer, login: string }),
    wiki: boolean,
  });
  const paths = (summary, body = object({ name: string, license: string })) =>
    crud("/orgs/{org}/repos", {
      item: "/repos/{owner}/{repo}",
      summary,
      body,
      returns: repo,
      update: object({ name: string, wiki: boolean }),
    });

  test("is addressed by what it returns, and replaced only for a new parent", () => {
    const { resources } = modelOf(paths("Create a repository"));
    expect(resources.OrgRepo.id).toMatchObject([{ at: ["owner", "login"] }, { at: ["name"], field: "name" }]);
    expect(resources.OrgRepo.replaceOn).toEqual(["org"]);
    expect(resources.OrgRepo.updates[0].fields.toSorted()).toEqual(["name", "wiki"]);
    expect(resources.OrgRepo.fields.repoId).toMatchObject({ wireName: "id", input: "none" });
  });

  test("is no resource if two items fit equally well", () => {
    const both = paths("Create a repository");
    expect(modelOf({ ...both, "/repo/{owner}/{repo}": both["/repos/{owner}/{repo}"] }).resources).toEqual({});
  });

  test("is no resource if it only links what exists, since a delete would destroy that", () => {
    expect(modelOf(paths("Add a repository")).resources).toEqual({});
    expect(modelOf(paths("Create a link", object({ repo_id: integer }))).resources).toEqual({});
  });
});

describe("a parent", () => {
  test("is one input with a body field that names the same id", () => {
    const { fields, create } = only(
      modelOf(crud("/sites/{siteId}/hooks", { body: object({ ...THING.properties, site_id: integer }) })),
    );
    expect(Object.keys(fields)).toEqual(["name", "siteId"]);
    expect(fields.siteId).toMatchObject({ input: "required", type: { kind: "integer" } });
    expect(create.body).toContainEqual({ at: ["site_id"], from: { field: ["siteId"] } });
  });

  test("stays apart from a body field that only shares its name", () => {
    const { create } = only(
      modelOf(crud("/users/{username}/orgs", { body: object({ ...THING.properties, username: string }) })),
    );
    expect(create.parameters).toMatchObject([{ name: "username", from: { field: ["userUsername"] } }]);
    expect(create.body).toContainEqual({ at: ["username"], from: { field: ["username"] } });
  });
});

describe("a field", () => {
  test("that is sent as an id and returned as an object is two, and drift is read from the object", () => {
    const body = object({ labels: listOf(integer), lead: string });
    const returns = object({
      id: string,
      labels: listOf(object({ id: integer })),
      lead: object({ email: string }),
    });
    const { fields } = only(modelOf(crud("/things", { body, returns })));
    expect(fields.labels).toMatchObject({ input: "optional", readAt: ["labels", "*", "id"] });
    expect(fields.lead).toMatchObject({ type: { kind: "string" }, readAt: null });
    expect(fields.leadDetails).toMatchObject({ input: "none", readAt: ["lead"] });
  });

  test("that requests and responses spell differently is one", () => {
    const paths = crud("/things", {
      body: object({ FriendlyName: string }),
      returns: object({ id: string, friendly_name: string }),
    });
    expect(Object.values(only(modelOf(paths)).fields)).toMatchObject([
      { name: "friendlyName", wireName: "FriendlyName", readAt: ["friendly_name"] },
    ]);
  });

  test("is cleared by a value that its schema allows, or not at all", () => {
    const body = object({
      id: THING.properties.id,
      note: string,
      due: { ...string, nullable: true },
      code: { ...string, minLength: 1 },
      size: integer,
      tier: { ...string, default: "basic" },
      tags: listOf(string),
    });
    const clears = Object.values(only(modelOf(crud("/things", { body }))).fields).map(({ name, clear }) => [
      name,
      clear?.value,
    ]);
    expect(Object.fromEntries(clears)).toEqual({ note: "", due: null, tier: "basic", tags: [] });
  });

  test("is not cleared by a null that only the update allows, nor where no update could send it", () => {
    const body = object({ ...THING.properties, tags: listOf(string), region: string });
    const { fields } = only(
      modelOf(crud("/things", { body, update: object({ tags: { ...listOf(string), nullable: true } }) })),
    );
    expect([fields.tags.clear, fields.region.clear]).toEqual([{ value: [] }, undefined]);
  });

  test("that no read gives is marked, and a flag that only the update takes is not cleared", () => {
    const [body, update] = [object({ name: string, license: string }), object({ wiki: boolean })];
    const { fields } = only(
      modelOf(crud("/things", { body, update, returns: object({ ...THING.properties, wiki: boolean }) })),
    );
    expect([fields.license.sentOnly, fields.name.sentOnly, fields.wiki.clear]).toEqual([
      true,
      undefined,
      undefined,
    ]);
  });

  test("is secret by its name, unless the name shows it to be harmless", () => {
    const secret = [
      "password",
      "root_pass",
      "clientSecret",
      "access_token",
      "apiKey",
      "ssl_key",
      "private_key_pem",
      "connection_string",
    ];
    const plain = [
      "key",
      "public_key",
      "ssh_keys",
      "next_page_token",
      "token_type",
      "secret_name",
      "password_hint_url",
    ];
    const properties = Object.fromEntries([...secret, ...plain].map((name) => [name, string]));
    const { fields } = only(
      modelOf(crud("/things", { body: object({ id: string, reset_password: boolean, ...properties }) })),
    );
    expect(
      Object.values(fields)
        .filter((field) => field.secret)
        .map(({ wireName }) => wireName)
        .toSorted(),
    ).toEqual(secret.toSorted());
  });

  test("called key is secret in a key, but not in a public one", () => {
    const body = object({ id: string, key: string });
    const { resources } = modelOf({ ...crud("/api_keys", { body }), ...crud("/ssh_keys", { body }) });
    expect([resources.ApiKey.fields.key.secret, resources.SshKey.fields.key.secret]).toEqual([
      true,
      undefined,
    ]);
  });

  test("that a response may lack is optional only under --strict", () => {
    const body = object(
      { id: string, kind: string, zone: string, end: { ...string, nullable: true } },
      { required: ["kind"] },
    );
    const outputs = (strict) =>
      Object.values(
        only(modelOf(crud("/things", { body: object({}), returns: body, update: false }), { strict })).fields,
      )
        .filter(({ input }) => input === "none")
        .map(({ name, output }) => `${name} ${output}`);
    expect(outputs(false)).toEqual(["end maybe", "kind always", "zone always"]);
    expect(outputs(true)).toEqual(["end maybe", "kind always", "zone maybe"]);
  });
});

describe("an update", () => {
  const body = object({ ...THING.properties, size: integer });

  test("is the PUT where the PATCH can change less", () => {
    const paths = crud("/things", { body, update: object({ name: string }) });
    paths["/things/{id}"].put = operation({ body });
    expect(only(modelOf(paths)).updates).toMatchObject([{ call: { method: "PUT" }, sends: "whole" }]);
  });

  test("may be a POST to the item, or a PUT to the collection", () => {
    const [posted, put] = [
      crud("/things", { body, update: false }),
      crud("/things", { body, update: false }),
    ];
    posted["/things/{id}"].post = operation({ body });
    put["/things"].put = operation({ body });
    expect(only(modelOf(posted)).updates[0].call).toMatchObject({ method: "POST", path: "/things/{id}" });
    put["/things"].put = operation({ body: object({ id: string, size: integer }) });
    expect(only(modelOf(put)).updates[0].call).toMatchObject({ method: "PUT", path: "/things" });
  });

  test("that cannot be used is no reason to replace", () => {
    const patchList = only(modelOf(crud("/things", { body, update: listOf(object({ op: string })) })));
    expect(patchList).toMatchObject({ updates: [], replaceOn: [] });
    expect(only(modelOf(crud("/things", { body, update: false }))).replaceOn).toEqual(["name", "size"]);
  });
});

test("an envelope is put on requests and taken off responses", () => {
  const wrapped = object({ thing: THING });
  const { create, read, fields } = only(
    modelOf(
      crud("/things", { body: wrapped, returns: object({ thing: THING, links: object({ self: string }) }) }),
    ),
  );
  expect(Object.keys(fields)).toEqual(["name"]);
  expect(create).toMatchObject({ unwrap: ["thing"], body: [{ at: ["thing", "name"] }] });
  expect(read.unwrap).toEqual(["thing"]);
});

test("a value that a create returns beside the envelope is kept", () => {
  const paths = crud("/things", { returns: object({ thing: THING }) });
  paths["/things"].post = operation({
    body: THING,
    returns: object({ thing: THING, root_password: string, request_id: string }),
  });
  const { create, id, fields } = only(modelOf(paths));
  expect([create.unwrap, id[0].at, Object.keys(fields)]).toEqual([
    undefined,
    ["thing", "id"],
    ["name", "rootPassword"],
  ]);
  expect(fields.rootPassword.secret).toBe(true);
});

test.for([
  ["/things/create", "/things/{id}"],
  ["/things", "/thing/{id}"],
])("POST %s makes what lives at %s", ([collection, item]) => {
  const { resources } = modelOf(crud(collection, { item, status: 200 }));
  expect(resources.Thing).toMatchObject({ create: { path: collection }, delete: { path: item } });
});

test("a required field with a default may be left out, and the provider then sends the default", () => {
  const body = object({ ...THING.properties, tier: { ...string, default: "basic" } }, { required: ["tier"] });
  expect(only(modelOf(crud("/things", { body }))).fields.tier).toMatchObject({
    input: "optional",
    fallback: { value: "basic" },
  });
});

test("an object with no GET of its own is found in its list", () => {
  const paths = {
    "/tokens": {
      get: operation({ returns: listOf(THING) }),
      post: operation({ body: THING, returns: THING }),
    },
    "/tokens/{id}": { delete: operation() },
  };
  expect(only(modelOf(paths))).toMatchObject({ read: { path: "/tokens" }, readFromList: { keys: [["id"]] } });
});

test("a state that waits for a person is waited for only after a 202", () => {
  const body = object({
    ...THING.properties,
    state: { ...string, enum: ["pending", "active", "failed", "deleted"] },
  });
  expect(only(modelOf(crud("/things", { body }))).ready).toBeUndefined();
  expect(only(modelOf(crud("/things", { body, status: 202 })))).toMatchObject({
    ready: [{ until: [{ at: ["state"], noneOf: ["pending", "failed"] }], failed: [{ oneOf: ["failed"] }] }],
    goneWhen: [{ at: ["state"], oneOf: ["deleted"] }],
  });
});

describe("a list", () => {
  const items = listOf(THING);
  const listed = (returns, ...parameters) =>
    modelOf({ "/things": { get: operation({ returns, parameters }) } }).functions.getThings;

  test.for([
    [items, [query("page", integer)], { kind: "page", parameter: "page", first: 1 }],
    [object({ data: items, page: integer, pages: integer }), [], { kind: "page", pagesAt: ["pages"] }],
    [
      object({ things: items, total: integer }),
      [query("offset", integer)],
      { kind: "offset", totalAt: ["total"] },
    ],
    [
      object({ items, nextPageToken: string }),
      [query("pageToken")],
      { kind: "cursor", nextAt: ["nextPageToken"] },
    ],
    [
      object({ items, meta: object({ next_cursor: string }) }),
      [query("page[cursor]")],
      { kind: "cursor", nextAt: ["meta", "next_cursor"] },
    ],
    [object({ value: items, nextLink: string }), [], { kind: "link", nextAt: ["nextLink"] }],
    [
      object({ data: items, has_more: boolean }),
      [query("starting_after")],
      { kind: "after", itemAt: ["id"] },
    ],
  ])("%# is followed to its end", ([returns, parameters, paging]) => {
    const { args, ...rest } = listed(returns, ...parameters, query("search"));
    expect(rest).toMatchObject({ into: "items", paging });
    expect(Object.keys(args)).toEqual(["search"]);
  });

  test("that cannot be followed shows that there is more", () => {
    expect(Object.keys(listed(object({ data: items, next_cursor: string })).result)).toEqual([
      "data",
      "nextCursor",
    ]);
  });
});

describe("the connection", () => {
  const credentialsOf = (securitySchemes) =>
    modelOf(PING, { components: { securitySchemes } }).connection.credentials;
  const key = (name, place, description) => ({ type: "apiKey", name, in: place, description });

  test("takes a bearer token where the document names no scheme", () => {
    expect(credentialsOf({})).toEqual([
      { in: "header", name: "Authorization", setting: "token", prefix: "Bearer " },
    ]);
  });

  test("keeps the token out of the URL where a header is on offer, with the prefix that the prose gives", () => {
    const [token, ...others] = credentialsOf({
      Token: key("token", "query"),
      Header: key("Authorization", "header", 'Put "token" first.'),
    });
    expect(token).toEqual({ in: "header", name: "Authorization", setting: "token", prefix: "token " });
    expect(others.map(({ setting }) => setting)).toEqual(["tokenValue", "header"]);
  });

  test("makes a setting of a required api-version, and fills in a server's variables", () => {
    const parameters = [query("api-version", string, { required: true })];
    const servers = [{ url: "https://{zone}.acme.test/", variables: { zone: { default: "eu" } } }];
    const { connection, functions } = modelOf(
      { "/ping": { get: operation({ returns: string, parameters }) } },
      { servers },
    );
    expect(connection.server).toBe("https://eu.acme.test");
    expect(connection.settings).toContainEqual(
      expect.objectContaining({ name: "apiVersion", default: "2.0", env: ["ACME_API_VERSION"] }),
    );
    expect(functions.getPing.call.parameters).toEqual([
      { in: "query", name: "api-version", from: { setting: "apiVersion" } },
    ]);
  });
});

test("every operation is used or has a reason", () => {
  const { reasons } = modelOf({
    ...PING,
    "/things/{id}/reboot": { post: operation(), head: operation() },
    "/sessions/{id}": { delete: operation() },
    "/logo": { get: { responses: { 200: { content: { "image/png": {} } } } } },
    "/files": { get: operation({ returns: string, servers: [{ url: "https://files.acme.test" }] }) },
    "/a/../b": { get: operation() },
  });
  expect(reasons).toEqual({
    "POST /things/{id}/reboot": "It is an action: no path reads and deletes what it makes.",
    "HEAD /things/{id}/reboot": "Its method manages nothing.",
    "DELETE /sessions/{id}": "No resource creates what it deletes.",
    "GET /logo": "It returns image/png, not JSON.",
    "GET /files": "It is served by https://files.acme.test, not by the API's own server.",
    "GET /a/../b": "Its path is not a plain URL path.",
  });
});
