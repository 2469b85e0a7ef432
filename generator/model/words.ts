// Names in users' programs and states come from these rules, so a change here renames them.
const WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+v\d+|[A-Z][A-Z\d]*(?![a-z])|[A-Z]?[a-z\d]+/g;

/** The lower-case words of a name in any style: "TTL_sec" and "ttlSec" give ttl, sec. */
export function wordsOf(text: string): string[] {
  return text.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
}

/** A name that Terraform takes. Distinct texts may give one result. */
export function snakeName(text: string): string {
  return wordsOf(text).join("_").replace(/^\d/, "_$&") || "value";
}
