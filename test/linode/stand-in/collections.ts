import { recorded } from "../recordings";
import { Refusal } from "./account";
import { allocateIp, firstStatus, passThrough, refuse, whenIdle, withRules } from "./effects";

// What the API does beyond storing fields. Values come from the recordings where they show one; the rest
// follows the document's prose and what linodego and the Terraform provider wait for.

function settlePool(pool, { account, self }) {
  if (!pool.autoscaler.enabled) pool.autoscaler = { enabled: false, min: pool.count, max: pool.count };
  pool.tags = pool.tags.toSorted();
  const [fresh] = recorded("POST", "/lke/clusters/{}/pools")[0].answer.nodes;
  pool.nodes = Array.from(
    { length: pool.count },
    (_, index) => pool.nodes[index] ?? { ...fresh, id: `${pool.id}-${account.nextId()}` },
  );
  const joining = pool.nodes.filter((node) => node.status !== "ready");
  account.later(self, () => {
    for (const node of joining) Object.assign(node, { status: "ready", instance_id: account.nextId() });
  });
}

function createPool(pool, call) {
  Object.assign(pool, { nodes: [], autoscaler: call.body.autoscaler ?? { enabled: false } });
  settlePool(pool, call);
}

function describeDevice(device, { id, type }) {
  const url = `/v4/${type === "linode" ? "linode/instances" : "nodebalancers"}/${id}`;
  return Object.assign(device, { entity: { id, type, label: `${type}${id}`, url } });
}

function addDevice(account, firewall, entity) {
  const device = describeDevice(account.draft("/networking/firewalls/{}/devices", {}), entity);
  account.add(`${firewall}/devices`, device.id, device);
}

const namePath = (volume) => {
  const { answer } = recorded("POST", "/volumes")[0];
  volume.filesystem_path = answer.filesystem_path.replace(answer.label, volume.label);
};

const keyRegions = (key, { body }) => {
  const [region] = recorded("POST", "/object-storage/keys")[0].answer.regions;
  if (body.regions) key.regions = body.regions.map((id) => ({ ...region, id }));
};

const database = {
  unique: "label",
  created(object, call) {
    [object.engine, object.version] = call.body.engine.split("/");
    passThrough(call, object, "provisioning", { status: "active" });
  },
  updated: (object, call) => passThrough(call, object, "updating", { status: "active" }),
};

