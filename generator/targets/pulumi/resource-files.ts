import { posix } from "node:path";
import type { Root } from "../../model/reach.js";
import type { Documented, Property } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports, relativeSpecifier } from "../../print/imports.js";
import { OPEN_MEMBER } from "../../print/interface-members.js";
import type { Render } from "../../print/templates.js";
import { docComment, literal, valueKey } from "../../print/text.js";
import { BASE_METHODS } from "../../runtime/pulumi/base-members.js";
import { isUndeliverable } from "../../runtime/pulumi/undeliverable.js";
import type { Indexes } from "../package/indexes.js";
import { modulePair } from "../package/module-pair.js";
import { belongsTo, MemberPrinter, type Side, type TypeOptions } from "./members.js";
import { publicReferences } from "./type-files.js";

/** The generated file that makes a package's classes. It exports `resource(table)`. */
export const SDK_FILE = "_sdk";

export interface ResourceClassSpec extends Documented {
  readonly name: string;
  readonly module: string;
  readonly file: string;
  readonly token: string;
  readonly argsName: string;
  /** Where given, `get` takes a state of this type. */
  readonly stateName?: string;
  readonly properties: readonly Property[];
  readonly patch?: boolean;
  /** Whether the constructor's `args` may be left out although an input is required. */
  readonly argsAlwaysOptional?: boolean;
  /** Whether the arguments' type takes undeclared keys. */
  readonly takesUndeclared?: boolean;
  /** Whether undeclared keys are sent. */
  readonly sendsUndeclared?: boolean;
  /** Whether it is the list of a custom Kubernetes kind. */
  readonly customList?: boolean;
  readonly constants?: Readonly<Record<string, string>>;
  readonly aliases?: readonly string[];
}

export interface ResourceFilesOptions extends TypeOptions {
  readonly render: Render;
  readonly indexes: Indexes;
}

/** Members of every resource class cannot be declared again. */
function hasOutput({ name, output }: Property): boolean {
  return output !== "never" && !isUndeliverable(name) && !BASE_METHODS.includes(name);
}

/** The types that these classes mention, for `typeFiles`. */
export function rootsOf(classes: readonly ResourceClassSpec[]): Record<Side, Root[]> {
  const roots = (side: Side): Root[] =>
    classes.flatMap(({ properties, patch, stateName }) =>
      (side === "input" && stateName ? properties : properties.filter(belongsTo(side))).map(({ type }) => ({
        type,
        patch,
      })),
    );
  return { input: roots("input"), output: roots("output") };
}

function tableOf(spec: ResourceClassSpec): object[] {
  const names = (keep: (property: Property) => boolean | undefined): string[] =>
    spec.properties.filter(keep).map(({ name }) => name);
  const list = (items: readonly string[] = []): string =>
    items.length > 0 ? `[${items.map(literal).join(", ")}]` : "";
  const constants = Object.entries(spec.constants ?? {}).map(
    ([key, value]) => `${valueKey(key)}: ${literal(value)}`,
  );
  const isConstant = (name: string): boolean => Object.hasOwn(spec.constants ?? {}, name);
  const rows = {
    name: literal(spec.name),
    token: literal(spec.token),
    constants: constants.length > 0 ? `{ ${constants.join(", ")} }` : "",
    inputs: list(names(belongsTo("input"))) || "[]",
    required: list(names(({ name, input }) => !spec.patch && input === "required" && !isConstant(name))),
    outputs: list(names(({ input }) => input === "none")),
    secrets: list(names(({ secret }) => secret)),
    aliases: list(spec.aliases),
    open: spec.sendsUndeclared ? "true" : "",
    list: spec.customList ? "true" : "",
  };
  return Object.entries(rows).flatMap(([key, value]) => (value ? [{ key, value }] : []));
}

/** Prints one class as `.js` and `.d.ts`, and adds it to its module's index. */
export function resourceFiles(spec: ResourceClassSpec, options: ResourceFilesOptions): OutputFile[] {
  const { name, module, argsName, stateName = "", properties, patch } = spec;
  const imports = new Imports(module);
  imports.package("pulumi", "@pulumi/pulumi");
  const printer = (side: Side): MemberPrinter =>
    new MemberPrinter(options, publicReferences(imports), side, patch);
  const [inputs, outputs] = [printer("input"), printer("output")];
  const args = properties.filter(belongsTo("input"));
  const needsArgs = !spec.argsAlwaysOptional && !patch && args.some(({ input }) => input === "required");
  const view = {
    doc: docComment(spec),
    name,
    argsName,
    stateName,
    argsMark: needsArgs ? "" : "?",
    outputs: properties.filter(hasOutput).map((property) => outputs.classMember(property)),
    args: [
      ...args.map((property) => inputs.member(property)),
      ...(spec.takesUndeclared ? [OPEN_MEMBER] : []),
    ],
    state: stateName ? properties.map((property) => inputs.member({ ...property, input: "optional" })) : [],
    imports: imports.view(),
    sdk: literal(relativeSpecifier(module, SDK_FILE)),
    table: tableOf(spec),
  };
  const path = posix.join(module, spec.file);
  options.indexes.add(module, {
    path,
    values: [name],
    types: stateName ? [argsName, stateName] : [argsName],
  });
  return modulePair(options.render, "pulumi/resource", path, view);
}
