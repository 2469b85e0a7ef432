import type { ObjectType, Resource } from "./types.js";

export interface RestModel {
  readonly family: "rest";
  readonly types: readonly ObjectType[];
  readonly resources: readonly Resource<unknown>[];
}
