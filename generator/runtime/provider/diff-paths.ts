import type { Change } from "./changes.js";
import { propertyPath } from "./check.js";
import { equal } from "./compare.js";
import type { Secrets } from "./secrets.js";
import type { Slot } from "./slots.js";
import { childPath, isFields, keysOf, member, type Value } from "./values.js";

export interface PathChange {
  readonly property: string;
  readonly kind: "add" | "delete" | "update";
}

/** A change as the property paths that Pulumi shows. It names no key inside a secret. */
export function pathsOf(change: Change, root: Slot, secrets: Secrets): PathChange[] {
  const walk = (
    before: Value | undefined,
    after: Value | undefined,
    slot: Slot,
    path: string,
    property: string,
  ): PathChange[] => {
    const inner =
      isFields(before) && isFields(after) && !secrets.covers(slot, path)
        ? keysOf(before, after).flatMap((key) => {
            const [was, is, child] = [member(before, key), member(after, key), slot.child(key)];
            return equal(was, is, child)
              ? []
              : walk(was, is, child, childPath(path, key), propertyPath(property, key));
          })
        : [];
    const kind = after === undefined ? "delete" : before === undefined ? "add" : "update";
    return inner.length > 0 ? inner : [{ property, kind }];
  };
  const { name, before, after } = change;
  return walk(before, after, root.child(name), childPath("", name), propertyPath("", name));
}
