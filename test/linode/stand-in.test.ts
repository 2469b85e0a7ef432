import { describe, expect, onTestFinished, test } from "vitest";
import { withoutShared } from "../support/paths";
import { documentOf } from "./documents";
import { readRecordings } from "./recordings";
import { startLinode } from "./stand-in/server";

/** What the API makes up for each object, or takes from the account's settings. */
const CHOSEN = new Set([
  "id",
  "instance_id",
  "nodebalancer_id",
  "host_uuid",
  "ipv4",
  "fingerprint",
  "secret_key",
  "expiry",
]);

function comparable(answer) {
  const blur = (key, value) => {
    if (key === "token") return value.length;
    if (key === "nodes") return value.length;
    return CHOSEN.has(key) ? "chosen" : value;
  };
  return JSON.parse(JSON.stringify(answer, blur));
}

async function start(version) {
  const linode = await startLinode(await documentOf(version));
  onTestFinished(linode.stop);
  return linode;
}

describe.skipIf(withoutShared)("the Linode stand-in (needs ../shared)", () => {
  test("answers every recorded write as the live API did", async () => {
    // The newest document is the nearest in time to the recordings.
    const linode = await start("4.215.0");
    let compared = 0;
    for (const [name, exchanges] of readRecordings()) {
      const ids = new Map();
      for (const { method, path, body, status, answer } of exchanges) {
        const ours = await linode.call(
          method,
          path.replace(/\d+/g, (id) => ids.get(id) ?? id),
          body,
        );
        // How many polls a job takes is chance.
        if (method === "GET") continue;
        if (method === "POST" && answer.id) ids.set(String(answer.id), ours.answer.id);
        expect
          .soft([ours.status, comparable(ours.answer)], `${name}: ${method} ${path}`)
          .toEqual([status, comparable(answer)]);
        compared++;
      }
    }
    expect(compared).toBe(60);
    expect(linode.violations).toEqual([]);
  });

  test.each([
    ["an unknown field", "/volumes", { label: "data", colour: "red" }],
    ["a read-only field", "/domains", { domain: "example.org", type: "master", id: 1 }],
    ["a missing field", "/lke/clusters/1/pools", { type: "g6-standard-1" }],
    ["a wrong type", "/volumes", { label: "data", size: "20" }],
    ["a null", "/volumes", { label: "data", tags: null }],
    ["a value outside an enum", "/domains", { domain: "example.org", type: "other" }],
    [
      "a break of a correction",
      "/lke/clusters/1/pools",
      { type: "g6-standard-1", count: 1, labels: { a: 1 } },
    ],
    ["an unknown path", "/teapots", {}],
  ])("refuses and notes %s", async (_what, path, body) => {
    const linode = await start("4.215.0");
    expect((await linode.call("POST", path, body)).status).toBeOneOf([400, 404]);
    expect(linode.violations).toMatchObject([{ request: `POST ${path}` }]);
  });
});
