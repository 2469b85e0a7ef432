import { upperFirst } from "../../../model/identifiers.js";
import { layerSuffix, type Primitive, type ValueType } from "../../../model/terraform.js";
import type { TypeRef } from "../../../model/types.js";
import { typeExpression } from "../../../print/type-expression.js";
import type { Framework } from "../framework.js";

function toTypeRef({ layers, element }: ValueType): TypeRef {
  return layers.reduceRight<TypeRef>(
    (inner, layer) => (layer === "map" ? { kind: "map", values: inner } : { kind: "array", items: inner }),
    typeof element === "number" ? { kind: "object", id: element } : { kind: element },
  );
}

/** Whether a token for the type has to be an IResolvable, because it cannot pose as a plain value. */
function needsResolvable(type: TypeRef): boolean {
  if (type.kind === "array") return type.items.kind !== "string" && type.items.kind !== "number";
  if (type.kind === "map") return ["array", "map", "object"].includes(type.values.kind);
  return type.kind === "boolean";
}

/** What a program may write. `structName` is the interface of the element, where that is a struct. */
export function inputType(type: ValueType, framework: Framework, structName = ""): string {
  return typeExpression(toTypeRef(type), {
    object: () => structName,
    quantity: [],
    adjust: (each, members) => (needsResolvable(each) ? [...members, `${framework}.IResolvable`] : members),
  });
}

/** The type of a token for a value that only Terraform knows. */
export function tokenType(type: ValueType<Primitive>, framework: Framework): string {
  const { layers, element } = type;
  if (layers.length === 1 && layers[0] === "map") return `{ [key: string]: ${element} }`;
  const posesAsValue = layers.length <= 1 && (element === "string" || element === "number");
  return posesAsValue ? inputType(type, framework) : `${framework}.IResolvable`;
}

/** The framework's class, such as StringMap, for looking into a computed collection, where it has one. */
export function wrapperClass(
  { layers, element }: ValueType<Primitive>,
  framework: Framework,
): string | undefined {
  const [outer, inner] = layers;
  if (outer === undefined) return undefined;
  if (inner === undefined) {
    return outer === "map" || element === "boolean" ? upperFirst(element) + layerSuffix(outer) : undefined;
  }
  if (outer === "map" && inner === "map" && framework === "cdktf") return undefined;
  return (layers.length === 2 ? upperFirst(element) : "Any") + layerSuffix(inner) + layerSuffix(outer);
}
