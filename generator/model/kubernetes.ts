import type { EnumType, ObjectType, Resource, TypeId } from "./types.js";

/** A class that is derived from a kind, with the name of its arguments. */
export interface DerivedClass {
  readonly name: string;
  readonly file: string;
  readonly argsName: string;
}

export interface KubernetesBinding {
  /** "" for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  /** `group/version`, with `core` or `meta` in place of an empty group. Pulumi's tokens are made from it. */
  readonly groupVersion: string;
  /** Undefined where the input does not say. */
  readonly scope: "Namespaced" | "Cluster" | undefined;
  /** Whether a CRD defines the kind, as opposed to Kubernetes itself. */
  readonly custom: boolean;
  /** Its CRD declares no field. */
  readonly schemaless?: boolean;
  /** Whether users write the top-level `status`, which otherwise belongs to a controller. */
  readonly writableStatus: boolean;
  /** Other values of `groupVersion` under which the same objects are, or were, served. */
  readonly aliases: readonly string[];
  /** Free names for the constructor's arguments: `argsName` in Pulumi, `configName` in CDKTF. */
  readonly argsName: string;
  readonly configName: string;
  /** Absent where a real kind has taken its name. */
  readonly patch?: DerivedClass;
  readonly list?: DerivedClass & { readonly kind: string; readonly type: TypeId };
}

export type KubernetesResource = Resource<KubernetesBinding>;

/** In a resource's own type, `apiVersion` and `kind` are constants. `name` always equals `wireName`. */
export interface KubernetesModel {
  readonly family: "kubernetes";
  readonly types: readonly ObjectType[];
  readonly enums: readonly EnumType[];
  /** Sorted by module, then name. */
  readonly resources: readonly KubernetesResource[];
  readonly objectMeta: TypeId;
  /** The module for classes that take any kind, in a package of built-in kinds. */
  readonly untypedModule?: string;
  /** The package's name where the user gives none. */
  readonly defaultName: string;
}

export function apiVersionOf({ group, version }: { group: string; version: string }): string {
  return group === "" ? version : `${group}/${version}`;
}