/** The collections whose objects the stand-in keeps, each with what is special about it. */
export const KINDS = new Map(
  Object.entries({
    "/account/users": { key: (user) => user.username, unique: "username" },
    "/databases/mysql/instances": database,
    "/databases/postgresql/instances": database,
    "/domains": { unique: "domain" },
    "/domains/{}/records": {},
    "/images": {
      key: (image, { account }) => (image.id = `private/${account.nextId()}`),
      created: (image, call) => passThrough(call, image, "creating", { status: "available" }),
    },
    "/linode/instances": {
      unique: "label",
      created(linode, call) {
        const { account, body, self } = call;
        linode.label ||= `linode${linode.id}`;
        linode.backups.enabled = body.backups_enabled ?? false;
        account.add(call.path, linode.id, linode);
        linode.ipv4 = [true, ...(body.private_ip ? [false] : [])].map(
          (isPublic) => allocateIp(account, linode.id, isPublic).address,
        );
        const boots = body.image && body.booted !== false;
        linode.status = firstStatus("/linode/instances");
        account.later(self, () => (linode.status = boots ? "running" : "offline"));
      },
      updated(linode, { before, body }) {
        linode.alerts = { ...before.alerts, ...body.alerts };
        linode.backups = { ...before.backups, ...body.backups };
      },
      deleting(linode, { account }) {
        const owned = (each) => each.linode_id === linode.id;
        for (const volume of account.list("/volumes").filter(owned)) volume.linode_id = null;
        for (const ip of account.list("/networking/ips").filter(owned))
          account.remove(`/networking/ips/${ip.address}`);
      },
    },
    "/linode/instances/{}/configs": {
      created(config, { body }) {
        const { devices, helpers } = recorded("POST", "/linode/instances/{}/configs")[0].answer;
        const slots = Object.entries(body.devices).map(([slot, used]) => [
          slot,
          { disk_id: null, volume_id: null, ...used },
        ]);
        config.devices = { ...devices, ...Object.fromEntries(slots) };
        config.helpers = { ...helpers, ...body.helpers };
      },
    },
    "/linode/instances/{}/disks": {
      created(disk, call) {
        whenIdle(call);
        disk.filesystem ||= "ext4";
        passThrough(call, disk, "not ready", { status: "ready" });
      },
    },
    "/linode/stackscripts": {},
    "/lke/clusters": {
      unique: "label",
      created(cluster, { account, body, self }) {
        // The access list is kept apart: no read of the cluster shows it.
        cluster.control_plane = { high_availability: body.control_plane?.high_availability ?? false };
        for (const wanted of body.node_pools) {
          const pool = account.draft("/lke/clusters/{}/pools", wanted);
          createPool(pool, { account, body: wanted, self: account.add(`${self}/pools`, pool.id, pool) });
        }
        account.later(`${self}/kubeconfig`, () => {});
      },
      updated(cluster, { before, body }) {
        const wanted = body.control_plane?.high_availability ?? before.control_plane.high_availability;
        cluster.control_plane = { high_availability: wanted };
      },
    },
    "/lke/clusters/{}/pools": { created: createPool, updated: settlePool },
    "/networking/firewalls": {
      unique: "label",
      created(firewall, { account, body, self }) {
        firewall.rules = withRules(body.rules, 1);
        for (const id of body.devices?.linodes ?? []) addDevice(account, self, { id, type: "linode" });
        for (const id of body.devices?.nodebalancers ?? [])
          addDevice(account, self, { id, type: "nodebalancer" });
      },
    },
    "/networking/firewalls/{}/devices": { created: (device, { body }) => describeDevice(device, body) },
    "/networking/ips": {},
    "/networking/ipv6/ranges": {},
    "/nodebalancers": {
      unique: "label",
      created: (balancer) => (balancer.label ||= `balancer${balancer.id}`),
    },
    "/nodebalancers/{}/configs": {
      created(config, { owner }) {
        config.nodebalancer_id = owner.id;
        for (const name of ["ssl_cert", "ssl_key"]) config[name] &&= "<REDACTED>";
      },
    },
    "/nodebalancers/{}/configs/{}/nodes": {
      created: (node, { owner }) =>
        Object.assign(node, { config_id: owner.id, nodebalancer_id: owner.nodebalancer_id }),
    },
    "/object-storage/keys": {
      created(key, call) {
        Object.assign(key, { secret_key: `secret-of-key-${key.id}`, limited: "bucket_access" in call.body });
        keyRegions(key, call);
      },
      updated: keyRegions,
      masked: () => ({ secret_key: recorded("PUT", "/object-storage/keys/{}")[0].answer.secret_key }),
    },
    "/placement/groups": { unique: "label" },
    "/profile/sshkeys": {},
    "/profile/tokens": {
      created(token, { body }) {
        Object.assign(token, {
          token: String(token.id).repeat(16),
          expiry: body.expiry ?? "2999-12-12T00:00:00",
        });
      },
      masked: ({ token }) => ({
        token: token.slice(0, recorded("PUT", "/profile/tokens/{}")[0].answer.token.length),
      }),
    },
    "/volumes": {
      unique: "label",
      created(volume, call) {
        const { account, body } = call;
        if (body.linode_id) volume.region = account.get(`/linode/instances/${body.linode_id}`).region;
        namePath(volume);
        passThrough(call, volume, firstStatus("/volumes"), { status: "active" });
      },
      updated: namePath,
      deleting: (volume) =>
        volume.linode_id && refuse("The Volume must be detached before it can be deleted."),
    },
    "/vpcs": {
      unique: "label",
      check({ label = "" }) {
        if (/[^a-z\d-]/i.test(label))
          throw new Refusal(400, ...recorded("POST", "/vpcs", 400)[0].answer.errors);
      },
    },
    "/vpcs/{}/subnets": {
      created: (subnet, { owner }) => owner.subnets.push(Object.assign(subnet, { linodes: [] })),
      deleting: (subnet, { owner }) => owner.subnets.splice(owner.subnets.indexOf(subnet), 1),
    },
  }),
);
