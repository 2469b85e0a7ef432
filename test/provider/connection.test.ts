import { expect, test } from "vitest";
import { BEARER, connect } from "../http/support";
import { apiServer, reply } from "./support/api-server";
import { call, listOf, object, string } from "./support/describe-api";
import { things } from "./support/things";

const found = () => reply(200, { name: "a" });

/** The request that is sent under these settings. */
async function requestWith(description, config, env) {
  const server = await apiServer(found);
  await connect({ ...config, url: server.url + (config.url ?? "") }, { ...description, env }).send();
  return server.requests[0];
}

const basic = { in: "basic", username: "user", password: "password" };

test.each([
  [
    { in: "header", name: "Authorization", prefix: "token ", setting: "key" },
    { headers: { authorization: "token k/1" } },
  ],
  [{ in: "header", name: "X-Api-Key", setting: "key" }, { headers: { "x-api-key": "k/1" } }],
  [{ in: "query", name: "api_key", setting: "key" }, { query: { api_key: "k/1" } }],
  [{ in: "cookie", name: "session", setting: "key" }, { headers: { cookie: "session=k/1" } }],
  [basic, { headers: { authorization: `Basic ${btoa("me:pw")}` } }],
])("the credential %j is sent", async (credential, expected) => {
  expect(
    await requestWith({ credentials: [credential] }, { key: "k/1\n", user: "me", password: "pw" }),
  ).toMatchObject(expected);
});

test("an argument outranks the environment, and `headers` outranks both", async () => {
  const sent = async (config) => (await requestWith({}, config, { ACME_TOKEN: "env" })).headers.authorization;
  expect(await sent({})).toBe("Bearer env");
  expect(await sent({ token: "given" })).toBe("Bearer given");
  expect(await sent({ token: "given", headers: { AUTHORIZATION: "Own way" } })).toBe("Own way");
});

test("an argument of one scheme outranks the environment's value for another", async () => {
  const credentials = [BEARER, basic];
  const { headers } = await requestWith(
    { credentials },
    { user: "me", password: "pw" },
    { ACME_TOKEN: "env" },
  );
  expect(headers.authorization).toBe(`Basic ${btoa("me:pw")}`);
});

test.each([
  ["/v1", "", "/v1/things"],
  ["/v1", "/v1/", "/v1/things"],
  ["/v1", "/mounted/here", "/mounted/here/things"],
  ["https://api.invalid/v1", "", "/things"],
])("with the server %s, a url that ends in %j reads %s", async (server, url, path) => {
  expect((await requestWith({ server }, { url })).path).toBe(path);
});

test.each([
  [{ url: "localhost:3000" }, "starting with http"],
  [{ url: "http://me:pw@127.0.0.1" }, "takes no credentials"],
  [{ url: "http://127.0.0.1", headers: "{not json" }, "`headers` must map"],
  [{ url: "http://127.0.0.1", proxy: "me:pw@127.0.0.1:3128" }, "`proxy` must be an address"],
])("the settings %j are refused", (config, message) => {
  expect(() => connect(config, { server: "/v1" })).toThrow(message);
});

test("a missing url leaves the advice to the engine", () => {
  expect(() => connect({})).toThrow(expect.objectContaining({ remedy: { advice: { code: "set-url" } } }));
});

test("a redirect is followed within the origin, and no request leaves it", async () => {
  const other = await apiServer(found);
  const { thing, server, objects } = await things({ name: {} }, { config: { token: "t" } });
  objects.set("/moved", { name: "a" });
  server.once("GET", reply(301, "", { location: "/moved" }));
  await thing.import("1");
  expect(server.requests.at(-1)).toMatchObject({ path: "/moved", headers: { authorization: "Bearer t" } });

  objects.set("/things/1", { name: "a" });
  for (const method of ["GET", "DELETE"])
    server.once(method, reply(307, "", { location: `${other.url}/things/1` }));
  await expect(thing.refresh()).rejects.toThrow("which is not followed");
  await expect(thing.destroy()).rejects.toThrow("which is not followed");
  expect(other.requests).toEqual([]);
});

test("parameters come from inputs, settings and constants, and bodies may be forms", async () => {
  const create = call("POST", "/{version}/things", {
    parameters: [
      { in: "path", name: "version", from: { setting: "apiVersion" } },
      { in: "query", name: "api-version", from: { value: "2020 01" } },
      { in: "query", name: "tag", from: { field: ["tags"] } },
      { in: "query", name: "all", from: { field: ["tags"] }, separator: "|" },
      { in: "header", name: "X-Owner", from: { field: ["owner"] } },
    ],
    contentType: "application/x-www-form-urlencoded",
    body: [{ at: ["thing", "owner"], from: { field: ["owner"] } }],
  });
  const { api, another, server } = await things(
    { tags: { type: listOf(string) }, owner: { type: object(1) } },
    { types: [{ fullName: {} }], resource: { create, read: undefined } },
  );
  api.settings.push({ name: "apiVersion", default: "v4" });
  await another().up({ tags: ["a", "b"], owner: { fullName: "A&B" } });
  expect(server.requests[0]).toMatchObject({
    url: "/v4/things?api-version=2020%2001&tag=a&tag=b&all=a%7Cb",
    headers: { "x-owner": '{"full_name":"A&B"}' },
    text: "thing%5Bowner%5D%5Bfull_name%5D=A%26B",
  });
});
