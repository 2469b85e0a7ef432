import * as pulumi from "@pulumi/pulumi";
import * as k8s from "@specsmith/kubernetes";

const labels = { app: "web" };

const login = new k8s.core.v1.Secret("login", {
  stringData: { password: new pulumi.Config().get("password") ?? "change-me" },
});

new k8s.apps.v1.Deployment("web", {
  spec: {
    replicas: 2,
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          {
            name: "web",
            image: "nginx:1.27",
            envFrom: [{ secretRef: { name: login.metadata.name } }],
            resources: { limits: { cpu: 1, memory: "128Mi" } },
          },
        ],
      },
    },
  },
});

const service = new k8s.core.v1.Service("web", {
  spec: { type: k8s.core.v1.ServiceSpecType.ClusterIP, selector: labels, ports: [{ port: 80 }] },
});

export const address = service.spec.clusterIP;
