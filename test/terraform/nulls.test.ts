// JSON text that asks for null, on the real engines.
import { describe, expect, test } from "vitest";
import { crud, integer, object, operation, query, string } from "../rest/support";
import { collection } from "../rules/support";
import { withoutEngines } from "../support/downloads";
import { site, thing } from "./support/site";
import { ENGINES } from "./support/workspace";

const MIXED = { anyOf: [string, integer, { type: "boolean" }] };
const NULLABLE = { ...MIXED, nullable: true };
const things = (fields, required) =>
  crud("/things", { body: object({ id: { ...string, readOnly: true }, ...fields }, { required }) });

/** Every way in which a field can take null, and a body that gives them all one value. */
const PATHS = things(
  { needed: NULLABLE, free: {}, optional: NULLABLE, spare: {}, inner: object({ part: NULLABLE }) },
  ["needed", "free"],
);
const all = (value) => ({
  needed: value,
  free: value,
  optional: value,
  spare: value,
  inner: { part: value },
});
const config = (text) =>
  thing(`needed = ${text}\nfree = ${text}\noptional = ${text}\nspare = ${text}\ninner = { part = ${text} }`);

describe.skipIf(withoutEngines(...ENGINES))("JSON null", () => {
  test.for(ENGINES)("%s sends it in a create, in an update and against drift", async (program) => {
    const { tf, db, server } = await site(PATHS, collection(), { program });
    for (const value of [null, "null", null, false, null, "", null]) {
      await tf.apply(config(`jsonencode(${JSON.stringify(value)})`));
      expect(server.writes().at(-1).body).toEqual(all(value));
      if (value === null) expect(await tf.plan()).toEqual({});
    }
    Object.assign(db[1], { needed: 5, free: false, optional: "by hand", spare: [1] });
    await tf.apply();
    expect([db[1], await tf.plan()]).toEqual([{ id: "1", ...all(null) }, {}]);
  });

  test.for(ENGINES)("%s imports it, and the string, into a config that changes nothing", async (program) => {
    const db = { 1: { id: "1", ...all(null) }, 2: { id: "2", ...all("null") } };
    const { tf, server } = await site(PATHS, collection(), { program, db });
    const imports = [1, 2].map((id) => `import {\n to = acme_thing.n${id}\n id = "${id}"\n}\n`).join("");
    expect(await tf.plan(imports, "-generate-config-out=generated.tf")).toEqual({
      "acme_thing.n1": "import",
      "acme_thing.n2": "import",
    });
    await tf.apply();
    expect([server.writes(), await tf.plan()]).toEqual([[], {}]);

    await tf.must("state rm", "acme_thing.n1", "acme_thing.n2");
    await tf.apply("");
    expect(new Set([db[3].free, db[4].free])).toEqual(new Set([null, "null"]));
  });

  test("it replaces the value of an imported object", async () => {
    const { tf, db } = await site(PATHS, collection(), { db: { 1: { id: "1", ...all(7) } } });
    await tf.apply(`${config("jsonencode(null)")}import {\n to = acme_thing.it\n id = "1"\n}`);
    expect([db[1], await tf.plan()]).toEqual([{ id: "1", ...all(null) }, {}]);
  });

  test("within JSON text it is sent, but leaves out a field that cannot hold it", async () => {
    const rule = { anyOf: [object({ maxAge: { ...integer, nullable: true }, note: string }), string] };
    const { tf, db } = await site(things({ rule, free: {} }), collection());
    const given = (value) =>
      thing(`rule = jsonencode({ maxAge = ${value}, note = null })
        free = jsonencode({ key = ${value}, list = [${value}] })`);
    for (const value of [null, 0, null]) {
      await tf.apply(given(value));
      expect(db[1]).toEqual({ id: "1", rule: { maxAge: value }, free: { key: value, list: [value] } });
      expect(await tf.plan()).toEqual({});
    }
  });

  test("a required input that is taken out is sent as null, though it was false", async () => {
    const { tf, db } = await site(things({ needed: NULLABLE }, ["needed"]), collection());
    await tf.apply(thing("needed = jsonencode(false)"));
    await tf.apply(thing(""));
    expect([db[1], await tf.plan()]).toEqual([{ id: "1", needed: null }, {}]);
  });

  test("validate refuses it where the field cannot be null", async () => {
    const fields = { mixed: MIXED, inner: object({ settings: { type: "object" } }) };
    const { tf } = await site(things(fields), collection());
    tf.write(thing("mixed = jsonencode(null)\ninner = { settings = jsonencode(null) }"));
    const { diagnostics } = JSON.parse((await tf.attempt("validate", "-json")).stdout);
    expect(diagnostics.map(({ summary, range }) => `${range.start.line}: ${summary}`).toSorted()).toEqual([
      expect.stringMatching(/^2: mixed cannot be JSON null\./),
      "3: inner.settings cannot be JSON null.",
    ]);
  });

  test("validate refuses it as a data source's argument, which would be left out", async () => {
    const get = operation({ parameters: [query("match", {})], returns: object({ total: integer }) });
    const { tf } = await site({ ...things({ name: string }), "/usage": { get } }, collection());
    tf.write('data "acme_usage" "it" {\nmatch = jsonencode(null)\n}');
    expect((await tf.attempt("validate")).text).toContain("match cannot be JSON null.");
  });
});
