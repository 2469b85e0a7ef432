import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/paths";
import { mustRun } from "../support/run";
import { apiServer, reply } from "./support/api-server";
import { Deployment } from "./support/deployment";
import { call, listOf, object, string, thingApi } from "./support/describe-api";
import { things } from "./support/things";

const found = () => reply(200, { name: "a" });

/** The request that an import makes under these settings. */
async function requestWith(description, config, env) {
  const server = await apiServer(found);
  const api = thingApi({ name: {} }, description);
  api.settings.push({ name: "key", secret: true }, { name: "user" }, { name: "password", secret: true });
  await new Deployment(api, { ...config, url: server.url + (config.url ?? "") }, { env }).import("1");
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
  const credentials = [...thingApi({}).credentials, basic];
  const { headers } = await requestWith(
    { credentials },
    { user: "me", password: "pw" },
    { ACME_TOKEN: "env" },
  );
  expect(headers.authorization).toBe(`Basic ${btoa("me:pw")}`);
});

test.each([
  ["/v1", "", "/v1/things/1"],
  ["/v1", "/v1/", "/v1/things/1"],
  ["/v1", "/mounted/here", "/mounted/here/things/1"],
  ["https://api.invalid/v1", "", "/things/1"],
])("with the server %s, a url that ends in %j reads %s", async (server, url, path) => {
  expect((await requestWith({ server }, { url })).path).toBe(path);
});

test.each([
  [{}, "pulumi config set acme:url"],
  [{ url: "localhost:3000" }, "starting with http"],
  [{ url: "http://me:pw@127.0.0.1" }, "takes no credentials"],
  [{ url: "http://127.0.0.1", headers: "{not json" }, "`headers` must map"],
])("the settings %j are refused", (config, message) => {
  expect(() => new Deployment(thingApi({}, { server: "/v1" }), config)).toThrow(message);
});

test("a redirect is followed within the origin, and no request leaves it", async () => {
  const other = await apiServer(found);
  const { thing, server, objects } = await things({ name: {} }, { config: { token: "t" } });
  objects.set("/moved", { name: "a" });
  server.once("GET", reply(301, "", { location: "/moved" }));
  await thing.import("1");
  expect(server.requests.at(-1)).toMatchObject({ path: "/moved", headers: { authorization: "Bearer t" } });

  for (const method of ["GET", "DELETE"])
    server.once(method, reply(307, "", { location: `${other.url}/things/1` }));
  await expect(thing.refresh()).rejects.toThrow("which is not followed");
  await expect(thing.destroy()).rejects.toThrow("which is not followed");
  expect(other.requests).toEqual([]);
});

async function privateTlsServer() {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratch(), name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  await mustRun("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);
  return { cert, server: await apiServer(found, { key: readFileSync(key), cert: readFileSync(cert) }) };
}

test("a private CA is trusted only when given, as text or as a file", async () => {
  const { cert, server } = await privateTlsServer();
  const thing = (config) => new Deployment(thingApi({}), { url: server.url, ...config });
  await expect(thing({}).up({})).rejects.toThrow(/self-signed certificate$/);
  await thing({ caCert: cert }).import("1");
  await thing({ caCert: readFileSync(cert, "utf8") }).import("1");
  expect(server.requests).toHaveLength(2);
});

test("a proxy forwards HTTP and tunnels HTTPS", async () => {
  const { cert, server: secure } = await privateTlsServer();
  const plain = await apiServer(found);
  const proxy = await apiServer(found);
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(secure.server.address().port, "127.0.0.1")).pipe(socket);
  });
  for (const { url } of [plain, secure]) {
    await new Deployment(thingApi({}), { url, proxy: proxy.url, caCert: cert }).import("1");
  }
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${plain.url}/things/1`]);
  expect([tunnels, plain.requests]).toEqual([[new URL(secure.url).host], []]);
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
