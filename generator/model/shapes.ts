import { isDeepStrictEqual } from "node:util";
import {
  MAX_FOLLOWED_DEPTH,
  typeAt,
  type ObjectType,
  type Property,
  type TypeId,
  type TypeRef,
} from "./types.js";

function mix(hash: number, value: number): number {
  // Thirty bits stay a small integer, which is the fastest key for a Map.
  return (Math.imul(hash ^ value, 0x01000193) + 1) & 0x3fffffff;
}

/** A sample is enough, as types with one hash are then compared in full. */
function mixText(hash: number, text = ""): number {
  const { length } = text;
  if (length === 0) return hash;
  const tail = text.charCodeAt(length - 1) + (text.charCodeAt(Math.max(length - 2, 0)) << 7);
  return mix(mix(hash, length + (text.charCodeAt(length >> 1) << 12)), tail);
}

/** Keeps the work linear where many shapes have one hash. Those past it are merely not shared. */
const MAX_SHAPES_PER_HASH = 32;

/**
 * Returns a function that gives equal numbers to object types with equal members, at every depth and
 * comments included. A type's own name and comment do not count. A type that contains itself equals no other.
 */
export function shapeNumbering(types: readonly ObjectType[]): (id: TypeId) => number {
  const UNKNOWN = -1;
  /** For each type, the first that was found to have its shape. */
  const shapes = new Int32Array(types.length).fill(UNKNOWN);
  const byHash = new Map<number, TypeId[]>();
  let depth = 0;

  function hashOf(type: TypeRef): number {
    if (type.kind === "object") return shapeOf(type.id) + 16;
    if (type.kind === "array") return mix(1, hashOf(type.items));
    if (type.kind === "map") return mix(2, hashOf(type.values));
    if (type.kind === "union") return type.members.map(hashOf).reduce(mix, 3);
    return mixText(type.kind.length, "values" in type ? type.values?.join() : undefined);
  }

  function sameType(left: TypeRef | undefined, right: TypeRef | undefined): boolean {
    if (left === right || !left || !right) return left === right;
    if (left.kind === "object") return right.kind === "object" && shapes[left.id] === shapes[right.id];
    if (left.kind === "map") return right.kind === "map" && sameType(left.values, right.values);
    if (left.kind === "array") {
      return (
        right.kind === "array" && left.unordered === right.unordered && sameType(left.items, right.items)
      );
    }
    if (left.kind !== "union" || right.kind !== "union") return isDeepStrictEqual(left, right);
    const others = right.members;
    return (
      left.members.length === others.length && left.members.every((each, at) => sameType(each, others[at]))
    );
  }

  function sameProperty(left: Property, right: Property | undefined): boolean {
    return (
      left.name === right?.name &&
      left.wireName === right.wireName &&
      left.input === right.input &&
      left.output === right.output &&
      left.secret === right.secret &&
      left.doc === right.doc &&
      left.deprecated === right.deprecated &&
      sameType(left.type, right.type)
    );
  }

  function sameMembers({ properties, extra }: ObjectType, other: ObjectType): boolean {
    return (
      properties.length === other.properties.length &&
      properties.every((property, index) => sameProperty(property, other.properties[index])) &&
      sameType(extra, other.extra)
    );
  }

  function shapeOf(id: TypeId): number {
    if (shapes[id] !== UNKNOWN) return shapes[id] ?? id;
    // While a type is being looked at, a reference back to it sees a number that only it has.
    shapes[id] = id;
    if (depth >= MAX_FOLLOWED_DEPTH) return id;
    depth++;
    const type = typeAt(types, id);
    let hash = type.extra ? hashOf(type.extra) : 0;
    for (const property of type.properties) {
      hash = mix(mixText(mix(hash, hashOf(property.type)), property.name), property.doc?.length ?? 0);
    }
    depth--;
    const alike = byHash.get(hash);
    const twin = alike?.find((other) => sameMembers(type, typeAt(types, other)));
    if (twin !== undefined) return (shapes[id] = twin);
    if (!alike) byHash.set(hash, [id]);
    else if (alike.length < MAX_SHAPES_PER_HASH) alike.push(id);
    return id;
  }

  return shapeOf;
}
