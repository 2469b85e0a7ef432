// Reads an object back whole, once it has been applied.
import { TerraformDataSource, type IResolvable, type TerraformProvider } from "cdktf";
import { metadataOf, type Owner } from "./carrier.js";
import { hclBody, hclNames } from "./hcl.js";
import type { Values } from "./tables.js";

const ID = "live";

export interface Lookup {
  readonly type: "kubernetes_resource" | "kubernetes_secret_v1";
  readonly provider: TerraformProvider | undefined;
  readonly body: Values;
}

class Readback extends TerraformDataSource {
  readonly #body: Values;

  constructor(owner: Owner, { type, provider, body }: Lookup) {
    super(owner, ID, {
      terraformResourceType: type,
      terraformGeneratorMetadata: { providerName: "kubernetes" },
      provider,
      dependsOn: [owner],
    });
    this.#body = body;
  }

  protected override synthesizeAttributes(): Values {
    return this.#body;
  }

  protected override synthesizeHclAttributes(): Values {
    return hclBody(this.#body, { metadata: {} });
  }

  override toHclTerraform(): unknown {
    const fragment = super.toHclTerraform();
    const body: Values = fragment.data[this.terraformResourceType][this.friendlyUniqueId];
    body.depends_on = hclNames(this.dependsOn ?? []);
    body.provider &&= { value: body.provider, type: "reference" };
    return fragment;
  }
}

export function isNamespaced(owner: Owner): boolean {
  return owner.table.scope === "Namespaced" || metadataOf(owner).namespace !== undefined;
}

/** An attribute of the owner's data source, which the first use adds to the stack. */
export function readBack(owner: Owner, attribute: string, lookup: () => Lookup): IResolvable {
  if (owner.count !== undefined || owner.forEach)
    owner.refuse("has count or forEach, so there is no one object whose live fields could be read.");
  const source = (owner.node.tryFindChild(ID) as Readback | undefined) ?? new Readback(owner, lookup());
  return source.interpolationForAttribute(attribute);
}
