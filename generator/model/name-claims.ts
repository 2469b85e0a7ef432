import { createHash } from "node:crypto";

export interface NameClaim {
  readonly preferred: string;
  /** Where a name is contested, the one claim with the lowest rank keeps it. */
  readonly rank: number;
  /** A longer name for when `preferred` is lost, and a text that no other claim in the scope shares. */
  fallback(): { readonly name: string; readonly identity: string };
}

export interface NameScope {
  readonly reserved?: Iterable<string>;
  /** For names that become paths. */
  readonly ignoreCase?: boolean;
}

function nameInRound(claim: NameClaim, round: number): string {
  if (round === 0) return claim.preferred;
  const { name, identity } = claim.fallback();
  if (round === 1) return name;
  return `${name}_${createHash("sha256")
    .update(identity)
    .digest("hex")
    .slice(0, 3 * round)}`;
}

/**
 * Gives each claim a distinct name; the result is parallel to `claims`.
 *
 * A name contested by equals goes to nobody. So the outcome does not depend on order, and a new claim can
 * take a name away, which the compiler reports, but cannot silently make it mean something else.
 */
export function settleNames(claims: readonly NameClaim[], scope: NameScope = {}): string[] {
  const fold = (name: string): string => (scope.ignoreCase ? name.toLowerCase() : name);
  const reserved = [...(scope.reserved ?? [])].map(fold);
  const names = claims.map(({ preferred }) => preferred);
  // Most scopes have no clash at all.
  const distinct = new Set(scope.ignoreCase ? names.map(fold) : names);
  if (distinct.size === names.length && !reserved.some((name) => distinct.has(name))) return names;

  const taken = new Set(reserved);
  let open = claims.map((claim, index) => ({ claim, index }));

  for (let round = 0; open.length > 0; round++) {
    if (round > 8) throw new Error(`Two claims on "${open[0]?.claim.preferred}" have one identity.`);
    const leaders = new Map<string, { rank: number; index: number | undefined }>();
    for (const { claim, index } of open) {
      const key = fold((names[index] = nameInRound(claim, round)));
      const leader = leaders.get(key);
      if (!leader || claim.rank < leader.rank) leaders.set(key, { rank: claim.rank, index });
      else if (claim.rank === leader.rank) leader.index = undefined;
    }
    open = open.filter(({ index }) => {
      const key = fold(names[index] ?? "");
      return taken.has(key) || leaders.get(key)?.index !== index;
    });
    if (open.length > 0) for (const key of leaders.keys()) taken.add(key);
  }
  return names;
}
