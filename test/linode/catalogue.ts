const region = "us-iad";
const PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 test";
export const ROOT_PASSWORD = "correct-horse-battery-9";
const SSH = { action: "ACCEPT", protocol: "TCP", ports: "22", addresses: { ipv4: ["192.0.2.0/24"] } };

const database = (label, engineId) => ({
  args: () => ({ label, engineId, region, type: "g6-nanode-1" }),
  extras: { allowLists: ["192.0.2.1/32"], clusterSize: 3 },
  shows: {
    engineId,
    engine: engineId.split("/")[0],
    status: "active",
    hostPrimary: /./,
    rootPassword: /./,
    caCert: /./,
  },
});

/**
 * One of every resource, each after those it needs. `args` are the least that it takes, `extras` are inputs
 * that can come and go in place, and `shows` is a part of its outputs while it has both.
 */
export const RESOURCES = {
  AccountSettings: { args: () => ({}), extras: { networkHelper: true }, shows: { managed: false } },
  User: {
    args: () => ({ username: "deploy", email: "deploy@example.org" }),
    extras: { restricted: true },
    shows: { id: "deploy" },
  },
  SshKey: { args: () => ({ label: "laptop", sshKey: PUBLIC_KEY }), shows: { created: /^\d{4}-/ } },
  Token: {
    args: () => ({ scopes: "linodes:read_only" }),
    extras: { label: "ci" },
    shows: { token: /^.{64}$/ },
  },
  StackScript: {
    args: () => ({ label: "setup", script: "#!/bin/sh", images: ["linode/debian12"] }),
    extras: { description: "Sets up", revNote: "First" },
    shows: { isPublic: false },
  },
  Instance: {
    args: () => ({ region, type: "g6-nanode-1", image: "linode/debian12", rootPass: ROOT_PASSWORD }),
    extras: {
      label: "web",
      tags: ["web"],
      watchdogEnabled: false,
      alerts: { cpu: 50 },
      backupsEnabled: true,
    },
    shows: { status: "running", ipv4s: [/^198\./], specs: { vcpus: 1 } },
  },
  InstanceDisk: {
    args: ({ Instance }) => ({ linodeId: Instance.id, label: "data", size: 1024 }),
    shows: { status: "ready", filesystem: "ext4" },
  },
  InstanceConfig: {
    args: ({ Instance, InstanceDisk }) => ({
      linodeId: Instance.id,
      label: "boot",
      devices: { sda: { diskId: InstanceDisk.id } },
    }),
    extras: { comments: "Boots from data", memoryLimit: 512, runLevel: "single" },
    shows: { rootDevice: "/dev/sda" },
  },
  Image: {
    args: ({ InstanceDisk }) => ({ diskId: InstanceDisk.id, label: "golden" }),
    extras: { description: "A copy of data" },
    shows: { id: /^private\/\d+$/, status: "available" },
  },
  PlacementGroup: {
    args: () => ({ label: "spread", region, placementGroupType: "anti_affinity:local" }),
    shows: { placementGroupPolicy: "strict" },
  },
  PlacementGroupAssignment: {
    args: ({ PlacementGroup, Instance }) => ({ placementGroupId: PlacementGroup.id, linodeId: Instance.id }),
  },
  InstanceIp: {
    args: ({ Instance }) => ({ linodeId: Instance.id }),
    extras: { rdns: "a.example.org" },
    shows: { id: /^198\./, public: true },
  },
  NetworkingIp: {
    args: ({ Instance }) => ({ linodeId: Instance.id, public: false }),
    shows: { address: /^192\.168\./ },
  },
  Rdns: {
    args: ({ Instance }) => ({ address: Instance.ipv4s[0], rdns: "web.example.org" }),
    shows: { id: /^198\./ },
  },
  InstanceSharedIps: {
    args: ({ Instance, InstanceIp }) => ({ linodeId: Instance.id, addresses: [InstanceIp.address] }),
  },
  NetworkingIpAssignment: {
    args: ({ Instance, NetworkingIp }) => ({
      region,
      assignments: [{ address: NetworkingIp.address, linodeId: Instance.id }],
    }),
  },
  Ipv6Range: {
    args: ({ Instance }) => ({ linodeId: Instance.id, prefixLength: 64 }),
    shows: { id: /^2001:db8:\d+::$/, isBgp: false },
  },
  Volume: {
    args: ({ Instance }) => ({ label: "data", linodeId: Instance.id }),
    extras: { tags: ["data"], size: 30 },
    shows: { status: "active", filesystemPath: /_data$/ },
  },
  ObjectStorageBucket: {
    args: () => ({ region, label: "assets" }),
    extras: { acl: "public-read" },
    shows: { id: "assets" },
  },
  ObjectStorageKey: { args: () => ({ label: "uploads" }), shows: { secretKey: /^secret-of-key/ } },
  DatabaseMysql: database("mysql-1", "mysql/8"),
  DatabaseMysqlV2: database("mysql-2", "mysql/8"),
  DatabasePostgresql: database("postgresql-1", "postgresql/16"),
  DatabasePostgresqlV2: database("postgresql-2", "postgresql/16"),
  Domain: {
    args: () => ({ domain: "example.org", type: "master", soaEmail: "dns@example.org" }),
    extras: {
      description: "The zone",
      ttlSec: 300,
      axfrIps: ["192.0.2.9"],
      tags: ["dns"],
      status: "disabled",
    },
  },
  DomainRecord: {
    args: ({ Domain }) => ({ domainId: Domain.id, recordType: "MX", target: "mail.example.org" }),
    extras: { name: "eu", ttlSec: 300, priority: 10 },
  },
  Firewall: {
    args: () => ({ label: "edge", inboundPolicy: "DROP", outboundPolicy: "ACCEPT" }),
    extras: { inbounds: [SSH], tags: ["edge"], status: "disabled" },
  },
  FirewallDevice: {
    args: ({ Firewall, Instance }) => ({ firewallId: Firewall.id, entityId: Instance.id }),
    shows: { entityType: "linode" },
  },
  NodeBalancer: {
    args: () => ({ region }),
    extras: { label: "front", clientConnThrottle: 10, tags: ["front"] },
    shows: { hostname: /./ },
  },
  NodeBalancerConfig: {
    args: ({ NodeBalancer }) => ({ nodebalancerId: NodeBalancer.id }),
    extras: {
      port: 443,
      protocol: "https",
      sslCert: "a certificate",
      sslKey: "a private key",
      checkPassive: false,
    },
  },
  NodeBalancerNode: {
    args: ({ NodeBalancer, NodeBalancerConfig }) => ({
      nodebalancerId: NodeBalancer.id,
      configId: NodeBalancerConfig.id,
      label: "web",
      address: "192.168.128.9:80",
    }),
    extras: { weight: 10, mode: "drain" },
  },
  Vpc: { args: () => ({ label: "private", region }), extras: { description: "Back ends" } },
  VpcSubnet: { args: ({ Vpc }) => ({ vpcId: Vpc.id, label: "apps", ipv4: "10.0.1.0/24" }) },
  LkeCluster: {
    args: () => ({ label: "apps", region, k8sVersion: "1.35", pools: [{ type: "g6-standard-1", count: 1 }] }),
    extras: { tags: ["apps"], controlPlane: { highAvailability: true } },
    shows: { kubeconfig: /./, apiEndpoints: [/^https:/], status: "ready" },
  },
  LkeNodePool: {
    args: ({ LkeCluster }) => ({ clusterId: LkeCluster.id, type: "g6-standard-2", nodeCount: 1 }),
    extras: { labels: { team: "web" }, tags: ["web"], autoscaler: { min: 1, max: 3 } },
    shows: { nodes: [{ status: "ready" }] },
  },
};

