// The provider against the recordings themselves, with no stand-in in between. Programs are made from what
// linodego sent; the provider must send the same, and must read the recorded answers rightly.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import camelCase from "camelcase";
import { expect, onTestFinished, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { withoutShared } from "../support/paths";
import { loadPackage, revealed, stackOn } from "./deployment";
import { readRecordings, recorded } from "./recordings";

const without = (object, ...keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function camelKeys(value) {
  if (Array.isArray(value)) return value.map(camelKeys);
  if (!(value instanceof Object)) return value;
  const name = (key) => (key === "k8s_version" ? "k8sVersion" : camelCase(key));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [name(key), camelKeys(each)]));
}

const pool = ({ count, autoscaler, ...rest }) => ({
  ...rest,
  nodeCount: count,
  autoscaler: autoscaler?.enabled ? without(autoscaler, "enabled") : undefined,
});

/** By collection: the class, the input that takes its parent's id, and how programs name its fields. */
const CLASSES = {
  "/domains": ["Domain"],
  "/domains/{}/records": ["DomainRecord", "domainId", ({ type, ...rest }) => ({ ...rest, recordType: type })],
  "/linode/instances": ["Instance", undefined, ({ ipv4, ...rest }) => ({ ...rest, ipv4s: ipv4 })],
  "/linode/instances/{}/configs": ["InstanceConfig", "linodeId"],
  "/lke/clusters": ["LkeCluster", undefined, ({ nodePools, ...rest }) => ({ ...rest, pools: nodePools })],
  "/lke/clusters/{}/pools": ["LkeNodePool", "clusterId", pool],
  "/networking/firewalls": [
    "Firewall",
    undefined,
    ({ rules: { inbound, inboundPolicy, outboundPolicy }, ...rest }) => ({
      ...rest,
      inbounds: inbound,
      inboundPolicy,
      outboundPolicy,
    }),
  ],
  "/nodebalancers": ["NodeBalancer"],
  "/nodebalancers/{}/configs": ["NodeBalancerConfig", "nodebalancerId"],
  "/object-storage/keys": [
    "ObjectStorageKey",
    undefined,
    ({ regions, ...rest }) => ({ ...rest, regions: regions?.map(({ id }) => id) }),
  ],
  "/profile/sshkeys": ["SshKey"],
  "/profile/tokens": ["Token"],
  "/volumes": ["Volume"],
  "/vpcs": ["Vpc"],
};

/** Recorded fields that the package does not have, since 4.189.0 or the official package does not. */
const NOT_OFFERED = {
  Domain: ["errors", "created", "updated"],
  Firewall: ["entities"],
  Instance: ["siteType", "interfaceGeneration", "maintenancePolicy", "locks", "acceleratedDevices"],
  InstanceConfig: ["created", "updated", "initrd"],
  LkeCluster: ["locks"],
  LkeNodePool: ["label", "disks", "locks"],
  NodeBalancer: ["type", "lkeCluster"],
  NodeBalancerConfig: ["udpCheckPort", "udpSessionTimeout"],
  Volume: ["ioReady", "locks"],
  Vpc: ["ipv6", "subnets"],
};

/** Each recorded object, with its writes as we should send them: only inputs, and of an update only changes. */
function recordedObjects() {
  return [...readRecordings()].flatMap(([recording, exchanges]) =>
    exchanges
      .filter(({ method, template, status }) => method === "POST" && status === 200 && CLASSES[template])
      .map((create) => {
        const [type, parent, rename = (fields) => fields] = CLASSES[create.template];
        const path = `${create.path}/${create.answer.id}`;
        const writes = [{ ...create, body: without(create.body, "disks", "disk_encryption") }];
        for (const each of exchanges.filter(
          ({ method, path: at }) => method !== "GET" && [path, `${path}/resize`].includes(at),
        )) {
          const before = writes.at(-1).answer;
          const changed = Object.entries(each.body ?? {}).filter(
            ([key, value]) => !isDeepStrictEqual(value, before[key]),
          );
          if (changed.length > 0) writes.push({ ...each, body: Object.fromEntries(changed) });
        }
        const deletions = exchanges.filter((each) => each.method === "DELETE" && each.path === path);
        return { name: `${recording}-${type}`, type, parent, rename, path, writes, deletions };
      }),
  );
}

