import { reach } from "../../model/reach.js";
import type { Call } from "../../model/rest-api.js";
import type { RestField, RestModel, RestType } from "../../model/rest.js";
import { unionOf, type TypeRef } from "../../model/types.js";
import type { TypeStyle } from "../../print/type-expression.js";
import { belongsTo } from "../pulumi/members.js";

/** A Pulumi id is a string, while many APIs take their ids as integers. The provider converts between them. */
const INTEGER_ID: TypeRef = { kind: "integer", format: "id" };
const NAMES_ID = /(?:^id|[_-]id|Id|ID)s?$/;
const INPUT_NULL: TypeRef = { kind: "null", inputOnly: true };

function markedAsId(type: TypeRef): TypeRef {
  if (type.kind === "array") return { ...type, items: markedAsId(type.items) };
  if (type.kind === "union") return { kind: "union", members: type.members.map(markedAsId) };
  return type.kind === "integer" && !type.values ? INTEGER_ID : type;
}

/** By its name, or because the API answers with the object that it picks. */
function refersToObject({ name, wireName, readAt }: RestField): boolean {
  return NAMES_ID.test(name) || NAMES_ID.test(wireName) || readAt?.at(-1) === "id";
}

/** The inputs that fill a call's path, and so pick an object, whatever they are called. */
function pathInputs({ parameters = [] }: Call): string[] {
  return parameters.flatMap((each) =>
    each.in === "path" && "field" in each.from ? each.from.field.slice(0, 1) : [],
  );
}

function declared(field: RestField, sent: boolean, inPath: boolean): RestField {
  const isId = inPath || refersToObject(field);
  const { clear = {} } = field;
  const takesNull = sent && field.input === "optional" && "value" in clear && clear.value === null;
  if (!isId && !takesNull && field.output !== "never" && (sent || field.input === "optional")) return field;
  const type = isId ? markedAsId(field.type) : field.type;
  return {
    ...field,
    type: takesNull ? unionOf([type, INPUT_NULL]) : type,
    // A type that is never sent is an input only as part of a State, where anything may be given.
    input: sent ? field.input : "optional",
    // The state keeps what was sent, so a field that no read returns is still an output.
    output: field.output === "never" ? "maybe" : field.output,
  };
}

/** The model's types as programs see them. */
export function declaredTypes({ types, resources, functions }: RestModel): RestType[] {
  const roots = new Map([
    ...resources.map(({ type, binding }) => [type, pathInputs(binding.create)] as const),
    ...functions.map(({ binding }) => [binding.args, pathInputs(binding.call)] as const),
  ]);
  const sent = reach(
    types,
    [...roots.keys()].map((id) => ({ type: { kind: "object", id } })),
    belongsTo("input"),
  ).plain;
  return types.map((type, id) => ({
    ...type,
    properties: type.properties.map((field) =>
      declared(field, sent.has(id), roots.get(id)?.includes(field.name) === true),
    ),
  }));
}

/** An id may be text, as a resource's `id` is. That also keeps the digits of a large one. */
export const idsTakeText: NonNullable<TypeStyle["adjust"]> = (type, members) =>
  type === INTEGER_ID ? [...members, "string"] : members;
