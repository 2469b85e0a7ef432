import { expect, test } from "vitest";
import { reply } from "./support/api-server";
import { boolean, call, integer, listOf, mapOf, object, string } from "./support/describe-api";
import { things, without } from "./support/things";

const part = (name, at = name) => ({ at: [at], from: { field: [name] } });

test("a partial update sends what changed and what the API requires", async () => {
  const { api, thing, lastBody } = await things({ name: {}, note: {}, size: { type: integer } });
  api.resources[0].updates[0].call.body[0].required = true;
  await thing.up({ name: "a", note: "n", size: 1 });
  await thing.up({ name: "a", note: "n", size: 2 });
  expect(lastBody()).toEqual({ name: "a", size: 2 });
});

test("a PATCH that is rejected for lack of another input is sent again with it", async () => {
  const { thing, server, lastBody } = await things({ name: {}, redirectUris: {} });
  await thing.up({ name: "a", redirectUris: "r" });
  server.once("PATCH", reply(422, { message: "[RedirectURIs]: Required" }));
  await thing.up({ name: "b", redirectUris: "r" });
  expect(lastBody()).toEqual({ name: "b", redirect_uris: "r" });
  for (const _ of ["first", "second"]) server.once("PATCH", reply(422, { message: "name is taken" }));
  await expect(thing.up({ name: "c", redirectUris: "r" })).rejects.toThrow("name is taken");
});

test("a whole update keeps what others have set, and never sends a mask back", async () => {
  const { thing, tamper, lastBody } = await things(
    { name: {}, note: {}, size: { type: integer }, password: { secret: true }, gone: {} },
    { whole: true },
  );
  await thing.up({ name: "a", size: 1, gone: "soon" });
  tamper({ note: "by hand", size: 5, password: "********" });
  await thing.up({ name: "b", size: 1 }, { ignoreChanges: ["size"] });
  expect(lastBody()).toEqual({ name: "b", note: "by hand", size: 5 });
});

test("removing an input clears it, at any depth, or else warns", async () => {
  const { thing, lastBody } = await things(
    {
      note: { clear: { value: null } },
      tags: { type: listOf(string), clear: { value: [] } },
      size: { type: integer },
      alerts: { type: object(1) },
    },
    { types: [{ cpuLimit: { type: integer, clear: { value: 0 } }, io: { type: integer } }] },
  );
  await thing.up({ note: "n", tags: ["t"], size: 1, alerts: { cpuLimit: 90, io: 5 } });
  expect(await thing.diff({ alerts: { io: 5 } })).toEqual({
    note: "delete",
    tags: "delete",
    "alerts.cpuLimit": "delete",
  });
  await thing.up({ alerts: { io: 5 } });
  expect(lastBody()).toEqual({ note: null, tags: [], alerts: { cpu_limit: 0, io: 5 } });
  expect(thing.warnings[0]).toContain("size is no longer set");
  expect(thing.outputs.note).toBeUndefined();
});

test("a server that resets what a PATCH leaves out is given every input again, and the rest is named", async () => {
  const { thing, server, objects, tamper } = await things({ name: {}, site: {}, note: {} });
  await thing.up({ name: "a", site: "s" });
  tamper({ note: "by hand" });
  const overwrite = ({ body }) => reply(200, tamper({ name: "", site: "", note: "", ...body }));
  server.once("PATCH", overwrite);
  server.once("PATCH", overwrite);
  await thing.up({ name: "b", site: "s" });
  expect(objects.get("/things/1")).toEqual({ id: "1", name: "b", site: "s", note: "" });
  expect(thing.warnings).toEqual([expect.stringMatching(/note \(it was "by hand"\).*updates: "whole"/s)]);
});

test("a merge patch removes a map's key with null", async () => {
  const { api, thing, server } = await things({ labels: { type: mapOf(string) } });
  api.resources[0].updates[0].call.contentType = "application/merge-patch+json";
  await thing.up({ labels: { a: "1", b: "2" } });
  await thing.up({ labels: { a: "1" } });
  expect(server.writes().at(-1)).toMatchObject({
    body: { labels: { a: "1", b: null } },
    headers: { "content-type": "application/merge-patch+json" },
  });
});

test("a server that merges maps without saying so is sent null for a removed key", async () => {
  const { thing, server } = await things({ labels: { type: mapOf(string) } });
  await thing.up({ labels: { a: "1", b: "2" } });
  server.once("PATCH", reply(200, {}));
  await thing.up({ labels: { a: "1" } });
  expect(
    server
      .writes()
      .slice(1)
      .map(({ body }) => body.labels),
  ).toEqual([{ a: "1" }, { a: "1", b: null }]);
});

test("an object that is switched by a flag, and a count that falls back to its minimum", async () => {
  const { thing, lastBody } = await things(
    {
      count: { type: integer, fallback: { field: ["autoscaler", "min"] } },
      autoscaler: { type: object(1), enabledBy: "enabled" },
    },
    { types: [{ min: { type: integer } }] },
  );
  await thing.up({ autoscaler: { min: 2 } });
  expect(lastBody()).toEqual({ count: 2, autoscaler: { min: 2, enabled: true } });
  await thing.up({ count: 3 });
  expect(lastBody()).toEqual({ count: 3, autoscaler: { enabled: false } });
  expect(thing.outputs).toEqual({ count: 3 });
});

