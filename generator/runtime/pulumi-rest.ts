import * as pulumi from "@pulumi/pulumi";
import { PLUGIN_DOWNLOAD_URL, PLUGIN_VERSION } from "./rest/pulumi/tokens.js";
import { providerClass, type ProviderClass, type ProviderSettings } from "./pulumi/provider-class.js";
import { registerForReferences, type PackageContents } from "./pulumi/references.js";
import { resourceClass, type Args, type ResourceClass, type ResourceTable } from "./pulumi/resource-class.js";

export interface RestSdk {
  readonly resource: (table: ResourceTable) => ResourceClass;
  readonly provider: (settings: ProviderSettings) => ProviderClass;
  readonly invoke: (token: string) => (args?: Args, opts?: pulumi.InvokeOptions) => Promise<unknown>;
  readonly invokeOutput: (
    token: string,
  ) => (args?: Args, opts?: pulumi.InvokeOutputOptions) => pulumi.Output<unknown>;
}

const defaults = { version: PLUGIN_VERSION, pluginDownloadURL: PLUGIN_DOWNLOAD_URL };

/** The class and function makers of one package. */
export function createSdk(contents: PackageContents): RestSdk {
  registerForReferences(contents);
  return {
    resource: (table) => resourceClass(table, { defaults, getTakesState: true }),
    provider: (settings) => providerClass(contents.plugin, settings, defaults),
    invoke: (token) => (args, opts) =>
      pulumi.runtime.invoke(token, { ...args }, pulumi.mergeOptions(defaults, opts)),
    invokeOutput: (token) => (args, opts) =>
      pulumi.runtime.invokeOutput(token, { ...args }, pulumi.mergeOptions(defaults, opts)),
  };
}
