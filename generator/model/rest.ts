import type { ApiField, ApiFunction, ApiResource, RestApi, Setting } from "./rest-api.js";
import type { Documented, ObjectType, Property, Resource } from "./types.js";

export interface RestField extends Property, Omit<ApiField, keyof Property> {}

export interface RestType extends ObjectType {
  readonly properties: readonly RestField[];
}

export interface RestResource extends Resource<ApiResource> {
  readonly argsName: string;
  readonly stateName: string;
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
}

export interface RestSetting extends Setting, Documented {}

export interface Connection extends Pick<RestApi, "server" | "credentials" | "retryOn" | "parallel"> {
  readonly settings: readonly RestSetting[];
}

/** An operation that serves no resource and no function. */
export interface LeftOut {
  /** As in "POST /buckets/{name}/flush". */
  readonly operation: string;
  readonly reason: string;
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
