import { distance } from "fastest-levenshtein";
import { compareText } from "./types.js";

/** "Did you mean ...?" with the known names nearest to a mistyped one, or undefined where none is near. */
export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  const near = [...new Set(known)]
    .map((name) => ({ name, gap: distance(wanted, name.toLowerCase()) }))
    .filter(({ name, gap }) => gap <= tolerance || (wanted.length > 2 && name.toLowerCase().includes(wanted)))
    .sort((left, right) => left.gap - right.gap || compareText(left.name, right.name))
    .slice(0, 3);
  return near.length > 0 ? `Did you mean ${near.map(({ name }) => `"${name}"`).join(" or ")}?` : undefined;
}
