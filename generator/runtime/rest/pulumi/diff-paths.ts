import { managedPart } from "../lifecycle/drift.js";
import type { Change } from "../lifecycle/plan.js";
import type { State } from "../lifecycle/state.js";
import { propertyPath } from "../values/check.js";
import { equal } from "../values/compare.js";
import type { SchemaNode } from "../values/schema-node.js";
import { childPath, isFields, keysOf, member, type Value } from "../values/value.js";
import type { Secrets } from "./secrets.js";

export interface PathChange {
  readonly property: string;
  readonly kind: "add" | "delete" | "update";
}

/** A change as the property paths that Pulumi shows. It names no key inside a secret. */
export function pathsOf(
  { name, after }: Change,
  state: State,
  root: SchemaNode,
  secrets: Secrets,
): PathChange[] {
  const walk = (
    was: Value | undefined,
    is: Value | undefined,
    node: SchemaNode,
    path: string,
    property: string,
  ): PathChange[] => {
    const inner =
      isFields(was) && isFields(is) && !secrets.covers(node, path)
        ? keysOf(was, is).flatMap((key) => {
            const [left, right, child] = [member(was, key), member(is, key), node.child(key)];
            return equal(left, right, child)
              ? []
              : walk(left, right, child, childPath(path, key), propertyPath(property, key));
          })
        : [];
    const kind = is === undefined ? "delete" : was === undefined ? "add" : "update";
    return inner.length > 0 ? inner : [{ property, kind }];
  };
  const [node, applied] = [root.child(name), member(state.applied, name)];
  // An edit of the program is shown against the last input, and drift against what the server has.
  const edited = applied !== undefined && !equal(applied, after, node);
  const before = edited
    ? applied
    : managedPart(member(state.fields, name), after === undefined ? [] : [after], node);
  return walk(before, after, node, childPath("", name), propertyPath("", name));
}
