import { upperFirst } from "../../../model/identifiers.js";
import type { Shape, TerraformMember } from "../../../model/terraform.js";
import { INDENT } from "../../../print/interface-members.js";
import { docComment, literal } from "../../../print/text.js";
import type { Framework } from "../framework.js";
import { inputType, tokenType, wrapperClass } from "./value-types.js";

/** How the file being printed refers to a member's struct. */
export interface StructUse {
  readonly shape: Shape;
  readonly typeName: string;
  readonly holderName: string;
  /** A JavaScript expression for its OutputReference class. */
  readonly classExpression: string;
}

export interface MemberView {
  readonly name: string;
  readonly doc: string;
  readonly isInput: boolean;
  readonly optional: boolean;
  readonly inputType: string;
  readonly getterDoc: string;
  readonly getterType: string;
  /** Whether the class keeps an object for the member, which its getter returns. */
  readonly hasHolder: boolean;
  readonly setterType: string | false;
  readonly putName: string | false;
  readonly resetName: string | false;
  readonly inputName: string;
  readonly storedType: string;
  /** The member's entry in the run-time table. */
  readonly row: string;
}

export interface MemberContext {
  readonly framework: Framework;
  /** A provider's getters return what was set, and its blocks have plain setters. */
  readonly inProvider: boolean;
}

const WRITE_ONLY = "The provider never returns this value, so a reference to it is always null.";

/** An object literal, on one line, of the entries that have a value. The values are code already. */
export function tableRow(entries: Readonly<Record<string, string | false | undefined>>): string {
  const present = Object.entries(entries).filter(([, code]) => code);
  return `{ ${present.map(([key, code]) => `${key}: ${code}`).join(", ")} }`;
}

export function layersLiteral(layers: readonly string[]): string | false {
  return layers.length > 0 && `[${layers.map(literal).join(", ")}]`;
}

function memberRow(
  member: TerraformMember,
  struct: StructUse | undefined,
  wrapper: string | undefined,
): string {
  const { name, wireName, input, type, writeOnly, putName, resetName, inputName } = member;
  return tableRow({
    name: literal(name),
    wire: literal(wireName),
    input: input !== "none" && literal(input),
    struct: struct && `() => ${struct.classExpression}`,
    type: !struct && literal(type.element),
    layers: !struct && layersLiteral(type.layers),
    wrapper: wrapper && literal(wrapper),
    writeOnly: writeOnly && "true",
    putName: putName !== `put${upperFirst(name)}` && literal(putName),
    resetName: resetName !== `reset${upperFirst(name)}` && literal(resetName),
    inputName: inputName !== `${name}Input` && literal(inputName),
  });
}

function computedType(
  member: TerraformMember,
  framework: Framework,
): { type: string; wrapper?: string } | undefined {
  const { layers, element } = member.type;
  if (member.input !== "none" || typeof element === "number") return undefined;
  const wrapper = wrapperClass({ layers, element }, framework);
  return { wrapper, type: wrapper ? `${framework}.${wrapper}` : tokenType({ layers, element }, framework) };
}

export function memberView(
  member: TerraformMember,
  struct: StructUse | undefined,
  { framework, inProvider }: MemberContext,
): MemberView {
  const { name, input, type } = member;
  const isInput = input !== "none";
  const written = inputType(
    struct?.shape.singleton ? { ...type, layers: [] } : type,
    framework,
    struct?.typeName,
  );
  const holder = inProvider ? undefined : struct;
  const computed = inProvider ? undefined : computedType(member, framework);
  const plainType = inProvider ? `${written} | undefined` : written;
  const holdsToken = holder?.shape.takesToken && type.layers.length === 0;
  const doc = docComment(member, INDENT);
  return {
    name,
    doc,
    isInput,
    optional: input === "optional",
    inputType: written,
    getterDoc: member.writeOnly ? docComment({ deprecated: WRITE_ONLY }, INDENT) : isInput ? "" : doc,
    getterType: holder?.holderName ?? computed?.type ?? plainType,
    hasHolder: Boolean(holder ?? computed?.wrapper),
    setterType: isInput && !holder && plainType,
    putName: isInput && holder !== undefined && member.putName,
    resetName: input === "optional" && member.resetName,
    inputName: member.inputName,
    storedType: `${holdsToken ? `${framework}.IResolvable | ` : ""}${written} | undefined`,
    row: memberRow(member, struct, computed?.wrapper),
  };
}
