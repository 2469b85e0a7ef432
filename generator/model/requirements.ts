import { forEachObject, MAX_FOLLOWED_DEPTH, typeAt, type ObjectType, type TypeId } from "./types.js";

/**
 * Returns a function that tells whether a type may require a field at any depth. One that does not is its own
 * Patch variant. A type that contains itself is taken to.
 */
export function requirementFinder(types: readonly ObjectType[]): (id: TypeId) => boolean {
  const known = new Map<TypeId, boolean>();
  function demands(id: TypeId, depth: number): boolean {
    let result = known.get(id);
    if (result !== undefined) return result;
    known.set(id, true);
    if (depth >= MAX_FOLLOWED_DEPTH) return true;
    const { properties } = typeAt(types, id);
    result = properties.some(({ input }) => input === "required");
    for (const { type } of properties) forEachObject(type, (child) => (result ||= demands(child, depth + 1)));
    known.set(id, result);
    return result;
  }
  return (id) => demands(id, 0);
}
