import { SpecsmithError, type Problem } from "./diagnostics.js";
import { didYouMean } from "./suggest.js";

export interface Selection {
  readonly only?: readonly string[];
  readonly exclude?: readonly string[];
}

interface Selectable {
  readonly selectors: readonly string[];
}

/** Case counts where the pattern matches as written, which tells the kind Gateway from the group gateway. */
function matcher(pattern: string, items: readonly Selectable[]): (item: Selectable) => boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replace(/\W/g, "\\$&"));
  const matching = (flags: string): ((item: Selectable) => boolean) => {
    const expression = new RegExp(`^${parts.join(".*")}$`, flags);
    return (item) => item.selectors.some((selector) => expression.test(selector));
  };
  return items.some(matching("")) ? matching("") : matching("i");
}

/** Applies `--only` and `--exclude`. In a pattern, `*` stands for any text. */
export function select<Item extends Selectable>(
  items: readonly Item[],
  selection: Selection,
): readonly Item[] {
  const unmatched: Problem[] = [];
  const compile = (flag: string, patterns: readonly string[] = []): ((item: Item) => boolean)[] =>
    patterns.map((pattern) => {
      const matches = matcher(pattern, items);
      if (!items.some(matches)) {
        const known = items.flatMap((item) => item.selectors);
        unmatched.push({
          code: "pattern-unmatched",
          message: `${flag} "${pattern}" matches nothing in the input.`,
          fix: didYouMean(pattern, known) ?? `Names look like ${[...new Set(known)].slice(0, 5).join(", ")}.`,
        });
      }
      return matches;
    });
  const only = compile("--only", selection.only);
  const exclude = compile("--exclude", selection.exclude);
  if (unmatched.length > 0) throw new SpecsmithError(...unmatched);

  const kept = items.filter(
    (item) =>
      (only.length === 0 || only.some((matches) => matches(item))) &&
      !exclude.some((matches) => matches(item)),
  );
  if (kept.length === 0 && items.length > 0) {
    throw new SpecsmithError({
      code: "nothing-selected",
      message: "--only and --exclude leave nothing to generate.",
      fix: "Widen --only, or drop an --exclude.",
    });
  }
  return kept;
}
