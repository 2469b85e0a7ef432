import type { Layer, TerraformMember } from "../../../model/terraform.js";
import type { OutputFile } from "../../../output/file.js";
import { Imports } from "../../../print/imports.js";
import { literal } from "../../../print/text.js";
import { modulePair } from "../../package/module-pair.js";
import type { BindingsContext } from "./context.js";
import { layersLiteral, memberView, type StructUse } from "./member-views.js";
import { importShape, shapePath, SHAPES_FOLDER, type PlacedShape } from "./shape-modules.js";
import { holderName } from "./struct-names.js";

const POSITION_PARAMETERS: Readonly<Record<Layer, string>> = {
  list: ", complexObjectIndex: number, complexObjectIsFromSet: boolean",
  set: ", complexObjectIndex: number, complexObjectIsFromSet: boolean",
  map: ", complexObjectKey: string",
};

function collectionViews({ shape, names }: PlacedShape, assignable: boolean): object[] {
  let [element, valueType] = [names.reference, names.type];
  return names.collections.map((name, depth) => {
    const isMap = shape.layers.at(-1 - depth) === "map";
    valueType = isMap ? `{ [key: string]: ${valueType} }` : `${valueType}[]`;
    const base = isMap ? "ComplexMap" : depth === 0 ? "ComplexList" : "MapList";
    const view = { name, depth, isMap, base, element, valueType: assignable && valueType };
    element = name;
    return view;
  });
}

/** One module of `shapes/`: the declarations and tables that the public names are aliases of. */
export function shapeFiles(
  module: string,
  shapes: readonly PlacedShape[],
  context: BindingsContext,
): OutputFile[] {
  const { framework, layout, render } = context;
  const imports = new Imports(SHAPES_FOLDER);

  function structUse({ type: { element } }: TerraformMember): StructUse | undefined {
    if (typeof element !== "number") return undefined;
    const placed = layout.at(element);
    const { shape, names } = placed;
    const prefix = placed.module === module ? "" : `${importShape(imports, placed)}.`;
    return {
      shape,
      typeName: prefix + names.type,
      holderName: prefix + holderName(names),
      classExpression: (prefix || "exports.") + names.reference,
    };
  }

  const structs = shapes.map((placed) => {
    const { shape, names } = placed;
    const { layers, singleton, takesToken } = shape;
    const members = shape.members.map((member) =>
      memberView(member, structUse(member), { framework, inProvider: false }),
    );
    const inputs = members.filter(({ isInput }) => isInput);
    const valueType = takesToken ? `${names.type} | ${framework}.IResolvable` : names.type;
    const innermost = singleton ? undefined : layers.at(-1);
    return {
      ...names,
      syntax: literal(shape.syntax),
      layers: layersLiteral(layers),
      singleton,
      takesToken,
      members,
      inputs,
      valueType,
      mappedType: singleton ? `${names.reference} | ${valueType}` : valueType,
      position: innermost ? POSITION_PARAMETERS[innermost] : "",
      accessors: render("cdktf/accessors.d.ts", { members, withFields: false }),
      collections: collectionViews(placed, takesToken || inputs.length > 0),
    };
  });

  return modulePair(render, "cdktf/shapes", shapePath(module), {
    framework,
    imports: imports.view(),
    structs,
  });
}
