import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { schemaFaults } from "../rest/support";
import { withoutEngines } from "../support/downloads";
import { scratch, withoutShared } from "../support/paths";
import { ROOT_PASSWORD } from "./catalogue";
import { deployment, loadPackage, revealed, stackOn } from "./deployment";

const region = "us-iad";
const rule = (ports) => ({ action: "ACCEPT", protocol: "TCP", ports, addresses: { ipv4: ["0.0.0.0/0"] } });
const taint = { key: "workload", value: "batch", effect: "NoSchedule" };

/**
 * Each resource's class, its path in the API, the input that takes its parent's id, and its inputs: `first`,
 * then what an `update` and a `replace` change. `drift` is a PUT by somebody else.
 */
const STACK = {
  cluster: {
    type: "LkeCluster",
    path: "/lke/clusters/{cluster}",
    first: { label: "apps", region, k8sVersion: "1.34", pools: [{ type: "g6-standard-1", count: 1 }] },
    update: { k8sVersion: "1.35", tags: ["prod"] },
    drift: { label: "renamed" },
    replace: { label: "apps-2", region: "us-sea" },
  },
  pool: {
    type: "LkeNodePool",
    path: "/lke/clusters/{cluster}/pools/{pool}",
    parent: ["clusterId", "cluster"],
    first: {
      type: "g6-standard-2",
      autoscaler: { min: 2, max: 4 },
      labels: { team: "data" },
      taints: [taint],
    },
    update: { autoscaler: { min: 2, max: 6 }, labels: { "example.org/cost_centre": "7" }, taints: undefined },
    drift: { autoscaler: { enabled: false, min: 2, max: 2 } },
    replace: { type: "g6-standard-4" },
  },
  server: {
    type: "Instance",
    path: "/linode/instances/{server}",
    first: { label: "web", region, type: "g6-nanode-1", image: "linode/debian12", rootPass: ROOT_PASSWORD },
    update: { type: "g6-standard-1", tags: ["web"] },
    drift: { tags: [] },
    replace: { label: "web-2", image: "linode/debian13" },
  },
  volume: {
    type: "Volume",
    path: "/volumes/{volume}",
    parent: ["linodeId", "server"],
    first: { label: "data", region, size: 20 },
    update: { size: 40 },
    drift: { label: "renamed" },
    replace: { label: "data-2", encryption: "disabled" },
  },
  zone: {
    type: "Domain",
    path: "/domains/{zone}",
    first: { domain: "example.org", type: "master", soaEmail: "dns@example.org" },
    update: { ttlSec: 300 },
    drift: { soa_email: "other@example.org" },
    replace: { domain: "example.net", type: "slave", masterIps: ["192.0.2.1"] },
  },
  record: {
    type: "DomainRecord",
    path: "/domains/{zone}/records/{record}",
    parent: ["domainId", "zone"],
    first: { recordType: "A", name: "www", target: "192.0.2.10" },
    update: { target: "192.0.2.11" },
    drift: { name: "ftp" },
    replace: { recordType: "AAAA", target: "2001:db8::1" },
  },
  firewall: {
    type: "Firewall",
    path: "/networking/firewalls/{firewall}",
    first: {
      label: "edge",
      inboundPolicy: "DROP",
      outboundPolicy: "DROP",
      inbounds: [rule("22")],
      outbounds: [rule("53")],
    },
    update: { inbounds: [rule("22"), rule("443")] },
    drift: { inbound: [rule("1-65535")], inbound_policy: "ACCEPT" },
    driftAt: "/rules",
    // Nothing about a firewall needs a new one, so the program asks for it.
    replace: { label: "edge-2" },
    options: { replaceOnChanges: ["label"] },
  },
  balancer: {
    type: "NodeBalancer",
    path: "/nodebalancers/{balancer}",
    first: { label: "front", region },
    update: { clientConnThrottle: 20 },
    drift: { client_conn_throttle: 5 },
    replace: { label: "front-2", region: "us-sea" },
  },
  vpc: {
    type: "Vpc",
    path: "/vpcs/{vpc}",
    first: { label: "private", region, description: "Back ends" },
    update: { description: undefined },
    drift: { label: "renamed" },
    replace: { label: "private-2", region: "us-sea" },
  },
  subnet: {
    type: "VpcSubnet",
    path: "/vpcs/{vpc}/subnets/{subnet}",
    parent: ["vpcId", "vpc"],
    first: { label: "apps", ipv4: "10.0.1.0/24" },
    update: { label: "services" },
    drift: { label: "renamed" },
    replace: { ipv4: "10.0.2.0/24" },
  },
  token: {
    type: "Token",
    path: "/profile/tokens/{token}",
    first: { label: "ci", scopes: "linodes:read_only", expiry: "2100-01-01T00:00:00Z" },
    update: { label: "deploy" },
    drift: { label: "renamed" },
    replace: { scopes: "linodes:read_write" },
  },
};

