// The ways in which a simulated API may differ from the plainest one: POST /things makes an id, and the thing
// has a GET, a PATCH and a DELETE. A mix is a list of these names.

/** A mix has at most one quirk of each row. The number is the chance that it has one. */
const ROWS = [
  [0.7, "putByName", "upsertByPost", "nameInBody", "nameInBody", "secretId"],
  [0.65, "children", "children", "singleton", "resettingSingleton", "rewrittenList", "mergedList"],
  [0.55, "put", "put", "mergePatch", "jsonPatch", "resettingPatch", "noUpdate"],
  [0.06, "noDelete"],
  [0.6, "renamesInPlace"],
  [0.5, "returnsExisting", "returnsExistingAs201"],
  [0.15, "listOnly"],
  [0.5, "numberedPages", "cursorPages"],
  [0.3, "shortLag", "longLag"],
  [0.2, "tasks"],
  [0.3, "versionLock", "etagLock"],
  [0.3, "declaredEnvelope", "undeclaredEnvelope"],
  [0.25, "goneIsNull", "goneIsFlagged"],
  [0.55, "creationTime", "creationTime", "uuid"],
  [0.25, "mergedMaps"],
  [0.15, "mergedItems"],
  [0.15, "ignoredField"],
  [0.15, "derivedField", "rivalFields"],
  [0.3, "durations", "trailingDot", "rounding"],
  [0.25, "declaredSet", "undeclaredSet"],
  [0.4, "writeOnlySecret", "maskedSecret"],
  [0.2, "serverSecret"],
  [0.5, "echoedSecrets"],
  [0.25, "noOverrides"],
  [0.5, "overwritesExisting"],
];

const ITEMS = ["rewrittenList", "mergedList"];
const UPSERTS = ["putByName", "upsertByPost"];

/** Quirks that make no sense without one of `needs`, or beside one of `not`. They name only earlier rows. */
const LIMITS = {
  children: { not: ["secretId"] },
  rewrittenList: { not: ["secretId"] },
  mergedList: { not: ["secretId"] },
  noUpdate: { not: [...UPSERTS, "singleton", "resettingSingleton"] },
  noDelete: { not: [...UPSERTS, "noUpdate"] },
  renamesInPlace: { needs: ["nameInBody"], not: ["noUpdate"] },
  returnsExisting: { not: [...UPSERTS, "nameInBody"] },
  returnsExistingAs201: { not: [...UPSERTS, "nameInBody"] },
  listOnly: { not: [...UPSERTS, "noDelete"] },
  tasks: { not: [...ITEMS, "secretId", "returnsExisting", "returnsExistingAs201"] },
  versionLock: { not: [...UPSERTS, "jsonPatch", "noUpdate", "tasks"] },
  etagLock: { not: [...UPSERTS, "listOnly", "noUpdate", "tasks"] },
  goneIsNull: { not: ["listOnly"] },
  goneIsFlagged: { not: ["listOnly"] },
  mergedMaps: { not: ["put", "jsonPatch", "resettingPatch", "noUpdate"] },
  mergedItems: { not: ["put", "jsonPatch", "mergePatch", "resettingPatch", "noUpdate"] },
  ignoredField: { not: ["noUpdate"] },
  // With no creation time either, nothing in the document or in the answer hints that the object is an old one.
  noOverrides: { not: ["returnsExistingAs201"], unless: "creationTime" },
  overwritesExisting: { needs: ["returnsExisting"] },
  echoedSecrets: { needs: ["writeOnlySecret", "maskedSecret", "serverSecret"] },
};

export const ALL_QUIRKS = [...new Set(ROWS.flatMap(([, ...names]) => names))];

export function withoutConflicts(quirks) {
  const kept = [];
  const isKept = (quirk) => kept.includes(quirk);
  for (const quirk of quirks) {
    const { needs, not = [], unless } = LIMITS[quirk] ?? {};
    if ((!needs || needs.some(isKept)) && (isKept(unless) || !not.some(isKept))) kept.push(quirk);
  }
  return kept;
}

export function randomQuirks(random) {
  return withoutConflicts(
    ROWS.flatMap(([odds, ...names]) => (random.chance(odds) ? random.pick(names) : [])),
  );
}
