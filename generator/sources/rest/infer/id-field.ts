import type { RestField } from "../../../model/rest.js";
import type { JsonPath } from "../../../model/rest-api.js";
import { wordsOf } from "../../../model/words.js";
import { hasKind, isScalar, membersOf, Payloads } from "../document/payloads.js";
import { bare, namesId } from "../words.js";

export interface IdSearch {
  /** The path parameter that needs a value. */
  readonly parameter: RestField;
  /** What the parameter picks one of. */
  readonly noun: readonly string[];
  /** The words of the whole path. A field named after a parent, such as `repo_name`, is about that parent. */
  readonly pathWords: readonly string[];
  readonly sent: readonly RestField[];
  readonly returned: readonly RestField[];
  /** Every field that the object has, also where a create does not return it. */
  readonly known: readonly RestField[];
}

const IDS = ["id", "uuid", "uid", "guid", "gid", "sid"];
const NAMES = ["slug", "name", "username", "login", "key", "label", "code"];
/** A number within a parent, such as an issue's. The global `id` in its place would address another object. */
const ORDINALS = ["number", "index", "iid"];

function isNumeric({ type }: RestField): boolean {
  return hasKind(type, "integer") || hasKind(type, "number");
}

function fits(parameter: RestField, { type, wireName }: RestField): boolean {
  if (isNumeric(parameter) && hasKind(type, "string") && !namesId(wireName)) return false;
  return (
    type.kind === "any" || membersOf(type).some((member) => isScalar(member) && member.kind !== "boolean")
  );
}

/** The names that a field may have to hold the parameter's value, likeliest first. */
function likelyNames({ parameter, noun, pathWords, sent, returned, known }: IdSearch): string[] {
  const words = wordsOf(parameter.wireName);
  const [whole, last = ""] = [words.join(""), words.at(-1)];
  const spelt = [...words.map((_, start) => words.slice(start).join("")), noun.join("") + whole];
  if (ORDINALS.includes(last)) return [...spelt, ...ORDINALS];
  const ids = [...IDS, `${noun.join("")}id`, `${noun.at(-1)}id`];
  // Among several names, the one that the caller gives is the one that the caller knows the object by.
  const names = [...NAMES.filter((name) => sent.some(({ wireName }) => bare(wireName) === name)), ...NAMES];
  const endings = returned.map(({ wireName }) => bare(wireName)).filter((name) => whole.endsWith(name));
  if (words.some(namesId)) {
    // Only an object that has no id of any kind goes by its name instead.
    const unnumbered = known.every(({ wireName }) => !IDS.includes(bare(wireName)));
    return [...(namesId(last) ? spelt : []), ...ids, ...endings, ...(unnumbered ? names : [])];
  }

  const isAboutParent = (name: string): boolean =>
    wordsOf(name).some((word) => pathWords.includes(word) && !noun.includes(word));
  const alike = returned.filter(
    ({ wireName, doc, deprecated }) =>
      wordsOf(wireName).at(-1) === last &&
      !isAboutParent(wireName) &&
      deprecated === undefined &&
      !/^deprecated/i.test(doc ?? ""),
  );
  const onlyAlike = alike.length === 1 ? alike.map(({ wireName }) => bare(wireName)) : [];
  if (last.endsWith("name")) return [...spelt, ...onlyAlike, ...names];
  const namesTheObject = noun.some((word) => whole.includes(word.slice(0, 4)));
  if (!namesTheObject && !/\b(?:id|identifier)\b/i.test(parameter.doc ?? "")) return [...spelt, ...onlyAlike];
  const id = returned.find(({ wireName }) => bare(wireName) === "id");
  const byName = /\b(?:name|slug)\b/i.test(parameter.doc ?? "") && !/\bid\b/i.test(parameter.doc ?? "");
  const byId =
    isNumeric(parameter) || (!byName && (/\bid\b/i.test(parameter.doc ?? "") || (id && !isNumeric(id))));
  // The `code` of a promotion code is not what {promotion_code} takes, if it has an id.
  const ends = last === noun.at(-1) && byId ? [whole, ...ids] : [];
  return [...ends, ...spelt, ...(byId ? ids : [`${whole}name`, ...names, ...ids])];
}

/** Where an object holds the value that a parameter of its path takes. */
export function locateId(payloads: Payloads, search: IdSearch): JsonPath | undefined {
  const { parameter } = search;
  const byBareName = (fields: readonly RestField[]): Map<string, RestField> =>
    new Map(
      fields
        .filter((field) => fits(parameter, field))
        .map((field) => [bare(field.wireName), field] as const)
        .reverse(),
    );

  // As `{owner}` is the login of the object under "owner".
  const holder = search.returned.find(({ wireName }) => bare(wireName) === bare(parameter.wireName));
  const within = byBareName(payloads.fields(holder?.type));
  for (const name of isNumeric(parameter) ? IDS : ["login", "username", ...NAMES, ...IDS]) {
    const field = within.get(name);
    if (holder && field) return [holder.wireName, field.wireName];
  }
  const candidates = byBareName([...search.returned, ...search.sent]);
  for (const name of likelyNames(search)) {
    const field = candidates.get(name);
    if (field) return [field.wireName];
  }
  return undefined;
}
