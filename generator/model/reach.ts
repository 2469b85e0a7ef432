import { forEachObject, typeAt, type ObjectType, type Property, type TypeId, type TypeRef } from "./types.js";

export interface Reached {
  readonly plain: ReadonlySet<TypeId>;
  /** Types that are needed in their Patch variant. */
  readonly patch: ReadonlySet<TypeId>;
}

export interface Root {
  readonly type: TypeRef;
  readonly patch?: boolean;
}

/** The one member of a union that is only `T | null`. */
export function nullableMember(type: TypeRef): TypeRef | undefined {
  return type.kind === "union" && type.members.length === 2 && type.members[1]?.kind === "null"
    ? type.members[0]
    : undefined;
}

/**
 * The object types that `roots` lead to, through the properties that `follow` accepts. A Patch variant
 * passes on to direct references and list elements; map values and union members stay plain.
 */
export function reach(
  types: readonly ObjectType[],
  roots: Iterable<Root>,
  follow: (property: Property) => boolean = () => true,
): Reached {
  const plain = new Set<TypeId>();
  const patch = new Set<TypeId>();
  const addPlain = (id: TypeId): void => void plain.add(id);

  function add(type: TypeRef, asPatch: boolean): void {
    if (type.kind === "string") return;
    const inner = type.kind === "array" ? type.items : nullableMember(type);
    if (inner) add(inner, asPatch);
    else if (asPatch && type.kind === "object" && typeAt(types, type.id).patchName) patch.add(type.id);
    else forEachObject(type, addPlain);
  }

  for (const root of roots) add(root.type, root.patch === true);
  // A set's iterator also visits what is added on the way. Patch types can add plain ones, never the reverse.
  for (const ids of [patch, plain]) {
    for (const id of ids) {
      const { properties, extra } = typeAt(types, id);
      for (const property of properties) if (follow(property)) add(property.type, ids === patch);
      if (extra) add(extra, false);
    }
  }
  return { plain, patch };
}
