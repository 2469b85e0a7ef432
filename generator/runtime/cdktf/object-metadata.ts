import { Fn, TerraformStack, Token } from "cdktf";
import type { Construct } from "constructs";
import type { Values } from "./tables.js";

export type Scope = "Namespaced" | "Cluster" | undefined;

/** Registered, so that one setting serves every generated package in a program. */
const DEFAULT_NAMESPACE = Symbol.for("specsmith/defaultNamespace");

export function setDefaultNamespace(scope: Construct, namespace: string): void {
  Reflect.set(TerraformStack.of(scope), DEFAULT_NAMESPACE, namespace);
}

/** Whether the whole value is one token, so that its fields are known only to Terraform. */
export function isOpaque(value: unknown): boolean {
  return Token.isUnresolved(value) || Object.keys(value ?? {}).some((key) => key.startsWith("&{TfToken["));
}

/** What Terraform would refuse in an object's metadata, where anything is. */
export function metadataFault(metadata: unknown, scope: Scope): string | undefined {
  if (isOpaque(metadata)) return undefined;
  const { name, generateName, namespace } = (metadata ?? {}) as Values;
  if (!name && !generateName) return "needs metadata.name.";
  return scope === "Cluster" && namespace
    ? "is cluster-scoped, so it cannot have metadata.namespace."
    : undefined;
}

/** Fills in what `kubernetes_manifest` demands and the API server would not: a namespace and a name. */
export function completeMetadata(construct: Construct, metadata: unknown, scope: Scope): unknown {
  const fallback: unknown = Reflect.get(TerraformStack.of(construct), DEFAULT_NAMESPACE) ?? "default";
  if (isOpaque(metadata)) {
    return scope === "Namespaced" ? Token.asAny(Fn.merge([{ namespace: fallback }, metadata])) : metadata;
  }
  const given = metadata as Values;
  return {
    ...given,
    // The construct's address makes a suffix that is the same in every run.
    name: given.name || `${String(given.generateName)}${construct.node.addr.slice(2, 7)}`,
    namespace: given.namespace || (scope === "Namespaced" ? fallback : undefined),
  };
}
