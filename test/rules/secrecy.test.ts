// Rule 5: no secret in plain text in state, ids, logs or errors, in any encoding.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "../../generator/runtime/rest/values/redactor";
import { reply } from "../provider/support/api-server";
import { secret } from "../provider/support/deployment";
import { crud, object, operation, string, THING } from "../rest/support";
import { collection, named, refusalOf, site } from "./support";

const output = { ...string, readOnly: true };
const thing = (fields) => crud("/things", { body: object({ ...THING.properties, ...fields }) });
/** The state as anybody could read it. */
const plainText = ({ saved }) =>
  JSON.stringify(saved, (_, value) => (value?.[Object.keys(secret(0))[0]] ? "[secret]" : value));

const everyByte = (text) =>
  [...Buffer.from(text)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
const ENCODINGS = {
  "percent signs": encodeURIComponent,
  "percent signs twice": (text) => encodeURIComponent(encodeURIComponent(text)),
  "percent signs for every byte": everyByte,
  "a form": (text) => new URLSearchParams({ p: text }).toString(),
  JSON: (text) =>
    JSON.stringify(text).replace(
      /[<>&]|[^ -~]/g,
      (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  HTML: (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
  base64: (text) => Buffer.from(`user:${text}`).toString("base64"),
  base64url: (text) => Buffer.from(`u:${text}:x`).toString("base64url"),
  hex: (text) => Buffer.from(text).toString("hex"),
};

test.each(Object.entries(ENCODINGS))("any secret is found and hidden in %s", (_, encode) => {
  const secrets = fc.string({ unit: fc.constantFrom(..."abXY09 /@&<>\"'+=:é"), minLength: 8 });
  fc.assert(
    fc.property(secrets, (text) => {
      const redactor = new Redactor();
      redactor.add(text);
      const message = `Rejected ${encode(text)} there`;
      expect(redactor.reveals(message)).toBe(true);
      expect(redactor.reveals(redactor.redact(message).replaceAll("[secret]", "#"))).toBe(false);
      expect(redactor.redact(message)).not.toContain(encode(text));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(["p@ss/word 1", "p@s/5"])(
  "an output that repeats the password %s encoded is secret",
  async (password) => {
    const { it } = await site(
      thing({ password: string, link: output }),
      collection({
        made: (made) => ({ ...made, link: `db://me:${encodeURIComponent(made.password)}@host` }),
      }),
    );
    await it.up({ name: "a", password });
    await it.refresh();
    for (const form of [password, encodeURIComponent(password)]) expect(plainText(it)).not.toContain(form);
    expect(it.outputs.name).toBe("a");
  },
);

test("an output that repeats a secret which the server made, or the provider's token, is secret", async () => {
  const { it } = await site(
    thing({ a_link: output, echo: output, token: output }),
    collection({
      made: (made) => ({
        ...made,
        a_link: "/hook/made-by-server",
        echo: "Bearer our-own-token",
        token: "made-by-server",
      }),
    }),
    { config: { token: "our-own-token" } },
  );
  await it.up({ name: "a" });
  expect(plainText(it)).not.toMatch(/made-by-server|our-own-token/);
});

test("a secret that is the id is in no id, note or error", async () => {
  const key = object({ token: output, name: string });
  const paths = {
    "/keys": { post: operation({ body: key, returns: key, status: 201 }) },
    "/keys/{token}": { get: operation({ returns: key }), delete: operation({ status: 204 }) },
  };
  const { it, server, db } = await site(paths, (store, method, parts, body) =>
    method === "POST"
      ? [201, (store["tok en/1234"] = { ...body, token: "tok en/1234" })]
      : named(store, method, parts),
  );
  await it.up({ name: "a" });
  const { id } = it.saved;
  await it.refresh();
  expect([it.saved.id, plainText(it)]).toEqual([id, expect.not.stringContaining("1234")]);
  server.once("DELETE", reply(403, {}));
  expect(await refusalOf(it.restart().destroy())).toContain("DELETE /keys/[secret] failed");
  await it.destroy();
  expect([db, JSON.stringify([...it.ledger.values()])]).toEqual([{}, expect.not.stringContaining("1234")]);
});

test("the data of a resource whose path says secret is secret, and its drift is seen but not quoted", async () => {
  const entry = object({ data: { type: "object", additionalProperties: string } });
  const paths = {
    "/secrets/{name}": {
      get: operation({ returns: entry }),
      put: operation({ body: entry }),
      delete: operation({ status: 204 }),
    },
  };
  const { it, db, server } = await site(paths, named);
  const inputs = { name: "db", data: { user: "first-user", dsn: "first-dsn" } };
  await it.up(inputs);
  expect(plainText(it)).not.toMatch(/first-|dsn/);
  db.db.data = { user: "other-user" };
  await it.refresh();
  expect(await it.diff(inputs)).toEqual({ data: "update" });
  server.once("PUT", reply(204));
  expect(await refusalOf(it.up(inputs))).not.toMatch(/first-|other-|dsn/);
});

test("a value that the program marks secret is not quoted in the server's form either", async () => {
  const { it } = await site(
    thing({ note: string }),
    collection({ made: (made) => ({ ...made, note: "hus" }), change: (old) => old }),
  );
  expect(await refusalOf(it.up({ note: secret("hush") }))).not.toContain("hus");
  expect(plainText({ saved: it.saved })).not.toContain("hus");
});

test("an output that repeats a secret with other line ends is secret", async () => {
  const echo = ({ note, ...rest }) => ({ ...rest, note, copy: note.replaceAll("\r\n", "\n").trim() });
  const { it } = await site(thing({ note: string, copy: output }), collection({ made: echo }));
  await it.up({ note: secret("line one\r\nline two\r\n") });
  expect(plainText(it)).not.toContain("line");
});