const one = (resource, shows) => (made) => [{ id: made[resource].id }, shows];
const all = (key, item) => () => [{}, { [key]: [item] }];
const some = (key, field) => () => [{}, { [key]: { 0: { [field]: /./ } } }];
const mysql = one("DatabaseMysqlV2", { label: "mysql-2", rootPassword: /./ });
const postgresql = one("DatabasePostgresqlV2", { label: "postgresql-2", rootPassword: /./ });

/** For every function, given the resources above: its arguments and a part of its result. */
export const FUNCTIONS = {
  getAccount: () => [{}, { email: /@/ }],
  getAccountAvailabilities: some("availabilities", "region"),
  getAccountAvailability: () => [{ region }, { unavailables: { 0: /./ } }],
  getAccountLogin: () => [{ id: 1 }, { ip: /./ }],
  getAccountLogins: some("logins", "username"),
  getAccountSettings: () => [{}, { networkHelper: true }],
  getChildAccount: () => [{ euuid: "A1" }, { email: /@/ }],
  getChildAccounts: some("childAccounts", "euuid"),
  getDatabaseEngines: some("engines", "engine"),
  getDatabaseMysql: mysql,
  getDatabaseMysqlBackups: (made) => [{ databaseId: made.DatabaseMysql.id }, { backups: [{ label: /./ }] }],
  getDatabaseMysqlConfig: () => [{}, { mysql: { connectTimeout: { type: /./ } } }],
  getDatabaseMysqlV2: mysql,
  getDatabasePostgresql: postgresql,
  getDatabasePostgresqlConfig: () => [{}, { workMem: { type: /./ } }],
  getDatabasePostgresqlV2: postgresql,
  getDatabases: some("databases", "label"),
  getDomain: () => [{ domain: "example.org" }, { soaEmail: "dns@example.org" }],
  getDomainRecord: (made) => [
    { domainId: made.Domain.id, name: "eu" },
    { type: "MX", priority: 10 },
  ],
  getDomainZonefile: (made) => [{ domainId: made.Domain.id }, { zoneFiles: { 0: /./ } }],
  getDomains: all("domains", { domain: "example.org" }),
  getFirewall: one("Firewall", { inboundPolicy: "DROP", inbounds: [SSH] }),
  getFirewalls: all("firewalls", { label: "edge" }),
  getImage: one("Image", { label: "golden" }),
  getImages: all("images", { label: "golden" }),
  getInstanceBackups: (made) => [{ linodeId: made.Instance.id }, { automatics: [{ status: /./ }] }],
  getInstanceNetworking: (made) => [
    { linodeId: made.Instance.id },
    { ipv4: { shared: [{ address: /^198\./ }] } },
  ],
  getInstanceType: () => [{ id: "g6-nanode-1" }, { class: /./ }],
  getInstanceTypes: some("types", "id"),
  getInstances: () => [
    { filters: [{ name: "label", values: ["web"] }] },
    { instances: [{ status: "running" }] },
  ],
  getIpv6Range: (made) => [{ range: made.Ipv6Range.id }, { prefix: 64 }],
  getIpv6Ranges: all("ranges", { prefix: 64 }),
  getKernel: () => [{ id: "linode/latest-64bit" }, { architecture: /./ }],
  getKernels: some("kernels", "id"),
  getLinodeObjectStorageBucket: () => [{ region, label: "assets" }, { objects: 0 }],
  getLkeCluster: one("LkeCluster", { label: "apps", kubeconfig: /./ }),
  getLkeClusters: all("lkeClusters", { k8sVersion: "1.35" }),
  getLkeNodePools: (made) => [
    { clusterId: made.LkeCluster.id },
    { pools: [{ nodeCount: 1 }, { labels: { team: "web" } }] },
  ],
  getLkeTypes: some("types", "id"),
  getLkeVersion: () => [{ id: "1.35" }, { id: /^1\./ }],
  getLkeVersions: some("versions", "id"),
  getNbTypes: some("types", "id"),
  getNetworkTransferPrices: some("types", "id"),
  getNetworkingIp: (made) => [{ address: made.Rdns.id }, { rdns: "web.example.org" }],
  getNetworkingIps: some("ipAddresses", "address"),
  getNodeBalancer: one("NodeBalancer", { label: "front" }),
  getNodeBalancerConfig: (made) => [
    { nodebalancerId: made.NodeBalancer.id, id: made.NodeBalancerConfig.id },
    { port: 443 },
  ],
  getNodeBalancerNode: (made) => [
    {
      nodebalancerId: made.NodeBalancer.id,
      configId: made.NodeBalancerConfig.id,
      id: made.NodeBalancerNode.id,
    },
    { mode: "drain" },
  ],
  getNodebalancerConfigs: (made) => [
    { nodebalancerId: made.NodeBalancer.id },
    { nodebalancerConfigs: [{ port: 443 }] },
  ],
  getNodebalancers: all("nodebalancers", { clientConnThrottle: 10 }),
  getObjectStorageCluster: () => [{ id: "us-east-1" }, { domain: /./ }],
  getObjectStorageEndpoints: some("endpoints", "region"),
  getObjectStorageQuota: () => [{ quotaId: "obj-buckets" }, { quotaName: /./ }],
  getObjectStorageQuotas: some("quotas", "quotaId"),
  getPlacementGroup: one("PlacementGroup", { label: "spread", members: [{ isCompliant: true }] }),
  getPlacementGroups: all("placementGroups", { label: "spread" }),
  getProfile: () => [{}, { username: /./ }],
  getRegion: () => [{ id: region }, { country: /./ }],
  getRegions: () => [{ filters: [{ name: "id", values: ["au-mel"] }] }, { regions: [{ country: "au" }] }],
  getSshKey: () => [{ label: "laptop" }, { sshKey: PUBLIC_KEY }],
  getSshkeys: all("sshkeys", { label: "laptop" }),
  getStackScript: one("StackScript", { revNote: "First" }),
  getStackScripts: all("stackscripts", { label: "setup" }),
  getUser: () => [{ username: "deploy" }, { email: "deploy@example.org" }],
  getUsers: all("users", { restricted: true }),
  getVlans: some("vlans", "label"),
  getVolume: one("Volume", { size: 30 }),
  getVolumeTypes: some("types", "id"),
  getVolumes: all("volumes", { label: "data" }),
  getVpc: one("Vpc", { description: "Back ends" }),
  getVpcIps: some("vpcIps", "address"),
  getVpcSubnet: (made) => [{ vpcId: made.Vpc.id, id: made.VpcSubnet.id }, { ipv4: "10.0.1.0/24" }],
  getVpcSubnets: (made) => [{ vpcId: made.Vpc.id }, { vpcSubnets: [{ label: "apps" }] }],
  getVpcs: all("vpcs", { label: "private" }),
};
