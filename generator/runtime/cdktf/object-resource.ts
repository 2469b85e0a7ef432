import { TerraformResource, type IResolvable, type TerraformMetaArguments } from "cdktf";
import type { Construct } from "constructs";
import type { FieldTable } from "../../model/live-object.js";
import { hclBody, type BlockNames } from "./hcl.js";
import { asLiteral } from "./literal-text.js";
import { completeMetadata, metadataFault, type Scope } from "./object-metadata.js";
import { reference, type Path } from "./references.js";
import type { Values } from "./tables.js";

export interface KindTable {
  readonly name: string;
  /** Both are absent for the class that takes any kind. */
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly scope?: Scope;
  readonly writableStatus?: boolean;
  readonly fields: FieldTable;
}

export type ObjectOptions = TerraformMetaArguments & Values;

export interface ObjectInput {
  readonly table: KindTable;
  readonly object: Values;
  readonly options: ObjectOptions;
}

/** By this the framework checks that the stack has a provider. */
export const KUBERNETES_PROVIDER = { providerName: "kubernetes" } as const;

/** A Terraform resource that holds one Kubernetes object. */
export abstract class ObjectResource extends TerraformResource {
  protected readonly input: ObjectInput;
  protected abstract readonly blocks: BlockNames;

  constructor(scope: Construct, id: string, terraformResourceType: string, input: ObjectInput) {
    super(scope, id, {
      ...input.options,
      terraformResourceType,
      terraformGeneratorMetadata: KUBERNETES_PROVIDER,
    });
    this.input = input;
    const { table, object } = input;
    for (const key of ["apiVersion", "kind"] as const) {
      const [fixed, given] = [table[key], object[key]];
      if (fixed && given !== undefined && given !== fixed)
        this.refuse(`must have the ${key} ${fixed}, not ${String(given)}.`);
    }
    const fault = metadataFault(object.metadata, table.scope);
    if (fault) this.refuse(fault);
  }

  /** The resource's own arguments, given the object with its metadata complete. */
  protected abstract argumentsFor(object: Values): Values;

  /** The token for a field of the live object. */
  protected abstract locate(path: Path): IResolvable;

  protected refuse(fault: string): never {
    throw new Error(`The ${this.input.table.name} at ${this.node.path} ${fault}`);
  }

  get object(): unknown {
    return reference(this.input.table.fields, (path) => this.locate(path));
  }

  protected override synthesizeAttributes(): Values {
    const { table, object } = this.input;
    const { apiVersion = table.apiVersion, kind = table.kind, metadata, ...rest } = object;
    const complete = { apiVersion, kind, metadata: completeMetadata(this, metadata, table.scope), ...rest };
    return asLiteral(this.argumentsFor(complete)) as Values;
  }

  /** These become HCL only in `toHclTerraform`, once the user's overrides are merged into them. */
  protected override synthesizeHclAttributes(): Values {
    return this.synthesizeAttributes();
  }

  override toHclTerraform(): unknown {
    const fragment = super.toHclTerraform();
    const body: Values | undefined = fragment.resource?.[this.terraformResourceType][this.friendlyUniqueId];
    if (!body) return fragment;
    const own = new Set([...Object.keys(this.synthesizeAttributes()), ...Object.keys(this.blocks)]);
    Object.assign(body, hclBody(Object.fromEntries([...own].map((name) => [name, body[name]])), this.blocks));
    return fragment;
  }
}
