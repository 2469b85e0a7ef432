import { reach } from "../../model/reach.js";
import type { RestField, RestModel, RestType } from "../../model/rest.js";
import type { TypeRef } from "../../model/types.js";
import type { TypeStyle } from "../../print/type-expression.js";
import { belongsTo } from "../pulumi/members.js";

/** A Pulumi id is a string, while many APIs take their ids as integers. The provider converts between them. */
const INTEGER_ID: TypeRef = { kind: "integer", format: "id" };
const NAMES_ID = /(?:^id|Id|ID)s?$/;

function markedAsId(type: TypeRef): TypeRef {
  if (type.kind === "array") return { ...type, items: markedAsId(type.items) };
  if (type.kind === "union") return { kind: "union", members: type.members.map(markedAsId) };
  return type.kind === "integer" && !type.values ? INTEGER_ID : type;
}

function declared(field: RestField, sent: boolean): RestField {
  const isId = NAMES_ID.test(field.name);
  if (!isId && field.output !== "never" && (sent || field.input === "optional")) return field;
  return {
    ...field,
    type: isId ? markedAsId(field.type) : field.type,
    // A type that is never sent is an input only as part of a State, where anything may be given.
    input: sent ? field.input : "optional",
    // The state keeps what was sent, so a field that no read returns is still an output.
    output: field.output === "never" ? "maybe" : field.output,
  };
}

/** The model's types as programs see them. */
export function declaredTypes({ types, resources, functions }: RestModel): RestType[] {
  const ids = [...resources.map(({ type }) => type), ...functions.map(({ binding }) => binding.args)];
  const sent = reach(
    types,
    ids.map((id) => ({ type: { kind: "object", id } })),
    belongsTo("input"),
  ).plain;
  return types.map((type, id) => ({
    ...type,
    properties: type.properties.map((field) => declared(field, sent.has(id))),
  }));
}

/** An integer that is named as an id may be written as text, which also keeps the digits of a large one. */
export const takesText: NonNullable<TypeStyle["adjust"]> = (type, members) =>
  type === INTEGER_ID ? [...members, "string"] : members;

/** Any other integer takes a resource's `id`, but no literal text. */
export const takesIds: NonNullable<TypeStyle["adjust"]> = (type, members) =>
  type.kind === "integer" && type !== INTEGER_ID && !type.values
    ? [...members, "pulumi.Output<pulumi.ID>"]
    : takesText(type, members);
