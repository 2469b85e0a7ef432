import type { JSONPathQuery, JSONValue } from "json-p3";
import type { Place } from "../../model/diagnostics.js";
import { descend, isObject, placeOf, rootTrail } from "../document.js";
import { LIMITS, pastLimit, tooDeep } from "../limits.js";
import { badOverlay, type Action } from "./read.js";

type Key = string | number;
type Container = Record<Key, unknown>;

interface Node {
  readonly value: unknown;
  readonly location: readonly Key[];
}

function kindOf(value: unknown): string {
  return Array.isArray(value) ? "a list" : isObject(value) ? "an object" : "a plain value";
}

function pointerTo(location: readonly Key[]): string {
  return placeOf(descend(rootTrail(""), ...location)).at ?? "the root";
}

/** An assignment to `__proto__` would change the prototype. */
function put(container: object, key: Key, value: unknown): void {
  Object.defineProperty(container, key, { value, writable: true, enumerable: true, configurable: true });
}

/** A copy in which no two places hold one object, as they do after a YAML alias. */
function unshared(value: unknown, depth = 0, visit?: (depth: number) => void): unknown {
  visit?.(depth);
  if (Array.isArray(value)) return value.map((item) => unshared(item, depth + 1, visit));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, unshared(each, depth + 1, visit)]),
  );
}

/** Applies an overlay's actions to its own copy of one document. */
export class Editor {
  readonly value: unknown;
  #added = 0;

  constructor(document: unknown) {
    this.value = unshared(document);
  }

  /** Gives the number of nodes that the target matched. */
  apply({ target, edit, place }: Action): number {
    const nodes = this.#select(target);
    if (nodes.length === 0) return 0;
    if (edit.kind === "remove") this.#remove(nodes, place);
    else {
      const at = { ...place, at: `${place.at}/${edit.kind}` };
      this.#update(nodes, edit.kind === "update" ? edit.value : this.#source(edit.source, at), at);
    }
    return nodes.length;
  }

  /** A query can reach one node in several ways, but an action applies to it once. */
  #select(query: JSONPathQuery): Node[] {
    const { nodes } = query.query(this.value as JSONValue);
    return [...new Map(nodes.map((node) => [JSON.stringify(node.location), node])).values()];
  }

  #source(query: JSONPathQuery, place: Place): unknown {
    const nodes = this.#select(query);
    if (nodes.length !== 1)
      throw badOverlay(place, `It matches ${nodes.length} nodes.`, "Name exactly one node to copy.");
    // The source may lie within a target.
    return unshared(nodes[0]?.value);
  }

  #parentOf(location: readonly Key[]): Container {
    return location.slice(0, -1).reduce((node, key) => node[key] as Container, this.value as Container);
  }

  #remove(nodes: readonly Node[], place: Place): void {
    // Every parent is found first, since a removal moves the later items of a list.
    const doomed = new Map<Container, Key[]>();
    for (const { location } of nodes) {
      const key = location.at(-1);
      if (key === undefined) throw badOverlay(place, "It removes the whole document.", "Narrow its target.");
      const parent = this.#parentOf(location);
      doomed.set(parent, [...(doomed.get(parent) ?? []), key]);
    }
    for (const [parent, keys] of doomed) {
      if (!Array.isArray(parent)) for (const key of keys) delete parent[key];
      else for (const index of keys.map(Number).sort((left, right) => right - left)) parent.splice(index, 1);
    }
  }

  #update(nodes: readonly Node[], update: unknown, place: Place): void {
    const kinds = [...new Set(nodes.map(({ value }) => kindOf(value)))];
    if (kinds.length > 1)
      throw badOverlay(place, `Its target matches ${kinds.join(" and ")}.`, "Make an action for each kind.");
    for (const node of nodes)
      this.#merge(node, Array.isArray(node.value) && !Array.isArray(update) ? [update] : update, place);
  }

  #merge({ value, location }: Node, update: unknown, place: Place): void {
    if (kindOf(value) !== kindOf(update)) {
      throw badOverlay(
        place,
        `The document has ${kindOf(value)} at ${pointerTo(location)}, which cannot be merged with ${kindOf(update)}.`,
        "To replace it, remove it in an earlier action and then update its parent.",
      );
    }
    const fresh = (each: unknown): unknown =>
      unshared(each, location.length + 1, (depth) => this.#count(depth, place));
    if (Array.isArray(value)) for (const item of update as unknown[]) value.push(fresh(item));
    else if (!isObject(value)) put(this.#parentOf(location), location.at(-1) ?? "", update);
    else {
      for (const [key, each] of Object.entries(update as object)) {
        if (!Object.hasOwn(value, key)) put(value, key, fresh(each));
        else this.#merge({ value: value[key], location: [...location, key] }, each, place);
      }
    }
  }

  /** Each copy can double a document. */
  #count(depth: number, place: Place): void {
    if (depth > LIMITS.nesting) throw tooDeep(place);
    if (++this.#added > LIMITS.aliasedValues)
      throw pastLimit(place, `The overlays add more than ${LIMITS.aliasedValues} values`);
  }
}
