import { settleNames, type NameClaim } from "../../../model/name-claims.js";
import { snakeName } from "../../../model/words.js";
import { camelName } from "../words.js";

export interface NamedField {
  readonly wireName: string;
  /** Tells it from every other field of its object. */
  readonly identity: string;
  readonly preferred?: string;
  /** Chosen in the overrides. */
  readonly pinned?: string;
  readonly snakeCase?: boolean;
}

const INHERITED: ReadonlySet<string> = new Set(Object.getOwnPropertyNames(Object.prototype));

function spelt(name: string, { wireName, snakeCase }: NamedField): string {
  if (!snakeCase) return name;
  return name === camelName(wireName) && /^[a-z][a-z\d_]*$/.test(wireName) ? wireName : snakeName(name);
}

export function preferredName(field: NamedField): string {
  return spelt(field.pinned ?? field.preferred ?? camelName(field.wireName), field);
}

/** Keys that begin with two underscores are kept for bookkeeping, by engines and by the provider. */
function usable(name: string): string {
  return name === "" || name.startsWith("__") ? `value${name}` : name;
}

/** The names in programs of one object's fields, parallel to `fields`. */
export function fieldNames(fields: readonly NamedField[], taken: readonly string[]): string[] {
  const reserved = taken.length > 0 ? new Set([...INHERITED, ...taken]) : INHERITED;
  const names = fields.map((field) => usable(preferredName(field)));
  if (new Set(names).size === names.length && !names.some((name) => reserved.has(name))) return names;

  const claims = fields.map((field, index): NameClaim => {
    const { wireName, identity, preferred, pinned } = field;
    const name = names[index] ?? wireName;
    const respelt = preferred === undefined && wireName !== name;
    return {
      preferred: name,
      rank: pinned ? 0 : wireName === name ? 1 : respelt ? 2 : 3,
      fallback: () => ({
        name: spelt(respelt && !reserved.has(name) ? usable(wireName) : `${name}Value`, field),
        identity,
      }),
    };
  });
  return settleNames(claims, { reserved });
}
