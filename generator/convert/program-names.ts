// The names in a converted program.
import { createHash } from "node:crypto";
import { identifier, lowerFirst, pascalCase } from "../model/identifiers.js";
import { wordsOf } from "../model/words.js";
import { NumberedNames } from "../print/numbered-names.js";
import { isCrd, type Manifest } from "./manifests.js";

export function variableName(text: string): string {
  return identifier(lowerFirst(pascalCase(text)));
}

export function ownName({ name, generateName, kind }: Manifest): string {
  return name ?? (generateName?.replace(/[-.]+$/, "") || kind.toLowerCase());
}

/** Names a resource after its object alone, so that converting more objects later renames nothing. */
export function resourceNamer(isPulumi: boolean): (manifest: Manifest) => string {
  const scopes = new Map<string, NumberedNames>();
  return (manifest) => {
    const { kind, namespace } = manifest;
    // A Pulumi name is unique within its type, and "::" divides a URN. A Terraform name is unique in its stack.
    const scope = isPulumi ? kind : "";
    const names = scopes.get(scope) ?? new NumberedNames("-");
    scopes.set(scope, names);
    const parts = [...(namespace ? [namespace] : []), ownName(manifest)];
    const terraformName = [kind, ...parts]
      .join("-")
      .toLowerCase()
      .replace(/[^\w-]/g, "_");
    return names.claim(isPulumi ? parts.join("/").replace(/::+/g, ":") : terraformName);
  };
}

function slug(text: string): string {
  return wordsOf(text)
    .join("-")
    .replace(/[^\w-]/g, "_")
    .slice(0, 100);
}

/** A stack's name picks its state, and two programs with one state destroy each other's objects. */
export function stackNameFor(manifests: readonly Manifest[]): string {
  const identities = manifests.map((each) =>
    [each.group, each.kind, each.namespace, ownName(each)].join(" "),
  );
  const digest = createHash("sha256").update(identities.toSorted().join("\n")).digest("hex").slice(0, 8);
  const telling = manifests.find((each) => !isCrd(each)) ?? manifests[0];
  return [telling && slug(ownName(telling)), digest].filter(Boolean).join("-");
}

/** The file for an object, without its extension. A CRD is long enough to have one of its own. */
export function fileNameFor(manifest: Manifest): string {
  const name = isCrd(manifest) ? `crd-${slug(ownName(manifest))}` : slug(manifest.kind);
  return ["", "index", "main"].includes(name) ? `${name}-objects` : name;
}
