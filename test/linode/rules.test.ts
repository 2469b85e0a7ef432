// One test for each rule of the overrides that the runs on the engine do not reach.
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { Deployment } from "../provider/support/deployment";
import { withoutShared } from "../support/paths";
import { ROOT_PASSWORD } from "./catalogue";
import { descriptionOf, documentOf, generateLinode } from "./documents";
import { startLinode } from "./stand-in/server";

const region = "us-iad";
const SERVER = { region, type: "g6-nanode-1", image: "linode/debian12", rootPass: ROOT_PASSWORD };
const POOL = { type: "g6-standard-1", count: 1 };
const CLUSTER = { label: "apps", region, k8sVersion: "1.35", pools: [POOL] };

describe.skipIf(withoutShared)("Linode's rules (needs ../shared)", () => {
  let api, linode;
  beforeAll(async () => {
    api = descriptionOf(await generateLinode("4.189.0"));
    linode = await startLinode(await documentOf("4.189.0"));
  });
  afterEach(() => {
    linode.account.objects.clear();
    expect(linode.violations.splice(0)).toEqual([]);
  });
  afterAll(() => linode.stop());

  const resource = (type, config) =>
    new Deployment(api, { url: linode.url, token: linode.token, ...config }, { type });
  const invoke = (name, args) => resource("Volume").invoke(name, args);

  async function deployed(type, inputs) {
    const made = resource(type);
    await made.up(inputs);
    return Object.assign(made, { id: Number(made.saved.id) });
  }

  /** The writes that an update sends, with every id as N. */
  async function writesOf(made, inputs) {
    linode.takeWrites();
    await (inputs ? made.up(inputs) : made.destroy());
    return linode.takeWrites().map(([line, body]) => [line.replace(/\/\d+/g, "/N"), body]);
  }

  describe("LkeNodePool", () => {
    async function poolOf(inputs) {
      const cluster = await deployed("LkeCluster", CLUSTER);
      const base = { clusterId: cluster.id, type: "g6-standard-2" };
      return { cluster, base, pool: await deployed("LkeNodePool", { ...base, ...inputs }) };
    }

    test("needs a count or an autoscaler", async () => {
      const pool = resource("LkeNodePool");
      await expect(pool.up({ clusterId: 1, type: "g6-standard-1" })).rejects.toThrow(/nodeCount.*autoscaler/);
    });

    test("hides a disabled autoscaler, and disables one that is removed", async () => {
      const { pool, base } = await poolOf({ nodeCount: 2 });
      expect(pool.outputs).not.toHaveProperty("autoscaler");
      await pool.up({ ...base, nodeCount: 2, autoscaler: { min: 2, max: 5 } });
      expect(pool.outputs.autoscaler).toEqual({ min: 2, max: 5 });
      expect(await writesOf(pool, { ...base, nodeCount: 2 })).toEqual([
        ["PUT /lke/clusters/N/pools/N", { autoscaler: { enabled: false, min: 1, max: 1 } }],
      ]);
      expect(pool.outputs).not.toHaveProperty("autoscaler");
    });

    test("waits for new nodes", async () => {
      const { pool, base } = await poolOf({ nodeCount: 1 });
      await pool.up({ ...base, nodeCount: 3 });
      expect(pool.outputs.nodes).toEqual(
        Array(3).fill({ id: expect.any(String), instanceId: expect.any(Number), status: "ready" }),
      );
    });

    test("takes tags and taints as sets", async () => {
      const taints = ["a", "b"].map((key) => ({ key, value: "yes", effect: "NoSchedule" }));
      const { pool, base } = await poolOf({ nodeCount: 1, tags: ["web", "api"], taints });
      await pool.refresh();
      expect(
        await pool.diff({ ...base, nodeCount: 1, tags: ["API", "web"], taints: taints.toReversed() }),
      ).toEqual({});
    });

    test("does not disturb its cluster, nor does a first pool that has been adopted", async () => {
      const { cluster } = await poolOf({ nodeCount: 1 });
      const { pools } = await invoke("getLkeNodePools", { clusterId: cluster.id });
      const first = resource("LkeNodePool");
      await first.import(`${cluster.id},${pools[0].id}`);
      await first.up({ clusterId: cluster.id, type: POOL.type, nodeCount: 4 });
      await cluster.refresh();
      expect(await cluster.diff(CLUSTER)).toEqual({});
    });
  });

  describe("LkeCluster", () => {
    test("refuses a change to its first pools, and does not replace", async () => {
      const cluster = await deployed("LkeCluster", CLUSTER);
      await expect(cluster.up({ ...CLUSTER, pools: [{ ...POOL, count: 2 }] })).rejects.toThrow(
        /no update for pools/,
      );
    });

    test("keeps an access list that no read shows, and turns it off when it is removed", async () => {
      const acl = { enabled: true, addresses: { ipv4: ["192.0.2.0/24"] } };
      const cluster = await deployed("LkeCluster", { ...CLUSTER, controlPlane: { acl } });
      await cluster.refresh();
      expect(await cluster.diff({ ...CLUSTER, controlPlane: { acl } })).toEqual({});
      expect(await writesOf(cluster, { ...CLUSTER, controlPlane: {} })).toEqual([
        ["PUT /lke/clusters/N", { control_plane: { acl: { enabled: false } } }],
      ]);
    });
  });

  describe("Instance", () => {
    test.each([
      [{ booted: false }, "shutdown", { status: "offline", booted: false }],
      [{ backupsEnabled: true }, "backups/enable", { backupsEnabled: true }],
      [{ region: "us-sea" }, "migrate", { region: "us-sea", status: "running" }],
      [{ type: "g6-standard-2" }, "resize", { type: "g6-standard-2", status: "running" }],
    ])("changes %o with %s", async (change, action, outputs) => {
      const server = await deployed("Instance", SERVER);
      const writes = await writesOf(server, { ...SERVER, ...change });
      expect(writes.map(([line]) => line)).toEqual([`POST /linode/instances/N/${action}`]);
      expect(server.outputs).toMatchObject(outputs);
    });

    test("boots a server that was shut down elsewhere, if the program says that it is booted", async () => {
      const server = await deployed("Instance", { ...SERVER, booted: true });
      linode.account.get(`/linode/instances/${server.id}`).status = "offline";
      await server.refresh();
      await server.up({ ...SERVER, booted: true });
      expect(server.outputs.status).toBe("running");
    });

    test("cancels backups only when told to in so many words", async () => {
      const server = await deployed("Instance", { ...SERVER, backupsEnabled: true, booted: true });
      expect(await writesOf(server, SERVER)).toEqual([]);
      expect((await writesOf(server, { ...SERVER, backupsEnabled: false })).map(([line]) => line)).toEqual([
        "POST /linode/instances/N/backups/cancel",
      ]);
    });

    test.each([
      { rootPass: "another-password-17" },
      { firewallId: 7 },
      { privateIp: true },
      { swapSize: 256 },
    ])("is not destroyed for %o", async (change) => {
      const server = await deployed("Instance", SERVER);
      await expect(server.up({ ...SERVER, ...change })).rejects.toThrow("so nothing was changed");
    });

    test("is not replaced because it was rebuilt elsewhere", async () => {
      const server = await deployed("Instance", SERVER);
      linode.account.get(`/linode/instances/${server.id}`).image = "linode/arch";
      await server.refresh();
      expect(await server.diff(SERVER)).toEqual({});
    });

    test("gets a disk once it is no longer busy, and the disk grows in place", async () => {
      const { answer } = await linode.call("POST", "/linode/instances", { region, type: "g6-nanode-1" });
      const inputs = { linodeId: answer.id, label: "data", size: 1024 };
      const disk = resource("InstanceDisk");
      expect(await writesOf(disk, inputs)).toHaveLength(2);
      expect(linode.account.list(`/linode/instances/${answer.id}/disks`)).toHaveLength(1);
      await disk.up({ ...inputs, size: 2048 });
      expect(disk.outputs).toMatchObject({ size: 2048, status: "ready" });
    });
  });

  test("a volume moves between servers, and is detached before it is deleted", async () => {
    const [one, other] = [await deployed("Instance", SERVER), await deployed("Instance", SERVER)];
    const volume = await deployed("Volume", { label: "data", linodeId: one.id });
    const detach = ["POST /volumes/N/detach", undefined];
    expect(await writesOf(volume, { label: "data", linodeId: other.id })).toEqual([
      detach,
      ["POST /volumes/N/attach", { linode_id: other.id }],
    ]);
    expect(volume.outputs.linodeId).toBe(other.id);
    expect(await writesOf(volume)).toEqual([detach, ["DELETE /volumes/N", undefined]]);
  });

  test("a volume is never replaced to shrink it", async () => {
    const volume = await deployed("Volume", { label: "data", region, size: 40 });
    await expect(volume.up({ label: "data", region, size: 20 })).rejects.toThrow(/only be resized up/);
  });

  test.each([
    ["Volume", { label: "data" }, { region, encryption: "enabled" }],
    ["LkeCluster", CLUSTER, { tier: "standard", aplEnabled: true }],
    ["Instance", SERVER, { diskEncryption: "enabled" }],
  ])("a %s is not replaced when the program stops naming a value", async (type, needed, named) => {
    const attached = type === "Volume" ? { linodeId: (await deployed("Instance", SERVER)).id } : {};
    const made = await deployed(type, { ...needed, ...attached, ...named });
    expect(Object.values(await made.diff({ ...needed, ...attached }))).not.toContain("replace");
  });

  test("a bucket that exists is not taken over, though the API would allow it", async () => {
    await deployed("ObjectStorageBucket", { region, label: "assets" });
    await expect(deployed("ObjectStorageBucket", { region, label: "assets" })).rejects.toThrow(
      /import: "us-iad,assets"/,
    );
  });

  test("deleting an Rdns, a share and an assignment undoes each", async () => {
    const server = await deployed("Instance", SERVER);
    const [address] = server.outputs.ipv4s;
    const group = await deployed("PlacementGroup", {
      label: "spread",
      region,
      placementGroupType: "anti_affinity:local",
    });
    const made = [
      await deployed("Rdns", { address, rdns: "web.example.org" }),
      await deployed("InstanceSharedIps", { linodeId: server.id, addresses: [address] }),
      await deployed("PlacementGroupAssignment", { placementGroupId: group.id, linodeId: server.id }),
    ];
    const writes = [];
    for (const each of made) writes.push(...(await writesOf(each)).map(([, body]) => body));
    expect(writes).toEqual([{ rdns: null }, { linode_id: server.id, ips: [] }, { linodes: [server.id] }]);
  });

  test("an error shows the recorded message and its field", async () => {
    await expect(deployed("Vpc", { label: "no!", region })).rejects.toThrow(
      /label: Must only use ASCII letters/,
    );
  });

  test("a list is read to its last page", async () => {
    for (let id = 1; id <= 1001; id++) linode.account.add("/domains", id, { id, domain: `d${id}.example` });
    expect((await invoke("getDomains")).domains).toHaveLength(1001);
    expect(await invoke("getDomain", { domain: "d1001.example" })).toMatchObject({ id: 1001 });
  });

  test("apiVersion is v4 unless it is set", async () => {
    linode.requests.length = 0;
    for (const config of [{}, { apiVersion: "v4beta" }])
      await resource("Volume", config).invoke("getProfile");
    expect(linode.requests.map(({ version }) => version)).toEqual(["v4", "v4beta"]);
  });
});
