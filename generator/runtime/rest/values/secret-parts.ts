import type { SchemaNode } from "./schema-node.js";
import { isList, keysOf, member, type Value } from "./value.js";

/** The parts of a value that the description, or a key's name, says are secret. */
export function secretsIn(value: Value | undefined, node: SchemaNode): Value[] {
  if (node.secret) return value === undefined ? [] : [value];
  if (isList(value)) return value.flatMap((item) => secretsIn(item, node.item));
  return keysOf(value).flatMap((key) => secretsIn(member(value, key), node.child(key)));
}
