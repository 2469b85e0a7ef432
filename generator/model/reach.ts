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

class Walk implements Reached {
  readonly plain = new Set<TypeId>();
  readonly patch = new Set<TypeId>();
  readonly #types: readonly ObjectType[];

  constructor(types: readonly ObjectType[]) {
    this.#types = types;
  }

  add(type: TypeRef, asPatch: boolean): void {
    const { kind } = type;
    if (kind === "object") {
      (asPatch && typeAt(this.#types, type.id).patchName ? this.patch : this.plain).add(type.id);
    } else if (kind === "array") this.add(type.items, asPatch);
    else if (kind === "map" || kind === "union") this.#addWithin(type, asPatch);
  }

  #addWithin(type: TypeRef, asPatch: boolean): void {
    const sole = nullableMember(type);
    if (sole) this.add(sole, asPatch);
    else forEachObject(type, (id) => this.plain.add(id));
  }

  addMembers(id: TypeId, asPatch: boolean, follow: (property: Property) => boolean): void {
    const { properties, extra } = typeAt(this.#types, id);
    for (const property of properties) if (follow(property)) this.add(property.type, asPatch);
    if (extra) this.add(extra, false);
  }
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
  const walk = new Walk(types);
  for (const root of roots) walk.add(root.type, root.patch === true);
  // A set's forEach also visits what is added on the way. Patch types can add plain ones, never the reverse.
  walk.patch.forEach((id) => walk.addMembers(id, true, follow));
  walk.plain.forEach((id) => walk.addMembers(id, false, follow));
  return walk;
}
