import createClient from "openapi-fetch";
import { expect, test, vi } from "vitest";
import { clientFactory } from "../../generator/runtime/rest-client";
import { apiServer, DROP, reply } from "../provider/support/api-server";
import { things } from "../provider/support/things";
import { apiWith, connect } from "./support";

const CLIENT = { clientId: "my app:1", clientSecret: "s3cret +/%&word" };

/** An API that takes only the tokens in `valid`, and an issuer of them on another origin. */
async function secured({ given, answer = { expires_in: 3600 }, ...description } = {}) {
  const valid = new Set();
  let [issued, now] = [0, 0];
  const issuer = await apiServer(() => {
    const token = `access-token-${++issued}`;
    valid.add(`Bearer ${token}`);
    return reply(200, { access_token: token, token_type: "Bearer", ...answer });
  });
  const api = await apiServer(({ headers }) => reply(valid.has(headers.authorization) ? 200 : 401, {}));
  const settings = { url: api.url, tokenUrl: `${issuer.url}/token`, ...CLIENT, ...given };
  return {
    ...connect(settings, { clock: { now: () => now }, ...description }),
    issuer,
    api,
    valid,
    settings,
    at: (seconds) => (now = seconds * 1000),
  };
}

test("parallel requests share one token, asked for with a form-encoded Basic pair", async () => {
  const { send, issuer, redactor } = await secured({
    given: { scopes: "read write", headers: { "X-Key": "k" } },
  });
  expect(issuer.requests).toEqual([]);
  const responses = await Promise.all(Array.from({ length: 50 }, () => send()));
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([200]));
  const pair = btoa("my+app%3A1:s3cret+%2B%2F%25%26word");
  expect(issuer.requests).toMatchObject([
    {
      line: "POST /token",
      headers: { authorization: `Basic ${pair}`, "content-type": "application/x-www-form-urlencoded" },
      text: "grant_type=client_credentials&scope=read+write",
    },
  ]);
  expect(issuer.requests[0].headers["x-key"]).toBeUndefined();
  expect(redactor.redact(`${pair} access-token-1`)).toBe("[secret] [secret]");
});

test.each([
  [3600, 3539, 3541],
  ["10", 4, 6],
])("a token for %j s is used at %d s, and renewed at %d s", async (life, used, renewed) => {
  const { send, issuer, at } = await secured({ answer: { expires_in: life } });
  const counts = [];
  for (const seconds of [0, used, renewed]) {
    at(seconds);
    await send();
    counts.push(issuer.requests.length);
  }
  expect(counts).toEqual([1, 1, 2]);
});

test("a 401 renews the token once, for all requests that met it", async () => {
  const { send, issuer, api, valid } = await secured({ answer: {} });
  await send();
  valid.clear();
  const responses = await Promise.all([send("POST"), send(), send()]);
  expect([responses.map(({ status }) => status), issuer.requests.length]).toEqual([[200, 200, 200], 2]);

  for (let count = 0; count < 3; count++) api.once("GET", reply(401, {}));
  expect([(await send()).status, issuer.requests.length]).toEqual([401, 3]);
});

test("invalid_client moves the pair into the body, for later tokens too", async () => {
  const { send, issuer, at } = await secured();
  issuer.once("POST", reply(400, { error: "invalid_client" }));
  await send();
  at(4000);
  await send();
  expect(issuer.requests.map(({ headers }) => "authorization" in headers)).toEqual([true, false, false]);
  expect(Object.fromEntries(new URLSearchParams(issuer.requests[2].text))).toMatchObject({
    client_id: CLIENT.clientId,
    client_secret: CLIENT.clientSecret,
  });
});

test.each([
  [
    reply(401, { error: "invalid_client", error_description: `not ${CLIENT.clientSecret}` }),
    "refused",
    "invalid_client; not [secret]\nCheck `clientId` and `clientSecret`.",
  ],
  [reply(400, { error: "invalid_scope" }), "refused", "Check `scopes`."],
  [reply(307, "", { location: "/elsewhere" }), "refused", "A redirect is not followed."],
  [reply(200, { fine: true }), "refused", "Check `tokenUrl`"],
  [reply(200, { access_token: "a", token_type: "mac" }), "refused", "of type mac, is no bearer token"],
  [reply(503, {}), "unsent", "503"],
  [DROP, "unsent", "other side closed"],
])("the issuer's answer %j leaves the request %s", async (answer, progress, message) => {
  const { failure, issuer, api } = await secured();
  for (let count = 0; count < 2; count++) issuer.once("POST", answer);
  const failed = await failure("POST");
  expect(failed).toEqual({ progress, message: expect.stringContaining(message) });
  expect(failed.message).toContain(`no access token came from ${issuer.url}/token`);
  expect([api.requests, issuer.requests.filter(({ path }) => path !== "/token")]).toEqual([[], []]);
});

