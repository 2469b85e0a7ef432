import { DISTINCTIVE_LENGTH, textsIn, type Redactor } from "../values/redactor.js";
import type { SchemaNode } from "../values/schema-node.js";
import { childPath, isFields, isList, mapFields, UNKNOWN, type Fields, type Value } from "../values/value.js";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

/** Unwraps the secrets in one request from the engine, and wraps those in the answer to it. */
export class Secrets {
  readonly #redactor: Redactor;
  readonly #paths = new Set<string>();
  readonly #texts = new Set<string>();

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  /** Null stands for a property that the program left unset, so declared fields lose it. */
  unwrap(fields: Fields, node: SchemaNode): Fields {
    return this.#unwrap(fields, node, "") as Fields;
  }

  /** Wraps what the description calls secret, what arrived as secret, and text that repeats such a value. */
  wrap(fields: Fields, node: SchemaNode): Fields {
    return this.#wrap(fields, node, "") as Fields;
  }

  covers(node: SchemaNode, path: string): boolean {
    return node.secret || this.#paths.has(path);
  }

  #unwrap(value: Value, node: SchemaNode, path: string): Value {
    if (isFields(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE) {
      this.#paths.add(path);
      return this.#remember(this.#unwrap(value.value ?? null, node, path));
    }
    let plain = value;
    if (isList(value)) plain = value.map((item) => this.#unwrap(item, node.item, childPath(path, "*")));
    if (isFields(value)) {
      plain = mapFields(value, (child, key) => {
        const inner = this.#unwrap(child, node.child(key), childPath(path, key));
        return inner === null && node.fields.has(key) ? undefined : inner;
      });
    }
    return node.secret ? this.#remember(plain) : plain;
  }

  #remember(value: Value): Value {
    this.#redactor.add(value);
    for (const text of textsIn(value)) if (text.length >= DISTINCTIVE_LENGTH) this.#texts.add(text);
    return value;
  }

  #wrap(value: Value, node: SchemaNode, path: string): Value {
    if (value === UNKNOWN) return value;
    const repeatsSecret = typeof value === "string" && [...this.#texts].some((text) => value.includes(text));
    if (repeatsSecret || this.covers(node, path)) {
      if (!repeatsSecret) this.#redactor.add(value);
      return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };
    }
    if (isList(value)) return value.map((item) => this.#wrap(item, node.item, childPath(path, "*")));
    if (!isFields(value)) return value;
    return mapFields(value, (child, key) => this.#wrap(child, node.child(key), childPath(path, key)));
  }
}
