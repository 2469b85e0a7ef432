// Which namespace each object goes in.
import CLUSTER_SCOPED from "../../schemas/kubernetes/cluster-scoped.json";
import { asObject } from "../load/document.js";
import type { KindClass } from "./catalogue.js";
import { isCrd, textOf, type Manifest } from "./manifests.js";

function scopeKey(group: string | undefined, kind: string | undefined): string {
  return group ? `${group}/${kind}` : String(kind);
}

/** A Pulumi SDK does not say which kinds have no namespace, but Kubernetes' own are known, and so are the input's. */
export function clusterScopes(
  manifests: readonly Manifest[],
): (manifest: Manifest, kindClass: KindClass) => boolean {
  const defined = manifests.filter(isCrd).flatMap(({ value }) => {
    const { scope, group, names } = asObject(value.spec);
    return textOf(scope) === "Cluster" ? scopeKey(textOf(group), textOf(asObject(names).kind)) : [];
  });
  const keys = new Set([...CLUSTER_SCOPED, ...defined]);
  return ({ group, kind }, { clusterScoped }) => clusterScoped || keys.has(scopeKey(group, kind));
}

/** An object that names a namespace of its own keeps it. */
export function placedIn(manifest: Manifest, namespace: string | undefined): Manifest {
  if (namespace === undefined || manifest.namespace !== undefined) return manifest;
  const metadata = { ...asObject(manifest.value.metadata), namespace };
  return { ...manifest, namespace, value: { ...manifest.value, metadata } };
}
