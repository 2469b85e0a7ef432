import type { JsonObject } from "../load/document.js";
import { groupBy } from "../model/group-by.js";
import { NumberedNames } from "../print/numbered-names.js";
import type { Render } from "../print/templates.js";
import { literal } from "../print/text.js";
import type { KindClass } from "./catalogue.js";
import { expression, INDENT, Variable } from "./expression.js";
import type { Manifest } from "./manifests.js";
import type { Ordered } from "./order.js";
import { fileNameFor, ownName, resourceNamer, stackNameFor, variableName } from "./program-names.js";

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

export interface ProgramOptions {
  /** The program adopts the objects that are already in the cluster. */
  readonly import?: boolean;
  /** The name of a CDKTF program's stack. By default, one that is made from the objects' names. */
  readonly stack?: string;
}

/** The names that the templates use, and those that Node gives every CommonJS file. */
const RESERVED_VARIABLES = ["app", "id", "scope", "stack", "require", "module", "exports"];

/** Prints one program, as one file or as several. Its names are the same either way. */
export class ProgramPrinter {
  readonly #program: Program;
  readonly #options: ProgramOptions;
  readonly #render: Render;
  readonly #isPulumi: boolean;
  readonly #identifiers = new NumberedNames("", RESERVED_VARIABLES);
  readonly #aliases: ReadonlyMap<string, string>;
  readonly #names: ReadonlyMap<Converted, string>;
  readonly #variables = new Map<Converted, Variable>();

  constructor(program: Program, options: ProgramOptions, render: Render) {
    [this.#program, this.#options, this.#render] = [program, options, render];
    this.#isPulumi = program.target === "pulumi";
    const items = program.resources.map(({ item }) => item);
    const packages = new Set(items.map(({ kindClass }) => kindClass.packageName));
    this.#aliases = new Map([...packages].map((name) => [name, this.#claim(name.replace(/^.*\//, ""))]));
    const nameOf = resourceNamer(this.#isPulumi);
    this.#names = new Map(items.map((item) => [item, nameOf(item.manifest)]));
    for (const item of new Set(program.resources.flatMap((each) => this.#needsOf(each)))) {
      const suffix = item.manifest.kind.replace("CustomResourceDefinition", "Crd");
      this.#variables.set(item, new Variable(this.#claim(`${ownName(item.manifest)} ${suffix}`)));
    }
  }

  whole(): string {
    return this.#entry(this.#program.resources, []);
  }

  /** By path: an entry point, and a file for each kind of object and each CRD. */
  files(): Map<string, string> {
    const parts = [...groupBy(this.#program.resources, ({ item }) => fileNameFor(item.manifest))].map(
      ([file, resources]) => ({
        file,
        resources,
        from: literal(`./${file}`),
        add: this.#claim(`add ${file}`),
      }),
    );
    const files = new Map([[this.#isPulumi ? "index.ts" : "main.ts", this.#entry([], parts)]]);
    for (const { file, resources, add } of parts) {
      const borrowed = [...new Set(resources.flatMap((each) => this.#needsOf(each)))]
        .filter(({ manifest }) => fileNameFor(manifest) !== file)
        .map((item) => ({
          name: this.#variables.get(item)?.name,
          from: literal(`./${fileNameFor(item.manifest)}`),
        }));
      const view = {
        ...this.#view(resources, INDENT),
        borrowed,
        add,
        leftOut: [],
        parts: [],
        exported: true,
      };
      files.set(
        `${file}.ts`,
        this.#render(this.#isPulumi ? "convert/pulumi.ts" : "convert/cdktf-part.ts", view),
      );
    }
    return files;
  }

  #entry(resources: readonly Ordered<Converted>[], parts: readonly object[]): string {
    const { leftOut, resources: all } = this.#program;
    // The first package also gives a CDKTF stack its provider.
    const view = this.#view(resources, INDENT.repeat(2), this.#isPulumi ? [] : all.slice(0, 1));
    return this.#render(this.#isPulumi ? "convert/pulumi.ts" : "convert/cdktf.ts", {
      ...view,
      parts,
      borrowed: [],
      exported: false,
      leftOut: leftOut.map((line) => literal(line).slice(1, -1)),
      stack: literal(this.#options.stack ?? stackNameFor(all.map(({ item }) => item.manifest))),
    });
  }

  #view(resources: readonly Ordered<Converted>[], depth: string, also: typeof resources = []): object {
    const indent = this.#isPulumi ? "" : depth;
    const packages = new Set([...also, ...resources].map(({ item }) => item.kindClass.packageName));
    return {
      framework: literal(this.#program.target),
      imports: [...packages].map((name) => ({ alias: this.#aliases.get(name), from: literal(name) })),
      resources: resources.map((each) => {
        const { item } = each;
        return {
          variable: this.#variables.get(item)?.name ?? "",
          type: `${this.#aliases.get(item.kindClass.packageName)}.${item.kindClass.path}`,
          name: literal(this.#names.get(item)),
          args: expression(item.args, indent, Infinity),
          options: this.#optionsOf(each, indent),
        };
      }),
    };
  }

  #optionsOf(resource: Ordered<Converted>, indent: string): string {
    const { namespace, name } = resource.item.manifest;
    const needs = this.#needsOf(resource).map((each) => this.#variables.get(each));
    const adoption = this.#isPulumi
      ? `import: ${literal([namespace ?? [], name].flat().join("/"))}`
      : "adopt: true";
    const options = [
      ...(needs.length > 0 ? [`dependsOn: ${expression(needs, indent)}`] : []),
      ...(this.#options.import && name !== undefined ? [adoption] : []),
    ];
    return options.length > 0 ? `{ ${options.join(", ")} }` : "";
  }

  /** A construct finds its Namespace and its CRD by itself. */
  #needsOf({ needs }: Ordered<Converted>): readonly Converted[] {
    return this.#isPulumi ? needs : [];
  }

  #claim(text: string): string {
    return this.#identifiers.claim(variableName(text));
  }
}
