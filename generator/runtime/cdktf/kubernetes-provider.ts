import { TerraformProvider, Token } from "cdktf";
import type { Construct } from "constructs";
import { hclBody } from "./hcl.js";
import { KUBERNETES_PROVIDER } from "./object-resource.js";
import type { Values } from "./tables.js";

interface ProviderConfig extends Values {
  readonly alias?: string;
  readonly source?: string;
  readonly version?: string;
  readonly exec?: Values;
}

/** Lets a stack of typed constructs do without the provider's full bindings. */
export class KubernetesProvider extends TerraformProvider {
  readonly #alias: string | undefined;
  /** The framework turns their names into snake case. */
  readonly #settings: Values;

  constructor(scope: Construct, id: string, config: ProviderConfig = {}) {
    const { alias, source = "hashicorp/kubernetes", version = "~> 2.37", exec, ...settings } = config;
    super(scope, id, {
      terraformResourceType: KUBERNETES_PROVIDER.providerName,
      terraformGeneratorMetadata: { ...KUBERNETES_PROVIDER, providerVersionConstraint: version },
      terraformProviderSource: source,
    });
    this.#alias = alias;
    // Within a token, the names of environment variables are safe from that.
    this.#settings = { ...settings, exec: exec && { ...exec, env: exec.env && Token.asAny(exec.env) } };
  }

  override get alias(): string | undefined {
    return this.#alias;
  }

  protected override synthesizeAttributes(): Values {
    return this.#settings;
  }

  protected override synthesizeHclAttributes(): Values {
    return hclBody(this.#settings, { exec: {} });
  }
}
