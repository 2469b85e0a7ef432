import { compareText } from "../model/types.js";
import type { Change, Finding } from "./change.js";
import { memberStep } from "./describe.js";
import { PairGraph, type Pair } from "./pair-graph.js";
import type { Entry, Member, ObjectShape, Shape, Surface } from "./surface.js";

/** The paths to a shared type can double at every level, so only the shortest few are followed. */
const MAX_PATHS_PER_ENTRY = 12;

interface Visit {
  readonly pair: Pair;
  readonly path: string;
  readonly depth: number;
  readonly from?: Visit;
}

interface Sighting {
  readonly finding: Finding;
  readonly paths: Map<string, number>;
  readonly affects: Set<string>;
  morePaths: boolean;
}

function isOnTheWay(pair: Pair, visit: Visit): boolean {
  for (let step: Visit | undefined = visit; step; step = step.from) if (step.pair === pair) return true;
  return false;
}

/** Walks from one entry to its findings, shortest paths first, and never round a recursive type. */
function visitsFrom(root: Visit, leading: ReadonlySet<Pair>): { visits: Visit[]; cut: Set<Pair> } {
  const visits = [root];
  const counts = new Map<Pair, number>();
  const cut = new Set<Pair>();
  for (const from of visits) {
    for (const { step, pair } of from.pair.children) {
      if (!leading.has(pair)) continue;
      const count = counts.get(pair) ?? 0;
      if (count >= MAX_PATHS_PER_ENTRY || (count > 0 && isOnTheWay(pair, from))) cut.add(pair);
      else {
        counts.set(pair, count + 1);
        visits.push({ pair, path: from.path + step, depth: from.depth + 1, from });
      }
    }
  }
  for (const { children } of cut) for (const { pair } of children) if (leading.has(pair)) cut.add(pair);
  return { visits, cut };
}

/** One change for each finding, with every path at which it shows. */
function propertyChanges(roots: readonly Visit[], leading: ReadonlySet<Pair>): Change[] {
  const sightings = new Map<string, Sighting>();
  for (const root of roots) {
    const { visits, cut } = visitsFrom(root, leading);
    for (const { pair, path, depth } of visits) {
      for (const finding of pair.findings) {
        const key = pair.signature() + JSON.stringify(finding);
        const sighting = sightings.get(key) ?? {
          finding,
          paths: new Map(),
          affects: new Set(),
          morePaths: false,
        };
        sighting.paths.set(path + finding.path, depth);
        sighting.affects.add(root.path);
        sighting.morePaths ||= cut.has(pair);
        sightings.set(key, sighting);
      }
    }
  }
  return [...sightings.values()].map(({ finding, paths, morePaths, affects }) => {
    const [path = "", ...alsoAt] = [...paths]
      .sort(([left, leftDepth], [right, rightDepth]) => leftDepth - rightDepth || compareText(left, right))
      .map(([each]) => each);
    return { ...finding, path, alsoAt, morePaths, affects: [...affects].sort() };
  });
}

function wholeChange(
  kind: Change["kind"],
  subject: Change["subject"],
  path: string,
  affects = [path],
): Change {
  return {
    kind,
    subject,
    path,
    breaking: kind === "removed",
    detail: "",
    alsoAt: [],
    morePaths: false,
    affects,
  };
}

/** The object types that these types hold, directly or in lists and maps; with `deep`, at any depth. */
function objectsIn(start: readonly Shape[], deep: boolean): Set<ObjectShape> {
  const shapes = new Set(start);
  const objects = new Set<ObjectShape>();
  for (const shape of shapes) {
    for (const element of [...shape.lists, ...shape.maps]) shapes.add(element());
    for (const object of shape.objects) {
      if (deep && !objects.has(object))
        for (const member of object.members().values()) shapes.add(member.shape());
      objects.add(object);
    }
  }
  return objects;
}

/** A type that went with a removed resource or property is not reported again. A renamed one is. */
function removedTypes(before: Surface, after: Surface, graph: PairGraph): Change[] {
  const removed = [...before.types].filter(([path]) => !after.types.has(path) && !after.entries.has(path));
  if (removed.length === 0) return [];
  const entries = [...before.entries];
  const used = objectsIn(
    entries.flatMap(([, { inputs, outputs }]) => [inputs.shape(), outputs()]),
    true,
  );
  const wentWithItsUser = (object: ObjectShape): boolean => used.has(object) && !graph.hasSuccessor(object);
  // The arguments of a class's `get` are not among its inputs.
  const states = new Set(entries.flatMap(([path]) => (after.entries.has(path) ? [] : `${path}State`)));
  return removed
    .filter(([path, shape]) => !states.has(path) && ![...objectsIn([shape()], false)].some(wentWithItsUser))
    .map(([path]) => wholeChange("removed", "type", path, []));
}

function entryChanges(path: string, before: Entry, after: Entry): Change[] {
  const statics = (kind: Change["kind"], from: Entry, to: Entry): Change[] =>
    [...from.statics.keys()]
      .filter((name) => !to.statics.has(name))
      .map((name) => wholeChange(kind, "value", path + memberStep(name), [path]));
  return [
    ...(after.deprecated && !before.deprecated ? [wholeChange("deprecated", after.subject, path)] : []),
    ...statics("removed", before, after),
    ...statics("added", after, before),
  ];
}

/** The differences between two SDKs: breaking ones first, then by path. */
export function compareSurfaces(before: Surface, after: Surface): Change[] {
  const graph = new PairGraph();
  const changes: Change[] = [];
  const roots: Visit[] = [];
  const outputsOf = ({ outputs }: Entry): Member => ({ shape: outputs, optional: false, deprecated: false });

  for (const [path, old] of before.entries) {
    const next = after.entries.get(path);
    if (next?.subject !== old.subject) {
      changes.push(wholeChange("removed", old.subject, path));
      continue;
    }
    changes.push(...entryChanges(path, old, next));
    roots.push(
      { path, depth: 0, pair: graph.compare(old.inputs, next.inputs, "input", path) },
      { path, depth: 0, pair: graph.compare(outputsOf(old), outputsOf(next), "output", path) },
    );
  }
  for (const [path, { subject }] of after.entries) {
    if (before.entries.get(path)?.subject !== subject) changes.push(wholeChange("added", subject, path));
  }
  return [
    ...changes,
    ...propertyChanges(roots, graph.leadingToFindings()),
    ...removedTypes(before, after, graph),
  ].sort(
    (left, right) =>
      Number(right.breaking) - Number(left.breaking) ||
      compareText(left.path, right.path) ||
      compareText(left.subject, right.subject),
  );
}
