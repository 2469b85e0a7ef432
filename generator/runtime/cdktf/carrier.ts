import type { IResolvable, TerraformMetaArguments, TerraformResource } from "cdktf";
import type { FieldTable } from "../../model/live-object.js";
import type { BlockNames } from "./hcl.js";
import type { Scope } from "./object-metadata.js";
import type { Path } from "./references.js";
import type { Values } from "./tables.js";

export interface KindTable {
  readonly name: string;
  /** Both are absent for the class that takes any kind. */
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly scope?: Scope;
  /** Kubernetes itself defines the kind, and stores it in a form of its own. */
  readonly builtIn?: boolean;
  /** Its CRD declares no field. */
  readonly schemaless?: boolean;
  readonly writableStatus?: boolean;
  readonly secret?: boolean;
  readonly fields: FieldTable;
}

export interface Wait {
  readonly condition?: readonly Values[];
  readonly fields?: Readonly<Record<string, string>>;
  readonly rollout?: unknown;
}

export interface ObjectOptions extends TerraformMetaArguments {
  readonly adopt?: boolean;
  readonly computedFields?: readonly string[];
  readonly fieldManager?: { readonly name?: string; readonly forceConflicts?: unknown };
  readonly timeouts?: { readonly create?: string; readonly update?: string; readonly delete?: string };
  readonly wait?: Wait;
}

/** A construct, as its carrier sees it. */
export interface Owner extends TerraformResource {
  readonly table: KindTable;
  readonly options: ObjectOptions;
  /** The object with its `apiVersion` and `kind`, and its metadata complete. */
  readonly written: Values;
  refuse(fault: string): never;
}

/** The type of Terraform resource that holds an object. */
export interface Carrier {
  readonly type: string;
  readonly providerName: string;
  readonly blocks: BlockNames;
  /** Runs as the construct is made, and throws for what this resource cannot manage. */
  attach(owner: Owner): void;
  /** The resource's own arguments, before their text is escaped and overrides are merged in. */
  argumentsFor(owner: Owner): Values;
  /** Makes the last changes to the resource's whole body. */
  finish?(owner: Owner, body: Values): void;
  /** The token for a field of the live object. */
  locate(owner: Owner, path: Path): IResolvable;
  /** Absent where applying is enough to adopt an object. */
  importId?(owner: Owner): string;
}

export function isKind({ written }: Owner, apiVersion: string, kind: string): boolean {
  return written.apiVersion === apiVersion && written.kind === kind;
}

export function metadataOf({ written }: Owner): Values {
  return written.metadata as Values;
}

/** No supported cluster serves the kinds of these under a second version. */
const SOLE_VERSIONS: ReadonlySet<unknown> = new Set([
  "v1",
  "apiextensions.k8s.io/v1",
  "apps/v1",
  "batch/v1",
  "policy/v1",
  "rbac.authorization.k8s.io/v1",
]);

export function mayChangeVersion({ written }: Owner): boolean {
  return !SOLE_VERSIONS.has(written.apiVersion);
}