/** The recordings stop before any Linode or node is up, and so a read says that it is. */
const READY = { provisioning: "offline", not_ready: "ready", creating: "active", resizing: "active" };
const finished = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (key === "status" && READY[value]) || value);

/** Answers each expected write once, as recorded. A read gives the last answer about its object. */
async function startReplay(objects) {
  const expected = objects.flatMap(({ path, writes, deletions }) =>
    [...writes, ...deletions].map((each) => ({ ...each, about: path })),
  );
  const [latest, unexpected] = [new Map(), []];
  const kubeconfig = [503, 200].map((status) => recorded("GET", "/lke/clusters/{}/kubeconfig", status)[0]);
  const [missing] = recorded("GET", "/lke/clusters/{}/pools/{}", 404);
  function reply(method, path, body) {
    if (path.endsWith("/kubeconfig")) return kubeconfig.length > 1 ? kubeconfig.shift() : kubeconfig[0];
    if (method === "GET") return latest.get(path) ?? missing;
    const index = expected.findIndex((each) =>
      isDeepStrictEqual([each.method, each.path, each.body], [method, path, body]),
    );
    if (index < 0) return void unexpected.push({ method, path, body });
    const [exchange] = expected.splice(index, 1);
    latest.set(
      exchange.about,
      method === "DELETE" ? missing : { status: 200, answer: finished(exchange.answer) },
    );
    return exchange;
  }
  const server = createServer(async (request, response) => {
    const body = Number(request.headers["content-length"]) > 0 ? await json(request) : undefined;
    const { status = 400, answer = unexpected } =
      reply(request.method, request.url.replace(/^\/v4beta/, ""), body) ?? {};
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, token: "any", expected };
}

/** A JSON value with no null, and none of the `keys`, at any depth. */
const pruned = (value, keys = []) =>
  JSON.parse(JSON.stringify(value), (key, each) => (each === null || keys.includes(key) ? undefined : each));

test.skipIf(withoutShared || withoutEngines("pulumi"))(
  "sends what linodego sent, and reads what Linode answered (needs ../shared)",
  async () => {
    const linodePackage = await loadPackage("4.189.0");
    const objects = recordedObjects();
    expect(objects).toHaveLength(22);
    const replay = await startReplay(objects);
    const stack = await stackOn(linodePackage, replay, { LINODE_API_VERSION: "v4beta" });

    for (const step of [1, 2, 3]) {
      await stack.up(() => {
        // One after another, because some recordings begin with the same request.
        let previous;
        for (const { name, type, parent, rename, path, writes, deletions } of objects) {
          const inputs = rename(
            camelKeys(Object.assign({}, ...writes.slice(0, step).map(({ body }) => body))),
          );
          if (parent) inputs[parent] = Number(/\d+/.exec(path)[0]);
          previous = new linodePackage.sdk[type](name, inputs, {
            dependsOn: previous,
            retainOnDelete: deletions.length === 0,
          });
        }
      });
      const state = revealed(await stack.resources());
      for (const { name, type, rename, writes } of objects) {
        // The secrets of a key and a token are shown once.
        const { token, secret_key } = writes[0].answer;
        const { id, ...shown } = { ...finished(writes.slice(0, step).at(-1).answer), token, secret_key };
        expect.soft(state[name].id, name).toBe(String(id));
        expect
          .soft(state[name].outputs, name)
          .toMatchObject(pruned(rename(camelKeys(shown)), NOT_OFFERED[type]));
      }
    }
    await stack.destroy();
    expect(replay.expected).toEqual([]);
  },
);
