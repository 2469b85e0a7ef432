import * as linode from "@specsmith/linode";

const region = "us-iad";

const cluster = new linode.LkeCluster("cluster", {
  label: "example",
  region,
  k8sVersion: "1.35",
  pools: [{ type: "g6-standard-1", count: 1 }],
});

const batch = new linode.LkeNodePool("batch", {
  clusterId: cluster.id,
  type: "g6-standard-2",
  autoscaler: { min: 1, max: 4 },
  labels: { workload: "batch" },
  taints: [{ key: "workload", value: "batch", effect: "NoSchedule" }],
});

const balancer = new linode.NodeBalancer("front", { label: "example-front", region });

const zone = new linode.Domain("zone", {
  domain: "example.org",
  type: "master",
  soaEmail: "hostmaster@example.org",
});

new linode.DomainRecord("www", { domainId: zone.id, recordType: "A", name: "www", target: balancer.ipv4 });

export const kubeconfig = cluster.kubeconfig;
export const batchNodes = batch.nodeCount;
