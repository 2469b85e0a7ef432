// A loopback HTTP server whose behaviour each test writes.
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { onTestFinished } from "vitest";

/** What a handler gives to close the connection without an answer. */
export const DROP = Symbol("drop");

/** A body that is not text is sent as JSON. */
export const reply = (status, body, headers = {}) => ({ status, body, headers });

export const WEB_PAGE =
  "<!DOCTYPE html><html><head><title>Gateway trouble</title></head><body></body></html>";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Serves `handle(request)` until the test ends. `requests` records each one. */
export async function apiServer(handle, tls) {
  const requests = [];
  const faults = [];
  async function listener(incoming, outgoing) {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const { pathname: path, searchParams } = new URL(incoming.url, "http://127.0.0.1");
    const { method, headers, url } = incoming;
    const query = Object.fromEntries(searchParams);
    const request = {
      line: `${method} ${path}`,
      method,
      url,
      path,
      query,
      headers,
      text,
      body: parsed(text),
    };
    requests.push(request);
    const index = faults.findIndex(({ prefix }) => request.line.startsWith(prefix));
    const [fault] = index < 0 ? [] : faults.splice(index, 1);
    const answer = await (fault ? fault.answer(request, () => handle(request)) : handle(request));
    if (answer === DROP) return incoming.socket.destroy();
    const { body } = answer;
    outgoing
      .writeHead(answer.status, answer.headers)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  }
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return {
    server,
    url: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`,
    requests,
    writes: () => requests.filter(({ method }) => method !== "GET"),
    /** Gives the next request that starts with `prefix` this answer, or that of `answer(request, handleNormally)`. */
    once(prefix, answer) {
      faults.push({ prefix, answer: typeof answer === "function" ? answer : () => answer });
    },
  };
}

/**
 * A handler that keeps objects by path: POST to a collection, and GET, PUT, PATCH and DELETE on an item.
 * `created` and `shown` reshape an object as it is stored and as it is read.
 */
export function objectStore({ created = (object) => object, shown = (object) => object, id = String } = {}) {
  const objects = new Map();
  let count = 0;
  function handle({ method, path, body }) {
    const object = objects.get(path);
    if (method === "POST") {
      const made = created({ ...body, id: id(++count) });
      objects.set(`${path}/${made.id}`, made);
      return reply(201, made);
    }
    if (method === "PUT") objects.set(path, { ...body, id: object?.id });
    else if (!object) return reply(404, { message: "no such object" });
    if (method === "PATCH") objects.set(path, { ...object, ...body });
    if (method !== "DELETE") return reply(200, shown(objects.get(path)));
    objects.delete(path);
    return reply(204);
  }
  return { objects, handle };
}
