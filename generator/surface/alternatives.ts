// Matches the alternatives of an old type with those of a new one.
import type { Side } from "./change.js";
import { alternativesOf, describeShape } from "./describe.js";
import {
  DEFERRED,
  hasAtom,
  includesAtom,
  NOTHING,
  takesAnything,
  type ObjectShape,
  type Shape,
} from "./surface.js";

export interface Matching {
  /** What only the old type has. */
  readonly lost: Shape;
  readonly gained: Shape;
  readonly lists: readonly (readonly [() => Shape, () => Shape])[];
  readonly maps: readonly (readonly [() => Shape, () => Shape])[];
  readonly objects: readonly (readonly [ObjectShape, ObjectShape])[];
}

/** Longer than this, two types are told apart by what differs. */
const MAX_SPELT_LENGTH = 70;

/** Pairs the most alike first, so that the order of a union does not matter. */
function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  traits: (item: Item) => readonly string[],
): [Item, Item][] {
  const candidates = before.flatMap((old) => after.map((next): [Item, Item] => [old, next]));
  if (candidates.length <= 1) return candidates;
  const traitsOf = new Map([...before, ...after].map((item) => [item, traits(item)]));
  const scored = candidates.map((pair) => {
    const [left = [], right = []] = pair.map((item) => traitsOf.get(item));
    const all = new Set([...left, ...right]).size;
    return { pair, likeness: all === 0 ? 1 : (left.length + right.length - all) / all };
  });
  const taken = new Set<Item>();
  return scored
    .sort((left, right) => right.likeness - left.likeness)
    .flatMap(({ pair }) => {
      if (pair.some((item) => taken.has(item))) return [];
      for (const item of pair) taken.add(item);
      return [pair];
    });
}

/** Types are among the traits, since a literal is what tells the variants of a tagged union apart. */
export function objectTraits(object: ObjectShape): string[] {
  return [...object.members()].flatMap(([name, { shape }]) => [name, `${name}: ${describeShape(shape())}`]);
}

function elementTraits(element: () => Shape): string[] {
  return [...new Set([...alternativesOf(element()), ...element().objects.flatMap(objectTraits)])];
}

function holdsAnyObject({ maps }: Shape): boolean {
  return maps.some((values) => takesAnything(values()));
}

export function matchAlternatives(before: Shape, after: Shape): Matching {
  const lists = pairUp(before.lists, after.lists, elementTraits);
  const maps = pairUp(before.maps, after.maps, elementTraits);
  const objects = pairUp(before.objects, after.objects, objectTraits);
  const paired = new Set([lists, maps, objects].flat(2));
  const isLeft = (item: ObjectShape | (() => Shape)): boolean => !paired.has(item);
  const only = (shape: Shape, other: Shape): Shape =>
    takesAnything(other)
      ? NOTHING
      : {
          ...shape,
          atoms: shape.atoms.filter((atom) => !includesAtom(other, atom)),
          lists: shape.lists.filter(isLeft),
          maps: shape.maps.filter(isLeft),
          objects: holdsAnyObject(other) ? [] : shape.objects.filter(isLeft),
        };
  return { lost: only(before, after), gained: only(after, before), lists, maps, objects };
}

function isEmpty({ atoms, lists, maps, objects }: Shape): boolean {
  return atoms.length + lists.length + maps.length + objects.length === 0;
}

function spellDifference(before: Shape, after: Shape, { lost, gained }: Matching): string {
  const [old, next] = [describeShape(before), describeShape(after)];
  if (old !== next && old.length + next.length <= MAX_SPELT_LENGTH) return `${old} -> ${next}`;
  const spell = (verb: string, shape: Shape): string[] => {
    const parts = [...alternativesOf(shape), ...(hasAtom(shape, DEFERRED) ? [DEFERRED] : [])];
    return parts.length > 0 ? [`${verb} ${parts.join(" | ")}`] : [];
  };
  return [...spell("loses", lost), ...spell("gains", gained)].join(", ");
}

/** A program writes inputs and reads outputs: so an input must lose nothing, and an output gain nothing. */
export function judgeAlternatives(
  before: Shape,
  after: Shape,
  matching: Matching,
  side: Side,
): { readonly breaking: boolean; readonly detail: string } | undefined {
  const { lost, gained } = matching;
  if (isEmpty(lost) && isEmpty(gained)) return undefined;
  // A program may have read anything at all from an untyped output.
  const wasUntyped = hasAtom(lost, "any") || holdsAnyObject(lost);
  const breaking = side === "input" ? !isEmpty(lost) : !isEmpty(gained) || wasUntyped;
  return { breaking, detail: spellDifference(before, after, matching) };
}
