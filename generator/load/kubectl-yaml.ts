// kubectl reads YAML 1.1, through go-yaml: `yes` is true, `0644` is octal, and dates and `12:30` are text.
import { Type } from "js-yaml";
import { asObject, setOwn } from "./document.js";
import { booleanOf, COMMON_SCHEMA, floatOf, scalarType, type Dialect, type Pair } from "./yaml-dialect.js";

/** An unquoted number or boolean. It keeps its spelling, for a field that takes only text. */
export class BareScalar {
  readonly text: string;
  readonly value: number | boolean;

  constructor(text: string, value: number | boolean) {
    this.text = text;
    this.value = value;
  }

  /** A boolean to kubectl alone, such as `on`: other readers take it for text. */
  get isWord(): boolean {
    return typeof this.value === "boolean" && booleanOf(this.text) === undefined;
  }

  /** Without it, the parser would name every such key "[object Object]". */
  get [Symbol.toStringTag](): string {
    return "BareScalar";
  }

  /** The key that kubectl sends for it. */
  toString(): string {
    if (typeof this.value === "boolean") return String(this.value);
    return String(integerOf(this.text) ?? floatKey(this.value));
  }
}

const TRUE = /^(?:[yY]|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(?:[nN]|no|No|NO|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
/** Rules out most text in one step, for speed. */
const MAY_BE_BARE = /^(?:[-+.\d]|[yYnNoOtTfF][a-zA-Z]{0,4}$)/;
const BASE_64 = /^(?:[\dA-Za-z+/]{4})*(?:[\dA-Za-z+/]{2}[\dA-Za-z+/=]=)?$/;

function withoutSeparators(text: string): string {
  if (text.startsWith(".")) return text.replace(/(?<=\d)_(?=\d)/g, "");
  return /^[-+\d]/.test(text) ? text.replaceAll("_", "") : text;
}

/** Undefined beyond 64 bits, where kubectl tries the digits as a float. */
function integerOf(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(withoutSeparators(text)) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n);
  return value >= -(2n ** 63n) && value < 2n ** (sign ? 63n : 64n) ? value : undefined;
}

/** Go's shortest spelling of a 32-bit float. */
function floatKey(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return String(single).replace("Infinity", ".inf").replace("NaN", ".nan");
  if (Object.is(single, -0)) return "-0";
  let digits = 0;
  while (Math.fround(Number(single.toExponential(digits))) !== single) digits++;
  const text = single.toExponential(digits);
  return /e(?:\+[0-5]|-[1-4])$/.test(text) ? String(Number(text)) : text.replace(/(?<=e.)\d$/, "0$&");
}

function bareType(name: string, read: (text: string) => number | bigint | boolean | undefined): Type {
  return scalarType(name, (text) => {
    const value = MAY_BE_BARE.test(text) ? read(text) : undefined;
    if (value === undefined) return undefined;
    return new BareScalar(text, typeof value === "bigint" ? Number(value) : value);
  });
}

function decodeBinary(text: string): string | undefined {
  return BASE_64.test(text.replaceAll("\n", "")) ? Buffer.from(text, "base64").toString() : undefined;
}

/** What a scalar is to kubectl. */
export function bareValue(value: unknown): unknown {
  return value instanceof BareScalar ? value.value : value;
}

/** Objects hold their keys as written. These are the ones that were bare. */
const bareKeys = new WeakMap<object, ReadonlyMap<string, BareScalar>>();

/** The key that kubectl sends for a key of a parsed object: "true" for a bare `on`, and "8" for `010`. */
export function sentKey(object: object, key: string): string {
  return String(bareKeys.get(object)?.get(key) ?? key);
}

/** `on` and `y` are one key to kubectl. They stay apart here, since a type may declare both. */
function nameOf(key: unknown): string | undefined {
  if (key === null) return undefined;
  return key instanceof BareScalar && key.isWord ? `${key.text} (unquoted)` : String(key);
}

function mergedPairs(value: unknown): [key: unknown, value: unknown][] {
  // Within one merge, the first mapping of a list wins.
  return [value]
    .flat()
    .map(asObject)
    .toReversed()
    .flatMap((source) =>
      Object.entries(source).map(([key, each]): [unknown, unknown] => [
        bareKeys.get(source)?.get(key) ?? key,
        each,
      ]),
    );
}

/** The last writer of a key wins, even where that is a merge. */
function rebuild(mapping: Record<string, unknown>, pairs: readonly Pair[]): void {
  const last = new Map<string | undefined, readonly [key: unknown, value: unknown]>();
  for (const pair of pairs) {
    for (const entry of pair.merges ? mergedPairs(pair.value) : [[pair.key, pair.value] as const]) {
      last.delete(nameOf(entry[0]));
      last.set(nameOf(entry[0]), entry);
    }
  }
  const bare = new Map<string, BareScalar>();
  for (const name of Object.keys(mapping)) delete mapping[name];
  for (const [key, value] of last.values()) {
    // The same spelling in quotes is another key, and has the better claim to it.
    const asWritten = key instanceof BareScalar && !last.has(key.text);
    if (asWritten) bare.set(key.text, key);
    setOwn(mapping, asWritten ? key.text : String(key), value);
  }
  if (bare.size > 0) bareKeys.set(mapping, bare);
}

export const KUBECTL: Dialect = {
  schema: COMMON_SCHEMA.extend({
    implicit: [
      bareType("bool", (text) => (TRUE.test(text) ? true : FALSE.test(text) ? false : booleanOf(text))),
      bareType("int", integerOf),
      bareType("float", (text) => integerOf(text) ?? floatOf(withoutSeparators(text))),
    ],
    explicit: [
      scalarType("binary", decodeBinary),
      // Any other tag is ignored.
      new Type("", { kind: "scalar", multi: true, construct: (data) => data ?? "" }),
      new Type("", { kind: "sequence", multi: true }),
      new Type("", { kind: "mapping", multi: true }),
    ],
  }),
  nameOf,
  rebuild,
};
