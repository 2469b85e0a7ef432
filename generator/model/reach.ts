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

/** The variants of a type, as bits, so that one visit serves both. */
const PLAIN = 1;
const PATCH = 2;

/** The one member of a union that is only `T | null`. */
export function nullableMember(type: TypeRef): TypeRef | undefined {
  return type.kind === "union" && type.members.length === 2 && type.members[1]?.kind === "null"
    ? type.members[0]
    : undefined;
}

/**
 * The object types that `roots` lead to, in the order of their ids, through the properties that `follow`
 * accepts. A Patch variant passes on to direct references and list elements; map values and union members
 * stay plain.
 */
export function reach(
  types: readonly ObjectType[],
  roots: Iterable<Root>,
  follow: (property: Property) => boolean = () => true,
): Reached {
  const wanted = new Uint8Array(types.length);
  const visited = new Uint8Array(types.length);
  const pending: TypeId[] = [];

  function want(id: TypeId, variants: number = PLAIN): void {
    const before = wanted[id] ?? 0;
    wanted[id] = before | variants;
    if (wanted[id] !== before) pending.push(id);
  }

  function add(type: TypeRef, variants: number): void {
    const { kind } = type;
    if (kind === "object") want(type.id, typeAt(types, type.id).patchName ? variants : PLAIN);
    else if (kind === "array") add(type.items, variants);
    else if (kind === "map" || kind === "union") {
      const sole = nullableMember(type);
      if (sole) add(sole, variants);
      else forEachObject(type, want);
    }
  }

  for (const root of roots) add(root.type, root.patch ? PATCH : PLAIN);
  for (let id; (id = pending.pop()) !== undefined;) {
    const variants = wanted[id] ?? 0;
    if (visited[id] === variants) continue;
    visited[id] = variants;
    const { properties, extra } = typeAt(types, id);
    for (const property of properties) if (follow(property)) add(property.type, variants);
    if (extra) add(extra, PLAIN);
  }
  const [plain, patch] = [new Set<TypeId>(), new Set<TypeId>()];
  wanted.forEach((variants, id) => {
    if (variants & PLAIN) plain.add(id);
    if (variants & PATCH) patch.add(id);
  });
  return { plain, patch };
}
