import fc from "fast-check";
import { expect, test } from "vitest";
import { reply } from "./support/api-server";
import { call, integer } from "./support/describe-api";
import { things } from "./support/things";

const named = { id: [{ name: "name", field: "name" }], create: call("PUT", "/things/{name}", { body: [] }) };

test.each([
  ["an absolute Location", reply(201, "", { location: "http://elsewhere.invalid/v1/things/a%20b" }), "a b"],
  ["a relative Location", reply(201, {}, { location: "9" }), "9"],
  ["a See Other", reply(303, "", { location: "/things/9/" }), "9"],
  ["a bare body", reply(201, "9"), "9"],
  ["a large integer", reply(201, '{"id":9007199254740993}'), "9007199254740993"],
])("the id comes from %s", async (_, answer, id) => {
  const { thing, server, objects } = await things({ name: {} });
  objects.set(`/things/${encodeURIComponent(id)}`, { name: "a" });
  server.once("POST", answer);
  await thing.up({ name: "a" });
  expect(thing.saved.id).toBe(id);
  await thing.destroy();
  expect(objects.size).toBe(0);
});

test.each([reply(202, {}, { location: "/jobs/9" }), reply(201, "Created")])(
  "a create that gives no id says that the object may exist",
  async (answer) => {
    const { thing, server } = await things({ name: {} });
    server.once("POST", answer);
    await expect(thing.up({ name: "a" })).rejects.toThrow(/gave no id.*may have been created/s);
  },
);

test("a child keeps its parent apart from its own id, and imports by both", async () => {
  const resource = {
    id: [
      { name: "zoneId", field: "zoneId" },
      { name: "id", at: ["id"] },
    ],
    create: call("POST", "/zones/{zone}/things", { body: [] }),
    read: call("GET", "/zones/{zone}/things/{id}"),
  };
  const { thing, another } = await things(
    { zoneId: { type: integer, wireName: "id" } },
    { resource, store: { id: Number } },
  );
  await thing.up({ zoneId: "40" });
  await thing.refresh();
  expect([thing.saved.id, thing.outputs]).toEqual(["1", { zoneId: 40 }]);

  const imported = another();
  await imported.import("40,1");
  expect([imported.saved.id, await imported.diff({ zoneId: "40" })]).toEqual(["1", {}]);
  await expect(imported.import("1")).rejects.toThrow('must have the form "zoneId,id"');
  const got = await thing.plugin.read({ urn: thing.urn, id: "1", outputs: { zoneId: 40 } });
  expect(got.id).toBe("1");
});

test("any name stays one path segment, encoded once", async () => {
  const { another, server } = await things({ name: {} }, { resource: named });
  const names = fc
    .string({ unit: fc.constantFrom(..."a/%2F?#,. é{}\\"), minLength: 1 })
    .filter((name) => !/^\.\.?$/.test(name));
  await fc.assert(
    fc.asyncProperty(names, async (name) => {
      const thing = another();
      await thing.up({ name });
      expect(server.writes().at(-1).url.split("/").map(decodeURIComponent)).toEqual(["", "things", name]);
      await thing.import(name);
      await thing.destroy();
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each(["", ".", ".."])("the name %j, which would address the parent, is refused", async (name) => {
  const { thing, server } = await things({ name: {} }, { resource: named });
  await expect(thing.up({ name })).rejects.toThrow(/The path parameter .* cannot be/);
  expect(server.requests).toEqual([]);
});

test.each([
  ["PUT", named],
  ["POST", { id: named.id }],
])("a create by %s under a name that is taken fails with a hint to import", async (_, resource) => {
  const { thing, server, objects } = await things({ name: {} }, { resource });
  objects.set("/things/taken", {});
  await expect(thing.up({ name: "taken" })).rejects.toThrow('import: "taken"');
  expect(server.writes()).toEqual([]);
});

test("a create by PUT is not sent when the check itself fails", async () => {
  const { thing, server } = await things({ name: {} }, { resource: named });
  server.once("GET", reply(403, { message: "may not read" }));
  await expect(thing.up({ name: "a" })).rejects.toThrow("may not read");
  expect(server.writes()).toEqual([]);
});

test("a replacement that gets the old object's id does not delete it", async () => {
  const { thing, objects } = await things({ name: {} }, { store: { id: () => "same" } });
  await thing.up({ name: "a" });
  const old = thing.saved;
  thing.saved = undefined;
  await thing.up({ name: "b" });
  await thing.plugin.delete({ urn: thing.urn, outputs: old.outputs });
  expect(objects.size).toBe(1);
  await thing.destroy();
  expect(objects.size).toBe(0);
});

test("a rename in place moves the address", async () => {
  const { thing, server, objects } = await things({ name: {} }, { resource: named });
  await thing.up({ name: "a" });
  server.once("PATCH /things/a", () => {
    objects.clear();
    objects.set("/things/b", {});
    return reply(204);
  });
  await thing.up({ name: "b" });
  await thing.refresh();
  expect(thing.saved.id).toBe("b");
});

test("a rename that the API ignores keeps the old address, and one to a taken name is not sent", async () => {
  const { thing, server, objects } = await things({ name: {} }, { resource: named });
  await thing.up({ name: "a" });
  objects.set("/things/taken", {});
  await expect(thing.up({ name: "taken" })).rejects.toThrow('"taken" already exists');
  expect(server.writes()).toHaveLength(1);
  server.once("PATCH", reply(204));
  await expect(thing.up({ name: "b" })).rejects.toThrow('the object is still "a"');
  objects.set("/things/b", {});
  await thing.destroy();
  expect([...objects.keys()]).toEqual(["/things/taken", "/things/b"]);
});

test("an object with no read of its own is found in its list", async () => {
  const resource = { read: call("GET", "/things"), readFromList: { keys: [["id"]] } };
  const { thing, objects } = await things({ name: {}, note: {} }, { resource });
  objects.set("/things", [
    { id: 2, name: "other" },
    { id: 1, name: "a", note: "as listed" },
  ]);
  await thing.up({ name: "a" });
  expect(thing.outputs).toEqual({ name: "a", note: "as listed" });
  objects.set("/things", []);
  await thing.refresh();
  expect(thing.saved).toBeUndefined();
});
