import type { ApiField, ApiFunction, ApiResource, RestApi, Setting } from "./rest-api.js";
import type { Documented, ObjectType, Property, Resource } from "./types.js";

/** Why something is taken to be true of an API. */
export interface Grounds {
  readonly origin: "document" | "overrides" | "guess";
  /** For the overrides, the key that says so. */
  readonly reason: string;
}

export interface RestField extends Property, Omit<ApiField, keyof Property> {
  readonly grounds?: Partial<Record<"secret" | "set", Grounds>>;
}

export interface RestType extends ObjectType {
  readonly properties: readonly RestField[];
}

export type ResourceGrounds = Partial<
  Record<
    | "create"
    | "read"
    | "update"
    | "delete"
    | "envelope"
    | "sends"
    | "task"
    | "ready"
    | "lock"
    | "singleton"
    | "identity"
    | "existing"
    | "replaceOn"
    | "paging",
    Grounds
  >
> & {
  /** Parallel to the parts of the id. */
  readonly id: readonly Grounds[];
};

export interface RestResource extends Resource<ApiResource> {
  readonly argsName: string;
  readonly stateName: string;
  readonly grounds: ResourceGrounds;
}

export interface RestFunction extends Documented {
  readonly name: string;
  readonly file: string;
  /** The twin that takes inputs and gives an output. */
  readonly outputName: string;
  readonly argsName: string;
  readonly outputArgsName: string;
  readonly resultName: string;
  readonly selectors: readonly string[];
  readonly binding: ApiFunction;
  readonly grounds: Partial<Record<"envelope" | "paging", Grounds>>;
}

export interface RestSetting extends Setting, Documented {}

export interface Connection extends Pick<RestApi, "server" | "credentials" | "retryOn" | "parallel"> {
  readonly settings: readonly RestSetting[];
  /** Parallel to `credentials`. */
  readonly grounds: readonly Grounds[];
}

/** An operation that serves no resource and no function. */
export interface LeftOut {
  /** As in "POST /buckets/{name}/flush". */
  readonly operation: string;
  readonly reason: string;
  /** The overrides ask for it to be left out. */
  readonly intended?: boolean;
}

export interface RestModel {
  readonly family: "rest";
  /** The Pulumi package's name. */
  readonly name: string;
  /** The npm name, where the user gives none. */
  readonly defaultName: string;
  readonly title: string;
  readonly connection: Connection;
  /** What goes between the URL and the document's own paths, with settings' names in braces. */
  readonly clientBasePath: string;
  /** Only those that `resources` and `functions` reach. Their own top-level types are among them. */
  readonly types: readonly RestType[];
  /** Sorted by name, as are `functions`. */
  readonly resources: readonly RestResource[];
  readonly functions: readonly RestFunction[];
  readonly leftOut: readonly LeftOut[];
}

/** The form of a resource's import id, as in "clusterId,poolId"; "" where it has no parts. */
export function importIdOf({ id }: ApiResource): string {
  return id.map(({ name }) => name).join(",");
}
