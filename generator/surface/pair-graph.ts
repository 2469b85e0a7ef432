import { judgeAlternatives, matchAlternatives, objectTraits } from "./alternatives.js";
import type { Finding, Side } from "./change.js";
import { describeShape, memberStep } from "./describe.js";
import { lazy, type Member, type ObjectShape, type Shape } from "./surface.js";

/** An old object type and the new one in its place. It is compared once, however many paths lead to it. */
export interface Pair {
  readonly side: Side;
  /** The same for types that have the same members, such as a type and its Patch variant. */
  readonly signature: () => string;
  readonly findings: Finding[];
  readonly children: { readonly step: string; readonly pair: Pair }[];
  readonly parents: Pair[];
}

function emptyPair(side: Side, signature: () => string): Pair {
  return { side, signature, findings: [], children: [], parents: [] };
}

function mayBeAbsent(member: Member, side: Side): boolean {
  return member.optional || (side === "output" && member.shape().mayBeUndefined);
}

/** Compares types, as a graph whose size is that of the types and not that of their paths. */
export class PairGraph {
  readonly #pairs = new Map<ObjectShape, Map<ObjectShape, Partial<Record<Side, Pair>>>>();
  readonly #pending: [Pair, ObjectShape, ObjectShape][] = [];
  readonly #all: Pair[] = [];

  /** Compares the inputs or the outputs of an entry, and all that they lead to. */
  compare(before: Member, after: Member, side: Side, path: string): Pair {
    const root = emptyPair(side, () => path);
    this.#all.push(root);
    this.#compareMember(root, "", before, after);
    for (let next; (next = this.#pending.pop());) this.#compareObjects(...next);
    return root;
  }

  /** Whether an old object type has a new one in its place. */
  hasSuccessor(object: ObjectShape): boolean {
    return this.#pairs.has(object);
  }

  /** The pairs that have a finding or lead to one. */
  leadingToFindings(): Set<Pair> {
    const leading = new Set(this.#all.filter(({ findings }) => findings.length > 0));
    for (const { parents } of leading) for (const parent of parents) leading.add(parent);
    return leading;
  }

  #pairOf(before: ObjectShape, after: ObjectShape, side: Side): Pair {
    const successors = this.#pairs.get(before) ?? new Map<ObjectShape, Partial<Record<Side, Pair>>>();
    const sides = successors.get(after) ?? {};
    this.#pairs.set(before, successors.set(after, sides));
    if (sides[side]) return sides[side];
    const pair = emptyPair(
      side,
      lazy(() => objectTraits(before).sort().join()),
    );
    this.#all.push(pair);
    this.#pending.push([pair, before, after]);
    return (sides[side] = pair);
  }

  #compareObjects(pair: Pair, before: ObjectShape, after: ObjectShape): void {
    const { side: subject, findings } = pair;
    const isInput = subject === "input";
    for (const [name, member] of before.members()) {
      const [path, next] = [memberStep(name), after.members().get(name)];
      if (next) this.#compareMember(pair, path, member, next);
      else {
        const breaking = !(isInput && after.open);
        const type = describeShape(member.shape());
        findings.push({ kind: "removed", subject, path, breaking, detail: `was ${type}`, before: type });
      }
    }
    for (const [name, member] of after.members()) {
      if (before.members().has(name)) continue;
      const [breaking, type] = [isInput && !member.optional, describeShape(member.shape())];
      const detail = breaking ? `${type}, required` : type;
      findings.push({ kind: "added", subject, path: memberStep(name), breaking, detail, after: type });
    }
    if (before.open !== after.open) {
      const detail = `${after.open ? "now allows" : "no longer allows"} undeclared keys`;
      findings.push({ kind: "changed", subject, path: "", breaking: before.open, detail });
    }
  }

  #compareMember(pair: Pair, path: string, before: Member, after: Member): void {
    const { side: subject, findings } = pair;
    const add = (kind: Finding["kind"], breaking: boolean, detail: string): void => {
      const types = { before: describeShape(before.shape()), after: describeShape(after.shape()) };
      findings.push({ kind, subject, path, breaking, detail, ...types });
    };
    const optional = mayBeAbsent(after, subject);
    if (optional !== mayBeAbsent(before, subject)) {
      if (subject === "input") add("changed", !optional, optional ? "now optional" : "now required");
      else add("changed", optional, optional ? "may now be absent" : "now always present");
    }
    if (after.deprecated && !before.deprecated) add("deprecated", false, "");
    this.#compareShapes(pair, path, [before.shape(), after.shape()], []);
  }

  /** `outer` holds the lists and maps on the way here, as one of those may hold itself. */
  #compareShapes(pair: Pair, path: string, [before, after]: readonly [Shape, Shape], outer: Shape[]): void {
    if (outer.includes(before) && outer.includes(after)) return;
    const matching = matchAlternatives(before, after);
    const verdict = judgeAlternatives(before, after, matching, pair.side);
    if (verdict) {
      const types = { before: describeShape(before), after: describeShape(after) };
      pair.findings.push({ kind: "changed", subject: pair.side, path, ...verdict, ...types });
    }
    for (const [step, elements] of [
      ["[]", matching.lists],
      ["[*]", matching.maps],
    ] as const) {
      for (const [old, next] of elements) {
        this.#compareShapes(pair, path + step, [old(), next()], [...outer, before, after]);
      }
    }
    for (const [old, next] of matching.objects) {
      const child = this.#pairOf(old, next, pair.side);
      pair.children.push({ step: path, pair: child });
      child.parents.push(pair);
    }
  }
}
