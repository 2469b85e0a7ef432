import { expect, test } from "vitest";
import { reply } from "./support/api-server";
import { secret } from "./support/deployment";
import { listOf, mapOf, object, string } from "./support/describe-api";
import { things } from "./support/things";

test.each([
  ["stars", () => "********"],
  ["a word", () => "<REDACTED>"],
  ["its first characters", (token) => token.slice(0, 4)],
  ["a hash", () => "5f4dcc3b5aa765d6"],
  ["nothing", () => undefined],
])("a secret from the create survives reads that give %s", async (_, mask) => {
  const { thing } = await things(
    { name: {}, token: { input: "none", secret: true } },
    {
      store: {
        created: (made) => ({ ...made, token: "tok-in-full" }),
        shown: (made) => ({ ...made, token: mask(made.token) }),
      },
    },
  );
  await thing.up({ name: "a" });
  await thing.refresh();
  await thing.up({ name: "b" });
  expect(thing.outputs.token).toEqual(secret("tok-in-full"));
});

test("a secret that an update issues anew replaces the old one", async () => {
  const { thing, server } = await things(
    { name: {}, token: { input: "none", secret: true } },
    {
      store: {
        created: (made) => ({ ...made, token: "first-token" }),
        shown: (made) => ({ ...made, token: "" }),
      },
    },
  );
  await thing.up({ name: "a" });
  server.once("PATCH", (_, handle) => reply(200, { ...handle().body, token: "second-token" }));
  await thing.up({ name: "b" });
  await thing.refresh();
  expect(thing.outputs.token).toEqual(secret("second-token"));
});

test("a secret that reads do return shows its drift", async () => {
  const { thing, tamper } = await things({ password: { secret: true } });
  await thing.up({ password: "first-one" });
  tamper({ password: "second-one" });
  await thing.refresh();
  expect(thing.saved.inputs.password).toEqual(secret("second-one"));
  expect(await thing.diff({ password: "first-one" })).toEqual({ password: "update" });
  await thing.up({ password: "first-one" });
  tamper({ password: "" });
  await thing.refresh();
  expect(await thing.diff({ password: "first-one" })).toEqual({ password: "update" });
});

test("a withheld secret stays with its own item when a list is reordered", async () => {
  const { thing, tamper } = await things(
    { users: { type: listOf(object(1)) } },
    {
      types: [{ name: {}, password: { secret: true } }],
      store: { shown: (made) => ({ ...made, users: made.users.map(({ name }) => ({ name })) }) },
    },
  );
  await thing.up({
    users: [
      { name: "a", password: "for-a" },
      { name: "b", password: "for-b" },
    ],
  });
  tamper({ users: [{ name: "b" }, { name: "a" }] });
  await thing.refresh();
  expect(thing.outputs.users).toEqual([
    { name: "b", password: secret("for-b") },
    { name: "a", password: secret("for-a") },
  ]);
});

test("the program's own secrets, telling map keys and repeats of a secret are all secret outputs", async () => {
  const { thing } = await things(
    { note: {}, config: { type: mapOf(string) }, link: { input: "none" } },
    { store: { created: (made) => ({ ...made, link: `db://${made.note}@host` }) } },
  );
  await thing.up({ note: secret("my own secret"), config: { format: "json", secret: "s3" } });
  await thing.refresh();
  expect(thing.outputs).toEqual({
    note: secret("my own secret"),
    config: { format: "json", secret: secret("s3") },
    link: secret("db://my own secret@host"),
  });
});

test("a diff names no key inside a secret", async () => {
  const { thing } = await things({ env: { type: mapOf(string) } });
  await thing.up({ env: secret({ HIDDEN_NAME: "1" }) });
  expect(await thing.diff({ env: secret({ HIDDEN_NAME: "2" }) })).toEqual({ env: "update" });
});

test("an error that quotes the request shows no secret, in any spelling", async () => {
  const password = 'p"ss <w>rd & more';
  const config = { token: "bearer-value", headers: '{"X-Extra": "header-value"}' };
  const { thing, server } = await things({ password: { secret: true }, pin: { secret: true } }, { config });
  server.once("POST", ({ text, headers }) =>
    reply(
      400,
      `${text} ${password} ${encodeURIComponent(password)} ${headers.authorization} ${headers["x-extra"]} 1700`,
    ),
  );
  await expect(thing.up({ password, pin: "17" })).rejects.toThrow(
    '{"password":"[secret]","pin":"[secret]"} [secret] [secret] [secret] [secret] 1700',
  );
});

test("an error that quotes a secret field which the provider has never seen hides it", async () => {
  const { thing, server } = await things({ name: {} });
  server.once("POST", reply(409, { existing: { name: "a", api_key: "never-seen" } }));
  await expect(thing.up({ name: "a" })).rejects.toThrow('{"existing":{"name":"a","api_key":"[secret]"}}');
});

test("secret settings are secret in the provider's own state", async () => {
  const { thing } = await things({});
  expect(thing.plugin.checkConfig({ url: "http://127.0.0.1", token: "plain" })).toEqual({
    url: "http://127.0.0.1",
    token: secret("plain"),
  });
});
