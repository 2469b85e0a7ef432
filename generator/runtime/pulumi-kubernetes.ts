import type { CustomResourceOptions } from "@pulumi/pulumi";
import { untypedClass } from "./pulumi/custom-resource.js";
import { guardCustomKind, refuseList } from "./pulumi/plugin-guards.js";
import { providerClass, type ProviderClass, type ProviderSettings } from "./pulumi/provider-class.js";
import { registerForReferences, type PackageContents } from "./pulumi/references.js";
import { resourceClass, type Args, type ResourceClass, type ResourceTable } from "./pulumi/resource-class.js";
import { refuseUndeliverable } from "./pulumi/undeliverable.js";

export interface KubernetesSdk {
  readonly resource: (table: ResourceTable) => ResourceClass;
  readonly provider: (settings: ProviderSettings) => ProviderClass;
  readonly untyped: (suffix: "" | "Patch") => unknown;
}

const PLUGIN = "kubernetes";

function guard({ token, open, list }: ResourceTable, inputs: Args, opts: CustomResourceOptions): Args {
  refuseUndeliverable(inputs, token);
  // With either option, the object is only read.
  if (opts.id ?? opts.urn) return inputs;
  if (list) refuseList(token);
  // Custom kinds are the ones whose tables are open.
  return open ? guardCustomKind(inputs, token, opts) : inputs;
}

/** The class makers of one package. `version` selects the release of the official plugin that serves it. */
export function createSdk(version: string, contents: Omit<PackageContents, "plugin">): KubernetesSdk {
  const defaults = { version };
  registerForReferences({ plugin: PLUGIN, ...contents });
  return {
    resource: (table) =>
      resourceClass(table, { defaults, guard: (inputs, opts) => guard(table, inputs, opts) }),
    provider: (settings) => providerClass(PLUGIN, settings, defaults),
    untyped: (suffix) => untypedClass(suffix, defaults),
  };
}
