// The overrides file, once schemas/overrides.schema.json has accepted it. docs/overrides.md explains each key.
import type { JsonObject } from "../../../load/document.js";
import type { Json, Paging, ResponseMatch } from "../../../model/rest-api.js";
import type { Property, Scalar } from "../../../model/types.js";

type Named<Value> = Readonly<Record<string, Value>>;

/** Says in which versions of the document an entry must find what it names. */
export interface Versioned {
  readonly since?: string;
  readonly until?: string;
  readonly optional?: boolean;
}

export interface Described {
  readonly description?: string;
  readonly deprecated?: string;
}

export interface FieldOverride
  extends Versioned, Described, Partial<Pick<Property, "name" | "input" | "output" | "secret">> {
  readonly drop?: boolean;
  readonly add?: boolean;
  readonly schema?: JsonObject;
  readonly typeName?: string;
  readonly masked?: boolean;
  readonly set?: boolean;
  readonly rewritten?: boolean;
  readonly ignoreCase?: boolean;
  readonly readAt?: string;
  readonly trueFor?: readonly Scalar[];
  readonly lift?: boolean;
  readonly enabledBy?: string;
  readonly default?: Json;
  readonly defaultFrom?: string;
  readonly clear?: Json;
  readonly keepSlashes?: boolean;
  readonly idUpTo?: string;
}

export interface RequestOverride {
  readonly request: string;
  readonly body?: readonly string[] | Named<Json>;
  readonly query?: Named<Scalar>;
  readonly unwrap?: string;
  readonly contentType?: string;
}

export interface WaitOverride {
  readonly field: string;
  readonly ready?: readonly (Scalar | null)[];
  readonly pending?: readonly (Scalar | null)[];
  readonly failed?: readonly (Scalar | null)[];
  readonly request?: string;
}

export interface TaskOverride extends Partial<WaitOverride> {
  readonly id?: string;
  readonly url?: string;
}

export type Merges = Readonly<Record<"put" | "remove", Named<Json>>>;

export type WaitsOverride = "none" | WaitOverride | readonly ("none" | WaitOverride)[];

export interface ActionOverride extends RequestOverride, Versioned {
  readonly on: readonly string[];
  readonly when?: "had" | "has";
  readonly beforeDelete?: boolean;
  readonly wait?: WaitsOverride;
}

export interface ReadOverride extends Versioned {
  readonly request: string;
  readonly fields: Named<string>;
  readonly absentOn?: readonly number[];
}

export interface PagingOverride {
  readonly kind: Paging["kind"] | "none";
  readonly parameter?: string;
  readonly first?: number;
  readonly pagesAt?: string;
  readonly totalAt?: string;
  readonly nextAt?: string;
  readonly itemAt?: string;
}

export type Stage = "create" | "read" | "update" | "delete";

export interface ResourceOverride
  extends Versioned, Described, Partial<Record<Stage | "find", string | RequestOverride>> {
  readonly path?: string;
  readonly id?: string | readonly string[];
  readonly adopt?: boolean;
  readonly contested?: boolean;
  readonly itemOf?: string;
  readonly list?: string;
  readonly merges?: Merges;
  readonly unwrap?: string;
  readonly updates?: "partial" | "inputs" | "whole";
  readonly task?: "none" | TaskOverride;
  readonly lock?: string;
  readonly existing?: "never" | "likely";
  readonly uniqueBy?: readonly string[];
  readonly identity?: readonly string[];
  readonly patience?: string;
  readonly fields?: Named<FieldOverride>;
  readonly replaceOn?: readonly string[];
  readonly createOnly?: readonly string[];
  readonly ignoreChangesOn?: readonly string[];
  readonly updatable?: readonly string[];
  readonly atLeastOneOf?: readonly (readonly string[])[];
  readonly actions?: readonly ActionOverride[];
  readonly reads?: readonly ReadOverride[];
  readonly wait?: WaitsOverride;
  readonly waitUntilGone?: boolean;
  readonly goneWhen?: Named<readonly (Scalar | null)[]>;
  readonly goneOn?: readonly ResponseMatch[];
  readonly deleteBeforeReplace?: boolean;
  readonly timeouts?: Named<string>;
}

export interface FunctionOverride extends Versioned, Described {
  readonly path?: string;
  readonly into?: string;
  readonly listAt?: string;
  readonly unwrap?: string;
  readonly args?: Named<FieldOverride>;
  readonly fields?: Named<FieldOverride>;
  readonly like?: string;
  readonly findBy?: readonly string[];
  readonly filters?: boolean;
  readonly paging?: PagingOverride;
  readonly reads?: readonly ReadOverride[];
}

export interface SettingOverride {
  readonly parameter?: string;
  readonly env?: readonly string[];
  readonly default?: string;
  readonly secret?: boolean;
  readonly description?: string;
}

export interface AuthOverride extends Partial<
  Record<"scheme" | "header" | "query" | "prefix" | "tokenUrl", string>
> {
  readonly scopes?: string | readonly string[];
}

export interface Defaults
  extends
    Pick<ResourceOverride, "unwrap" | "updates" | "task" | "lock" | "existing" | "patience">,
    Pick<FunctionOverride, "paging" | "filters"> {
  readonly typeNames?: "definition" | "path";
  readonly infer?: readonly ("resources" | "functions")[];
  readonly stripFromDocs?: readonly string[];
}

export interface OverridesFile {
  readonly name?: string;
  readonly provider?: {
    readonly url?: string;
    readonly basePath?: string;
    readonly auth?: AuthOverride;
    readonly settings?: Named<SettingOverride>;
    readonly retryOn?: readonly ResponseMatch[];
    readonly parallel?: number;
  };
  readonly defaults?: Defaults;
  readonly exclude?: readonly string[];
  readonly resources?: Named<string | ResourceOverride>;
  readonly functions?: Named<string | FunctionOverride>;
}
