import { recorded } from "../recordings";
import { Refusal } from "./account";
import { example } from "./contract";

// What the API does beyond storing fields. Values come from the recordings where they show one; the rest
// follows the document's prose and what linodego and the Terraform provider wait for.

const refuse = (reason, field) => {
  throw new Refusal(400, field ? { reason, field } : { reason });
};

const firstStatus = (template) => recorded("POST", template)[0].answer.status;

/** Shows one status now and another once the job has ended. */
function passThrough({ account, self }, object, during, after) {
  object.status = during;
  account.later(self, () => Object.assign(object, after));
}

/** A Linode takes one job at a time. */
function whenIdle({ account, path }) {
  if (account.finishJobs(/^\/linode\/instances\/\d+/.exec(path)[0])) refuse("Linode busy.");
}

function allocateIp(account, linodeId, isPublic) {
  const { region } = account.get(`/linode/instances/${linodeId}`);
  const address = `${isPublic ? "198.51.100" : "192.168.128"}.${account.nextId() % 256}`;
  const ip = {
    ...account.draft("/networking/ips", {}),
    address,
    linode_id: linodeId,
    public: isPublic,
    region,
  };
  account.add(
    "/networking/ips",
    address,
    Object.assign(ip, { rdns: isPublic ? defaultRdns(address) : null }),
  );
  return ip;
}

const defaultRdns = (address) => `${address.replaceAll(".", "-")}.ip.linodeusercontent.com`;
const ipAt = ({ account, path }) => account.get(`/networking/ips/${path.split("/").at(-1)}`);

function setRdns(call) {
  const ip = ipAt(call);
  return Object.assign(ip, { rdns: call.body.rdns ?? defaultRdns(ip.address) });
}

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

const withRules = (rules, version) => ({
  inbound: null,
  outbound: null,
  ...rules,
  version,
  fingerprint: `f${version}`,
});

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

function whenActive({ account, owner, template }) {
  if (owner.status !== "active") refuse("The database is not active.");
  return example(account.contract.operation("GET", template).response);
}

/** A job on a Linode, after which it is as it was but for `changes`. */
const linodeJob = (during, changes) => (call) => {
  whenIdle(call);
  passThrough(call, call.owner, during, { status: call.owner.status, ...changes(call.body) });
};

const settings = (account) => (account.settings ??= { ...recorded("GET", "/account/settings")[0].answer });

