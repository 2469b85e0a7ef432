apiVersion: queue.example.com/v1
kind: Topic
metadata: { name: orders, namespace: queues }
spec: { partitions: 2, compact: false, note: null }
---
apiVersion: v1
kind: Namespace
metadata: { name: queues }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: topics.queue.example.com }
spec:
  group: queue.example.com
  scope: Namespaced
  names: { kind: Topic, plural: topics }
  versions:
    - name: v1beta1
      served: true
      storage: false
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                partitions: { type: integer }
                compact: { type: boolean, nullable: false }
                note: { type: string, nullable: true, default: none }
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                partitions: { type: integer }
                compact: { type: boolean, nullable: false }
                note: { type: string, nullable: true, default: none }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: queue-operator, namespace: queues }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: queue-operator }
rules: [{ apiGroups: [queue.example.com], resources: [topics], verbs: [get, list, watch] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: queue-operator }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: queue-operator }
subjects: [{ kind: ServiceAccount, name: queue-operator, namespace: queues, apiGroup: "" }]
---
apiVersion: v1
kind: Secret
metadata: { name: queue-keys, namespace: queues }
stringData: { key-2: made-up }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: queue-operator, namespace: queues }
spec:
  selector: { matchLabels: { app: queue-operator } }
  template:
    metadata: { labels: { app: queue-operator }, creationTimestamp: null }
    spec:
      serviceAccountName: queue-operator
      containers:
        - name: operator
          image: queue-operator:2
          env: [{ name: WATCH, value: "" }]
          resources: { limits: { cpu: 0.5, memory: 1.5Gi } }
