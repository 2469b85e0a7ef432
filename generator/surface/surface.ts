// What a program can see of an SDK. Parts are functions because they are read on demand: types are
// recursive, and a conversion needs only a few of them.

/** A value with no parts: a primitive, a literal, or a type of the framework. */
export interface Atom {
  /** As TypeScript spells it. */
  readonly text: string;
  /** For a literal or a pattern, the primitive that includes it. */
  readonly within?: string;
}

/** A type as the union of its alternatives, free of aliases, `Input`, `Output` and `Promise`. */
export interface Shape {
  readonly atoms: readonly Atom[];
  /** The element type of each kind of list. */
  readonly lists: readonly (() => Shape)[];
  /** The value type of each kind of map. */
  readonly maps: readonly (() => Shape)[];
  readonly objects: readonly ObjectShape[];
  readonly mayBeUndefined: boolean;
}

export interface ObjectShape {
  readonly members: () => ReadonlyMap<string, Member>;
  /** Whether it also has undeclared keys. */
  readonly open: boolean;
}

export interface Member {
  readonly shape: () => Shape;
  readonly optional: boolean;
  readonly deprecated: boolean;
}

/** Something that a program constructs, calls or reads. */
export interface Entry {
  readonly subject: "resource" | "function" | "value";
  readonly deprecated: boolean;
  /** The arguments, as one object. */
  readonly inputs: Member;
  readonly outputs: () => Shape;
  /** A class's static members. */
  readonly statics: ReadonlyMap<string, Member>;
}

/** Keys are paths from the package's root, such as `apps.v1.Deployment`. */
export interface Surface {
  readonly entries: ReadonlyMap<string, Entry>;
  /** Exported types and their helpers, each with the type that it stands for. */
  readonly types: ReadonlyMap<string, () => Shape>;
}

export const NOTHING: Shape = { atoms: [], lists: [], maps: [], objects: [], mayBeUndefined: false };

/** The atom that `pulumi.Input<T>` adds to `T`. */
export const DEFERRED = "Output";

export function hasAtom(shape: Shape, text: string): boolean {
  return shape.atoms.some((atom) => atom.text === text);
}

export function takesAnything(shape: Shape): boolean {
  return hasAtom(shape, "any") || hasAtom(shape, "unknown");
}

export function includesAtom(shape: Shape, { text, within }: Atom): boolean {
  return takesAnything(shape) || shape.atoms.some((atom) => atom.text === text || atom.text === within);
}

/** The members of a type that is one object; none for any other type. */
export function membersOf({ objects }: Shape): ReadonlyMap<string, Member> {
  return objects.length === 1 && objects[0] ? objects[0].members() : new Map();
}

export function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
