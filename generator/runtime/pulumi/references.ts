import * as pulumi from "@pulumi/pulumi";
import type { ProviderClass } from "./provider-class.js";
import { hasToken, type ResourceClass } from "./resource-class.js";

type ModuleLoader = () => object;

export interface PackageContents {
  readonly plugin: string;
  readonly provider: () => ProviderClass;
  /** By the module part of a token; each gives the exports among which its classes are. */
  readonly modules: Readonly<Record<string, ModuleLoader>>;
}

// Pulumi asks the highest version registered for a module, so a published SDK in the program always wins.
const LOWEST_VERSION = "0.0.0-0";

// Pulumi keeps one registration for each version, so generated packages pool their modules behind it.
const pool: Map<string, ModuleLoader[]> = ((globalThis as Record<symbol, Map<string, ModuleLoader[]>>)[
  Symbol.for("specsmith.pulumi.modules")
] ??= new Map());

function rebuild(
  loaders: readonly ModuleLoader[],
  name: string,
  token: string,
  urn: string,
): pulumi.Resource {
  for (const load of loaders) {
    const found = Object.values(load()).find((member): member is ResourceClass => hasToken(member, token));
    if (found) return new found(name, undefined, { urn });
  }
  // A package may hold only some of a module's kinds. The others still get their id and URN.
  const Untyped = class extends pulumi.CustomResource {};
  return new Untyped(token, name, {}, { urn });
}

/** Lets Pulumi turn a resource reference, such as one that a component returns, into one of our classes. */
export function registerForReferences({ plugin, provider, modules }: PackageContents): void {
  pulumi.runtime.registerResourcePackage(plugin, {
    version: LOWEST_VERSION,
    constructProvider: (name, _token, urn) => new (provider())(name, undefined, { urn }),
  });
  for (const [module, load] of Object.entries(modules)) {
    const key = `${plugin}:${module}`;
    pool.set(key, [...(pool.get(key) ?? []), load]);
    pulumi.runtime.registerResourceModule(plugin, module, {
      version: LOWEST_VERSION,
      construct: (name, token, urn) => rebuild(pool.get(key) ?? [], name, token, urn),
    });
  }
}
