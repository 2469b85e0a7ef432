terraform {
  required_providers {
    linode = {
      source = "specsmith.invalid/local/linode"
    }
  }
}

# The token comes from LINODE_TOKEN.
provider "linode" {}

resource "linode_lke_cluster" "cluster" {
  label       = "example"
  region      = "us-iad"
  k8s_version = "1.35"
  pools       = [{ type = "g6-standard-1", count = 1 }]
}

resource "linode_lke_node_pool" "batch" {
  cluster_id = linode_lke_cluster.cluster.id
  type       = "g6-standard-2"
  autoscaler = { min = 1, max = 4 }
  labels     = { workload = "batch" }
  taints     = [{ key = "workload", value = "batch", effect = "NoSchedule" }]
}

output "kubeconfig" {
  value     = linode_lke_cluster.cluster.kubeconfig
  sensitive = true
}
