swagger: "2.0"
info: { title: Kubernetes, version: v1.36.0 }
paths: {}
definitions:
  io.k8s.api.certificates.v1beta1.PodCertificateRequest:
    description: Asks a signer for a certificate on behalf of a pod.
    type: object
    required: [spec]
    x-kubernetes-group-version-kind: [{ group: certificates.k8s.io, version: v1beta1, kind: PodCertificateRequest }]
    properties:
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      spec: { $ref: "#/definitions/io.k8s.api.certificates.v1beta1.PodCertificateRequestSpec" }
      status: { $ref: "#/definitions/io.k8s.api.certificates.v1beta1.PodCertificateRequestStatus" }
  io.k8s.api.certificates.v1beta1.PodCertificateRequestSpec:
    type: object
    required: [signerName]
    properties:
      signerName: { type: string }
  io.k8s.api.certificates.v1beta1.PodCertificateRequestStatus:
    type: object
    properties:
      certificateChain: { type: string }
  io.k8s.api.scheduling.v1alpha2.Workload:
    description: Pods that are placed together.
    type: object
    x-kubernetes-group-version-kind: [{ group: scheduling.k8s.io, version: v1alpha2, kind: Workload }]
    properties:
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      spec: { $ref: "#/definitions/io.k8s.api.scheduling.v1alpha2.WorkloadSpec" }
  io.k8s.api.scheduling.v1alpha2.WorkloadSpec:
    type: object
    properties:
      budget: { type: object, additionalProperties: { $ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity" } }
      minimum: { $ref: "#/definitions/io.k8s.apimachinery.pkg.util.intstr.IntOrString" }
      parts: { type: array, items: { $ref: "#/definitions/io.k8s.api.scheduling.v1alpha2.WorkloadSpec" } }
      partsByName: { type: object, additionalProperties: { $ref: "#/definitions/io.k8s.api.scheduling.v1alpha2.WorkloadSpec" } }
  io.k8s.api.core.v1.Secret:
    type: object
    x-kubernetes-group-version-kind: [{ group: "", version: v1, kind: Secret }]
    properties:
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      data: { type: object, additionalProperties: { type: string } }
  io.k8s.api.authentication.v1.TokenReview:
    description: A request that is never stored, and so gets no class.
    type: object
    x-kubernetes-group-version-kind: [{ group: authentication.k8s.io, version: v1, kind: TokenReview }]
    properties:
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
  io.k8s.apimachinery.pkg.api.resource.Quantity: { type: string }
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: { type: string, format: int-or-string }
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    properties:
      name: { type: string }
      labels: { type: object, additionalProperties: { type: string } }
