import { isDeepStrictEqual } from "node:util";
import { asObject } from "../load/document.js";
import type { Diagnostics } from "../model/diagnostics.js";
import { isCrd, placeIn, textOf, type Manifest } from "./manifests.js";

export interface Ordered<Item> {
  readonly item: Item;
  /** What must exist first. Each comes earlier in the list. */
  readonly needs: readonly Item[];
}

function keyOf(...parts: readonly (string | undefined)[]): string {
  return JSON.stringify(parts);
}

/** The keys by which other objects depend on this one. */
function offers(manifest: Manifest): string[] {
  const { group, kind, namespace, name, value } = manifest;
  const { group: defined, names } = asObject(value.spec);
  return [
    ...(name === undefined ? [] : [keyOf(group, kind, namespace, name)]),
    ...(isCrd(manifest) ? [keyOf(textOf(defined), textOf(asObject(names).kind))] : []),
  ];
}

/**
 * Keeps the input's order, but for putting a Namespace before what is in it, and a CRD before its objects.
 * An exact repeat is left out. A repeat that differs follows the earlier one, as kubectl would apply it.
 */
export function inOrder<Item extends { readonly manifest: Manifest }>(
  items: readonly Item[],
  diagnostics: Diagnostics,
): Ordered<Item>[] {
  const offered = new Map<string, Item>();
  const earlierOf = new Map<Item, Item | undefined>();
  for (const item of items) {
    const { manifest } = item;
    const earlier = offered.get(keyOf(manifest.group, manifest.kind, manifest.namespace, manifest.name));
    const isRepeat = isDeepStrictEqual(earlier?.manifest.value, manifest.value);
    if (earlier) {
      const message = isRepeat
        ? `It repeats an object in ${earlier.manifest.file}, so it was converted once.`
        : `${earlier.manifest.file} defines this object differently. Both were converted.`;
      const fix = isRepeat ? undefined : "Keep one: two resources cannot manage one object.";
      diagnostics.warn({
        ...placeIn(manifest),
        code: isRepeat ? "duplicate-object" : "rival-object",
        message,
        fix,
      });
    }
    if (isRepeat) continue;
    earlierOf.set(item, earlier);
    for (const key of offers(manifest)) offered.set(key, item);
  }

  const ordered = new Map<Item, Item[]>();
  const started = new Set<Item>();
  function place(item: Item): void {
    if (started.has(item)) return;
    started.add(item);
    const { group, kind, namespace } = item.manifest;
    const keys = [keyOf("", "Namespace", undefined, namespace), keyOf(group, kind)];
    const needs = [...keys.map((key) => offered.get(key)), earlierOf.get(item)].filter(
      (each) => each !== undefined,
    );
    needs.forEach(place);
    ordered.set(
      item,
      needs.filter((each) => ordered.has(each)),
    );
  }
  for (const item of earlierOf.keys()) place(item);
  return [...ordered].map(([item, needs]) => ({ item, needs }));
}
