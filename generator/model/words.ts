// Names in users' programs and states come from these rules, so a change here renames them.
const WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+v\d+|[A-Z][A-Z\d]*(?![a-z])|[A-Z]?[a-z\d]+/g;

/** The lower-case words of a name in any style: "TTL_sec" and "ttlSec" give ttl, sec. */
export function wordsOf(text: string): string[] {
  return text.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
}

/** A name that Terraform takes, which may have letters beyond ASCII. Distinct texts may give one result. */
export function snakeName(text: string): string {
  const spelt = text
    .normalize()
    .replace(/^\+(?=\d)/, "plus ")
    .replace(/^-(?=\d)/, "minus ");
  const words = /[^\p{ASCII}]/u.test(spelt)
    ? (spelt
        .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
        .toLowerCase()
        .match(/[\p{L}\d]+/gu) ?? [])
    : wordsOf(spelt);
  return words.join("_").replace(/^\d/, "_$&") || "value";
}
