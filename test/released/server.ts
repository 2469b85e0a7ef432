// Serves acme.yaml from a plain table of objects by path, so that a recording can hold all that it knows.
import { apiServer, reply } from "../provider/support/api-server";

const roundUp = (number, step) => Math.ceil(number / step) * step;
const without = (object, ...keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/**
 * By collection: `made` gives what a new object gains, `key` is the field in its path, `stored` reshapes it on
 * every write, and `shown` on every answer but the create's.
 */
const KINDS = {
  projects: { made: (count) => ({ id: 40 + count, created_at: new Date().toISOString() }) },
  // These ids are odd and above 2^53, so no double holds one.
  tasks: { made: (count) => ({ id: String(2n ** 53n + BigInt(2 * count + 1)) }) },
  teams: { key: "name" },
  buckets: { stored: (bucket) => ({ region: "north", ...bucket, quota: roundUp(bucket.quota, 1024) }) },
  settings: {},
  accounts: {
    made: (count) => ({ id: `acc-${count}`, client_secret: "secret-shown-only-once" }),
    shown: (account) => ({
      ...without(account, "password", "client_secret"),
      api_key: "********",
      recovery_code: `ends in ${account.recovery_code.slice(-2)}`,
    }),
  },
  invites: { key: "token", made: () => ({ token: "secret-that-is-the-id" }) },
  domains: {
    made: (count) => ({ id: count }),
    stored: (domain) => ({
      ...domain,
      host: domain.host.replace(/\.?$/, "."),
      contact: domain.contact.toLowerCase(),
      ttl: roundUp(domain.ttl, 300),
      resolvers: domain.resolvers.toSorted(),
      labels: { ...domain.labels, "managed-by": "acme" },
    }),
    shown: (domain) => without(domain, "template"),
  },
  machines: {
    made: (count, { name }) => ({
      id: count,
      backups: false,
      status: name === "broken" ? "failed" : "running",
    }),
    stored: (machine, before) => (before?.locked ? { ...machine, size: before.size } : machine),
    shown: (machine) => without(machine, "locked"),
  },
  policies: { shown: (policy) => ({ request_id: "r-1", data: policy }) },
};

// Integers of 16 digits are text in the table, and numbers on the wire.
const parse = (text) => JSON.parse(text.replace(/(?<=:)\d{16}\b/g, '"$&"'));
const json = (status, body) =>
  reply(status, JSON.stringify(body).replace(/"(\d{16})"/g, "$1"), { "content-type": "application/json" });

export function acmeServer(objects) {
  return apiServer(({ method, path, text }) => {
    const kind = KINDS[path.split("/").findLast((segment) => Object.hasOwn(KINDS, segment))];
    const { key = "id", made = () => ({}), stored = (object) => object, shown = (object) => object } = kind;
    const [before, body] = [objects[path], text && parse(text)];
    if (method === "POST") {
      const object = stored({ ...made(Object.keys(objects).length + 1, body), ...body });
      objects[`${path}/${object[key]}`] = object;
      return json(201, without(object, "password", "template"));
    }
    if (!before && method !== "PUT") return json(404, { message: "no such object" });
    if (method === "DELETE") {
      delete objects[path];
      return reply(204);
    }
    if (method !== "GET") objects[path] = stored(method === "PUT" ? body : { ...before, ...body }, before);
    return json(200, shown(objects[path]));
  });
}
