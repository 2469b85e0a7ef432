// What YAML's words and keys mean. The syntax is the same in every dialect.
import { FAILSAFE_SCHEMA, Type, type Schema } from "js-yaml";

/** One `key: value` of a mapping, as it was written. */
export interface Pair {
  readonly key: unknown;
  readonly value: unknown;
  readonly line: number;
  /** A `<<` with no quotes. */
  readonly merges: boolean;
}

export interface Dialect {
  readonly schema: Schema;
  /** The name of the property that a scalar key sets; undefined where the dialect refuses the key. */
  readonly nameOf: (key: unknown) => string | undefined;
  /** Corrects a mapping that has a merge, a repeated key, or a key that is not text. */
  readonly rebuild?: (mapping: Record<string, unknown>, pairs: readonly Pair[]) => void;
}

export const MERGE_TAG = "tag:yaml.org,2002:merge";
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const INFINITE = /^[-+]?\.(?:inf|Inf|INF)$/;

/** A standard tag. `read` gives undefined for text that is not of the type. */
export function scalarType(name: string, read: (text: string) => unknown): Type {
  // The parser passes null for no text, and a value that it has already read where the tag is on the line above.
  const textOf = (data: { readonly text?: string } | null): string => data?.text ?? String(data ?? "");
  const construct = (data: null): unknown => read(textOf(data));
  const resolve = (data: null): boolean => construct(data) !== undefined;
  return new Type(`tag:yaml.org,2002:${name}`, { kind: "scalar", resolve, construct });
}

export function floatOf(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number.isFinite(Number(text)) ? Number(text) : undefined;
  if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return /^\.(?:nan|NaN|NAN)$/.test(text) ? NaN : undefined;
}

export function booleanOf(text: string): boolean | undefined {
  return /^(?:true|True|TRUE)$/.test(text) ? true : /^(?:false|False|FALSE)$/.test(text) ? false : undefined;
}

export const COMMON_SCHEMA: Schema = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalarType("null", (text) => (/^(?:~|null|Null|NULL|)$/.test(text) ? null : undefined)),
    scalarType("merge", (text) => (text === "<<" ? text : undefined)),
  ],
  explicit: [scalarType("str", (text) => text)],
});

/** The core schema, with merge keys: `on` and dates are text. The library's own also takes `0b1` and `-0x1`. */
export const YAML_12: Dialect = {
  schema: COMMON_SCHEMA.extend({
    implicit: [
      scalarType("bool", booleanOf),
      scalarType("int", (text) =>
        /^(?:0o[0-7]+|0x[\da-fA-F]+|[-+]?\d+)$/.test(text) && Number.isFinite(Number(text))
          ? Number(text)
          : undefined,
      ),
      scalarType("float", floatOf),
    ],
  }),
  nameOf: String,
};
