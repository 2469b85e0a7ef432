import type { Shape, ShapeId, TerraformModel } from "../../../model/terraform.js";
import { typeAt } from "../../../model/types.js";
import type { Imports } from "../../../print/imports.js";
import { structNames, type StructNames } from "./struct-names.js";

export const SHAPES_FOLDER = "shapes";

export interface PlacedShape {
  readonly shape: Shape;
  /** The file in `shapes/`, with no extension. */
  readonly module: string;
  readonly names: StructNames;
}

export interface ShapeLayout {
  readonly modules: ReadonlyMap<string, readonly PlacedShape[]>;
  readonly at: (id: ShapeId) => PlacedShape;
}

interface Module {
  readonly name: string;
  readonly taken: Set<string>;
  readonly shapes: PlacedShape[];
}

function claimNames(shape: Shape, taken: Set<string>): StructNames {
  for (let count = 1; ; count++) {
    const names = structNames(count === 1 ? shape.label : `${shape.label}${count}`, shape);
    const all = [names.type, names.reference, ...names.collections];
    if (all.some((name) => taken.has(name))) continue;
    for (const name of all) taken.add(name);
    return names;
  }
}

/**
 * Puts shapes that exactly the same resources use in one module, named after the first of those. So a resource
 * loads no shape that it does not use, and modules import one another without cycles.
 */
export function layOutShapes({ shapes, resources }: TerraformModel): ShapeLayout {
  const users = shapes.map(() => new Set<string>());
  for (const { folder, structs } of resources)
    for (const { shape } of structs) typeAt(users, shape).add(folder);

  const modules = new Map<string, Module>();
  const counts = new Map<string, number>();
  const placed = shapes.map((shape, id): PlacedShape => {
    const folders = [...typeAt(users, id)];
    const [key, first] = [folders.join(), typeAt(folders, 0)];
    let module = modules.get(key);
    if (!module) {
      if (folders.length > 1) counts.set(first, (counts.get(first) ?? 0) + 1);
      const name = folders.length > 1 ? `${first}_${counts.get(first)}` : first;
      modules.set(key, (module = { name, taken: new Set(), shapes: [] }));
    }
    const result = { shape, module: module.name, names: claimNames(shape, module.taken) };
    module.shapes.push(result);
    return result;
  });
  return {
    modules: new Map([...modules.values()].map((module) => [module.name, module.shapes])),
    at: (id) => typeAt(placed, id),
  };
}

/** Records the import of a shape's module, and returns its alias. No other name in a file has a `$`. */
export function importShape(imports: Imports, { module }: PlacedShape): string {
  return imports.file(`$${module.replace("_", "$$").replaceAll("-", "_")}`, shapePath(module));
}

export function shapePath(module: string): string {
  return `${SHAPES_FOLDER}/${module}`;
}
