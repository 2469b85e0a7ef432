import { untypedClass } from "./pulumi/custom-resource.js";
import { providerClass, type ProviderClass, type ProviderSettings } from "./pulumi/provider-class.js";
import { registerForReferences, type PackageContents } from "./pulumi/references.js";
import { resourceClass, type ResourceClass, type ResourceTable } from "./pulumi/resource-class.js";
import { refuseUndeliverable } from "./pulumi/undeliverable.js";

export interface KubernetesSdk {
  readonly resource: (table: ResourceTable) => ResourceClass;
  readonly provider: (settings: ProviderSettings) => ProviderClass;
  readonly untyped: (suffix: "" | "Patch") => unknown;
}

const PLUGIN = "kubernetes";

/** The class makers of one package. `version` selects the release of the official plugin that serves it. */
export function createSdk(version: string, contents: Omit<PackageContents, "plugin">): KubernetesSdk {
  const defaults = { version };
  registerForReferences({ plugin: PLUGIN, ...contents });
  return {
    resource: (table) => resourceClass(table, { defaults, check: refuseUndeliverable }),
    provider: (settings) => providerClass(PLUGIN, settings, defaults),
    untyped: (suffix) => untypedClass(suffix, defaults),
  };
}
