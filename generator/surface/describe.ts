import { literal, propertyKey } from "../print/text.js";
import { DEFERRED, hasAtom, type Shape } from "./surface.js";

/** Lists and maps may hold themselves. */
const MAX_DEPTH = 4;

/** The alternatives of a type, spelt as in TypeScript, with every object as `object`. */
export function alternativesOf(shape: Shape, depth = 0): string[] {
  if (depth > MAX_DEPTH) return ["..."];
  const isBoolean = hasAtom(shape, "true") && hasAtom(shape, "false");
  const atoms = shape.atoms
    .filter(({ text }) => text !== DEFERRED)
    .map(({ text, within }) => (isBoolean && within === "boolean" ? within : text));
  const lists = shape.lists.map((items) => {
    const inner = alternativesOf(items(), depth + 1);
    return inner.length === 1 ? `${inner[0]}[]` : `(${inner.join(" | ")})[]`;
  });
  const maps = shape.maps.map(
    (values) => `Record<string, ${alternativesOf(values(), depth + 1).join(" | ")}>`,
  );
  return [...new Set([...atoms.sort(), ...lists, ...maps, ...shape.objects.map(() => "object")])];
}

export function describeShape(shape: Shape): string {
  return alternativesOf(shape).join(" | ") || "never";
}

/** The step to a member in a path: `.name`, or `["odd-name"]`. */
export function memberStep(name: string): string {
  return propertyKey(name) === name ? `.${name}` : `[${literal(name)}]`;
}
