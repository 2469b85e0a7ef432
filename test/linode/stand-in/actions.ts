import { recorded } from "../recordings";
import { Refusal } from "./account";
import { example } from "./contract";
import { allocateIp, defaultRdns, firstStatus, passThrough, refuse, whenIdle, withRules } from "./effects";

const ipAt = ({ account, path }) => account.get(`/networking/ips/${path.split("/").at(-1)}`);

function setRdns(call) {
  const ip = ipAt(call);
  return Object.assign(ip, { rdns: call.body.rdns ?? defaultRdns(ip.address) });
}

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
