// Deployments whose description comes from the real generator, and to whose overrides a refusal can be pasted.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { apiDescription } from "../../generator/targets/rest/description";
import { apiServer, reply } from "../provider/support/api-server";
import { Deployment } from "../provider/support/deployment";
import { documentOf, restModel } from "../rest/support";
import { root } from "../support/paths";

export const inputFile = (name) =>
  ["json", "yaml"].map((type) => join(root, "test/rules/inputs", `${name}.${type}`)).find(existsSync);
export const input = (name) => load(readFileSync(inputFile(name), "utf8"));

/** A handler from `serve(db, method, pathParts, body, request)`, which gives `[status, body, headers]`. */
export const handlerOf = (serve, db) => async (request) => {
  const parts = request.path.split("/").slice(1).map(decodeURIComponent);
  return reply(...(await serve(db, request.method, parts, request.body, request)));
};

/** Objects under ids that count up, whose updates `change` makes. */
export const collection =
  ({
    made = (object) => object,
    change = (old, body) => ({ ...old, ...body }),
    shown = (object) => object,
  } = {}) =>
  (db, method, [, id], body) => {
    if (method === "POST") {
      const next = String(Math.max(0, ...Object.keys(db).map(Number)) + 1);
      return [201, shown((db[next] = made({ ...body, id: next })))];
    }
    if (id === undefined) return [200, Object.values(db).map(shown)];
    if (!db[id]) return [404, { message: "not found" }];
    if (method === "DELETE") return (delete db[id], [204]);
    if (method !== "GET") db[id] = change(db[id], body, method);
    return [200, shown(db[id])];
  };

/** Objects under the caller's names, which any write makes or changes. */
export function named(db, method, [, name], body) {
  if (method === "DELETE") return (delete db[name], [204]);
  if (method !== "GET") return ((db[name] = { ...(method !== "PUT" && db[name]), ...body }), [204]);
  return db[name] ? [200, db[name]] : [404, {}];
}

const isMap = (value) => value instanceof Object && !Array.isArray(value);
const merged = (base, more) =>
  isMap(base) && isMap(more)
    ? {
        ...base,
        ...Object.fromEntries(Object.entries(more).map(([key, each]) => [key, merged(base[key], each)])),
      }
    : more;

/** `source` names one of the inputs, or holds a document's paths. */
export async function site(source, serve, { overrides, config, db = {} } = {}) {
  const document = typeof source === "string" ? input(source) : documentOf(source);
  const describe = () => JSON.parse(JSON.stringify(apiDescription(restModel(document, { overrides }))));
  const server = await apiServer(handlerOf(serve, db));
  const made = [];
  const resource = (options) => {
    made.push(new Deployment(made[0]?.api ?? describe(), { url: server.url, ...config }, options));
    return made.at(-1);
  };
  return {
    db,
    server,
    resource,
    it: resource(),
    lastBody: () => server.writes().at(-1).body,
    /** Adds the override with which a message ends, generates again and starts a new run. */
    paste(message) {
      overrides = merged(overrides ?? {}, load(message.slice(message.search(/^resources:/m))));
      for (const each of made) Object.assign(each, { api: describe() }).restart();
    },
  };
}

/** The message with which `work` fails. */
export const refusalOf = (work) =>
  work.then(
    () => Promise.reject(new Error("It succeeded.")),
    ({ message }) => message,
  );
