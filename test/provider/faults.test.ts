import { describe, expect, test } from "vitest";
import { freePort } from "../support/run";
import { apiServer, DROP, reply, WEB_PAGE } from "./support/api-server";
import { call } from "./support/describe-api";
import { things } from "./support/things";

/** The server does the work, and then its answer is lost. */
const after = (answer) => (_, handle) => {
  handle();
  return answer;
};

const LOST_ANSWERS = [
  ["a 500", reply(500, { message: "oops" })],
  ["a 503", reply(503, "", { "retry-after": "0" })],
  ["a gateway's page", reply(502, WEB_PAGE)],
  ["a page with status 200", reply(200, WEB_PAGE)],
  ["a dropped connection", DROP],
];

describe("a create", () => {
  test.each(LOST_ANSWERS)(
    "that ends in %s is not repeated, and says that its outcome is unknown",
    async (_, answer) => {
      const { thing, server, objects } = await things({ name: {} });
      server.once("POST", after(answer));
      await expect(thing.up({ name: "a" })).rejects.toThrow("the object may have been created");
      expect([objects.size, server.writes().length]).toEqual([1, 1]);
    },
  );

  test("under the caller's name is found again after a lost answer", async () => {
    const { thing, server, objects } = await things(
      { name: {} },
      { resource: { id: [{ name: "name", field: "name" }] }, store: { id: () => "a" } },
    );
    server.once("POST", after(DROP));
    await thing.up({ name: "a" });
    expect(thing.saved.id).toBe("a");
    expect([objects.size, server.writes().length]).toEqual([1, 1]);
  });

  test("that is throttled waits as long as it is asked to, and is then repeated", async () => {
    const { thing, server, objects } = await things(
      { name: {} },
      { retryOn: [{ status: 400, bodyIncludes: "busy" }] },
    );
    server.once("POST", reply(429, {}, { "retry-after": "1" }));
    server.once("POST", reply(400, { errors: [{ reason: "Too busy." }] }));
    const start = thing.clock.now();
    await thing.up({ name: "a" });
    expect(thing.clock.now() - start).toBeGreaterThan(990);
    expect([objects.size, server.writes().length]).toEqual([1, 3]);
  });

  test("that is asked to wait past its timeout fails at once", async () => {
    const { thing, server } = await things({ name: {} });
    server.once("POST", reply(429, {}, { "retry-after": new Date(Date.now() + 7_200_000).toUTCString() }));
    await expect(thing.up({ name: "a" })).rejects.toThrow(/past the timeout\)$/);
  });

  test("that cannot connect is known not to have happened", async () => {
    const { another } = await things({ name: {} });
    const thing = another({ url: `http://127.0.0.1:${await freePort()}` });
    const error = await thing.up({ name: "a" }, { timeout: 0.5 }).catch(({ message }) => message);
    expect(error).toContain("ECONNREFUSED");
    expect(error).not.toContain("may have been created");
  });

  test("keeps its id when the read after it fails, and outlasts a read that lags", async () => {
    const { thing, another, server } = await things({ name: {} });
    server.once("GET", reply(403, { message: "no reading" }));
    await expect(thing.up({ name: "a" })).rejects.toThrow("no reading");
    expect(thing.saved.id).toBe("1");
    server.once("GET", reply(404, {}));
    await another().up({ name: "b" });
  });

  test("whose read fails shows no false drift later", async () => {
    const { thing, server } = await things(
      { seed: {}, host: {} },
      { store: { shown: ({ host }) => ({ host: `${host}.` }) } },
    );
    server.once("GET", reply(403, {}));
    await expect(thing.up({ seed: "s", host: "h" })).rejects.toThrow("403");
    await thing.refresh();
    await thing.refresh();
    expect(await thing.diff({ seed: "s", host: "h" })).toEqual({});
  });

  test("that is queued waits for the object until its timeout", async () => {
    const { thing, server } = await things({ name: {} });
    server.once("POST", reply(202, { id: "9" }));
    await expect(thing.up({}, { timeout: 0.3 })).rejects.toThrow("Timed out after 0.3 s");
    expect(thing.saved.id).toBe("9");
  });

  test("that is in flight at a cancel still hands over its id", async () => {
    const { thing, server } = await things({ name: {} });
    server.once("POST", (_, handle) => {
      thing.plugin.cancel();
      return handle();
    });
    await expect(thing.up({ name: "a" })).rejects.toThrow("Cancelled");
    expect(thing.saved.id).toBe("1");
  });

  test("is not sent after a cancel", async () => {
    const { thing, server } = await things({ name: {} });
    thing.plugin.cancel();
    await expect(thing.up({ name: "a" })).rejects.toThrow("Cancelled");
    expect(server.requests).toEqual([]);
  });
});

