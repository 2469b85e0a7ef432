import { lowerFirst } from "../../../model/identifiers.js";
import { collectionSuffixes, type Shape } from "../../../model/terraform.js";

/** Everything that is exported for one struct. */
export interface StructNames {
  readonly type: string;
  readonly toJson: string;
  readonly toHcl: string;
  readonly reference: string;
  /** Innermost first. */
  readonly collections: readonly string[];
}

export function structNames(name: string, { layers, singleton }: Shape): StructNames {
  return {
    type: name,
    toJson: `${lowerFirst(name)}ToTerraform`,
    toHcl: `${lowerFirst(name)}ToHclTerraform`,
    reference: `${name}OutputReference`,
    collections: collectionSuffixes(layers, singleton).map((suffix) => name + suffix),
  };
}

/** The class that the getter of a member with this struct returns. */
export function holderName(names: StructNames): string {
  return names.collections.at(-1) ?? names.reference;
}