test("an input that only an update takes is set after the create, or by the next update if that fails", async () => {
  const { api, thing, server, objects } = await things({ name: {}, wiki: { type: boolean } });
  api.resources[0].create.body.pop();
  server.once("PATCH", reply(403, { message: "not now" }));
  await expect(thing.up({ name: "a", wiki: false })).rejects.toThrow("not now");
  await thing.refresh();
  expect(await thing.diff({ name: "a", wiki: false })).toEqual({ wiki: "add" });
  await thing.up({ name: "a", wiki: false });
  expect([...objects.values()]).toEqual([{ id: "1", name: "a", wiki: false }]);
  expect(await thing.diff({ name: "a", wiki: false })).toEqual({});
});

async function volume() {
  const detach = {
    call: call("POST", "/things/{id}/detach"),
    fields: ["host"],
    when: "had",
    sends: "whole",
    action: true,
  };
  const updates = [
    {
      call: call("POST", "/things/{id}/resize", { body: [part("size")] }),
      fields: ["size"],
      sends: "whole",
      action: true,
      waits: [{ until: [{ at: ["size"], is: { field: ["size"] } }] }],
    },
    detach,
    {
      call: call("POST", "/things/{id}/attach", { body: [part("host")] }),
      fields: ["host"],
      when: "has",
      sends: "whole",
      action: true,
    },
  ];
  const made = await things(
    { size: { type: integer }, host: {} },
    { resource: { updates, beforeDelete: [detach] } },
  );
  const act = (action, answer = reply(200, {})) =>
    made.server.once(`POST /things/1/${action}`, ({ body }) => {
      made.tamper(body ?? { host: null });
      return answer;
    });
  await made.thing.up({ size: 1, host: "a" });
  return {
    ...made,
    act,
    actions: () =>
      made.server
        .writes()
        .slice(1)
        .map(({ path }) => path.split("/").at(-1)),
  };
}

test("actions run in order, and one runs before the delete", async () => {
  const { thing, act, actions } = await volume();
  for (const action of ["resize", "detach", "attach", "detach"]) act(action);
  await thing.up({ size: 2, host: "b" });
  expect(thing.outputs).toEqual({ size: 2, host: "b" });
  await thing.destroy();
  expect(actions()).toEqual(["resize", "detach", "attach", "detach", "1"]);
});

test("an action does not run for an input that is removed", async () => {
  const { thing, actions } = await volume();
  await thing.up({ host: "a" });
  expect([actions(), thing.outputs.size]).toEqual([[], 1]);
});

test("a switch that is read from a status is turned off by false, but not by its removal", async () => {
  const updates = [
    {
      call: call("POST", "/things/{id}/stop"),
      fields: ["booted"],
      when: "had",
      sends: "whole",
      action: true,
    },
  ];
  const { thing, server, tamper } = await things(
    { booted: { type: boolean, readAt: ["status"], trueFor: ["running"] } },
    { resource: { updates }, store: { created: (made) => ({ ...made, status: "running" }) } },
  );
  await thing.up({ booted: true });
  expect(await thing.diff({})).toEqual({});
  server.once("POST /things/1/stop", () => reply(200, tamper({ status: "offline" })));
  await thing.up({ booted: false });
  expect(thing.outputs).toEqual({ booted: false });
});

test("after a failure between actions, the next update does only the rest", async () => {
  const { thing, server, act, actions } = await volume();
  act("resize");
  act("detach");
  server.once("POST /things/1/attach", reply(400, { message: "no such host" }));
  await expect(thing.up({ size: 2, host: "b" })).rejects.toThrow("no such host");
  expect(thing.outputs).toEqual({ size: 2 });
  act("attach");
  await thing.up({ size: 2, host: "b" });
  expect(actions()).toEqual(["resize", "detach", "attach", "attach"]);
});

test("an action that worked despite a 5xx is not sent again", async () => {
  const { thing, act, actions } = await volume();
  act("resize", reply(502, ""));
  await expect(thing.up({ size: 2, host: "a" })).rejects.toThrow("It is not known whether size changed");
  await thing.up({ size: 2, host: "a" });
  expect(actions()).toEqual(["resize"]);
  expect(thing.outputs.size).toBe(2);
});

test.each([
  ["a", "b"],
  ["10.0.1.11", "10.0.11.1"],
  ["web", "Web"],
])(
  "a change from %s to %s that the API accepts and ignores fails, and stays in the diff",
  async (from, to) => {
    const { thing, server, objects } = await things({ name: {} });
    await thing.up({ name: from });
    server.once("PATCH", reply(200, {}));
    await expect(thing.up({ name: to })).rejects.toThrow(`name is "${from}", not "${to}"`);
    await thing.refresh();
    expect(await thing.diff({ name: to })).toEqual({ name: "update" });
    await thing.up({ name: to });
    expect(objects.get("/things/1").name).toBe(to);
  },
);

test("a queued update is awaited until a read shows it", async () => {
  const { thing, server, tamper } = await things({ name: {} });
  await thing.up({ name: "a" });
  server.once("PATCH", () => {
    server.once("GET", () => reply(200, { ...tamper({ name: "b" }), name: "a" }));
    return reply(202);
  });
  await thing.up({ name: "b" });
  expect(thing.outputs).toEqual({ name: "b" });
});

test("further reads fill their fields, and one that has nothing yet is no error", async () => {
  const extraReads = [
    { call: call("GET", "/things/{id}/config"), fields: [{ name: "config", at: ["text"] }], absentOn: [503] },
  ];
  const { thing, server, objects } = await things(
    { config: { input: "none", readAt: null } },
    { resource: { extraReads }, store: { shown: without("config") } },
  );
  server.once("GET /things/1/config", reply(503, {}));
  await thing.up({});
  expect(thing.outputs).toEqual({});
  objects.set("/things/1/config", { text: "ready" });
  await thing.refresh();
  expect(thing.outputs).toEqual({ config: "ready" });
});
