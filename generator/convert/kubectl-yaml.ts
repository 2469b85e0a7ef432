// kubectl reads YAML 1.1, through go-yaml: `yes` is true, `0644` is octal, and dates and `12:30` are text.
import {
  defineScalarTag,
  FAILSAFE_SCHEMA,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  type Schema,
} from "js-yaml";

/** An unquoted number or boolean. It keeps its spelling, for a field that takes only text. */
export class BareScalar {
  readonly text: string;
  readonly value: number | boolean;

  constructor(text: string, value: number | boolean) {
    this.text = text;
    this.value = value;
  }
}

const TRUE = /^(?:[yY]|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(?:[nN]|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

function booleanOf(text: string): boolean | undefined {
  return TRUE.test(text) ? true : FALSE.test(text) ? false : undefined;
}

function withoutSeparators(text: string): string {
  return /^(?:[-+]|\.?\d)/.test(text) ? text.replaceAll("_", "") : text;
}

function integerOf(text: string): number | undefined {
  const [, sign, digits] = INTEGER.exec(withoutSeparators(text)) ?? [];
  return digits === undefined
    ? undefined
    : Number(digits.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1 : 1);
}

function floatOf(text: string): number | undefined {
  if (NOT_FINITE.test(text)) return NaN;
  const digits = withoutSeparators(text);
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

const bareTags = Object.entries({ bool: booleanOf, int: integerOf, float: floatOf }).map(([name, read]) =>
  defineScalarTag(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    resolve: (text) => {
      const value = read(text);
      return value === undefined ? NOT_RESOLVED : new BareScalar(text, value);
    },
    identify: () => false,
  }),
);

const textTags = Object.entries({
  binary: (text: string) => Buffer.from(text, "base64").toString(),
  timestamp: (text: string) => text,
}).map(([name, resolve]) => defineScalarTag(`tag:yaml.org,2002:${name}`, { resolve, identify: () => false }));

/** What a scalar is to kubectl. */
export function bareValue(value: unknown): unknown {
  return value instanceof BareScalar ? value.value : value;
}

/** Objects hold their keys as written. These are the ones that were bare. */
const bareKeys = new WeakMap<object, Map<string, BareScalar>>();

/** The key that kubectl sends for a key of a parsed object: "true" for a bare `on`, and "8" for `010`. */
export function sentKey(object: object, key: string): string {
  return String(bareKeys.get(object)?.get(key)?.value ?? key);
}

const objectTag: typeof mapTag = {
  ...mapTag,
  addPair: (object, key, value) => {
    if (!(key instanceof BareScalar)) return mapTag.addPair(object, key, value);
    bareKeys.set(object, (bareKeys.get(object) ?? new Map()).set(key.text, key));
    return mapTag.addPair(object, key.text, value);
  },
  has: (object, key) => mapTag.has(object, key instanceof BareScalar ? key.text : key),
};

export const KUBECTL_SCHEMA: Schema = FAILSAFE_SCHEMA.withTags(
  nullCoreTag,
  bareTags,
  textTags,
  mergeTag,
  objectTag,
);
