// The behaviour of typed constructs for Kubernetes kinds. Generated modules hold only tables.
export { kindClass } from "./cdktf/kind-class.js";
export { KubectlProvider, KubernetesProvider } from "./cdktf/providers.js";
export { setDefaultNamespace } from "./cdktf/object-metadata.js";
