import type { ObjectType, Property, TypeRef } from "../../model/types.js";
import { INDENT, type MemberView } from "../../print/interface-members.js";
import { docComment, propertyKey } from "../../print/text.js";
import {
  inheritedMember,
  QUANTITY_LITERAL,
  typeExpression,
  type TypeStyle,
} from "../../print/type-expression.js";

export type Side = "input" | "output";

/** How a package's types are spelt, wherever they are printed. */
export interface TypeOptions {
  readonly types: readonly ObjectType[];
  readonly strict: boolean;
  /** Declares every output as present, as the published Kubernetes SDK does. */
  readonly assumePresent?: boolean;
  /** The last word on the unions within input types, such as letting an integer take an id. */
  readonly adjustInput?: TypeStyle["adjust"];
}

/** How the file being printed reaches other declarations. */
export interface References {
  readonly object: (side: Side, type: ObjectType, name: string) => string;
  readonly enum: (module: string, name: string) => string;
  /** The name of `pulumi.Input`. */
  readonly input: string;
}

export function belongsTo(side: Side): (property: Property) => boolean {
  return side === "input" ? ({ input }) => input !== "none" : ({ output }) => output !== "never";
}

function withoutInputOnlyNull(type: TypeRef, members: readonly string[]): readonly string[] {
  const hasOne =
    type.kind === "union" && type.members.some((member) => member.kind === "null" && member.inputOnly);
  return hasOne ? members.filter((member) => member !== "null") : members;
}

/** Prints properties as members, for one side and for either the plain or the Patch variant. */
export class MemberPrinter {
  readonly #style: TypeStyle;
  readonly #side: Side;
  readonly #patch: boolean;
  readonly #input: string;
  readonly #assumePresent: boolean;

  constructor(options: TypeOptions, references: References, side: Side, patch = false) {
    const isInput = side === "input";
    const text = options.strict ? QUANTITY_LITERAL : "string";
    this.#side = side;
    this.#patch = patch;
    this.#input = references.input;
    this.#assumePresent = options.assumePresent === true;
    this.#style = {
      object: (id, direct) => {
        const type = options.types[id] as ObjectType;
        return references.object(side, type, (patch && direct && type.patchName) || type.name);
      },
      enum: references.enum,
      quantity: isInput ? ["number", text] : [text],
      element: isInput ? (type) => `${references.input}<${type}>` : undefined,
      adjust: isInput ? options.adjustInput : withoutInputOnlyNull,
    };
  }

  type(type: TypeRef): string {
    return typeExpression(type, this.#style);
  }

  #mayBeAbsent(property: Property): boolean {
    return property.output !== "always" && !this.#assumePresent;
  }

  /** A member of an interface. */
  member(property: Property, doc = docComment(property, INDENT)): MemberView {
    const isInput = this.#side === "input";
    const optional = isInput ? this.#patch || property.input !== "required" : this.#mayBeAbsent(property);
    let type = this.type(property.type);
    if (type !== "any") {
      if (isInput) type = `${this.#input}<${type}${optional ? " | undefined" : ""}>`;
      if (optional) type += inheritedMember(property.name);
    } else if (isInput && optional) type = "any | undefined";
    return { doc, key: optional ? `${propertyKey(property.name)}?` : propertyKey(property.name), type };
  }

  /** A property of a resource class. */
  classMember(property: Property): MemberView {
    const type = this.type(property.type);
    const absent = this.#mayBeAbsent(property) && type !== "any" ? " | undefined" : "";
    return {
      doc: docComment(property, INDENT),
      key: propertyKey(property.name),
      type: `pulumi.Output<${type}${absent}>`,
    };
  }
}