/** Operations that are more than the create, read, update or delete of a kept object. */
export const ROUTES = new Map(
  Object.entries({
    "GET /account/settings": ({ account }) => settings(account),
    "PUT /account/settings": ({ account, body }) => Object.assign(settings(account), body),

    "GET /databases/mysql/instances/{}/credentials": whenActive,
    "GET /databases/mysql/instances/{}/ssl": whenActive,
    "GET /databases/postgresql/instances/{}/credentials": whenActive,
    "GET /databases/postgresql/instances/{}/ssl": whenActive,

    "POST /linode/instances/{}/resize": linodeJob("resizing", ({ type }) => ({ type })),
    "POST /linode/instances/{}/migrate": linodeJob("migrating", ({ region }) => ({ region })),
    "POST /linode/instances/{}/boot": linodeJob("booting", () => ({ status: "running" })),
    "POST /linode/instances/{}/shutdown": linodeJob("shutting_down", () => ({ status: "offline" })),
    "POST /linode/instances/{}/backups/enable": ({ owner }) => void (owner.backups.enabled = true),
    "POST /linode/instances/{}/backups/cancel": ({ owner }) => void (owner.backups.enabled = false),
    "POST /linode/instances/{}/disks/{}/resize": (call) =>
      passThrough(call, call.owner, "not ready", { status: "ready", size: call.body.size }),
    "POST /linode/instances/{}/ips": ({ account, owner, body }) => allocateIp(account, owner.id, body.public),
    "GET /linode/instances/{}/ips"({ account, owner }) {
      const ips = account.list("/networking/ips");
      const own = (isPublic) => ips.filter((ip) => ip.linode_id === owner.id && ip.public === isPublic);
      const shared = ips.filter((ip) => account.sharedIps.get(owner.id)?.includes(ip.address));
      return { ipv4: { public: own(true), private: own(false), reserved: [], shared }, ipv6: { global: [] } };
    },
    "GET /linode/instances/{}/ips/{}": ipAt,
    "PUT /linode/instances/{}/ips/{}": setRdns,
    "DELETE /linode/instances/{}/ips/{}": (call) =>
      call.account.remove(`/networking/ips/${ipAt(call).address}`),

    "GET /lke/clusters/{}/kubeconfig"({ account, path, template }) {
      if (account.finishJobs(path))
        throw new Refusal(503, ...recorded("GET", template, 503)[0].answer.errors);
      return recorded("GET", template)[0].answer;
    },

    "GET /networking/firewalls/{}/rules": ({ owner }) => owner.rules,
    "PUT /networking/firewalls/{}/rules"({ owner, body }) {
      const { inbound_policy, outbound_policy, version } = owner.rules;
      return (owner.rules = withRules({ inbound_policy, outbound_policy, ...body }, version + 1));
    },
    "POST /networking/ips": ({ account, body }) => allocateIp(account, body.linode_id, body.public),
    "PUT /networking/ips/{}": setRdns,
    "POST /networking/ips/share": ({ account, body }) => void account.sharedIps.set(body.linode_id, body.ips),
    "POST /networking/ips/assign"({ account, body }) {
      for (const { address, linode_id } of body.assignments)
        account.get(`/networking/ips/${address}`).linode_id = linode_id;
    },
    // The create answers with the prefix length on the range; the item's path has none.
    "POST /networking/ipv6/ranges"({ account, path, body }) {
      const { id, region, ipv6 } = account.get(`/linode/instances/${body.linode_id}`);
      const range = `2001:db8:${account.nextId()}::`;
      const object = { range, prefix: body.prefix_length, region, is_bgp: false, linodes: [id] };
      account.add(path, encodeURIComponent(range), object);
      return { range: `${range}/${body.prefix_length}`, route_target: ipv6.split("/")[0] };
    },

    "POST /object-storage/buckets"({ account, path, template, body }) {
      const bucket = account.draft(template, body, `${template}/{}/{}`);
      Object.assign(bucket, { cluster: body.cluster ?? `${body.region}-1`, objects: 0, size: 0 });
      account.add(path, `${body.region ?? body.cluster}/${body.label}`, bucket);
      return bucket;
    },
    "GET /object-storage/buckets/{}/{}": ({ account, path }) => account.get(path),
    "DELETE /object-storage/buckets/{}/{}": ({ account, path }) =>
      void (account.get(path), account.remove(path)),
    "POST /object-storage/buckets/{}/{}/access": ({ account, path }) =>
      void account.get(path.replace(/\/access$/, "")),

    "POST /placement/groups/{}/assign"({ owner: group, body }) {
      group.members.push(...body.linodes.map((id) => ({ linode_id: id, is_compliant: true })));
      return group;
    },
    "POST /placement/groups/{}/unassign"({ owner: group, body }) {
      group.members = group.members.filter((member) => !body.linodes.includes(member.linode_id));
      return group;
    },

    "POST /volumes/{}/resize"(call) {
      const { owner: volume, body } = call;
      if (volume.status !== "active") refuse("Only an active Volume can be resized.");
      if (body.size <= volume.size) refuse("A Volume can only be resized up.", "size");
      volume.size = body.size;
      passThrough(call, volume, firstStatus("/volumes/{}/resize"), { status: "active" });
      return volume;
    },
    // The status stays "active" while a volume attaches or detaches: only linode_id tells.
    "POST /volumes/{}/attach"({ account, self, owner: volume, body }) {
      if (volume.linode_id) refuse("The Volume is already attached to a Linode.");
      account.later(self, () => (volume.linode_id = body.linode_id));
      return volume;
    },
    "POST /volumes/{}/detach": ({ account, self, owner }) =>
      account.later(self, () => (owner.linode_id = null)),
  }),
);
