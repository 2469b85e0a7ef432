import { structOf, type Field } from "./fields.js";

/** The names and types of a struct's members, and the names of theirs. */
function outline(field: Field): string {
  const members = structOf(field)?.fields.map((member) => {
    const inner = structOf(member)?.fields.map(({ wireName }) => wireName);
    return `${member.wireName}:${member.type.layers.join()}:${inner?.sort().join() ?? String(member.type.element)}`;
  });
  return members?.sort().join(";") ?? "";
}

/** Whether everything that can be written in `inner` can be written in the same way in `outer`. */
function covers(outer: Field, inner: Field): boolean {
  if (outer.type.layers.join() !== inner.type.layers.join()) return false;
  const [wide, narrow] = [structOf(outer), structOf(inner)];
  if (!wide || !narrow) return outer.type.element === inner.type.element;
  return (
    wide.syntax === narrow.syntax &&
    wide.singleton === narrow.singleton &&
    narrow.fields.every((field) => {
      const counterpart = wide.fields.find(({ wireName }) => wireName === field.wireName);
      const accepts =
        counterpart?.input === field.input ||
        (counterpart?.input === "optional" && field.input === "required");
      return accepts && covers(counterpart, field);
    })
  );
}

/**
 * A schema cannot refer to itself, so providers unroll a recursive block a few levels deep. Finds the ancestor
 * that `field` repeats. The published bindings go by the outline alone, and lose what differs further down.
 */
export function repeatedAncestor(field: Field, ancestors: readonly Field[]): Field | undefined {
  return ancestors.find(
    (ancestor) =>
      ancestor.wireName === field.wireName && outline(ancestor) === outline(field) && covers(ancestor, field),
  );
}
