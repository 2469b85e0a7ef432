defaults: { updates: partial, typeNames: path, infer: [] }
resources:
  LkeNodePool:
    path: /lke/clusters/{clusterId}/pools
    wait: { field: nodes.status, pending: [not_ready] }
    replaceOn: [type]
    updatable: [tags, k8s_version, update_strategy]
    atLeastOneOf: [[count, autoscaler]]
    fields:
      count: { name: nodeCount, defaultFrom: autoscaler.min, clear: keep }
      autoscaler: { enabledBy: enabled, output: maybe }
      disks: { drop: true }
      labels: { schema: { type: object, additionalProperties: { type: string } } }
      taints: { set: true, output: maybe }
      nodes.instance_id: { schema: { type: integer } }
      disk_encryption: { add: true, schema: { type: string } }
      k8s_version: &added { add: true, schema: { type: string }, input: optional, output: always, clear: keep }
      update_strategy: *added
functions:
  getLkeNodePools: { path: "/lke/clusters/{clusterId}/pools", into: pools, filters: true }
