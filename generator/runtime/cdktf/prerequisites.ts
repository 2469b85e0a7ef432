// Puts a Namespace before what is in it, and a CRD before its objects, as the kubectl provider can make both in one run.
import type { TerraformResource } from "cdktf";
import { isKind, metadataOf, type Owner } from "./carrier.js";
import { notesOf } from "./stack-notes.js";
import type { Values } from "./tables.js";

function isCrd(owner: Owner): boolean {
  return isKind(owner, "apiextensions.k8s.io/v1", "CustomResourceDefinition");
}

function keyOf({ provider }: Owner, ...parts: readonly unknown[]): string {
  return [provider?.alias, ...parts].join(" ");
}

export function offer(owner: Owner): void {
  const { group, names } = (owner.written.spec ?? {}) as Values;
  const { prerequisites } = notesOf(owner);
  if (isKind(owner, "v1", "Namespace")) prerequisites.set(keyOf(owner, metadataOf(owner).name), owner);
  if (isCrd(owner)) prerequisites.set(keyOf(owner, group, (names as Values | undefined)?.kind), owner);
}

export function prerequisitesOf(owner: Owner): TerraformResource[] {
  const { apiVersion, kind } = owner.written;
  const { namespace } = metadataOf(owner);
  const keys = [
    keyOf(owner, String(apiVersion).split("/")[0], kind),
    ...(namespace ? [keyOf(owner, namespace)] : []),
  ];
  return keys.flatMap((key) => notesOf(owner).prerequisites.get(key) ?? []);
}
