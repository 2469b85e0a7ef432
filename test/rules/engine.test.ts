// The ways in which a deployment could destroy the wrong object, on the real engine.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { apiServer } from "../provider/support/api-server";
import { generatedPackage } from "../provider/support/generated";
import { crud, documentOf, listOf, object, operation, string, THING } from "../rest/support";
import { withoutEngines } from "../support/downloads";
import { scratch, writeTree } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { collection, handlerOf, inputFile, named } from "./support";

const NOTE = object({ note: string });
const GONE = operation({ status: 204 });

async function deployed(source, serve, db = {}) {
  const file =
    typeof source === "string"
      ? inputFile(source)
      : join(writeTree(scratch(), { "api.json": documentOf(source) }), "api.json");
  const { folder, sdk } = await generatedPackage("acme", file);
  const server = await apiServer(handlerOf(serve, db));
  return {
    sdk,
    db,
    server,
    stack: await pulumiStack({ plugins: { acme: folder }, config: { "acme:url": server.url } }),
  };
}

describe.skipIf(withoutEngines("pulumi"))("on the real engine", () => {
  test("a managed nested resource outlives the `import` option, added twice, and `get` takes a state", async () => {
    const { sdk, db, stack } = await deployed(crud("/zones/{zoneId}/records"), (store, method, parts, body) =>
      collection()(store, method, parts.slice(2), body),
    );
    const program = (options) => () => void new sdk.ZoneRecord("r", { zoneId: "41", name: "www" }, options);
    for (const options of [{}, { import: "41,1" }, {}, { import: "41,1" }]) await stack.up(program(options));
    const { outputs } = await stack.up(
      () => (program()(), { name: sdk.ZoneRecord.get("seen", "1", { zoneId: "41" }).name }),
    );
    expect([db, outputs]).toEqual([{ 1: { id: "1", name: "www" } }, { name: "www" }]);
    await stack.destroy();
    expect(db).toEqual({});
  });

  test("another server's object is left alone, and the same server at a new address goes on working", async () => {
    const { sdk, db, stack } = await deployed(crud("/things"), collection());
    const other = await apiServer(handlerOf(collection(), { 1: { id: "1", name: "theirs" } }));
    const program = (name) => () => void new sdk.Thing("t", { name });
    await stack.up(program("ours"));
    await stack.setConfig({ "acme:url": other.url });
    await expect(stack.up(program("new"))).rejects.toThrow("last seen at");
    await expect(stack.refresh()).rejects.toThrow("last seen at");
    await expect(stack.destroy()).rejects.toThrow("last seen at");
    expect(other.writes()).toEqual([]);
    await stack.setConfig({ "acme:url": (await apiServer(handlerOf(collection(), db))).url });
    await stack.up(program("new"));
    expect(db[1].name).toBe("new");
  });

  test.each([
    [
      "a singleton",
      "Banner",
      { "/banner": { get: operation({ returns: NOTE }), put: operation({ body: NOTE }), delete: GONE } },
      {},
    ],
    [
      "an upsert with no read",
      "Flag",
      { "/flags/{name}": { put: operation({ body: NOTE }), delete: GONE } },
      { name: "it" },
    ],
  ])("%s that is renamed in a run that fails outlives the next run", async (_, type, paths, args) => {
    const serve = (store, method, [kind], body) =>
      kind === "things" ? [400, { message: "broken" }] : named(store, method, [0, "it"], body);
    const { sdk, db, stack } = await deployed({ ...paths, ...crud("/things") }, serve);
    const make = (name) => new sdk[type](name, { ...args, note: "live" });
    await stack.up(() => void make("old"));
    await expect(
      stack.up(() => void new sdk.Thing("fails", { name: "a" }, { dependsOn: make("new") })),
    ).rejects.toThrow("broken");
    const { changes, output } = await stack.up(() => void make("new"));
    expect([changes, db.it]).toEqual([{ old: "delete" }, { note: "live" }]);
    expect(output).toContain("without a delete");
    await stack.destroy();
    expect(db).toEqual({});
  });

  test("an object that a create merely finds is not adopted, and so not destroyed", async () => {
    const paths = crud("/things", { status: 200 });
    paths["/things"].get = operation({ returns: listOf(THING) });
    const theirs = { id: "7", name: "etl" };
    const { sdk, db, stack } = await deployed(
      paths,
      (store, method, ...rest) => (method === "POST" ? [200, theirs] : collection()(store, method, ...rest)),
      { 7: theirs },
    );
    await expect(stack.up(() => void new sdk.Thing("t", { name: "etl" }))).rejects.toThrow('import: "7"');
    await stack.destroy();
    expect(db).toEqual({ 7: theirs });
  });

  test("of two resources with one name the second fails, and an upsert is updated in place", async () => {
    const { sdk, db, server, stack } = await deployed("upsert-post-has-no-update", named);
    const program = (names, ttl) => () => void names.map((name) => new sdk.Role(name, { name: "r", ttl }));
    await expect(stack.up(program(["a", "b"], "1h"))).rejects.toThrow("belongs to");
    const [survivor, ...others] = Object.keys(await stack.resources());
    expect((await stack.up(program([survivor], "2h"))).changes).toEqual({ [survivor]: "update" });
    expect([others, db, server.writes().length]).toEqual([[], { r: { ttl: "2h" } }, 2]);
  });

  test.each(["name", "id"])(
    "children that move with a renamed parent, and refer to its %s, exist once",
    async (reference) => {
      const project = object({ name: string, note: string });
      const paths = {
        ...crud("/projects", { item: "/projects/{name}", body: project }),
        ...crud("/projects/{project}/hooks"),
      };
      const serve = (store, method, [, name, ...below], body) => {
        if (name === undefined) return [201, (store[body.name] = { ...body, hooks: {} })];
        if (!store[name]) return [404, {}];
        if (below.length > 0) return collection()(store[name].hooks, method, below, body);
        if (method !== "PATCH") return named(store, method, [0, name]);
        const changed = { ...store[name], ...body };
        delete store[name];
        return [200, (store[changed.name] = changed)];
      };
      const { sdk, db, stack } = await deployed(paths, serve);
      const program = (name) => () =>
        void new sdk.ProjectHook("hook", { project: new sdk.Project("p", { name })[reference], name: "h" });
      await stack.up(program("old"));
      await stack.up(program("new"));
      await stack.refresh();
      await stack.up(program("new"));
      expect(db).toEqual({ new: { name: "new", hooks: { 1: { id: "1", name: "h" } } } });
      expect((await stack.preview(program("new"))).changes).toEqual({});
    },
  );
});
