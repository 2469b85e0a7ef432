import { App, TerraformOutput, TerraformStack } from "cdktf";
import { KubernetesProvider } from "@specsmith/cdktf-kubernetes/lib/provider";
import { Service } from "@specsmith/cdktf-kubernetes/lib/service";
import { StatefulSet } from "@specsmith/cdktf-kubernetes/lib/stateful-set";

const app = new App();
const stack = new TerraformStack(app, "cache");
const labels = { app: "cache" };

new KubernetesProvider(stack, "kubernetes", { configPath: "~/.kube/config" });

const service = new Service(stack, "service", {
  metadata: { name: "cache" },
  spec: { clusterIp: "None", selector: labels, port: [{ port: 6379 }] },
});

const servers = new StatefulSet(stack, "servers", {
  metadata: { name: "cache" },
  spec: {
    serviceName: service.metadata.name,
    replicas: "3",
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: { container: [{ name: "valkey", image: "valkey/valkey:8", port: [{ containerPort: 6379 }] }] },
    },
  },
});

new TerraformOutput(stack, "uid", { value: servers.metadata.uid });

app.synth();
