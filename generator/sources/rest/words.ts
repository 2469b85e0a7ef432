// Class names come from these rules, so a change here renames users' resources.
import { lowerFirst, upperFirst } from "../../model/identifiers.js";
import { wordsOf } from "../../model/words.js";

export function pascal(words: readonly string[]): string {
  return words.map(upperFirst).join("");
}

/** A name in camel case. One that already is, or that has letters beyond ASCII, stays as it is. */
export function camelName(text: string): string {
  if (/^[a-z][A-Za-z\d]*$|[^\p{ASCII}]/u.test(text)) return text;
  const name = lowerFirst(pascal(wordsOf(text)));
  // The sign is all that tells "+1" from "-1".
  return /^\D/.test(name) || /^\d/.test(text) ? name : text;
}

/** What is left of a name without its style, for telling that `site_id` and `siteID` are one. */
export function bare(text: string): string {
  return text.replace(/[-_.\s]/g, "").toLowerCase();
}

const IRREGULAR: ReadonlyMap<string, string> = new Map([
  ["people", "person"],
  ["children", "child"],
  ["indices", "index"],
  ["analyses", "analysis"],
  ["criteria", "criterion"],
  ["quizzes", "quiz"],
  ["shelves", "shelf"],
]);
const ONLY_LOOKS_PLURAL =
  /(?:ss|[^pnk]us|campus|bonus|sis|xis|redis|series|species|news|alias|canvas|kubernetes|postgres|analytics|aas)$|^(?:.?s|dns|tls|aws|[ns]ms|nfs|ios|qos|gps|k8s|cors|https|ddos|lens)$/;
const SINGULAR_ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(cache|niche|cookie|movie|zombie|^tie|^pie)s$/, "$1"],
  [/ies$/, "y"],
  [/(ss|x|ch|sh|alias|status|^bus|virus|campus|bonus|canvas|hero)es$/, "$1"],
  [/s$/, ""],
];

function singularWord(word: string): string {
  if (ONLY_LOOKS_PLURAL.test(word)) return word;
  const ending = SINGULAR_ENDINGS.find(([pattern]) => pattern.test(word));
  return IRREGULAR.get(word) ?? (ending ? word.replace(...ending) : word);
}

export function singular(words: readonly string[]): string[] {
  return words.map((word, index) => (index === words.length - 1 ? singularWord(word) : word));
}

/** The name of a list of `words`, which always differs from the name of one. */
export function plural(words: readonly string[]): string[] {
  const last = words.at(-1) ?? "";
  if (singularWord(last) !== last) return [...words];
  if (/(?:s|\d|ing|ed|data|info|history|media)$|^$/.test(last)) return [...words, "list"];
  const many = /[^aeiou]y$/.test(last)
    ? `${last.slice(0, -1)}ies`
    : last + (/(?:x|ch|sh)$/.test(last) ? "es" : "s");
  return [...words.slice(0, -1), many];
}

/** Whether a name is that of an id, as `zone_id` and `uuid` are. */
export function namesId(text: string): boolean {
  return /^(?:ids?|uu?id|gu?id|sid|pk|identifier)$/.test(wordsOf(text).at(-1) ?? "");
}
