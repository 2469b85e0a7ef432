import { SpecsmithError } from "./diagnostics.js";
import type { Documented } from "./types.js";

export type Layer = "list" | "set" | "map";
export type Primitive = "string" | "number" | "boolean" | "any";

/** An index into a model's `shapes`. */
export type ShapeId = number;

/** Collections around an element, outermost first. Terraform's `dynamic` is a map of `any`. */
export interface ValueType<Element = Primitive | ShapeId> {
  readonly layers: readonly Layer[];
  readonly element: Element;
}

/** The names that a member takes in a class. */
export interface MemberNames {
  readonly name: string;
  readonly putName: string;
  readonly resetName: string;
  readonly inputName: string;
}

/** An attribute or a nested block. */
export interface TerraformMember extends Documented, MemberNames {
  readonly wireName: string;
  readonly type: ValueType;
  readonly input: "required" | "optional" | "none";
  readonly writeOnly: boolean;
}

/** How a struct sits in its parent. */
export interface Placement {
  /** A nested block, an attribute with a `nested_type`, or an attribute whose type is an object. */
  readonly syntax: "block" | "nested" | "object";
  readonly layers: readonly Layer[];
  /** A list or set of at most one block, which programs treat as the block itself. */
  readonly singleton: boolean;
  /** Whether a token can stand for the whole struct. */
  readonly takesToken: boolean;
}

/** What structs with equal members, at every depth, have in common. */
export interface Shape extends Placement {
  /** The name, in Pascal case, of the first member to have this shape. */
  readonly label: string;
  readonly members: readonly TerraformMember[];
}

/** A shape under the public name that one position in a resource gives it. */
export interface Struct {
  readonly name: string;
  readonly shape: ShapeId;
}

export type TerraformMode = "resource" | "data" | "ephemeral" | "provider";

export interface TerraformResource extends Documented {
  /** The class name. */
  readonly name: string;
  readonly configName: string;
  readonly folder: string;
  /** The name under which the package's root exports the folder. */
  readonly namespace: string;
  readonly binding: { readonly type: string; readonly mode: TerraformMode };
  readonly members: readonly (TerraformMember & { readonly structName?: string })[];
  /** Children come before their parents. */
  readonly structs: readonly Struct[];
}

export interface FunctionParameter {
  readonly name: string;
  readonly type: ValueType<Primitive>;
  readonly nullable: boolean;
}

export interface ProviderFunction extends Documented {
  readonly name: string;
  readonly wireName: string;
  readonly parameters: readonly FunctionParameter[];
  readonly variadic?: FunctionParameter;
  readonly result: ValueType<Primitive>;
}

export interface ProviderAddress {
  readonly host?: string;
  readonly namespace?: string;
  readonly name: string;
  readonly version?: string;
}

export interface TerraformModel {
  readonly family: "terraform";
  /** `host` is absent for the public registries. */
  readonly provider: ProviderAddress;
  /** The provider lies in the package, and no registry has it. */
  readonly bundled?: boolean;
  /** The package's name where the user gives none. */
  readonly defaultName: string;
  readonly shapes: readonly Shape[];
  /** The provider's own configuration is the last one. */
  readonly resources: readonly TerraformResource[];
  readonly functions?: { readonly className: string; readonly items: readonly ProviderFunction[] };
}

/** Terraform and OpenTofu each assume their own, so a package that names neither serves both. */
export const PUBLIC_REGISTRIES: readonly string[] = ["registry.terraform.io", "registry.opentofu.org"];

const ADDRESS =
  /^(?:(?:(?<host>[a-z0-9][a-z0-9.-]*(?::\d+)?)\/)?(?<namespace>[\w-]+)\/)?(?<name>[a-z0-9][\w-]*)(?:@v?(?<version>\d+\.\d+\.\d+(?:[-+][\w.+-]+)?))?$/i;

/** Reads `[[HOST/]NAMESPACE/]NAME[@VERSION]`. */
export function parseProviderAddress(text: string, file?: string): ProviderAddress {
  const { host, namespace, name, version } = ADDRESS.exec(text)?.groups ?? {};
  if (name === undefined) {
    throw new SpecsmithError({
      code: "provider-address",
      file,
      message: `"${text}" does not name a Terraform provider.`,
      fix: "Write NAMESPACE/NAME@VERSION with an exact version, as in hashicorp/kubernetes@2.37.1.",
    });
  }
  return {
    host: host?.toLowerCase(),
    namespace: namespace?.toLowerCase(),
    name: name.toLowerCase(),
    version,
  };
}

/** The address as `required_providers` takes it. */
export function providerSource({ host, namespace, name }: ProviderAddress): string {
  return [host, namespace, name].filter(Boolean).join("/");
}

/** What a collection adds to the name of its element's class. */
export function layerSuffix(layer: Layer): string {
  return layer === "map" ? "Map" : "List";
}

/** The suffixes of the collection classes around a struct, innermost first: "Map", then "MapList". */
export function collectionSuffixes(layers: readonly Layer[], singleton: boolean): string[] {
  let suffix = "";
  return singleton ? [] : layers.toReversed().map((layer) => (suffix += layerSuffix(layer)));
}
