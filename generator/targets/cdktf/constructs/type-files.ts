import { groupBy } from "../../../model/group-by.js";
import { shapeNumbering } from "../../../model/shapes.js";
import { compareText, typeAt, type Property, type TypeId } from "../../../model/types.js";
import type { OutputFile } from "../../../output/file.js";
import { Imports, relativeSpecifier } from "../../../print/imports.js";
import { INDENT, OPEN_MEMBER } from "../../../print/interface-members.js";
import type { Render } from "../../../print/templates.js";
import { docComment, literal } from "../../../print/text.js";
import type { Indexes } from "../../package/indexes.js";
import { fieldRow, inputPrinter, referencePrinter, type ObjectNamer, type TypeOptions } from "./members.js";

export interface ConstructsContext extends TypeOptions {
  readonly render: Render;
  readonly indexes: Indexes;
  /** The types of the kinds themselves, whose names the indexes give to the classes. */
  readonly kindTypes: ReadonlySet<TypeId>;
}

/** Beside its classes, each module has these files. No kind's file starts with an underscore. */
type TypeFile = "_inputs" | "_references" | "_fields";

export const SDK_FILE = "_sdk";

/** Names types as their modules' `file` declares them. `own` is the module whose `file` is being printed. */
export function objectNamer(
  { model }: TypeOptions,
  file: TypeFile,
  place: { readonly imports: Imports; readonly own?: string },
): ObjectNamer {
  return (id) => {
    const { module, name } = typeAt(model.types, id);
    if (module === place.own) return file === "_fields" ? `exports.${name}` : name;
    // No declared name has a `$`, so the alias clashes with none.
    return `${place.imports.file(`${module.replaceAll("/", "$")}$${file.slice(1)}`, `${module}/${file}`)}.${name}`;
  };
}

/** The object types that programs write, and those that they refer to. Every input is among the latter. */
export interface UsedTypes {
  readonly inputs: ReadonlySet<TypeId>;
  readonly references: ReadonlySet<TypeId>;
}

interface Declared {
  readonly name: string;
  readonly doc: string;
  /** An earlier type of the module with the same members, which are then not repeated. */
  readonly sameAs: string;
  readonly id: TypeId;
}

function* moduleFiles(
  module: string,
  declare: (among: keyof UsedTypes) => Declared[],
  context: ConstructsContext,
): Generator<OutputFile> {
  const { model, framework, render, indexes } = context;
  const [inputs, references] = [declare("inputs"), declare("references")];
  const propertiesOf = ({ id, sameAs }: Declared): readonly Property[] =>
    sameAs ? [] : typeAt(model.types, id).properties;
  const docs = new Map<Property, string>();
  const docOf = (property: Property): string => {
    if (!docs.has(property)) docs.set(property, docComment(property, INDENT));
    return docs.get(property) ?? "";
  };

  function file<View>(name: TypeFile, ending: string, viewsOf: (object: ObjectNamer) => View[]): OutputFile {
    const imports = new Imports(module);
    const types = viewsOf(objectNamer(context, name, { imports, own: module }));
    const view = {
      framework,
      types,
      sdk: literal(relativeSpecifier(module, SDK_FILE)),
      imports: imports.view(),
    };
    return { path: `${module}/${name}${ending}`, content: render(`cdktf/${name.slice(1)}${ending}`, view) };
  }

  yield file("_references", ".d.ts", (object) => {
    const print = referencePrinter(context, object);
    return references.map((type) => ({
      ...type,
      members: propertiesOf(type).map((each) => print(each, docOf(each))),
    }));
  });
  yield file("_fields", ".js", (object) =>
    references.map((type) => ({ ...type, rows: propertiesOf(type).map((each) => fieldRow(each, object)) })),
  );
  if (inputs.length === 0) return;
  yield file("_inputs", ".d.ts", (object) => {
    const print = inputPrinter(context, object);
    return inputs.map((type) => {
      const members = propertiesOf(type).map((each) => print(each, docOf(each)));
      return { ...type, members: typeAt(model.types, type.id).extra ? [...members, OPEN_MEMBER] : members };
    });
  });
  const types = inputs.filter(({ id }) => !context.kindTypes.has(id)).map(({ name }) => name);
  if (types.length > 0) indexes.add(module, { path: `${module}/_inputs`, values: [], types });
}

/** Prints each module's input types, its reference types, and the tables that back those. */
export function* typeFiles(used: UsedTypes, context: ConstructsContext): Generator<OutputFile> {
  const { types } = context.model;
  const shapeOf = shapeNumbering(types);
  const byModule = groupBy(used.references, (id) => typeAt(types, id).module);

  for (const [module, ids] of byModule) {
    ids.sort((left, right) => compareText(typeAt(types, left).name, typeAt(types, right).name));
    const declare = (among: keyof UsedTypes): Declared[] => {
      const firstOfShape = new Map<number, string>();
      return ids
        .filter((id) => used[among].has(id))
        .map((id) => {
          const type = typeAt(types, id);
          const sameAs = firstOfShape.get(shapeOf(id)) ?? "";
          if (!sameAs) firstOfShape.set(shapeOf(id), type.name);
          return { id, name: type.name, doc: docComment(type), sameAs };
        });
    };
    yield* moduleFiles(module, declare, context);
  }
}