const each = (value) => Object.fromEntries(Object.keys(STACK).map((name) => [name, value]));

describe.skipIf(withoutShared || withoutEngines("pulumi"))(
  "Linode on the real engine (needs ../shared)",
  () => {
    let linodePackage;
    beforeAll(async () => {
      linodePackage = await loadPackage("4.189.0");
    });

    const program =
      (stages, importIds = {}) =>
      () => {
        const made = {};
        for (const [name, { type, parent, options, ...inputs }] of Object.entries(STACK)) {
          const args = Object.assign({}, ...stages.map((stage) => inputs[stage]));
          if (parent) args[parent[0]] = made[parent[1]].id;
          made[name] = new linodePackage.sdk[type](name, args, { ...options, import: importIds[name] });
        }
      };

    test("up, empty preview, update, drift, refresh, import, replace and destroy", async () => {
      const { linode, stack } = await deployment(linodePackage);
      const [first, updated] = [program(["first"]), program(["first", "update"])];

      expect((await stack.preview(first)).changes).toEqual(each("create"));
      expect(linode.requests).toEqual([]);
      expect((await stack.up(first)).changes).toEqual(each("create"));
      const state = revealed(await stack.resources());
      const at = (name) => STACK[name].path.replace(/\{(\w+)\}/g, (_, owner) => state[owner].id);
      expect(state.pool.outputs).toMatchObject({
        nodeCount: 2,
        nodes: [{ status: "ready" }, { status: "ready" }],
      });
      expect(state.volume.outputs).toMatchObject({ status: "active", linodeId: Number(state.server.id) });
      expect(state.server.outputs.status).toBe("running");
      expect((await stack.preview(first)).changes).toEqual({});

      // The autoscaler's own moves are no drift, and no update undoes them.
      await linode.call("PUT", at("pool"), { count: 3 });
      await stack.refresh();
      expect((await stack.preview(first)).changes).toEqual({});

      linode.takeWrites();
      expect((await stack.up(updated)).changes).toEqual(each("update"));
      expect(Object.fromEntries(linode.takeWrites())).toEqual({
        [`PUT ${at("cluster")}`]: { k8s_version: "1.35", tags: ["prod"] },
        [`PUT ${at("pool")}`]: {
          autoscaler: { enabled: true, min: 2, max: 6 },
          labels: { "example.org/cost_centre": "7" },
          taints: [],
        },
        [`PUT ${at("server")}`]: { tags: ["web"] },
        [`POST ${at("server")}/resize`]: { type: "g6-standard-1", allow_auto_disk_resize: false },
        [`POST ${at("volume")}/resize`]: { size: 40 },
        [`PUT ${at("zone")}`]: { ttl_sec: 300 },
        [`PUT ${at("record")}`]: { target: "192.0.2.11" },
        [`PUT ${at("firewall")}/rules`]: {
          inbound: [rule("22"), rule("443")],
          inbound_policy: "DROP",
          outbound: [rule("53")],
          outbound_policy: "DROP",
        },
        [`PUT ${at("balancer")}`]: { client_conn_throttle: 20 },
        [`PUT ${at("vpc")}`]: { description: "" },
        [`PUT ${at("subnet")}`]: { label: "services" },
        [`PUT ${at("token")}`]: { label: "deploy" },
      });

      const snapshot = () =>
        JSON.stringify([...linode.account.objects], (key, value) =>
          /^(version|fingerprint)$/.test(key) ? undefined : value,
        );
      const beforeDrift = JSON.parse(snapshot());
      for (const [name, { drift, driftAt = "" }] of Object.entries(STACK))
        await linode.call("PUT", at(name) + driftAt, drift);
      await stack.refresh();
      expect((await stack.up(updated)).changes).toEqual(each("update"));
      expect(JSON.parse(snapshot())).toEqual(beforeDrift);
      expect(revealed(await stack.resources()).token.outputs.token).toBe(state.token.outputs.token);

      // A second stack adopts everything, by ids such as "clusterId,poolId", and changes nothing.
      const importIds = Object.fromEntries(
        Object.keys(STACK).map((name) => [name, at(name).match(/\d+/g).join()]),
      );
      const heir = await stackOn(linodePackage, linode);
      linode.takeWrites();
      expect((await heir.up(program(["first", "update"], importIds))).changes).toEqual(each("import"));
      await heir.refresh();
      expect((await heir.preview(updated)).changes).toEqual({});
      expect(linode.takeWrites()).toEqual([]);
      expect((await heir.resources()).pool.id).toBe(state.pool.id);

      expect((await stack.up(program(["first", "update", "replace"]))).changes).toEqual(each("replace"));
      for (const name of Object.keys(STACK)) expect(linode.account.objects.has(at(name)), name).toBe(false);
      await heir.refresh();
      expect(await heir.resources()).toEqual({});

      await stack.destroy();
      expect([...linode.account.objects.keys()]).toEqual([]);
    });

    test("refuses state that the official plugin wrote, and leaves it to be moved by import", async () => {
      const { linode, stack } = await deployment(linodePackage);
      const volume = (size, options) => () =>
        void new linodePackage.sdk.Volume("data", { label: "data", region, size }, options);
      await stack.up(volume(20));

      const exported = JSON.parse(await stack.cli("stack", "export"));
      const official = exported.deployment.resources.find(
        ({ type }) => type === "linode:index/volume:Volume",
      );
      official.inputs = { __defaults: [], label: "data", region, size: 20 };
      official.outputs = {
        __meta: '{"schema_version":"0"}',
        id: official.id,
        label: "data",
        region,
        size: 20,
        status: "active",
      };
      const file = join(scratch(), "official.json");
      writeFileSync(file, JSON.stringify(exported));
      await stack.cli("stack", "import", "--file", file);
      linode.requests.length = 0;

      for (const step of [() => stack.up(volume(40)), stack.refresh, stack.destroy]) {
        await expect(step()).rejects.toThrow(/written by another provider[^]*import/);
      }
      expect(linode.requests).toEqual([]);
      expect((await stack.resources()).data).toMatchObject({
        id: official.id,
        inputs: official.inputs,
        outputs: official.outputs,
      });

      await stack.cli("state", "delete", official.urn, "--yes");
      expect((await stack.up(volume(20, { import: official.id }))).changes).toEqual({ data: "import" });
      expect((await stack.up(volume(40))).changes).toEqual({ data: "update" });
      expect(linode.account.get(`/volumes/${official.id}`).size).toBe(40);
    });

    test("has a schema that passes `pulumi schema check`", async () => {
      expect(await schemaFaults(join(linodePackage.folder, "schema.json"))).toBe("");
    });
  },
);
