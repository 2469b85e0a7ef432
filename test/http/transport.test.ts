import { createServer } from "node:http";
import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { bodyOf } from "../../generator/runtime/rest/http/responses";
import { apiServer, reply } from "../provider/support/api-server";
import { connect } from "./support";

/** Answers every request with these bytes. */
async function serving(bytes, headers = {}, status = 200) {
  const server = createServer((_, response) => response.writeHead(status, headers).end(bytes));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return connect({ url: `http://127.0.0.1:${server.address().port}` });
}

const GZIP = { "content-encoding": "gzip" };

test("a body is decoded across its chunks, without a byte order mark", async () => {
  const text = "é€😀".repeat(100_000);
  const bytes = Buffer.from(`\uFEFF${text}`);
  for (const { send } of [await serving(bytes), await serving(gzipSync(bytes), GZIP)]) {
    expect((await send()).text === text).toBe(true);
  }
});

test("a large success is kept as its JSON alone if that is wanted, and any other large body as all its text", async () => {
  const items = Array.from({ length: 200_000 }, (_, index) => `é${index}`);
  const json = JSON.stringify(items);
  const success = await (await serving(`\uFEFF${json}`)).send("GET", { wantsJson: true });
  expect(success.text.length).toBeLessThan(json.length);
  expect(JSON.stringify(bodyOf(success)) === json).toBe(true);
  for (const [text, status, wantsJson] of [
    [json, 200, false],
    [json, 400, true],
    [`${json}\n${json}`, 200, true],
  ]) {
    expect((await (await serving(text, {}, status)).send("GET", { wantsJson })).text === text).toBe(true);
  }
});

test("an empty body may claim to be zipped, and a cut one is a failure", async () => {
  expect((await (await serving("", GZIP)).send()).text).toBe("");
  const cut = await serving(gzipSync("[1, 2, 3]").subarray(0, 14), GZIP);
  expect(await cut.failure()).toMatchObject({ progress: "sent" });
});

test("an answer past the limit is refused, zipped or not, and a write stays uncertain", async () => {
  const bytes = Buffer.alloc(128 * 2 ** 20 + 1, " ");
  const message = "the answer is larger than the limit of 128 MB";
  expect(await (await serving(bytes)).failure()).toEqual({ message, progress: "refused" });
  const zipped = await serving(gzipSync(bytes, { level: 1 }), GZIP);
  expect(await zipped.failure("POST")).toEqual({ message, progress: "sent" });
});

test("no request goes to another origin", async () => {
  const [own, other] = [await apiServer(() => reply(200)), await apiServer(() => reply(200))];
  expect(await connect({ url: own.url }).failure("GET", { url: other.url })).toMatchObject({
    progress: "refused",
  });
  expect([own.requests, other.requests]).toEqual([[], []]);
});

test("`parallel` caps the requests in flight, and one that is cancelled in the queue is never sent", async () => {
  const held = [];
  const server = await apiServer(() => new Promise((resolve) => held.push(() => resolve(reply(200)))));
  const { send, failure } = connect({ url: server.url }, { parallel: 2 });
  const cancel = new AbortController();
  const [first, cancelled] = [[send(), send()], failure("POST", { signal: cancel.signal })];
  const later = [send(), send(), send()];
  const arrived = (count) => vi.waitUntil(() => held.length >= count, { timeout: 60_000 });
  await arrived(2);
  cancel.abort();
  expect(await cancelled).toMatchObject({ progress: "unsent" });
  for (let answered = 0; answered < 5; answered++) {
    const expected = Math.min(answered + 2, 5);
    await arrived(expected);
    expect(held).toHaveLength(expected);
    held[answered]();
  }
  await Promise.all([...first, ...later]);
  expect(server.writes()).toEqual([]);
});