describe("a wait", () => {
  const ready = [
    {
      until: [{ at: ["nodes", "*", "status"], oneOf: ["ready"] }],
      failed: [{ at: ["nodes", "*", "status"], oneOf: ["failed"] }],
    },
  ];
  const nodes = (...statuses) => ({ nodes: statuses.map((status) => ({ status })) });
  const cluster = (...statuses) =>
    things(
      { name: {}, endpoint: { input: "none" } },
      { resource: { ready }, store: { created: (made) => ({ ...made, ...nodes(...statuses) }) } },
    );

  test("that fails keeps the id, and the next update waits again", async () => {
    const { thing, tamper, server } = await cluster("ready", "failed");
    await expect(thing.up({ name: "a" })).rejects.toThrow('nodes.*.status is "ready", "failed"');
    await expect(thing.up({ name: "a" })).rejects.toThrow("did not become ready");
    tamper({ ...nodes("ready", "ready"), endpoint: "here" });
    await thing.up({ name: "a" });
    expect([thing.outputs.endpoint, server.writes().length]).toEqual(["here", 1]);
  });

  test("that has failed does not stand in the way of an update that repairs the object", async () => {
    const { thing, tamper, server } = await cluster("failed");
    await expect(thing.up({ name: "bad" })).rejects.toThrow("did not become ready");
    server.once("PATCH", (_, handle) => tamper(nodes("ready")) && handle());
    await thing.up({ name: "good" });
    expect(thing.outputs.name).toBe("good");
  });

  test("that times out keeps the id", async () => {
    const { thing } = await cluster("ready", "starting");
    await expect(thing.up({ name: "a" }, { timeout: 0.5 })).rejects.toThrow("Timed out after 0.5 s");
    expect(thing.saved.id).toBe("1");
  });

  test("for a queued delete ends when the object is gone, or at the timeout", async () => {
    const { thing, server, objects } = await things({ name: {} });
    await thing.up({ name: "a" });
    server.once("DELETE", reply(202));
    await expect(thing.destroy({ timeout: 0.3 })).rejects.toThrow("Timed out");
    server.once("DELETE", reply(202));
    server.once("GET", () => reply(200, { deleted: objects.delete("/things/1") }));
    await thing.destroy();
    expect(objects.size).toBe(0);
  });
});

test.each(LOST_ANSWERS.filter(([, { status }]) => status !== 200))(
  "a read, an update and a delete outlast %s",
  async (_, answer) => {
    const { thing, server, objects } = await things({ name: {} });
    await thing.up({ name: "a" });
    for (const method of ["GET", "PATCH", "DELETE"]) server.once(method, after(answer));
    await thing.up({ name: "b" });
    expect(thing.outputs).toEqual({ name: "b" });
    await thing.destroy();
    expect(objects.size).toBe(0);
  },
);

describe("an object leaves the state", () => {
  test.each([
    ["a 404", reply(404, { message: "gone" })],
    ["a 410", reply(410, "")],
    ["a soft delete", reply(200, { state: "DELETED" })],
    ["a declared response", reply(400, { code: "NoSuchThing" })],
    ["the API's own 404 page", reply(404, WEB_PAGE)],
  ])("on %s", async (_, answer) => {
    const resource = {
      goneWhen: [{ at: ["state"], oneOf: ["deleted"] }],
      goneOn: [{ status: 400, bodyIncludes: "NoSuchThing" }],
    };
    const { thing, server } = await things({ name: {} }, { resource });
    await thing.up({ name: "a" });
    for (const _ of ["first", "second"]) server.once("GET /things/1", answer);
    await thing.refresh();
    expect(thing.saved).toBeUndefined();
  });

  test("not when a gateway's 404 page comes once", async () => {
    const { thing, server } = await things({ name: {} });
    await thing.up({ name: "a" });
    server.once("GET /things/1", reply(404, WEB_PAGE));
    await thing.refresh();
    expect(thing.saved.id).toBe("1");
  });

  test("not when a gateway answers every path with a 404 page", async () => {
    const { thing, server } = await things({ name: {} });
    await thing.up({ name: "a" });
    for (let count = 0; count < 4; count++) server.once("", reply(404, WEB_PAGE));
    await expect(thing.refresh()).rejects.toThrow('a web page titled "Gateway trouble"');
    await expect(thing.destroy()).rejects.toThrow("404");
  });

  test("not when the url has changed to a place where it is unknown", async () => {
    const { thing, another } = await things({ name: {} });
    await thing.up({ name: "a" });
    const moved = another({ url: (await apiServer(() => reply(404, {}))).url });
    moved.saved = thing.saved;
    await expect(moved.refresh()).rejects.toThrow("it was last seen at");
    await expect(moved.destroy()).rejects.toThrow("it was last seen at");
  });

  test("not when a delete is redirected to a login page", async () => {
    const { thing, server } = await things({ name: {} });
    await thing.up({ name: "a" });
    server.once("DELETE", reply(302, "", { location: "/login" }));
    await expect(thing.destroy()).rejects.toThrow("redirects to /login");
  });
});

test.each([
  [
    "lacks its envelope",
    { read: call("GET", "/things/{id}", { unwrap: ["data"] }) },
    { error: "busy" },
    'is not the object in "data"',
  ],
  ["is cut short", {}, '{"name": "a', "is not the object"],
])("a read that %s is an error, and not drift", async (_, resource, body, message) => {
  const { thing, server } = await things({ name: {} }, { resource });
  server.once("GET", reply(200, body));
  await expect(thing.import("1")).rejects.toThrow(message);
});

test.each([
  [{ errors: [{ field: "name", reason: "is taken" }, { reason: "try later" }] }, "name: is taken; try later"],
  [{ error: { code: 3, message: "bad name" } }, "bad name"],
  [{ title: "Invalid", detail: "too long" }, "Invalid; too long"],
  [{ detail: [{ loc: ["body", "name"], msg: "required" }] }, "body.name: required"],
  [{ name: ["is blank"] }, '{"name":["is blank"]}'],
  ["plain \u001b[31mwords", "plain  [31mwords"],
])("the error %j is shown in the API's words", async (body, said) => {
  const { thing, server } = await things({ name: {} });
  server.once("POST", reply(400, body));
  await expect(thing.up({ name: "a" })).rejects.toThrow(`POST /things failed: 400 Bad Request: ${said}`);
});
