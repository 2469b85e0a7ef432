// Let a stack of typed constructs do without a provider's full bindings.
import { delimiter } from "node:path";
import { TerraformProvider, Token } from "cdktf";
import type { Construct } from "constructs";
import { hclBody } from "./hcl.js";
import { notesOf, providersNamed, type OwnKubectlProvider } from "./stack-notes.js";
import type { Values } from "./tables.js";

interface ProviderConfig extends Values {
  readonly alias?: string;
  readonly source?: string;
  readonly version?: string;
  readonly exec?: Values;
}

abstract class ClusterProvider extends TerraformProvider {
  readonly #alias: string | undefined;
  /** The framework turns their names into snake case. */
  readonly #settings: Values;

  constructor(scope: Construct, id: string, providerName: string, config: ProviderConfig) {
    const { alias, source, version, exec, ...settings } = config;
    super(scope, id, {
      terraformResourceType: providerName,
      terraformGeneratorMetadata: { providerName, providerVersionConstraint: version },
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

export class KubernetesProvider extends ClusterProvider {
  constructor(scope: Construct, id: string, config: ProviderConfig = {}) {
    const { source = "hashicorp/kubernetes", version = "~> 2.37" } = config;
    super(scope, id, "kubernetes", { ...config, source, version });
  }
}

/** About 14 s in all. A cluster with several API servers takes 5 s to serve a new CRD. */
const APPLY_RETRIES = 3;

/** The kubeconfig files, as kubectl would pick them. The provider takes a list in KUBECONFIG for one path. */
function withKubeconfig(config: ProviderConfig): ProviderConfig {
  if (config.configPath ?? config.configPaths ?? config.host) return config;
  return {
    ...config,
    configPaths: (process.env.KUBECONFIG || "~/.kube/config").split(delimiter).filter(Boolean),
  };
}

export class KubectlProvider extends ClusterProvider implements OwnKubectlProvider {
  readonly #config: ProviderConfig;
  #reader: TerraformProvider | undefined;

  constructor(scope: Construct, id: string, given: ProviderConfig = {}) {
    const config = withKubeconfig(given);
    const { source = "alekc/kubectl", version = "~> 2.1", configPath, configPaths } = config;
    // The provider's default for `config_path` would win over `config_paths`, and lend its credentials to a `host`.
    const files = { configPath: configPath ?? "", loadConfigFile: Boolean(configPath ?? configPaths) };
    super(scope, id, "kubectl", { applyRetryCount: APPLY_RETRIES, ...config, ...files, source, version });
    this.#config = config;
    notesOf(this).kubectlProviders.push(this);
  }

  get reader(): TerraformProvider {
    if (this.#reader) return this.#reader;
    // A stack has one source and one version for all its providers of a name.
    const [model] = providersNamed(this, "kubernetes");
    const { providerVersion, providerVersionConstraint } = model?.terraformGeneratorMetadata ?? {};
    this.#reader = new KubernetesProvider(this, "reader", {
      ...this.#config,
      applyRetryCount: undefined,
      alias: `${this.alias ?? "kubectl"}_reader`,
      source: model?.terraformProviderSource,
      version: providerVersion ?? providerVersionConstraint,
    });
    notesOf(this).readers.add(this.#reader);
    return this.#reader;
  }
}
