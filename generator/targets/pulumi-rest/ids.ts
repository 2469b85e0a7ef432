// A Pulumi id is a string, while many APIs take their ids as integers. The provider converts between them.
import type { RestField, RestType } from "../../model/rest.js";
import type { TypeRef } from "../../model/types.js";
import type { TypeStyle } from "../../print/type-expression.js";

const INTEGER_ID: TypeRef = { kind: "integer", format: "id" };
const NAMES_ID = /(?:^id|Id|ID)s?$/;

function markedAsId(type: TypeRef): TypeRef {
  if (type.kind === "array") return { ...type, items: markedAsId(type.items) };
  if (type.kind === "union") return { kind: "union", members: type.members.map(markedAsId) };
  return type.kind === "integer" && !type.values ? INTEGER_ID : type;
}

function declared(field: RestField): RestField {
  const isId = NAMES_ID.test(field.name);
  if (!isId && field.output !== "never") return field;
  // The state keeps what was sent, so a field that no read returns is still an output.
  return {
    ...field,
    type: isId ? markedAsId(field.type) : field.type,
    output: field.output === "never" ? "maybe" : field.output,
  };
}

/** The model's types as programs see them. */
export function declaredTypes(types: readonly RestType[]): RestType[] {
  return types.map((type) => ({ ...type, properties: type.properties.map(declared) }));
}

/** An integer that is named as an id may be written as text, which also keeps the digits of a large one. */
export const takesText: NonNullable<TypeStyle["adjust"]> = (type, members) =>
  type === INTEGER_ID ? [...members, "string"] : members;

/** Any other integer takes a resource's `id`, but no literal text. */
export const takesIds: NonNullable<TypeStyle["adjust"]> = (type, members) =>
  type.kind === "integer" && type !== INTEGER_ID && !type.values
    ? [...members, "pulumi.Output<pulumi.ID>"]
    : takesText(type, members);
