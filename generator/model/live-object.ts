/**
 * What a typed construct needs to know at run time to refer to a field of a live object: whether its token
 * poses as a string or a number, or what lies below it. An object is a function, so that types can be cyclic.
 */
export type FieldTable =
  | "string"
  | "quantity"
  | "number"
  | "boolean"
  | "any"
  | { readonly each: FieldTable }
  | (() => Readonly<Record<string, FieldTable>>);

/** A reference is itself a token, so a field named as one of a token's members gains an underscore. */
export function referenceName(field: string): string {
  return field.replace(/^(?:resolve|creationStack|toString)_*$/, "$&_");
}
