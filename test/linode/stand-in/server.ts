import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { recorded } from "../recordings";
import { Account, notFound, Refusal } from "./account";
import { ROUTES } from "./actions";
import { KINDS } from "./collections";
import { example, loadContract } from "./contract";

const parentOf = (path) => path.slice(0, path.lastIndexOf("/"));

function page(items, query, filter) {
  const size = Number(query.get("page_size") ?? 100);
  if (size < 25 || size > 500) throw new Refusal(400, { field: "page_size", reason: "Must be 25-500" });
  const wanted = Object.entries(JSON.parse(filter ?? "{}"));
  const all = items.filter((item) => wanted.every(([name, value]) => [item[name]].flat().includes(value)));
  const number = Number(query.get("page") ?? 1);
  const data = all.slice((number - 1) * size, number * size);
  return { data, page: number, pages: Math.max(1, Math.ceil(all.length / size)), results: all.length };
}

function create(call, kind) {
  const { account, path, template, body } = call;
  const object = account.draft(template, body);
  if (kind.unique && account.list(path).some((each) => each[kind.unique] === object[kind.unique])) {
    throw new Refusal(400, { field: kind.unique, reason: "Must be unique" });
  }
  kind.check?.(body);
  const self = `${path}/${encodeURIComponent(kind.key?.(object, call) ?? object.id)}`;
  kind.created?.(object, { ...call, self });
  account.add(path, self.slice(path.length + 1), object);
  return object;
}

function useItem(call, kind) {
  const { account, method, path, body } = call;
  const object = account.get(path);
  if (method === "DELETE") {
    kind.deleting?.(object, call);
    account.remove(path);
    return {};
  }
  if (method === "PUT") {
    kind.check?.(body);
    const before = structuredClone(object);
    Object.assign(object, body);
    kind.updated?.(object, { ...call, before, self: path });
  }
  const shown = structuredClone({ ...object, ...kind.masked?.(object) });
  if (method === "GET") account.finishJobs(path);
  return shown;
}

/** What Linode offers and nobody creates: the recorded list, or else the document's example. */
function catalogue({ account }, template) {
  const { response } = account.contract.operation("GET", template);
  return recorded("GET", template)[0]?.answer ?? example(response);
}

function answer(call) {
  const { account, method, path, template } = call;
  const segments = path.split("/");
  for (const [index, part] of template.split("/").entries()) {
    const owner = KINDS.has(template.split("/", index).join("/")) && part === "{}";
    if (owner && index < segments.length - 1)
      call.owner = account.get((call.self = segments.slice(0, index + 1).join("/")));
  }
  const route = ROUTES.get(`${method} ${template}`);
  if (route) return route(call) ?? {};
  if (KINDS.has(template)) {
    const kind = KINDS.get(template);
    if (method === "POST") return create(call, kind);
    return { data: account.list(path).map((each) => ({ ...each, ...kind.masked?.(each) })) };
  }
  if (template.endsWith("{}") && KINDS.has(parentOf(template)))
    return useItem(call, KINDS.get(parentOf(template)));
  if (method === "GET") return catalogue(call, template);
  throw new Error(`The stand-in has no behaviour for ${method} ${template}.`);
}

/**
 * Starts a stateful imitation of the Linode API on loopback. It refuses any request that `document`,
 * as the overrides correct it, does not allow, and notes it in `violations`.
 */
export async function startLinode(document) {
  const contract = loadContract(document);
  const account = new Account(contract);
  const [requests, violations] = [[], []];
  const token = "stand-in-token";

  function violation(call, status, errors) {
    violations.push({ request: `${call.method} ${call.path}`, body: call.body, errors });
    return new Refusal(status, ...errors);
  }

  async function serve(request) {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [, version, path] = /^(?:\/(v4|v4beta))?(\/.*)$/.exec(pathname);
    const body = Number(headers["content-length"]) > 0 ? await json(request) : undefined;
    const call = { account, method, path, template: contract.match(path), body: body ?? {} };
    requests.push({ method, version, path, body });
    if (headers.authorization !== `Bearer ${token}`) throw new Refusal(401, { reason: "Invalid Token" });
    const operation = version && contract.operation(method, call.template);
    if (!operation) throw violation(call, 404, notFound().errors);
    const faults = contract.faults(operation, call.body);
    if (faults.length > 0) throw violation(call, 400, faults);
    const result = answer(call);
    return Array.isArray(result.data) ? page(result.data, searchParams, headers["x-filter"]) : result;
  }

  const server = createServer(async (request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    try {
      send(200, await serve(request));
    } catch (error) {
      if (!(error instanceof Refusal)) violations.push({ request: request.url, errors: [error.stack] });
      send(error.status ?? 418, { errors: error.errors ?? [{ reason: error.message }] });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  /** Calls the API as somebody else would. */
  async function call(method, path, body) {
    const response = await fetch(`${url}/v4${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, answer: await response.json() };
  }

  return {
    url,
    token,
    account,
    requests,
    violations,
    call,
    /** The requests that changed something since this was last called. */
    takeWrites: () =>
      requests
        .splice(0)
        .filter(({ method }) => method !== "GET")
        .map(({ method, path, body }) => [`${method} ${path}`, body]),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
