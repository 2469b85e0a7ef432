import type { KubernetesModel } from "../../../model/kubernetes.js";
import { referenceName } from "../../../model/live-object.js";
import { nullableMember } from "../../../model/reach.js";
import type { Property, TypeId, TypeRef } from "../../../model/types.js";
import type { MemberView } from "../../../print/interface-members.js";
import { literal, propertyKey, valueKey } from "../../../print/text.js";
import {
  inheritedMember,
  QUANTITY_LITERAL,
  typeExpression,
  type TypeStyle,
} from "../../../print/type-expression.js";
import type { Framework } from "../framework.js";

export interface TypeOptions {
  readonly model: KubernetesModel;
  readonly framework: Framework;
  readonly strict: boolean;
}

/** How the file being printed names an object type. */
export type ObjectNamer = (id: TypeId) => string;

function plainStyle({ model, strict }: TypeOptions, object: ObjectNamer): TypeStyle {
  return {
    object,
    quantity: [strict ? QUANTITY_LITERAL : "string"],
    enum: (module, name) =>
      model.enums
        .find((each) => each.module === module && each.name === name)
        ?.values.map(literal)
        .join(" | ") ?? "string",
  };
}

/** Prints what a program may write for a property. A token can stand in for any value. */
export function inputPrinter(
  options: TypeOptions,
  object: ObjectNamer,
): (property: Property, doc: string) => MemberView {
  const token = `${options.framework}.IResolvable`;
  const plain = plainStyle(options, object);
  const style: TypeStyle = {
    ...plain,
    quantity: ["number", ...plain.quantity],
    adjust: (type, members) =>
      type.kind === "any" ? members : [...members.filter((each) => each !== token), token],
  };
  return ({ name, type, input }, doc) => {
    const written = typeExpression(type, style);
    if (input === "required") return { doc, key: propertyKey(name), type: written };
    return {
      doc,
      key: `${propertyKey(name)}?`,
      type: written === "any" ? written : written + inheritedMember(name),
    };
  };
}

/** What a reference can tell of a type: a value, the elements of a collection, or an object's fields. */
function referenceKind(
  type: TypeRef,
):
  { kind: "string" | "number" | "boolean" | "any" } | Extract<TypeRef, { kind: "array" | "map" | "object" }> {
  switch (type.kind) {
    case "array":
    case "map":
    case "object":
      return type;
    case "integer":
      return { kind: "number" };
    case "enum":
    case "quantity":
      return { kind: "string" };
    case "null":
      return { kind: "any" };
    case "union":
      return {
        kind: type.members.every((member) => referenceKind(member).kind === "string") ? "string" : "any",
      };
    default:
      return { kind: type.kind };
  }
}

/** Prints the reference to a property of a live object. The file must import the shared types as `sdk$`. */
export function referencePrinter(
  options: TypeOptions,
  object: ObjectNamer,
): (property: Property, doc: string) => MemberView {
  const style = plainStyle(options, object);
  function print(declared: TypeRef): string {
    const type = nullableMember(declared) ?? declared;
    const seen = referenceKind(type);
    if (seen.kind === "array") return `sdk$.ListReference<${print(seen.items)}>`;
    if (seen.kind === "map") return `sdk$.MapReference<${print(seen.values)}>`;
    if (seen.kind === "any") return "sdk$.UntypedReference";
    return seen.kind === "boolean" ? "sdk$.Reference" : typeExpression(type, style);
  }
  return ({ name, type }, doc) => ({ doc, key: propertyKey(referenceName(name)), type: print(type) });
}

/** A property's entry in the run-time table that backs what `referencePrinter` declares. */
export function fieldRow({ name, type }: Property, object: ObjectNamer): string {
  function table(declared: TypeRef): string {
    const type = nullableMember(declared) ?? declared;
    if (type.kind === "quantity") return '"quantity"';
    const seen = referenceKind(type);
    if (seen.kind === "array") return `{ each: ${table(seen.items)} }`;
    if (seen.kind === "map") return `{ each: ${table(seen.values)} }`;
    return seen.kind === "object" ? `() => ${object(seen.id)}` : `"${seen.kind}"`;
  }
  return `${valueKey(name)}: ${table(type)}`;
}
