import { placeOf, type Trail } from "../../load/document.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import { DEVICE_NAMES } from "../../model/identifiers.js";
import { collectionSuffixes, type TerraformMode } from "../../model/terraform.js";
import { camel, kebab, legalName, pascal } from "./casing.js";
import { structOf, type Field, type StructNode } from "./fields.js";

export interface ClassNames {
  readonly name: string;
  readonly configName: string;
  readonly folder: string;
  readonly namespace: string;
  readonly structNames: ReadonlyMap<StructNode, string>;
}

export interface Nameable {
  readonly type: string;
  readonly mode: TerraformMode;
  readonly fields: readonly Field[];
  readonly trail: Trail;
}

const RESERVED_BASES: ReadonlySet<string> = new Set(
  `string object function license version provider implements interface let package private protected public
  static yield await default`.split(/\s+/),
);

function baseNameOf({ type, mode }: Nameable, provider: string): string {
  if (mode === "provider") return `${provider}_provider`;
  const full = mode === "resource" ? type : `${mode}_${type}`;
  const base = full.startsWith(`${provider}_`) ? full.slice(provider.length + 1) : full;
  return RESERVED_BASES.has(base.toLowerCase()) || !/[A-Za-z\d]/.test(base) ? `${base}_resource` : base;
}

/**
 * Returns a function that names a class and its structs as the published bindings do. Those draw on one pool
 * for the whole provider and add an "A" to a name that is taken, so the order of calls matters.
 *
 * CDK Terrain also adds one to a class that differs from an earlier one only by case: `splitCaseTwins`.
 */
export function classNamer(
  provider: string,
  splitCaseTwins: boolean,
  diagnostics: Diagnostics,
): (item: Nameable) => ClassNames {
  const pool = new Set<string>();
  const spellings = new Map<string, string>();
  const namespaces = new Set(["provider", "providerFunctions", "lazyIndex", "default", ...DEVICE_NAMES]);

  function distinctByCase(base: string): string {
    const name = pascal(base);
    if ((spellings.get(name.toLowerCase()) ?? name) !== name) return distinctByCase(`${base}A`);
    spellings.set(name.toLowerCase(), name);
    return base;
  }

  function report(trail: Trail, usual: string, name: string): void {
    if (name === usual) return;
    diagnostics.warn({
      ...placeOf(trail),
      code: "renamed",
      message: `${usual} is taken, so this is ${name}.`,
    });
  }

  function claimFolder(base: string, trail: Trail): string {
    const usual = kebab(base) === "index" ? "index-resource" : kebab(base);
    let folder = usual;
    while (namespaces.has(legalName(camel(folder)))) folder += "-a";
    namespaces.add(legalName(camel(folder)));
    report(trail, usual, folder);
    return folder;
  }

  return (item) => {
    const exported = new Set(["Construct"]);
    function claim(wanted: string, suffixes: readonly string[], trail: Trail): string {
      const usual = pool.has(wanted) ? `${wanted}A` : wanted;
      pool.add(usual);
      let name = usual;
      while (exported.has(name) || suffixes.some((suffix) => exported.has(name + suffix))) name += "A";
      for (const suffix of ["", ...suffixes]) exported.add(name + suffix);
      report(trail, usual, name);
      return name;
    }

    const structNames = new Map<StructNode, string>();
    function claimStructs(fields: readonly Field[], prefix: string): void {
      for (const field of fields) {
        const struct = structOf(field);
        if (!struct) continue;
        const path = prefix + pascal(field.wireName);
        claimStructs(struct.fields, path);
        const suffixes = ["OutputReference", ...collectionSuffixes(field.type.layers, struct.singleton)];
        structNames.set(struct, claim(/list$/i.test(path) ? `${path}Struct` : path, suffixes, field.trail));
      }
    }

    const usualBase = baseNameOf(item, provider);
    const base = splitCaseTwins ? distinctByCase(usualBase) : usualBase;
    const name = claim(legalName(pascal(base)), [], item.trail);
    const configName = claim(`${name}Config`, [], item.trail);
    claimStructs(item.fields, legalName(pascal(base)));
    const folder = item.mode === "provider" ? "provider" : claimFolder(base, item.trail);
    return { name, configName, folder, namespace: legalName(camel(folder)), structNames };
  };
}
