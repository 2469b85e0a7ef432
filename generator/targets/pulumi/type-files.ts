import { posix } from "node:path";
import { groupBy } from "../../model/group-by.js";
import { reach, type Reached, type Root } from "../../model/reach.js";
import { requirementFinder } from "../../model/requirements.js";
import { shapeNumbering } from "../../model/shapes.js";
import { compareText, typeAt, type Documented, type TypeId } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports } from "../../print/imports.js";
import { INDENT, OPEN_MEMBER, type MemberView } from "../../print/interface-members.js";
import type { Render } from "../../print/templates.js";
import { docComment } from "../../print/text.js";
import type { Indexes } from "../package/indexes.js";
import { belongsTo, MemberPrinter, type References, type Side, type TypeOptions } from "./members.js";

export interface TypeFilesOptions extends TypeOptions {
  readonly render: Render;
  readonly indexes: Indexes;
  /** The types that classes and functions mention. The files hold these and what they reach. */
  readonly roots: Readonly<Record<Side, readonly Root[]>>;
}

interface InterfaceView {
  readonly doc: string;
  readonly name: string;
  /** The interface with the same members, which are then not repeated. */
  readonly sameAs: string;
  readonly members: readonly MemberView[];
}

interface Declared {
  readonly id: TypeId;
  readonly name: string;
  readonly patch: boolean;
}

const SIDES: readonly Side[] = ["input", "output"];

/** `types/input` holds the root module's types, and joins the other modules' files as namespaces. */
function pathOf(side: Side, module: string): string {
  return module === "" ? `types/${side}` : `types/${side}s/${module}`;
}

/** No declared name has a `$`, so this clashes with none. */
function aliasOf(module: string): string {
  return module.includes("/") ? module.replaceAll("/", "$") : `${module}$`;
}

/** These files name `Input` directly, as it is on most lines and the compiler pays for each qualified name. */
function inputName(declared: readonly Declared[]): string {
  return declared.some(({ name }) => name === "Input") ? "Input$" : "Input";
}

function enumReference(imports: Imports): References["enum"] {
  return (module, name) => [imports.file("enums", "types/enums/index"), ...module.split("/"), name].join(".");
}

/** For a file outside `types/`, which writes `inputs.apps.v1.Name`. */
export function publicReferences(imports: Imports): References {
  return {
    object: (side, { module }, name) =>
      `${imports.file(`${side}s`, pathOf(side, ""))}.${module && `${module.replaceAll("/", ".")}.`}${name}`,
    enum: enumReference(imports),
    input: "pulumi.Input",
  };
}

function byModule(options: TypeOptions, reached: Reached): Map<string, Declared[]> {
  const modules = new Map<string, Declared[]>([["", []]]);
  for (const patch of [false, true]) {
    for (const id of patch ? reached.patch : reached.plain) {
      const { module, name, patchName = name } = typeAt(options.types, id);
      if (!modules.has(module)) modules.set(module, []);
      modules.get(module)?.push({ id, patch, name: patch ? patchName : name });
    }
  }
  for (const declared of modules.values()) declared.sort((left, right) => compareText(left.name, right.name));
  return modules;
}

/** `apps/v1` and `apps/v2` become the namespace `apps`, with the members `v1` and `v2`. */
function namespacesOf(side: Side, modules: Iterable<string>, imports: Imports): object[] {
  const versions = [...modules]
    .filter(Boolean)
    .sort()
    .map((module) => {
      const [group = "", name = ""] = module.split("/");
      return { group, name, alias: imports.file(aliasOf(module), pathOf(side, module)) };
    });
  return [...groupBy(versions, ({ group }) => group)].map(([name, members]) => ({ name, members }));
}

class TypeFilePrinter {
  readonly #options: TypeFilesOptions;
  readonly #shapeOf: (id: TypeId) => number;
  readonly #demandsFields: (id: TypeId) => boolean;
  /** A comment is printed up to four times within a module. */
  readonly #docs = new Map<Documented, string>();

  constructor(options: TypeFilesOptions) {
    this.#options = options;
    this.#shapeOf = shapeNumbering(options.types);
    this.#demandsFields = requirementFinder(options.types);
  }

  *files(): Generator<OutputFile> {
    const { types, roots, render } = this.#options;
    const sides = SIDES.map((side) => ({
      side,
      modules: byModule(this.#options, reach(types, roots[side], belongsTo(side))),
    }));
    for (const module of new Set(sides.flatMap(({ modules }) => [...modules.keys()]))) {
      this.#docs.clear();
      for (const { side, modules } of sides) {
        const declared = modules.get(module);
        if (!declared) continue;
        const path = pathOf(side, module);
        const imports = new Imports(posix.dirname(path));
        const interfaces = this.#interfaces(side, module, declared, imports);
        const namespaces = module === "" ? namespacesOf(side, modules.keys(), imports) : [];
        const input = inputName(declared) === "Input" ? "Input" : `Input as ${inputName(declared)}`;
        const inputImport = side === "input" && declared.length > 0 && input;
        const view = { interfaces, namespaces, inputImport, imports: imports.view() };
        yield { path: `${path}.d.ts`, content: render("pulumi/types.d.ts", view) };
        if (module === "") yield { path: `${path}.js`, content: render("pulumi/types.js", view) };
      }
    }
  }

  #interfaces(side: Side, module: string, declared: readonly Declared[], imports: Imports): InterfaceView[] {
    const references: References = {
      object: (_side, type, name) =>
        type.module === module
          ? name
          : `${imports.file(aliasOf(type.module), pathOf(side, type.module))}.${name}`,
      enum: enumReference(imports),
      input: inputName(declared),
    };
    const printers = [false, true].map((patch) => new MemberPrinter(this.#options, references, side, patch));
    const isMember = belongsTo(side);
    /** A Patch variant has a key of its own only where it reads differently from the plain type. */
    const keyOf = ({ id, patch }: Declared): number =>
      2 * this.#shapeOf(id) + Number(patch && side === "input" && this.#demandsFields(id));
    const firstOfShape = new Map<number, string>();
    for (const each of [...declared.filter(({ patch }) => !patch), ...declared]) {
      if (!firstOfShape.has(keyOf(each))) firstOfShape.set(keyOf(each), each.name);
    }

    return declared.map((each) => {
      const type = typeAt(this.#options.types, each.id);
      const [doc, name, sameAs] = [this.#docOf(type, ""), each.name, firstOfShape.get(keyOf(each)) ?? ""];
      if (sameAs !== name) return { doc, name, sameAs, members: [] };
      const printer = printers[Number(each.patch)] as MemberPrinter;
      const members = type.properties
        .filter(isMember)
        .map((property) => printer.member(property, this.#docOf(property, INDENT)));
      if (type.extra) members.push(OPEN_MEMBER);
      return { doc, name, sameAs: "", members };
    });
  }

  #docOf(subject: Documented, indent: string): string {
    let doc = this.#docs.get(subject);
    if (doc === undefined) this.#docs.set(subject, (doc = docComment(subject, indent)));
    return doc;
  }
}

/** Prints `types/input` and `types/output`, and adds them to the indexes. Modules are "" or two levels deep. */
export function typeFiles(options: TypeFilesOptions): Generator<OutputFile> {
  for (const side of SIDES) options.indexes.add("types", { path: pathOf(side, ""), namespace: side });
  return new TypeFilePrinter(options).files();
}