test("a request that is cancelled leaves the shared fetch to the others", async () => {
  const { send, failure, issuer, api } = await secured();
  let release;
  issuer.once("POST", (_, handle) => new Promise((resolve) => (release = () => resolve(handle()))));
  const cancel = new AbortController();
  const [cancelled, other] = [failure("POST", { signal: cancel.signal }), send()];
  await vi.waitUntil(() => release, { timeout: 60_000 });
  cancel.abort();
  expect(await cancelled).toMatchObject({ progress: "unsent" });
  release();
  expect([(await other).status, api.writes()]).toEqual([200, []]);
});

test.each([
  [{ given: { token: "own" } }, [], "Bearer own"],
  [{ given: { headers: { Authorization: "Own way" } } }, [], "Own way"],
  [{}, [["authorization", "This once"]], "This once"],
  [{ env: { ACME_TOKEN: "stray" } }, [], "Bearer access-token-1"],
  [{ given: { clientId: "" }, env: { ACME_TOKEN: "env", ACME_CLIENT_ID: "me" } }, [], "Bearer env"],
])("under %j and the headers %j, the API gets %s", async (options, headers, expected) => {
  const { send, api } = await secured(options);
  await send("GET", { headers });
  expect(api.requests.map((request) => request.headers.authorization)).toEqual([expected]);
});

// These only work out addresses: nothing is sent.
const [SERVER, LOCAL] = ["https://api.invalid/v1", "http://127.0.0.1:1"];

test.each([
  ["https://api.invalid/oauth/token", {}, `${LOCAL}/oauth/token`],
  ["https://api.invalid/v1/token?a=b", {}, `${LOCAL}/base/token?a=b`],
  ["https://login.invalid/token", {}, "https://login.invalid/token"],
  ["/token", { tokenUrl: "https://api.invalid/token" }, "https://api.invalid/token"],
  ["/v1/token", {}, `${LOCAL}/v1/token`],
  ["token", {}, `${LOCAL}/base/token`],
  ["/token", { url: "http://inside.invalid" }, "http://inside.invalid/token"],
])("the default %s, under %j, is %s", (tokenUrl, given, expected) => {
  const { connection } = connect({ url: `${LOCAL}/base`, ...CLIENT, ...given }, { server: SERVER, tokenUrl });
  expect(connection.oauth2.tokenUrl.href).toBe(expected);
});

test.each([
  [{ tokenUrl: "http://login.invalid/token" }, "would go to http://login.invalid unencrypted"],
  [{ tokenUrl: "http://127.0.0.1.invalid/token" }, "unencrypted"],
  [{ tokenUrl: "ftp://127.0.0.1/token" }, "`tokenUrl` must be"],
  [{ clientSecret: "" }, "Set both `clientId` and `clientSecret`"],
  [{ clientId: "" }, "Set both `clientId` and `clientSecret`"],
])("the settings %j are refused", (given, message) => {
  expect(() => connect({ url: LOCAL, ...CLIENT, ...given })).toThrow(message);
});

test("the typed client fetches tokens too", async () => {
  const { settings } = await secured();
  const client = clientFactory(createClient, apiWith(), "")(settings);
  expect((await client.POST("/things", { body: {} })).response.status).toBe(200);
});

test("a create under wrong credentials fails at once, and is not in doubt", async () => {
  const { settings, credentials } = apiWith();
  const { thing, server } = await things({ name: {} }, { settings, credentials, config: CLIENT });
  for (let count = 0; count < 2; count++) server.once("POST /token", reply(401, { error: "invalid_client" }));
  await expect(thing.up({ name: "a" })).rejects.toThrow(/Check `clientId` and `clientSecret`\.$/);
  expect(server.requests.map(({ line }) => line)).toEqual(["POST /token", "POST /token"]);
});
