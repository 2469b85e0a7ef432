import type { Diagnostics } from "../model/diagnostics.js";
import { asObject, asString, descend, placeOf, rootTrail, type Trail } from "./document.js";
import { BareScalar, hasBareKeys, sentKey } from "./kubectl-yaml.js";

type Mutable = Record<string, unknown>;

const isWord = (value: unknown): value is BareScalar => value instanceof BareScalar && value.isWord;
const textOf = (value: unknown): unknown => (isWord(value) ? value.text : value);

/** To the cluster these are booleans, which no value of the field could equal. Only the text can be meant. */
function keepWordsAsText(schema: Mutable, trail: Trail, diagnostics: Diagnostics): void {
  const words = [schema.enum, schema.default].flat().filter(isWord);
  if (words.length === 0) return;
  if (Array.isArray(schema.enum)) schema.enum = schema.enum.map(textOf);
  if (isWord(schema.default)) schema.default = schema.default.text;
  diagnostics.warn({
    ...placeOf(trail),
    code: "yaml-bare-word",
    message: `Unquoted ${[...new Set(words.map(textOf))].join(", ")}: read here as text, since the field is a string, but as booleans by kubectl.`,
    fix: "Put the words in quotes, so that the server allows the same values as the SDK.",
  });
}

function withSentKeys(object: Mutable, trail: Trail, diagnostics: Diagnostics): Mutable {
  const entries = Object.entries(object).map(([written, value]): [string, unknown] => {
    const key = sentKey(object, written);
    if (key !== written) {
      diagnostics.warn({
        ...placeOf(descend(trail, written)),
        code: "key-respelt",
        message: `kubectl reads this key as "${key}", so that is its name in the cluster and in the SDK.`,
        fix: `If you mean it as written, quote it: "${written}".`,
      });
    }
    return [key, value];
  });
  return Object.fromEntries(entries);
}

/** The JSON that kubectl sends for a CRD, with a warning wherever that is likely a slip. It reuses the CRD's objects. */
export function crdAsSent(crd: unknown, file: string, diagnostics: Diagnostics): unknown {
  function send(value: object, trail: Trail): unknown {
    if (value instanceof BareScalar) return value.value;
    const object = hasBareKeys(value)
      ? withSentKeys(value as Mutable, trail, diagnostics)
      : (value as Mutable);
    if (object.type === "string") keepWordsAsText(object, trail, diagnostics);
    // These name properties, so they are spelt as the keys are.
    if (Array.isArray(object.required) && object.properties) {
      object.required = object.required.map((name) => (name instanceof BareScalar ? String(name) : name));
    }
    for (const key of Object.keys(object)) {
      const child = object[key];
      if (typeof child === "object" && child !== null) object[key] = send(child, { parent: trail, key });
    }
    return object;
  }
  const name = asString(asObject(asObject(crd).metadata).name) ?? "";
  return send(asObject(crd), rootTrail(file, `${name}#`));
}
