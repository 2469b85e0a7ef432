import type { Diagnostics } from "../../model/diagnostics.js";
import { apiVersionOf, type KubernetesResource } from "../../model/kubernetes.js";
import { typeAt, type ObjectType, type Property } from "../../model/types.js";
import { isUndeliverable } from "../../runtime/pulumi/undeliverable.js";
import type { ResourceClassSpec } from "../pulumi/resource-files.js";

const PATCH_NOTE =
  "Changes some fields of an object that already exists, by server-side apply. It needs `metadata.name`; " +
  "every other field is optional. A field that another manager owns is a conflict, unless the annotation " +
  "`pulumi.com/patchForce` is set.";

function token(groupVersion: string, name: string): string {
  return `kubernetes:${groupVersion}:${name}`;
}

/** Whether an alias is the same group and version, as tokens once spelt it: without the domain. */
function isRespelling(alias: string, groupVersion: string): boolean {
  return alias === groupVersion.replace(".k8s.io/", "/");
}

/** The class of a kind, then those of its Patch and its List. */
export function classesOf(
  resource: KubernetesResource,
  types: readonly ObjectType[],
  strict: boolean,
): ResourceClassSpec[] {
  const { name, file, module, doc, deprecated, binding } = resource;
  const { kind, groupVersion, argsName, patch, list } = binding;
  const { properties: declared, extra } = typeAt(types, resource.type);
  const isControllers = ({ name, input }: Property): boolean =>
    name === "status" && input !== "required" && !binding.writableStatus && !extra;
  const properties = declared.map((each): Property =>
    isControllers(each) ? { ...each, input: "none" } : each,
  );
  const apiVersion = apiVersionOf(binding);
  // The published SDK lets every class be made with no arguments, though some then throw.
  const argsAlwaysOptional = !binding.custom && !strict;
  // The server knows a custom kind better than a generated class can, so it is left to judge unknown keys.
  const common = { module, deprecated, argsAlwaysOptional, sendsUndeclared: binding.custom };
  const object = {
    ...common,
    properties,
    takesUndeclared: extra !== undefined,
    constants: { apiVersion, kind },
  };
  const identity = (tokenName: string): Pick<ResourceClassSpec, "token" | "aliases"> => ({
    token: token(groupVersion, tokenName),
    aliases: binding.aliases.map((other) => token(other, tokenName)),
  });

  const classes: ResourceClassSpec[] = [{ ...object, ...identity(kind), name, file, argsName, doc }];
  if (patch) {
    classes.push({
      ...object,
      ...identity(`${kind}Patch`),
      ...patch,
      patch: true,
      doc: `${PATCH_NOTE}\n\n${doc ?? ""}`,
    });
  }
  if (list) {
    const listType = typeAt(types, list.type);
    classes.push({
      ...common,
      name: list.name,
      file: list.file,
      argsName: list.argsName,
      token: token(groupVersion, list.kind),
      aliases: binding.aliases
        .filter((other) => isRespelling(other, groupVersion))
        .map((other) => token(other, list.kind)),
      doc: listType.doc,
      customList: binding.custom,
      properties: listType.properties,
      constants: { apiVersion, kind: list.kind },
    });
  }
  return classes;
}

export function warnOfUndeliverable(
  { binding, type }: KubernetesResource,
  types: readonly ObjectType[],
  diagnostics: Diagnostics,
): void {
  for (const { name } of typeAt(types, type).properties.filter((property) =>
    isUndeliverable(property.name),
  )) {
    diagnostics.warn({
      code: "undeliverable-field",
      message: `Pulumi cannot send the top-level field "${name}" of ${binding.kind} ${binding.groupVersion}, so its class throws when that field is set.`,
      fix: "Objects that need the field can be deployed with --target cdktf.",
    });
  }
}
