import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNKNOWN_TEXT as UNKNOWN } from "../../generator/runtime/rest/pulumi/secrets";
import { boolean, integer, listOf, mapOf, object, setOf, string } from "./support/describe-api";
import { things, without } from "./support/things";

async function expectQuiet(thing, inputs) {
  expect(await thing.diff(inputs)).toEqual({});
  await thing.refresh();
  expect(await thing.diff(inputs)).toEqual({});
}

describe("nothing has changed", () => {
  test("when the server adds defaults, at any depth", async () => {
    const { thing } = await things(
      { tier: {}, rules: { type: listOf(object(1)) }, labels: { type: mapOf(string) } },
      {
        types: [{ port: { type: integer }, action: {} }],
        store: {
          created: (made) => ({
            ...made,
            tier: "basic",
            rules: made.rules.map((rule) => ({ ...rule, action: "allow" })),
            labels: { ...made.labels, origin: "api" },
          }),
        },
      },
    );
    const inputs = { rules: [{ port: 80 }], labels: { app: "web" } };
    await thing.up(inputs);
    await expectQuiet(thing, inputs);
    expect(await thing.diff({ ...inputs, tier: "basic", rules: [{ port: 80, action: "allow" }] })).toEqual(
      {},
    );
  });

  test("when the server spells a value its own way, though a later change still shows", async () => {
    const { thing, tamper } = await things(
      { host: {} },
      { store: { created: (made) => ({ ...made, host: `${made.host}.` }) } },
    );
    await thing.up({ host: "example.test" });
    await expectQuiet(thing, { host: "example.test" });
    tamper({ host: "other.test." });
    await thing.refresh();
    expect(await thing.diff({ host: "example.test" })).toEqual({ host: "update" });
  });

  test("when a field that the document promises never comes back", async () => {
    const { thing } = await things(
      { name: {}, seed: { output: "always" } },
      { store: { shown: without("seed") } },
    );
    await thing.up({ name: "n", seed: "a" });
    await expectQuiet(thing, { name: "n", seed: "a" });
    expect(thing.outputs).toEqual({ name: "n", seed: "a" });
    expect(await thing.diff({ name: "n", seed: "b" })).toEqual({ seed: "update" });
    await thing.up({ name: "n", seed: "b" });
    expect(thing.warnings).toEqual([expect.stringContaining("Reads do not show seed")]);
  });

  test("when a set is reordered or changes case, or a time changes zone", async () => {
    const { thing, tamper } = await things({
      tags: { type: setOf(string), ignoreCase: true },
      steps: { type: listOf(string) },
      expires: { type: { kind: "string", format: "date-time" } },
    });
    const inputs = { tags: ["a", "B"], steps: ["x", "y"], expires: "2030-01-01T01:00:00+01:00" };
    await thing.up(inputs);
    tamper({ tags: ["b", "A"], expires: "2030-01-01T00:00:00" });
    await expectQuiet(thing, inputs);
    expect(await thing.diff({ ...inputs, steps: ["y", "x"] })).toEqual({ steps: "update" });
  });

  test("however a set of partly given objects is ordered", async () => {
    const types = [{ a: { type: integer }, b: { type: integer } }];
    const { thing, objects } = await things({ rules: { type: setOf(object(1)) } }, { types });
    const rule = fc.record({ a: fc.nat(1), b: fc.nat(1) }, { requiredKeys: [] });
    await fc.assert(
      fc.asyncProperty(fc.array(rule, { maxLength: 5 }), fc.nat(4), async (rules, turn) => {
        const stored = rules.map((given) => ({ a: 0, b: 0, ...given }));
        objects.set("/things/1", { rules: [...stored.slice(turn), ...stored.slice(0, turn)].toReversed() });
        await thing.import("1");
        expect(await thing.diff({ rules })).toEqual({});
        expect(await thing.diff({ rules: [...rules, {}] })).not.toEqual({});
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test("after an import, for what the server filled in and what it never returns", async () => {
    const { thing, objects } = await things(
      { name: {}, tier: {}, keys: { type: listOf(string), sentOnly: true }, password: { secret: true } },
      { fixed: ["tier", "keys"], resource: { replaceOn: ["keys"] } },
    );
    objects.set("/things/7", { id: "7", name: "old", tier: "basic", password: "****" });
    await thing.import("7");
    expect(thing.saved.inputs).toEqual({ name: "old", tier: "basic", __imported: true });
    expect(await thing.diff({ name: "new" })).toEqual({ name: "update" });

    await thing.up({ name: "old", password: "open sesame" });
    const inputs = { name: "old", password: "open sesame", keys: ["k"] };
    await expectQuiet(thing, inputs);
    await thing.up(inputs);
    expect(await thing.diff({ ...inputs, keys: ["other"] })).toEqual({ keys: "replace" });
  });

  test("for a field that only steers the create", async () => {
    const { thing } = await things(
      { init: { type: boolean } },
      { fixed: ["init"], resource: { ignoreChangesOn: ["init"] } },
    );
    await thing.up({ init: true });
    expect(await thing.diff({ init: false })).toEqual({});
  });
});

describe("drift", () => {
  const fields = { name: {}, note: {}, labels: { type: mapOf(string) }, tags: { type: setOf(string) } };
  const inputs = { name: "a", note: "n", labels: { app: "web" }, tags: [] };

  test.each([
    [{ name: "b" }, { name: "update" }],
    [{ note: null }, { note: "add" }],
    [{ labels: { app: "web", "by.hand": "yes" } }, { 'labels["by.hand"]': "delete" }],
    [{ labels: {} }, { "labels.app": "add" }],
    [{ tags: ["extra"] }, { tags: "update" }],
  ])("%j shows, and the next update repairs it", async (change, diff) => {
    const { thing, tamper, objects } = await things(fields);
    await thing.up(inputs);
    tamper(change);
    await thing.refresh();
    await thing.refresh();
    expect(await thing.diff(inputs)).toEqual(diff);
    await thing.up(inputs);
    expect(objects.get("/things/1")).toEqual({ ...inputs, id: "1" });
    await expectQuiet(thing, inputs);
  });

  test.each([
    [undefined, { steps: "update" }],
    [true, {}],
  ])("in the order of a list of scalars, where `unordered` is %s, gives %j", async (unordered, diff) => {
    const { thing, tamper } = await things({ steps: { type: { ...listOf(string), unordered } } });
    await thing.up({ steps: ["x", "y"] });
    tamper({ steps: ["y", "x"] });
    await thing.refresh();
    expect(await thing.diff({ steps: ["x", "y"] })).toEqual(diff);
  });

  test("is put right by an update of another field that sees it", async () => {
    const { thing, tamper, objects } = await things(fields);
    await thing.up(inputs);
    tamper({ note: "by hand" });
    await thing.up({ ...inputs, name: "b" });
    expect(objects.get("/things/1")).toMatchObject({ name: "b", note: "n" });
  });

  test("in a field that the program leaves unset reaches the outputs and no diff", async () => {
    const { thing, tamper } = await things(fields);
    await thing.up({ name: "a" });
    tamper({ note: "by hand" });
    await expectQuiet(thing, { name: "a" });
    expect(thing.outputs.note).toBe("by hand");
  });
});

describe("a change that the API cannot make", () => {
  const fields = { name: {}, license: {}, region: { output: "always" } };
  const options = { fixed: ["license", "region"], resource: { replaceOn: ["region"] } };
  const inputs = { name: "a", license: "MIT", region: "north" };

  test("is refused at preview and at update, with nothing sent", async () => {
    const { thing, server } = await things(fields, options);
    await thing.up(inputs);
    const changed = { ...inputs, name: "b", license: "ISC" };
    await expect(thing.preview(changed)).rejects.toThrow(
      /replaceOnChanges: \["license"\].*replaceOn: \["region", "license"\]/s,
    );
    await expect(thing.up(changed)).rejects.toThrow("no update for license");
    expect(server.writes()).toHaveLength(1);
  });

  test("gets a warning while its value is unknown", async () => {
    const { thing } = await things(fields, options);
    await thing.up(inputs);
    await thing.preview({ ...inputs, license: UNKNOWN });
    expect(thing.warnings).toEqual([expect.stringContaining("license is not known yet")]);
  });

  test("replaces where the description says so, but not for a value handed back to the server", async () => {
    const { thing } = await things(fields, options);
    await thing.up(inputs);
    expect(await thing.diff({ ...inputs, region: "south" })).toEqual({ region: "replace" });
    expect(await thing.diff({ name: "a", license: "MIT" })).toEqual({});
  });
});

test("a preview of a create knows the inputs and nothing else, and sends nothing", async () => {
  const { thing, server } = await things({ name: {}, size: { type: integer }, status: { input: "none" } });
  const { outputs } = await thing.preview({ name: "a", size: UNKNOWN });
  expect(outputs).toEqual({ name: "a", size: UNKNOWN, status: UNKNOWN });
  expect(server.requests).toEqual([]);
});

test("check names each bad input by its path, and quotes no value", async () => {
  const { thing } = await things(
    {
      name: { input: "required" },
      size: { type: integer },
      big: { type: integer },
      rules: { type: listOf(object(1)) },
      a: {},
      b: {},
    },
    { types: [{ port: { type: integer, input: "required" } }], resource: { atLeastOneOf: [["a", "b"]] } },
  );
  const { problems } = thing.plugin.check(thing.urn, {
    name: null,
    size: "large",
    big: 2 ** 60,
    rules: [{ prot: 1 }],
  });
  expect(problems.map(({ reason }) => reason)).toEqual([
    "name is required",
    "size must be of type integer, not string",
    "big is too large to be exact as a number; pass it as a string",
    "rules[0].port is required",
    "rules[0].prot is not a known property",
    "one of a, b is required",
  ]);
});

test("state that another provider wrote is refused by every method, with nothing sent", async () => {
  const { thing, server } = await things({ name: {} });
  thing.saved = {
    id: "1",
    inputs: { __defaults: [], name: "a" },
    outputs: { __meta: "{}", id: "1", name: "a" },
  };
  const refusal = /written by another provider.*import/;
  await expect(thing.diff({ name: "a" })).rejects.toThrow(refusal);
  await expect(thing.preview({ name: "b" })).rejects.toThrow(refusal);
  await expect(thing.refresh()).rejects.toThrow(refusal);
  await expect(thing.destroy()).rejects.toThrow(refusal);
  expect(server.requests).toEqual([]);
});
