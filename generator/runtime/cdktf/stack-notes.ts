// What the constructs of one stack know of each other. Its symbol is registered, so all generated packages share it.
import { TerraformStack, type TerraformProvider, type TerraformResource } from "cdktf";
import type { Construct } from "constructs";

const NOTES = Symbol.for("specsmith/stackNotes");

export interface OwnKubectlProvider extends TerraformProvider {
  /** A Kubernetes provider for the same cluster, as only that can read an object back. */
  readonly reader: TerraformProvider;
}

export interface StackNotes {
  /** The provider of the constructs that name none, from when the first of them was made. */
  route?: "kubernetes" | "kubectl";
  readonly kubectlProviders: OwnKubectlProvider[];
  readonly readers: Set<TerraformProvider>;
  /** The Namespaces and CRDs, by what they offer. */
  readonly prerequisites: Map<string, TerraformResource>;
  /** The addresses that the objects on the kubectl provider would have on the Kubernetes one. */
  readonly formerAddresses: (() => string)[];
}

export function notesOf(scope: Construct): StackNotes {
  const stack = TerraformStack.of(scope);
  const blank = { kubectlProviders: [], readers: new Set(), prerequisites: new Map(), formerAddresses: [] };
  if (!Reflect.has(stack, NOTES)) Reflect.set(stack, NOTES, blank);
  return Reflect.get(stack, NOTES) as StackNotes;
}

/** The providers of this name that the program itself has given the stack. */
export function providersNamed(scope: Construct, name: string): TerraformProvider[] {
  const { readers } = notesOf(scope);
  return TerraformStack.of(scope)
    .allProviders()
    .filter((each) => each.terraformResourceType === name && !readers.has(each));
}
