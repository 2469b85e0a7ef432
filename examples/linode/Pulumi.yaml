name: example-linode
description: A Kubernetes cluster with an autoscaled node pool, and a DNS name for a load balancer
runtime: nodejs
plugins:
  providers:
    - name: linode
      path: ../../sdk/linode/bin
