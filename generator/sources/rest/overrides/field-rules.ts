import type { FieldOverride } from "./format.js";
import { OverrideLocation } from "./location.js";

export interface FieldRule extends FieldOverride {
  readonly location: OverrideLocation;
}

type Overrides = Readonly<Record<string, FieldOverride>>;

/** The corrections to one resource's or function's fields, by dotted path. It notes which are used. */
export class FieldRules {
  readonly #rules = new Map<string, FieldRule>();
  /** Each key's beginnings, up to and with a dot. */
  readonly #prefixes = new Set<string>();
  readonly #unused = new Set<string>();
  /** Every key that was asked about, to suggest in place of a mistyped one. */
  readonly #known = new Set<string>();

  /** A function has the rules of its resource too. Those were checked there, so here they may match nothing. */
  constructor(location: OverrideLocation, own: Overrides = {}, inherited?: FieldRules) {
    for (const [key, rule] of inherited ? inherited.#rules : []) {
      this.#rules.set(key, {
        ...rule,
        typeName: undefined,
        input: undefined,
        location: rule.location.lenient(),
      });
    }
    for (const [key, rule] of Object.entries(own)) {
      this.#rules.set(key, { ...this.#rules.get(key), ...rule, location: location.at(key).under(rule) });
      this.#unused.add(key);
    }
    for (const key of this.#rules.keys()) {
      this.#prefixes.add("");
      for (const { index } of key.matchAll(/\./g)) this.#prefixes.add(key.slice(0, index + 1));
    }
  }

  get entries(): [string, FieldRule][] {
    return [...this.#rules];
  }

  has(key: string): boolean {
    return this.#rules.has(key);
  }

  peek(key: string): FieldRule | undefined {
    return this.#rules.get(key);
  }

  take(key: string): FieldRule | undefined {
    if (this.#rules.size === 0) return undefined;
    this.#known.add(key);
    this.#unused.delete(key);
    return this.#rules.get(key);
  }

  /** The rule for the items of the list at `key`. */
  forItemsOf(key: string): FieldRule | undefined {
    return this.#prefixes.has(`${key}.`) && this.#rules.has(`${key}.*`) ? this.take(`${key}.*`) : undefined;
  }

  /** Whether any rule lies below `prefix`, which is "" or ends in a dot. */
  reachBelow(prefix: string): boolean {
    return this.#prefixes.has(prefix);
  }

  reportUnused(): void {
    for (const key of this.#unused) this.#rules.get(key)?.location.missing("field", key, this.#known);
  }
}
