import type { JsonObject } from "../load/document.js";
import { identifier, lowerFirst, pascalCase } from "../model/identifiers.js";
import { NumberedNames } from "../print/numbered-names.js";
import type { Render } from "../print/templates.js";
import { literal } from "../print/text.js";
import type { KindClass } from "./catalogue.js";
import { expression, INDENT, Variable } from "./expression.js";
import type { Manifest } from "./manifests.js";
import type { Ordered } from "./order.js";

export interface Converted {
  readonly manifest: Manifest;
  readonly kindClass: KindClass;
  /** The constructor's arguments. */
  readonly args: JsonObject;
}

export interface Program {
  /** `pulumi`, or the npm name of the CDKTF framework. */
  readonly target: string;
  readonly resources: readonly Ordered<Converted>[];
  /** A line for each object that the program lacks. */
  readonly leftOut: readonly string[];
}

/** The names that the templates use, and those that Node gives every CommonJS file. */
const RESERVED_VARIABLES = ["app", "id", "scope", "require", "module", "exports"];

function variableName(text: string): string {
  return identifier(lowerFirst(pascalCase(text)));
}

function ownName({ name, generateName, kind }: Manifest): string {
  return name ?? (generateName?.replace(/[-.]+$/, "") || kind.toLowerCase());
}

/** Names a resource after its object alone, so that converting more objects later renames nothing. */
function resourceNamer(isPulumi: boolean): (manifest: Manifest) => string {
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

export function printProgram({ target, resources, leftOut }: Program, render: Render): string {
  const isPulumi = target === "pulumi";
  const variables = new NumberedNames("", RESERVED_VARIABLES);
  const packages = new Set(resources.map(({ item }) => item.kindClass.packageName));
  const aliases = new Map(
    [...packages].map((name) => [name, variables.claim(variableName(name.replace(/^.*\//, "")))]),
  );
  const needed = new Map<Converted, Variable>();
  for (const item of new Set(resources.flatMap(({ needs }) => needs))) {
    const { manifest } = item;
    const suffix = manifest.kind.replace("CustomResourceDefinition", "Crd");
    needed.set(item, new Variable(variables.claim(variableName(`${ownName(manifest)} ${suffix}`))));
  }
  const nameOf = resourceNamer(isPulumi);
  const indent = isPulumi ? "" : INDENT.repeat(2);

  const view = {
    framework: literal(target),
    imports: [...aliases].map(([name, alias]) => ({ alias, from: literal(name) })),
    leftOut: leftOut.map((line) => literal(line).slice(1, -1)),
    resources: resources.map(({ item, needs }) => ({
      variable: needed.get(item)?.name ?? "",
      type: `${aliases.get(item.kindClass.packageName)}.${item.kindClass.path}`,
      name: literal(nameOf(item.manifest)),
      args: expression(item.args, indent, Infinity),
      options:
        needs.length > 0
          ? `{ dependsOn: ${expression(
              needs.map((each) => needed.get(each)),
              indent,
            )} }`
          : "",
    })),
  };
  return render(isPulumi ? "convert/pulumi.ts" : "convert/cdktf.ts", view);
}
