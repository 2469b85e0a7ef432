import type { ObjectType, Resource } from "./types.js";

export interface TerraformModel {
  readonly family: "terraform";
  readonly types: readonly ObjectType[];
  readonly resources: readonly Resource<unknown>[];
}
