// Each REST case of test/cases, from `specsmith generate` to the real engine.
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { reply } from "./support/api-server";
import { deployedCase } from "./support/generated";
import { without } from "./support/things";

async function expectQuiet(stack, program) {
  expect((await stack.refresh()).changes).toEqual({});
  expect((await stack.preview(program)).changes).toEqual({});
}

describe.skipIf(withoutEngines("pulumi"))("on the real engine", () => {
  test("26: a read-only field is never sent, and a withheld password is no diff", async () => {
    const { acme, stack, server } = await deployedCase("26-rest-allof-readonly", {
      store: {
        created: (made) => ({ ...made, createdAt: "2030-01-01T00:00:00Z" }),
        shown: without("password"),
      },
    });
    const program = (name) => () => ({
      createdAt: new acme.Account("a", { name, password: "open sesame" }).createdAt,
    });
    expect((await stack.up(program("one"))).outputs).toEqual({ createdAt: "2030-01-01T00:00:00Z" });
    await expectQuiet(stack, program("one"));
    await stack.up(program("two"));
    expect(server.writes().map(({ line, body }) => [line, body])).toEqual([
      ["POST /v1/accounts", { name: "one", password: "open sesame" }],
      ["PUT /v1/accounts/1", { name: "two", password: "open sesame" }],
    ]);
    expect(stack.stateText()).not.toContain("open sesame");
  });

  test("27: names map both ways at any depth, and a map's keys are left alone", async () => {
    const { acme, stack, server } = await deployedCase("27-rest-recursive-refs");
    const rootRule = {
      negated: { group: { byName: { fieldName: { anyOf: [{ fieldName: "a" }] }, snake_key: {} } } },
    };
    const program = () => ({ rootRule: new acme.Filter("f", { rootRule }).rootRule });
    expect((await stack.up(program)).outputs).toEqual({ rootRule });
    expect(server.writes()[0].body).toEqual({
      root_rule: {
        negated: { group: { by_name: { fieldName: { any_of: [{ field_name: "a" }] }, snake_key: {} } } },
      },
    });
    await expectQuiet(stack, program);
  });

  test("29: integer ids keep every digit through create, get, import, replace and delete", async () => {
    const { acme, stack, server, objects } = await deployedCase("29-rest-nested-integer-ids", {
      store: { id: (count) => 41_000_000 + count },
    });
    const [records, big] = ["/v1/zones/41000001/records", "9007199254740993"];
    const body = `{"id":${big},"value":"a","alias_zone_id":41000001}`;
    objects.set(`${records}/${big}`, body);
    server.once(`POST ${records}`, reply(200, body));
    const program = (value, options) => () => {
      const zone = new acme.Zone("zone", { name: "z" });
      return {
        id: new acme.ZoneRecord("record", { zoneId: zone.id, aliasZoneId: zone.id, value }, options).id,
      };
    };
    expect((await stack.up(program("a", { retainOnDelete: true }))).outputs).toEqual({ id: big });
    expect(server.writes()[1].body).toEqual({ value: "a", alias_zone_id: 41_000_001 });

    const got = await stack.up(() => {
      new acme.Zone("zone", { name: "z" });
      return { value: acme.ZoneRecord.get("got", `41000001,${big}`).value };
    });
    expect(got.outputs).toEqual({ value: "a" });
    const imported = program("a", { import: `41000001,${big}` });
    expect((await stack.up(imported)).changes).toEqual({ record: "import" });
    await expectQuiet(stack, imported);

    server.once("DELETE", (_, handle) => handle() && reply(404, {}));
    expect((await stack.up(program("b"))).changes).toEqual({ record: "replace" });
    expect(server.writes().at(-1).line).toBe(`DELETE ${records}/${big}`);
    objects.delete(`${records}/41000002`);
    await stack.refresh();
    expect(Object.keys(await stack.resources())).toEqual(["zone"]);
  });

  test("30: envelopes are unwrapped, and a list follows its cursor", async () => {
    const { acme, stack, server } = await deployedCase("30-rest-envelope-pagination");
    const team = (id) => ({ id, name: `team ${id}` });
    const wrapped = () => reply(200, { data: team("t1"), request_id: String(server.requests.length) });
    for (const prefix of ["POST", "GET /v1/teams/t1", "GET /v1/teams/t1"]) server.once(prefix, wrapped);
    const program = () => ({ id: new acme.Team("team", { name: "team t1" }).id });
    expect((await stack.up(program)).outputs).toEqual({ id: "t1" });
    expect(server.writes()[0].body).toEqual({ name: "team t1" });
    await expectQuiet(stack, program);

    server.once("GET /v1/teams", reply(200, { data: [team("t1")], next_cursor: "c2" }));
    server.once("GET /v1/teams", reply(200, { data: [team("t2")], next_cursor: null }));
    const { outputs } = await stack.up(() => ({ ...program(), teams: acme.getTeamsOutput().items }));
    expect(outputs.teams).toEqual([team("t1"), team("t2")]);
    expect(server.requests.at(-1).query).toEqual({ cursor: "c2" });
  });

  test("32: updates, drift, refusal, replacement and import", async () => {
    let reads = 0;
    const shown = ({ tags, ...rest }) => ({
      ...without("boot_keys")(rest),
      tags: ++reads % 2 ? tags.toReversed() : tags,
      updated_at: new Date(reads).toISOString(),
    });
    const { acme, stack, server, objects } = await deployedCase("32-rest-replace-and-drift", {
      store: { created: (made) => ({ tier: "basic", ...made }), shown },
    });
    const args = { label: "a", region: "north", bootKeys: ["k"], tags: ["x", "y"] };
    const program = (more, options) => () => void new acme.Server("server", { ...args, ...more }, options);
    await stack.up(program({ note: "n" }));
    await expectQuiet(stack, program({ note: "n", tier: "basic" }));

    objects.get("/v1/servers/1").label = "by hand";
    expect((await stack.refresh()).changes).toEqual({ server: "update" });
    await stack.up(program({}));
    expect(server.writes().at(-1)).toMatchObject({ method: "PATCH", text: '{"label":"a","note":null}' });

    for (const change of [{ region: "south" }, { tier: "gold" }, { bootKeys: ["other"] }]) {
      await expect(stack.preview(program(change))).rejects.toThrow(/replaceOnChanges.*replaceOn:/s);
    }
    const replacing = { replaceOnChanges: ["region", "bootKeys"], deleteBeforeReplace: true };
    expect((await stack.up(program({ region: "south" }, replacing))).changes).toEqual({ server: "replace" });
    expect(
      server
        .writes()
        .slice(-2)
        .map(({ method }) => method),
    ).toEqual(["DELETE", "POST"]);

    await stack.cli("state", "delete", "--yes", (await stack.resources()).server.urn);
    const imported = program({ region: "south", bootKeys: undefined }, { ...replacing, import: "2" });
    expect((await stack.up(imported)).changes).toEqual({ server: "import" });
    await expectQuiet(stack, program({ region: "south" }, replacing));
  });

  test("33: one-time secrets survive, and no secret is ever shown", async () => {
    const secrets = {
      apiKey: "the-api-key",
      token: "the-full-token",
      recovery: "the-recovery-code",
      passphrase: "the-passphrase",
    };
    const { acme, stack, server } = await deployedCase("33-rest-one-time-secret", {
      config: { "acme:apiKey": secrets.apiKey },
      store: {
        created: (made) => ({ ...made, token: secrets.token, recovery_code: secrets.recovery }),
        shown: ({ id, label }) => ({ id, label, token: "****" }),
      },
    });
    const program = (label) => () => {
      const { token, recoveryCode } = new acme.Key("key", {
        label,
        signing: { passphrase: secrets.passphrase },
      });
      return { token, recoveryCode };
    };
    const results = [
      await stack.preview(program("a")),
      await stack.up(program("a")),
      await stack.refresh(),
      await stack.up(program("b")),
    ];
    expect(results.at(-1).outputs).toEqual({ token: secrets.token, recoveryCode: secrets.recovery });
    expect(server.requests.every(({ headers }) => headers["x-api-key"] === secrets.apiKey)).toBe(true);

    server.once("PUT", reply(400, { message: `rejected ${Object.values(secrets).join(" ")}` }));
    const failure = await stack.up(program("c")).catch(({ message }) => message);
    expect(failure).toContain("rejected [secret] [secret] [secret] [secret]");
    const shown = [
      failure,
      stack.stateText(),
      ...[...results, await stack.destroy()].map(({ output }) => output),
    ].join("\n");
    for (const secret of Object.values(secrets)) expect(shown).not.toContain(secret);
  });

  test("34: creates and deletes are awaited, and a failure keeps the id", async () => {
    const { acme, stack, server, objects } = await deployedCase("34-rest-async-create", {
      store: {
        created: (made) => ({ ...made, status: made.name, endpoint: made.name === "ready" ? "here" : null }),
      },
    });
    const program = (name, options) => () => ({
      endpoint: new acme.Cluster("cluster", { name }, options).endpoint,
    });
    const provisioning = { id: "1", name: "ready", status: "provisioning", endpoint: null };
    server.once("POST", reply(429, {}, { "retry-after": "1" }));
    server.once("POST", (_, handle) => handle() && reply(202, provisioning));
    server.once("GET", reply(200, provisioning));
    expect((await stack.up(program("ready"))).outputs).toEqual({ endpoint: "here" });

    server.once("DELETE", () => {
      server.once("GET", (_, handle) => [handle(), objects.clear()][0]);
      return reply(202);
    });
    await stack.destroy();
    expect(server.requests.slice(-3).map(({ method }) => method)).toEqual(["DELETE", "GET", "GET"]);

    await expect(stack.up(program("failed"))).rejects.toThrow('status is "failed"');
    expect((await stack.resources()).cluster.id).toBe("2");
    await stack.destroy();

    const hurried = program("provisioning", { customTimeouts: { create: "2s", delete: "2s" } });
    await expect(stack.up(hurried)).rejects.toThrow("Timed out after 2 s");
    server.once("DELETE", reply(202));
    await expect(stack.destroy()).rejects.toThrow("Timed out after 2 s");
    objects.get("/v1/clusters/3").status = "ready";
    expect((await stack.up(hurried)).changes).toEqual({ cluster: "update" });
    await stack.destroy();

    server.once("POST", (_, handle) => handle() && reply(500, {}));
    await expect(stack.up(program("ready"))).rejects.toThrow("may have been created");
    expect(objects.size).toBe(1);
  });

  test("35: a create by PUT, a constant query and a singleton", async () => {
    const { acme, stack, server, objects } = await deployedCase("35-rest-swagger2-put-singleton");
    objects.set("/v1/settings", { audit: false }).set("/v1/buckets/taken", { versioned: false });
    const program = (name) => () => {
      new acme.Settings("settings", { audit: true });
      return { id: new acme.Bucket("bucket", { name, versioned: true }).id };
    };
    expect((await stack.up(program("one"))).outputs).toEqual({ id: "one" });
    await expectQuiet(stack, program("one"));
    expect((await stack.up(program("two"))).changes).toEqual({ bucket: "replace" });
    await expect(stack.up(program("taken"))).rejects.toThrow('import: "taken"');
    await stack.destroy();
    expect(Object.fromEntries(objects)).toEqual({
      "/v1/settings": { audit: true },
      "/v1/buckets/taken": { versioned: false },
    });
    for (const { query } of server.requests.filter(({ path }) => path.includes("buckets"))) {
      expect(query).toEqual({ "api-version": "2020-01-01" });
    }
  });

  test("36: awkward names keep their wire names", async () => {
    const { acme, stack, objects } = await deployedCase("36-rest-reserved-and-colliding-names", {
      store: { created: (made) => ({ ...made, urn: "wire:urn" }) },
    });
    const plain = { node: "n", count: 2, provider: "p", labels: { snake_key: "1", camelKey: "2" } };
    const program = () => {
      const set = new acme.BackendSet("set", {
        ...plain,
        resetPassword: true,
        ip_v6: "::1",
        ipV6: true,
        ttlSec: 5,
      });
      return { urn: set.urnValue };
    };
    expect((await stack.up(program)).outputs).toEqual({ urn: "wire:urn" });
    expect(objects.get("/v1/backend_sets/1")).toEqual({
      ...plain,
      id: "1",
      urn: "wire:urn",
      reset_password: true,
      ip_v6: "::1",
      ipV6: true,
      TTL_sec: 5,
    });
    await expectQuiet(stack, program);
  });
});
