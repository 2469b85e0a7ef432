import { identifier } from "../../../model/identifiers.js";
import { settleNames, type NameClaim } from "../../../model/name-claims.js";
import { reach } from "../../../model/reach.js";
import type { RestField, RestType } from "../../../model/rest.js";
import { typeAt, type TypeId, type TypeRef } from "../../../model/types.js";

export interface PendingType extends RestType {
  /** The name that it would like. */
  readonly name: string;
  /** Where a name is contested, the lowest rank keeps it. The top-level type of a class or function has none. */
  readonly rank?: number;

  properties: readonly RestField[];
  extra?: TypeRef;
}

function renumber(type: TypeRef, newId: (id: TypeId) => TypeId): TypeRef {
  switch (type.kind) {
    case "object":
      return { kind: "object", id: newId(type.id) };
    case "array":
      return { ...type, items: renumber(type.items, newId) };
    case "map":
      return { kind: "map", values: renumber(type.values, newId) };
    case "union":
      return { kind: "union", members: type.members.map((member) => renumber(member, newId)) };
    default:
      return type;
  }
}

function settleTypeNames(pending: readonly PendingType[]): RestType[] {
  const uses = new Map<string, number>();
  const claims = pending.flatMap(({ name, rank }): NameClaim[] => {
    if (rank === undefined) return [];
    const preferred = identifier(name).replace(/^_/, "Type");
    const use = (uses.get(preferred.toLowerCase()) ?? 0) + 1;
    uses.set(preferred.toLowerCase(), use);
    // A type's name is no part of any state, so here the first comer may keep it.
    const fallback = { name: `${preferred}${use > 1 ? use : "Type"}`, identity: `${preferred} ${use}` };
    return [{ preferred, rank: rank * pending.length + use, fallback: () => fallback }];
  });
  const names = settleNames(claims, { ignoreCase: true }).values();
  return pending.map(({ name, module, rank, doc, properties, extra }) => ({
    name: rank === undefined ? name : (names.next().value ?? name),
    module,
    doc,
    properties,
    extra,
  }));
}

/** Names every type, and then keeps those that `roots` reach, so that a selection changes no name. */
export function finishTypes(
  pending: readonly PendingType[],
  roots: readonly TypeId[],
): { types: RestType[]; newId: (id: TypeId) => TypeId } {
  const all = settleTypeNames(pending);
  const kept = reach(
    all,
    roots.map((id) => ({ type: { kind: "object", id } })),
  ).plain;
  if (kept.size === all.length) return { types: all, newId: (id) => id };

  const newIds = new Map([...kept].map((id, index) => [id, index]));
  const newId = (id: TypeId): TypeId => newIds.get(id) ?? id;
  const types = [...kept].map((id): RestType => {
    const type = typeAt(all, id);
    const properties = type.properties.map((field) => ({ ...field, type: renumber(field.type, newId) }));
    return { ...type, properties, extra: type.extra && renumber(type.extra, newId) };
  });
  return { types, newId };
}
