// Entries whose requests lie above the path of their create.
import { expect, test } from "vitest";
import { crud, listOf, modelOf, object, operation, string } from "./support";

const id = { ...string, readOnly: true };
const LIMITS = object({ tier: string });
const MEMBER = object({ login: string, role: string });
const TEAM = object({ id, name: string, limits: LIMITS, members: listOf(MEMBER) });
const write = operation({ body: LIMITS });
const remove = operation({ status: 204 });
const read = { request: "GET /teams/{id}", unwrap: "limits" };

const label = (call) => call && `${call.method} ${call.path}`;

/** The requests of the entry's resource, and the names of the others. */
function requestsOf(paths, entry) {
  const { resources } = modelOf(
    { ...crud("/teams", { body: TEAM }), ...paths },
    { overrides: { resources: { It: entry } } },
  );
  const { It: it, ...others } = resources;
  return {
    read: label(it.read),
    updates: it.updates.map(({ call }) => label(call)),
    delete: label(it.delete),
    replaceOn: it.replaceOn,
    keys: it.readFromList?.keys,
    others: Object.keys(others),
  };
}

test.for(["PUT", "PATCH"])("a part that a %s writes is updated by it, and spares its parent", (method) => {
  const create = `${method} /teams/{id}/limits`;
  const paths = { "/teams/{id}/limits": { [method.toLowerCase()]: write } };
  for (const adopt of [{ adopt: true }, {}]) {
    expect(requestsOf(paths, { create, read, ...adopt })).toEqual({
      read: "GET /teams/{id}",
      updates: [create],
      replaceOn: ["teamId"],
      others: ["Team"],
    });
  }
});

test("a part has the delete of its own path", () => {
  const paths = { "/teams/{id}/limits": { put: write, delete: remove } };
  expect(requestsOf(paths, { path: "/teams/{id}/limits", read })).toMatchObject({
    delete: "DELETE /teams/{id}/limits",
    others: ["Team"],
  });
});

test.for([
  [{ update: "PATCH /teams/{id}" }, "PATCH /teams/{id}", undefined],
  [{ delete: { request: "PATCH /teams/{id}", body: { limits: {} } } }, undefined, "PATCH /teams/{id}"],
  [{ delete: "DELETE /teams/{id}" }, undefined, "DELETE /teams/{id}"],
])("%j is sent as written, and brings nothing else of the parent", ([entry, update, deletes]) => {
  const create = "PUT /teams/{id}/limits";
  const paths = { "/teams/{id}/limits": { put: write, get: operation({ returns: LIMITS }) } };
  for (const reading of [{ read }, {}]) {
    expect(requestsOf(paths, { create, ...reading, ...entry })).toMatchObject({
      read: reading.read?.request ?? "GET /teams/{id}/limits",
      updates: [update ?? create],
      delete: deletes,
      others: ["Team"],
    });
  }
});

test("a part that a POST writes spares its parent too", () => {
  const paths = { "/teams/{id}/limits": { post: { ...write, summary: "Set the limits" } } };
  expect(requestsOf(paths, { path: "/teams/{id}/limits", read })).toMatchObject({
    updates: ["POST /teams/{id}/limits"],
    delete: undefined,
    others: ["Team"],
  });
});

test.for(["POST /teams/{id}/members", "PUT /teams/{id}/members/{login}"])(
  "what %s makes is found in its parent's list, and deleted alone",
  (create) => {
    const add = operation({ body: MEMBER, returns: MEMBER });
    const paths = {
      "/teams/{id}/members": create.startsWith("POST") ? { post: add } : {},
      "/teams/{id}/members/{login}": { put: add, delete: remove },
    };
    expect(requestsOf(paths, { create, read: { ...read, unwrap: "members" } })).toMatchObject({
      read: "GET /teams/{id}",
      keys: [["login"]],
      updates: ["PUT /teams/{id}/members/{login}"],
      delete: "DELETE /teams/{id}/members/{login}",
      others: ["Team"],
    });
  },
);

test.for([
  ["POST /teams/{id}/create", {}],
  ["PUT /teams/{id}/create", {}],
  ["POST /teams/{id}/register", { delete: "DELETE /teams/{id}" }],
  ["POST /orgs/{org}/teams", {}],
])("%s with %j makes the whole object", ([create, entry]) => {
  const [method, path] = create.split(" ");
  const paths = {
    "/teams": {},
    [path]: { [method.toLowerCase()]: operation({ body: TEAM, returns: TEAM }) },
  };
  expect(requestsOf(paths, { create, read: "GET /teams/{id}", ...entry })).toMatchObject({
    updates: ["PATCH /teams/{id}"],
    delete: "DELETE /teams/{id}",
    others: [],
  });
});
