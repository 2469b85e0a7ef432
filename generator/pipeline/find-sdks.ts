import { existsSync } from "node:fs";
import { globSync } from "tinyglobby";
import { catalogueOf, type KindClass } from "../convert/catalogue.js";
import { asObject, asString, type JsonObject } from "../load/document.js";
import { SpecsmithError } from "../model/diagnostics.js";
import { defaultFolder } from "../output/paths.js";
import { loadBuiltPackage, manifestIn } from "../surface/built-package.js";
import { groupsHolding } from "../surface/groups.js";
import { CONFIG_FILE, loadConfig } from "./config.js";
import { SDK_TARGETS, type SdkTarget } from "./options.js";

export interface SdkOptions {
  /** Folders, tarballs or `npm:name@version`. By default, the config's packages, or else those in `sdk/`. */
  readonly sdk?: readonly string[];
  readonly config?: string;
  /** Which SDKs to use, where there are some for several targets. By default `pulumi` comes first. */
  readonly target?: SdkTarget;
}

export interface FoundClasses {
  readonly target: SdkTarget;
  readonly classes: ReadonlyMap<string, KindClass>;
}

/** The target of a package that may hold Kubernetes kinds. */
function targetOf({ pulumi, dependencies, peerDependencies }: JsonObject): SdkTarget | undefined {
  if (asObject(pulumi).name === "kubernetes") return "pulumi";
  const needs = { ...asObject(dependencies), ...asObject(peerDependencies) };
  if ("@pulumi/pulumi" in needs) return "@pulumi/kubernetes" in needs ? "pulumi" : undefined;
  return SDK_TARGETS.find((target) => target in needs);
}

function defaultFolders(config: string | undefined): string[] {
  if (config !== undefined || existsSync(CONFIG_FILE)) return loadConfig(config).map(({ out }) => out);
  return globSync(defaultFolder("*"), { onlyDirectories: true, expandDirectories: false }).sort();
}

function noSdk(message: string, file?: string): SpecsmithError {
  const fix =
    "Run specsmith generate on Kubernetes OpenAPI or CRDs first, and name the package's folder with --sdk.";
  return new SpecsmithError({ code: "no-sdk", file, message, fix });
}

/** Reads SDKs, in order, until each of `wanted` (by `kindKey`) has a class. The first SDK to have one wins. */
export async function findClasses(wanted: readonly string[], options: SdkOptions): Promise<FoundClasses> {
  let { target } = options;
  let sources = options.sdk;
  if (!sources?.length) {
    const found = defaultFolders(options.config).map((folder) => ({
      folder,
      target: targetOf(manifestIn(folder)),
    }));
    target ??= SDK_TARGETS.find((each) => found.some((sdk) => sdk.target === each));
    sources = found.flatMap((sdk) => (target && sdk.target === target ? [sdk.folder] : []));
  }
  const classes = new Map<string, KindClass>();
  for (const source of sources) {
    const built = await loadBuiltPackage(source);
    const own = targetOf(built.manifest);
    const name = asString(built.manifest.name);
    if (!own || !name) throw noSdk("It is not a Pulumi or CDKTF package for Kubernetes.", built.label);
    if (own !== (target ??= own)) {
      const message = `It is a ${own} package, but the program is for ${target}.`;
      throw new SpecsmithError({
        code: "wrong-target",
        file: built.label,
        message,
        fix: `Generate it with --target ${target}.`,
      });
    }
    // Provider bindings have no such file, and no classes for kinds either.
    if (own !== "pulumi" && built.declarations.get("provider.d.ts")?.includes("KubectlProvider") === false)
      throw noSdk("An earlier specsmith generated it, so it has no KubectlProvider.", built.label);
    if (wanted.every((key) => classes.has(key))) continue;
    // A key is an API version and a kind. Other versions and near names are kept too, to be suggested.
    const marks = wanted.flatMap((key) => [`"${key.split(" ")[1]}"`, `"${key.replace(/(?<=\/).*| .*/, "")}`]);
    const isLastHope = classes.size === 0 && source === sources.at(-1);
    const relevant = groupsHolding(built, [...new Set(marks)]) ?? (isLastHope ? built : undefined);
    if (!relevant) continue;
    const { readSurface } = await import("../surface/read-surface.js");
    for (const [key, kindClass] of catalogueOf(readSurface(relevant), name)) {
      if (!classes.has(key)) classes.set(key, kindClass);
    }
  }
  if (!target || classes.size === 0) {
    throw noSdk(`No ${target ?? "generated"} SDK with classes for Kubernetes kinds was found.`);
  }
  return { target, classes };
}
