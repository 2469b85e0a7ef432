// The Linode stand-in as one of the servers of scenario.ts, and four kinds of object on it.
import { join } from "node:path";
import { expect } from "vitest";
import { documentOf } from "../../linode/documents";
import { startLinode } from "../../linode/stand-in/server";
import { root } from "../../support/paths";

export const LINODE_OVERRIDES = join(root, "schemas/linode/overrides.yaml");

export async function startStandIn() {
  const document = await documentOf("4.189.0");
  const server = await startLinode(document);
  return {
    ...server,
    document,
    async api(method, path, body) {
      const { status, answer } = await server.call(method, path, body);
      return status === 404 ? undefined : answer;
    },
    stop() {
      server.stop();
      expect(server.violations).toEqual([]);
    },
  };
}

const at = (pathOf) => ({
  read: (api, id, ids) => api("GET", pathOf(ids)),
  write: (api, values, id, ids) => api("PUT", pathOf(ids), values),
  identity: ({ id }) => id,
});

export const LINODE_KINDS = {
  cluster: {
    type: "LkeCluster",
    inputs: {
      label: "apps",
      region: "us-iad",
      k8sVersion: "1.34",
      pools: [{ type: "g6-standard-1", count: 1 }],
    },
    edit: { k8sVersion: "1.35", tags: ["prod"] },
    ...at(({ cluster }) => `/lke/clusters/${cluster}`),
    created: { label: "apps", k8s_version: "1.34" },
    updated: { label: "apps", k8s_version: "1.35", tags: ["prod"] },
    drifted: { label: "renamed" },
  },
  pool: {
    type: "LkeNodePool",
    parent: { clusterId: "cluster" },
    inputs: {
      type: "g6-standard-2",
      autoscaler: { min: 2, max: 4 },
      labels: { team: "data" },
      taints: [{ key: "workload", value: "batch", effect: "NoSchedule" }],
    },
    edit: { autoscaler: { min: 2, max: 6 }, labels: { "example.org/centre": "7" }, taints: undefined },
    importId: (id, { cluster }) => `${cluster},${id}`,
    ...at(({ cluster, pool }) => `/lke/clusters/${cluster}/pools/${pool}`),
    created: { autoscaler: { enabled: true, max: 4 }, taints: [{ key: "workload" }] },
    updated: { autoscaler: { enabled: true, max: 6 }, labels: { "example.org/centre": "7" }, taints: [] },
    drifted: { autoscaler: { enabled: false, min: 2, max: 2 } },
  },
  zone: {
    type: "Domain",
    inputs: { domain: "example.org", type: "master", soaEmail: "dns@example.org" },
    edit: { ttlSec: 300 },
    ...at(({ zone }) => `/domains/${zone}`),
    created: { soa_email: "dns@example.org" },
    updated: { soa_email: "dns@example.org", ttl_sec: 300 },
    drifted: { soa_email: "other@example.org" },
  },
  record: {
    type: "DomainRecord",
    parent: { domainId: "zone" },
    inputs: { recordType: "A", name: "www", target: "192.0.2.10" },
    edit: { target: "192.0.2.11" },
    importId: (id, { zone }) => `${zone},${id}`,
    ...at(({ zone, record }) => `/domains/${zone}/records/${record}`),
    created: { type: "A", target: "192.0.2.10" },
    updated: { name: "www", target: "192.0.2.11" },
    drifted: { name: "ftp" },
  },
};
