// Picks the Terraform resource for an object by the provider that its stack has.
import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import type { Carrier, KindTable, ObjectOptions } from "./carrier.js";
import { KUBECTL_CARRIER } from "./kubectl-carrier.js";
import { kubernetesCarrier } from "./kubernetes-carrier.js";
import { notesOf, providersNamed, type StackNotes } from "./stack-notes.js";

/** A stack may have another kubectl provider for resources of its own, so that does not outrank the Kubernetes one. */
function routeOf(scope: Construct): NonNullable<StackNotes["route"]> {
  const has = (name: string): boolean => providersNamed(scope, name).length > 0;
  const isKubectl = notesOf(scope).kubectlProviders.length > 0 || (has("kubectl") && !has("kubernetes"));
  return isKubectl ? "kubectl" : "kubernetes";
}

function settledRoute(scope: Construct): StackNotes["route"] {
  const notes = notesOf(scope);
  if (notes.route) return notes.route;
  const route = (notes.route = routeOf(scope));
  const late =
    "Create the stack's providers before its Kubernetes objects, whose resource type depends on them.";
  TerraformStack.of(scope).node.addValidation({ validate: () => (routeOf(scope) === route ? [] : [late]) });
  return route;
}

export function carrierFor(scope: Construct, table: KindTable, { provider }: ObjectOptions): Carrier {
  const route = provider?.terraformResourceType ?? settledRoute(scope);
  return route === "kubectl" ? KUBECTL_CARRIER : kubernetesCarrier(table);
}
