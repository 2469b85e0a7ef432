import { App, TerraformOutput, TerraformStack, Token } from "cdktf";
import { LkeCluster } from "@specsmith/cdktf-linode/lib/lke-cluster";
import { LkeNodePool } from "@specsmith/cdktf-linode/lib/lke-node-pool";
import { LinodeProvider } from "@specsmith/cdktf-linode/lib/provider";

const app = new App();
const stack = new TerraformStack(app, "apps");

// The token comes from LINODE_TOKEN.
new LinodeProvider(stack, "linode");

const cluster = new LkeCluster(stack, "cluster", {
  label: "example",
  region: "us-iad",
  k8SVersion: "1.35",
  pools: [{ type: "g6-standard-1", count: 1 }],
  timeouts: { create: "30m" },
});

const batch = new LkeNodePool(stack, "batch", {
  clusterId: Token.asNumber(cluster.id),
  type: "g6-standard-2",
  autoscaler: { min: 1, max: 4 },
  labels: { workload: "batch" },
  taints: [{ key: "workload", value: "batch", effect: "NoSchedule" }],
});

new TerraformOutput(stack, "kubeconfig", { value: cluster.kubeconfig, sensitive: true });
new TerraformOutput(stack, "batch_nodes", { value: batch.nodeCount });

app.synth();
