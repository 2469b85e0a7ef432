swagger: "2.0"
info: { title: Kubernetes, version: v1.31.0 }
paths: {}
definitions:
  io.k8s.api.coordination.v1alpha1.LeaseCandidate:
    description: A process that asks to hold a lease.
    type: object
    x-kubernetes-group-version-kind: [{ group: coordination.k8s.io, version: v1alpha1, kind: LeaseCandidate }]
    properties:
      apiVersion: { type: string }
      kind: { type: string }
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      spec: { $ref: "#/definitions/io.k8s.api.coordination.v1alpha1.LeaseCandidateSpec" }
  io.k8s.api.coordination.v1alpha1.LeaseCandidateList:
    type: object
    required: [items]
    x-kubernetes-group-version-kind: [{ group: coordination.k8s.io, version: v1alpha1, kind: LeaseCandidateList }]
    properties:
      items: { type: array, items: { $ref: "#/definitions/io.k8s.api.coordination.v1alpha1.LeaseCandidate" } }
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta" }
  io.k8s.api.coordination.v1alpha1.LeaseCandidateSpec:
    type: object
    required: [leaseName]
    properties:
      leaseName: { type: string, description: The lease that is wanted. }
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    properties:
      name: { type: string }
      clusterName: { type: string, description: "Gone from the newer document, and so from the package." }
