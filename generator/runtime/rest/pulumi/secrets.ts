// Converts between Pulumi's values, in which secrets are wrapped and an unknown is a GUID, and the core's.
import { Redactor } from "../values/redactor.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  childPath,
  isFields,
  isList,
  keysOf,
  mapFields,
  mapItems,
  UNKNOWN,
  type Fields,
  type Value,
} from "../values/value.js";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";
/** How the engine spells a value that a preview cannot know yet. */
export const UNKNOWN_TEXT = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
/** The engine has one for each type of value. */
const UNKNOWN_TEXTS: ReadonlySet<Value> = new Set([
  UNKNOWN_TEXT,
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);
/** An output that has a shorter secret in it as a word is more likely to do so by chance. */
const SHORTEST_REPEAT = 4;

export function asSecret(value: Value): Fields {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };
}

function isWrapped(value: Value): value is Fields {
  return isFields(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;
}

export function holdsWrapped(value: Value): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    (isWrapped(value) || Object.values(value).some(holdsWrapped))
  );
}

export function revealed(value: Value | undefined): Value | undefined {
  return value !== undefined && isWrapped(value) ? value.value : value;
}

/** Unwraps the secrets in one request from the engine, and wraps those in the answer to it. */
export class Secrets {
  readonly #all: Redactor;
  readonly #credentials: Redactor | undefined;
  readonly #own = new Redactor(SHORTEST_REPEAT);
  /** Where values arrived wrapped, and every path above those. */
  readonly #paths = new Set<string>();
  readonly #above = new Set<string>();
  readonly #learnt = new WeakSet<object>();

  /** `all` learns of every secret. An output that repeats one of `credentials` is secret too. */
  constructor(all: Redactor, credentials?: Redactor) {
    this.#all = all;
    this.#credentials = credentials;
  }

  /** Null stands for a property that the program left unset, so declared fields lose it. */
  unwrap(fields: Fields, node: SchemaNode): Fields {
    const plain = this.#unwrap(fields, node, []) as Fields;
    this.learn(plain, node);
    return plain;
  }

  /** Wraps what the description calls secret, what arrived as secret, and text that repeats such a value. */
  wrap(fields: Fields, node: SchemaNode): Fields {
    this.learn(fields, node);
    return this.#convert(fields, node, "", true) as Fields;
  }

  covers(node: SchemaNode, path: string): boolean {
    return node.secret || this.#paths.has(path);
  }

  /** Whether any part of a top-level field arrived as secret. */
  marks(name: string): boolean {
    return this.#paths.has(childPath("", name)) || this.#above.has(childPath("", name));
  }

  repeats(text: string): boolean {
    return this.#own.reveals(text) || this.#credentials?.reveals(text) === true;
  }

  /** Takes note of the secrets in a value, so that they are known wherever else they turn up. */
  learn(fields: Fields, node: SchemaNode): void {
    for (const [name, value] of Object.entries(fields)) {
      // One request meets the same large value several times.
      const isLarge = typeof value === "object" && value !== null && !this.marks(name);
      if (isLarge && this.#learnt.has(value)) continue;
      if (isLarge) this.#learnt.add(value);
      this.#learn(value, node.child(name), this.#below("", name));
    }
  }

  #learn(value: Value, node: SchemaNode, path: string): void {
    if (node.secret || this.#paths.has(path)) return this.remember(value);
    if (isList(value)) for (const item of value) this.#learn(item, node.item, this.#below(path, "*"));
    else if (isFields(value))
      for (const key of keysOf(value))
        this.#learn(value[key] ?? null, node.child(key), this.#below(path, key));
  }

  /** A path is spelt out only on the way to a wrapped value, which keeps a pass over a large result cheap. */
  #below(path: string, key: string): string {
    return this.#above.has(path) ? childPath(path, key) : "~";
  }

  remember(value: Value): void {
    this.#all.add(value);
    this.#own.add(value);
  }

  #unwrap(value: Value, node: SchemaNode, keys: string[]): Value {
    if (typeof value !== "object" || value === null) return UNKNOWN_TEXTS.has(value) ? UNKNOWN : value;
    if (isWrapped(value)) {
      this.#paths.add(keys.reduce((path, key) => (this.#above.add(path), childPath(path, key)), ""));
      return this.#unwrap(value.value ?? null, node, keys);
    }
    const inner = (child: Value, below: SchemaNode, key: string): Value => {
      keys.push(key);
      const plain = this.#unwrap(child, below, keys);
      keys.pop();
      return plain;
    };
    if (isList(value)) return mapItems(value, (item) => inner(item, node.item, "*"));
    return mapFields(value as Fields, (child, key) => {
      const plain = inner(child, node.child(key), key);
      return plain === null && node.fields.has(key) ? undefined : plain;
    });
  }

  /** Pulumi's numbers are doubles, so a larger integer becomes a string. */
  #convert(value: Value, node: SchemaNode, path: string, wraps: boolean): Value {
    if (value === UNKNOWN) return UNKNOWN_TEXT;
    if (value === null) return value;
    const repeats = (): boolean =>
      typeof value === "string"
        ? this.repeats(value)
        : isFields(value) &&
          node.isOpen &&
          keysOf(value).some((key) => !node.fields.has(key) && this.repeats(key));
    if (wraps && (this.covers(node, path) || (path !== "" && repeats())))
      return asSecret(this.#convert(value, node, path, false));
    if (isList(value))
      return mapItems(value, (item) => this.#convert(item, node.item, this.#below(path, "*"), wraps));
    if (!isFields(value)) return typeof value === "bigint" ? String(value) : value;
    return mapFields(value, (child, key) =>
      child === null && node.fields.has(key)
        ? undefined
        : this.#convert(child, node.child(key), this.#below(path, key), wraps),
    );
  }
}
