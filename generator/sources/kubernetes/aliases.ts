import history from "../../../schemas/kubernetes/version-history.json";
import { groupOf, type Kind } from "./kind.js";

/** Every group and version under which Kubernetes, or Pulumi's SDK, has had each built-in kind. */
const HISTORY = new Map<string, Readonly<Record<string, readonly string[]>>>(Object.entries(history));

/** How far the numbering of a stage is assumed to have gone; Karpenter reached v1alpha5. */
const STAGES = [
  { name: "alpha", last: 6 },
  { name: "beta", last: 4 },
] as const;
const EARLIER_MAJORS = 3;

/** The conventional version names that come before this one, which a CRD may have had and dropped. */
function earlierVersions(version: string): string[] {
  const [, digits, stage, number] = /^v([1-9]\d{0,8})(?:(alpha|beta)(\d{1,2}))?$/.exec(version) ?? [];
  // An unconventional name has no place in the order, so it may follow any part of the first major version.
  const major = digits === undefined ? 2 : Number(digits);
  const recent = Array.from({ length: EARLIER_MAJORS + 1 }, (_, index) => major - EARLIER_MAJORS + index);
  const names = [...new Set([1, ...recent.filter((each) => each >= 1)])].flatMap((each) => [
    ...STAGES.flatMap(({ name, last }) => {
      const count = each === major && name === stage ? Number(number) : last;
      return Array.from({ length: count }, (_, index) => `v${each}${name}${index + 1}`);
    }),
    `v${each}`,
  ]);
  return names.slice(0, Math.max(names.indexOf(digits === undefined ? "v2alpha1" : version), 0));
}

/** Built-in kinds have moved between groups. A custom kind's namesake in another group is another thing. */
function familyOf({ custom, group, kind }: Kind): string {
  return custom ? `${group}/${kind}` : kind;
}

function formerHomes(kind: Kind): string[] {
  const groups = kind.custom ? [] : Object.entries(HISTORY.get(kind.kind) ?? {});
  const known = groups.flatMap(([group, versions]) => versions.map((version) => `${group}/${version}`));
  if (known.includes(kind.groupVersion)) return known;
  // A custom kind, or a built-in version that is newer than the table.
  const versions = [...kind.listedVersions, ...earlierVersions(kind.version)];
  return [...known, ...versions.map((version) => `${groupOf(kind.groupVersion)}/${version}`)];
}

/**
 * Returns the other group versions of each kind. A token is part of a resource's identity in Pulumi, so
 * without these a change of version would create the object again and then delete it.
 */
export function aliasFinder(kinds: readonly Kind[]): (kind: Kind) => string[] {
  const families = new Map<string, Set<string>>();
  for (const kind of kinds) {
    const family = families.get(familyOf(kind)) ?? new Set();
    families.set(familyOf(kind), family.add(kind.groupVersion));
  }
  return (kind) =>
    [...new Set([...(families.get(familyOf(kind)) ?? []), ...formerHomes(kind)])]
      .filter((groupVersion) => groupVersion !== kind.groupVersion)
      .sort();
}
