import type { RestField, RestFunction, RestResource } from "../../model/rest.js";

/** The name of a field, from the fields on the way to it. */
export type PathName = (trail: readonly Pick<RestField, "name" | "wireName">[]) => string;

export interface MemberNames {
  /** What programs know it by, under the engine's word for that. */
  readonly known: Readonly<Record<string, string>>;
  readonly path: PathName;
}

/** What an engine's programs call the parts of a model. */
export interface Naming {
  readonly provider: string;
  readonly setting: (name: string) => string;
  readonly resource: (resource: RestResource) => MemberNames;
  readonly function: (fn: RestFunction) => MemberNames;
}
