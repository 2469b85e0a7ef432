import type { Change } from "../lifecycle/changes.js";
import { propertyPath } from "../values/check.js";
import { equal } from "../values/compare.js";
import type { Secrets } from "./secrets.js";
import type { SchemaNode } from "../values/schema-node.js";
import { childPath, isFields, keysOf, member, type Value } from "../values/value.js";

export interface PathChange {
  readonly property: string;
  readonly kind: "add" | "delete" | "update";
}

/** A change as the property paths that Pulumi shows. It names no key inside a secret. */
export function pathsOf(change: Change, root: SchemaNode, secrets: Secrets): PathChange[] {
  const walk = (
    before: Value | undefined,
    after: Value | undefined,
    node: SchemaNode,
    path: string,
    property: string,
  ): PathChange[] => {
    const inner =
      isFields(before) && isFields(after) && !secrets.covers(node, path)
        ? keysOf(before, after).flatMap((key) => {
            const [was, is, child] = [member(before, key), member(after, key), node.child(key)];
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
