// Terraform's own rules, on the real engines, against servers that bend what they are given.
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reply } from "../provider/support/api-server";
import { boolean, crud, documentOf, integer, listOf, object, operation, string } from "../rest/support";
import { collection, named, refusalOf } from "../rules/support";
import { withoutEngines } from "../support/downloads";
import { waitFor } from "../support/run";
import { site, thing } from "./support/site";
import { ENGINES } from "./support/workspace";

const output = (schema) => ({ ...schema, readOnly: true });
const things = (fields, rest) =>
  crud("/things", { body: object({ id: output(string), name: string, ...fields }), ...rest });

describe.skipIf(withoutEngines(...ENGINES))("on the real engines", () => {
  test.for(ENGINES)(
    "%s keeps the program's spelling, shows drift, and imports into a config",
    async (program) => {
      const rule = object({ port: integer, action: string, ruleId: output(integer) });
      const fields = {
        hostName: string,
        ratio: { type: "number" },
        big: integer,
        tags: { ...listOf(string), uniqueItems: true },
        labels: { type: "object", additionalProperties: string },
        rules: listOf(rule),
        extra: {},
        count: integer,
        password: { ...string, writeOnly: true },
        revision: output(integer),
      };
      const bent = ({ password: _password, big: _big, ...given }) => ({
        ...given,
        hostName: `${given.hostName.replace(/\.$/, "")}.`,
        labels: { ...given.labels, origin: "server" },
        rules: given.rules.map((each, index) => ({ action: "allow", ...each, ruleId: index + 7 })),
        revision: (given.revision ?? 0) + 1,
      });
      const serve = collection({ made: bent, change: (old, body) => bent({ ...old, ...body }) });
      const { tf, db, server } = await site(things(fields), serve, { program });
      const config = (port) =>
        thing(`
        host_name   = "a.example"
        ratio       = 1 / 3
        big         = 9007199254740993
        tags        = ["b", "a"]
        labels      = { "a.b" = "e\u0301" }
        rules       = [{ port = ${port} }, { port = 2, action = "deny" }]
        extra       = "{ \\"list\\": [1, null] }"
        count_value = 3
        password    = "open sesame"`);

      expect(await tf.apply(config(1))).not.toContain("open sesame");
      expect(server.writes()[0].text).toContain('"big":9007199254740993');
      expect(db[1]).toMatchObject({ hostName: "a.example.", count: 3, extra: { list: [1, null] } });
      expect(tf.state()["acme_thing.it"]).toMatchObject({
        id: "1",
        host_name: "a.example",
        rules: [{ action: "allow", rule_id: 7 }, { rule_id: 8 }],
      });
      expect(await tf.plan()).toEqual({});

      db[1].hostName = "by.hand.";
      await tf.apply(config(5));
      expect(db[1]).toMatchObject({ hostName: "a.example.", rules: [{ port: 5 }, { port: 2 }] });
      expect(tf.state()["acme_thing.it"].revision).toBe(2);

      await tf.must("state rm", "acme_thing.it");
      const importing = 'import {\n to = acme_thing.it\n id = "1"\n}';
      expect(await tf.plan(importing, "-generate-config-out=generated.tf")).toEqual({
        "acme_thing.it": "import",
      });
      expect(readFileSync(join(tf.cwd, "generated.tf"), "utf8")).toContain('"a.example."');
      await tf.apply();
      expect(await tf.plan("")).toEqual({});
      rmSync(join(tf.cwd, "generated.tf"));
      await tf.apply();
      expect(db).toEqual({});
    },
  );

  test("a change that the server ignores fails, taints nothing and stays in the plan", async () => {
    const { tf } = await site(things({ size: integer }), collection({ change: (old) => old }), {
      overrides: { defaults: { patience: "1s" } },
    });
    await tf.apply(thing("size = 1"));
    expect(await refusalOf(tf.apply(thing("size = 2")))).toContain("size is 1, not 2");
    expect([tf.tainted(), await tf.plan()]).toEqual([[], { "acme_thing.it": "update" }]);
  });

  test("a removed input is cleared, and one under ignore_changes keeps the server's value", async () => {
    const { tf, db } = await site(things({ note: string, size: integer }), collection());
    const ignoring = "lifecycle { ignore_changes = [size] }";
    await tf.apply(thing(`note = "a"\nsize = 1\n${ignoring}`));
    db[1].size = 9;
    await tf.apply(thing(`size = 1\n${ignoring}`));
    expect([db[1], await tf.plan()]).toEqual([{ id: "1", note: "", size: 9 }, {}]);
  });

  test("a replacement is in the plan, and a change with no update is refused until the resource is tainted", async () => {
    const paths = things({ zoneName: string, rootKey: string }, { update: object({ name: string }) });
    const overrides = { resources: { Thing: { path: "/things", replaceOn: ["zoneName"] } } };
    const { tf, db, server } = await site(paths, collection(), { overrides });
    await tf.apply(thing('zone_name = "a"\nroot_key = "a"'));
    expect(await tf.apply(thing('zone_name = "b"\nroot_key = "a"'))).toMatch(
      /zone_name += "a" -> "b" # forces replacement/,
    );
    expect(await refusalOf(tf.apply(thing('zone_name = "b"\nroot_key = "b"')))).toMatch(
      /no update for root_key[^]*taint/,
    );
    await tf.must("taint", "acme_thing.it");
    await tf.apply();
    expect(Object.values(db)).toMatchObject([{ zoneName: "b", rootKey: "b" }]);
    expect(server.writes().map(({ method }) => method)).toEqual(["POST", "DELETE", "POST", "DELETE", "POST"]);
  });

  test("an interrupt during a wait leaves the object in the state", async () => {
    const status = output({ ...string, enum: ["provisioning", "ready", "failed"] });
    const { tf, db, server } = await site(
      things({ status }),
      collection({ made: (made) => ({ ...made, status: "provisioning" }) }),
    );
    tf.write(thing(""));
    const applying = tf.start("apply", "-auto-approve");
    await waitFor("a poll", () => server.requests.some(({ line }) => line === "GET /things/1"));
    // As a terminal does it, to the whole process group.
    process.kill(-applying.pid, "SIGINT");
    await once(applying, "exit");
    expect([tf.state()["acme_thing.it"].id, tf.tainted()]).toEqual(["1", ["acme_thing.it"]]);
    expect(await refusalOf(tf.apply(thing('timeouts { create = "1s" }')))).toContain("`timeouts` block");
    await tf.destroy();
    expect(db).toEqual({});
  });

  test("a field that the document gains, loses or retypes needs no change to the state", async () => {
    const { tf, provider, db, server } = await site(things({ old: string, size: string }), collection());
    await tf.apply(thing('name = "a"\nold = "x"\nsize = "1"'));
    Object.assign(db[1], { added: { on: true }, size: 1 });
    await provider.regenerate(documentOf(things({ added: object({ on: boolean }), size: integer })));
    await tf.must("init", "-upgrade");
    expect(await tf.apply(thing('name = "a"\nsize = 1'))).toContain("No changes");
    expect([tf.state()["acme_thing.it"].added, server.writes().length]).toEqual([{ on: true }, 1]);
  });

  test("a plan is refused that would delete an object with one of its two holders", async () => {
    const overrides = { resources: { Thing: { path: "/things", replaceOn: ["name"] } } };
    const { tf, db } = await site(things(), collection(), { overrides });
    const [old, second] = [
      thing('name = "a"', "old"),
      `${thing('name = "a"', "new")}import {\n to = acme_thing.new\n id = "1"\n}\n`,
    ];
    await tf.apply(old);
    for (const [config, ...flags] of [
      [second],
      [second + thing('name = "b"', "old")],
      [second + old, "-replace=acme_thing.old"],
    ])
      expect(await refusalOf(tf.plan(config, ...flags))).toContain(String.raw`Two resources hold \"1\"`);
    await tf.apply(`${second}removed {\n from = acme_thing.old\n lifecycle { destroy = false }\n}`);
    expect([Object.keys(db), Object.keys(tf.state())]).toEqual([["1"], ["acme_thing.new"]]);
    await tf.destroy();
    expect(db).toEqual({});
  });

  test("a replacement that takes its own object over before the destroy leaves it in place", async () => {
    const page = object({ name: string, note: string });
    const paths = {
      "/things/{name}": {
        get: operation({ returns: page }),
        put: operation({ body: page }),
        delete: operation({ status: 204 }),
      },
    };
    const overrides = { resources: { Thing: { path: "/things/{name}", adopt: true } } };
    const { tf, db } = await site(paths, named, { overrides });
    const config = thing('name = "a"\nnote = "1"\nlifecycle { create_before_destroy = true }');
    await tf.apply(config);
    await tf.must("apply", "-auto-approve", "-replace=acme_thing.it");
    expect(await tf.plan(config)).toEqual({});
    expect(db.a.note).toBe("1");
  });

  test("a mask is not written into a generated config", async () => {
    const shown = (held) => ({ ...held, note: "***" });
    const db = { 1: { id: "1", name: "a", note: "the real one" } };
    const { tf } = await site(things({ note: string }), collection({ shown }), { db });
    await tf.plan('import {\n to = acme_thing.it\n id = "1"\n}', "-generate-config-out=generated.tf");
    expect(readFileSync(join(tf.cwd, "generated.tf"), "utf8")).toMatch(/note += null/);
    await tf.apply();
    expect([await tf.plan(""), db[1].note]).toEqual([{}, "the real one"]);
  });

  test("an object stays that another resource imports as its tainted holder is replaced", async () => {
    const { tf, db } = await site(things(), collection());
    await tf.apply(thing('name = "a"', "old"));
    await tf.must("taint", "acme_thing.old");
    const both = `${thing('name = "b"', "old")}${thing('name = "a"', "new")}import {\n to = acme_thing.new\n id = "1"\n}`;
    expect(await tf.apply(both)).toContain("now belongs to");
    expect(Object.values(db)).toMatchObject([{ name: "a" }, { name: "b" }]);
  });

  test("children move with a parent that is renamed in place, and an update of the parent leaves them alone", async () => {
    const body = object({ name: string, note: string });
    const paths = {
      ...crud("/things", { item: "/things/{name}", body }),
      "/things/{name}/parts/{part}": {
        get: operation({ returns: object({ size: integer }) }),
        put: operation({ body: object({ size: integer }) }),
        delete: operation({ status: 204 }),
      },
    };
    const parts = {};
    function serve(db, method, [, name, , part], given) {
      if (part) return db[name] ? named(parts, method, [0, part], given) : [404, {}];
      if (method === "POST") return [201, (db[given.name] = given)];
      if (method !== "PATCH") return named(db, method, [0, name]);
      const changed = { ...db[name], ...given };
      delete db[name];
      return [200, (db[changed.name] = changed)];
    }
    const { tf, db, server } = await site(paths, serve);
    const config = (fields) =>
      `${thing(fields)}resource "acme_thing_part" "part" {\nthing_name = acme_thing.it.id\npart = "p"\nsize = 1\n}`;
    await tf.apply(config('name = "a"'));
    expect(await tf.plan(config('name = "a"\nnote = "n"'))).toEqual({ "acme_thing.it": "update" });
    await tf.apply(config('name = "b"'));
    expect([Object.keys(db), server.writes().map(({ method }) => method), await tf.plan()]).toEqual([
      ["b"],
      ["POST", "PUT", "PATCH"],
      {},
    ]);
  });

  test("an output that repeats a secret is withheld, and no message shows the secret", async () => {
    const made = (given) => ({ ...given, link: `db://me:${encodeURIComponent(given.password)}@host` });
    const { tf, server } = await site(
      things({ password: string, link: output(string) }),
      collection({ made }),
    );
    const config = (password) =>
      `${thing(`password = "${password}"`)}output "link" { value = acme_thing.it.link }`;
    const said = await tf.apply(config("open sesame"));
    expect(said).toMatch(/link holds a secret[^]*secret: true/);
    server.once("PATCH", reply(403, { message: "not close sesame" }));
    const refusal = await refusalOf(tf.apply(config("close sesame")));
    expect(refusal).toContain("not [secret]");
    expect(said + refusal).not.toContain("sesame");
  });

  test("settings that are not known until the apply send nothing before it", async () => {
    const { tf, db, server } = await site(things(), collection());
    tf.configure({ url: "${terraform_data.address.output}" });
    await tf.apply(`resource "terraform_data" "address" { input = "${server.url}" }\n${thing('name = "a"')}`);
    expect(Object.values(db)).toEqual([{ id: "1", name: "a" }]);
  });

  test("a required secret is demanded of a create, and not of an imported object", async () => {
    const body = object({ id: output(string), password: string }, { required: ["password"] });
    const { tf } = await site(crud("/things", { body }), collection(), { db: { 1: { id: "1" } } });
    expect(await refusalOf(tf.apply(thing("")))).toContain("password is required");
    expect(await tf.plan(`${thing("")}import {\n to = acme_thing.it\n id = "1"\n}`)).toEqual({
      "acme_thing.it": "import",
    });
  });

  test("validate names the attribute that breaks an enum, a limit or JSON", async () => {
    const rule = object(
      { port: { ...integer, maximum: 65_535 }, action: { ...string, enum: ["allow", "deny"] } },
      { required: ["port"] },
    );
    const { tf } = await site(
      things({ rules: listOf(rule), extra: { type: "object" }, title: { ...string, maxLength: 2 } }),
      collection(),
    );
    tf.write(
      thing(
        'rules = [{ port = 70000 }, { port = 1.5, action = "drop" }]\nextra = "{"\ntitle = "abc"\ntimeouts { create = "soon" }',
      ),
    );
    const { diagnostics } = JSON.parse((await tf.attempt("validate", "-json")).stdout);
    expect(diagnostics.map(({ summary, range }) => `${range.start.line}: ${summary}`).toSorted()).toEqual([
      "2: rules[0].port must be at most 65535.",
      '2: rules[1].action must be one of "allow", "deny".',
      "2: rules[1].port must be of type integer, not number.",
      "3: extra must be JSON, as `jsonencode` gives it.",
      "4: title must have at most 2 characters.",
      '5: timeouts.create must be a duration, such as "90s" or "1h30m".',
    ]);
  });
});
