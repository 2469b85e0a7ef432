import type { Diagnostics } from "../model/diagnostics.js";
import {
  asObject,
  asString,
  descend,
  placeOf,
  rootTrail,
  setOwn,
  type JsonObject,
  type Trail,
} from "./document.js";
import { BareScalar, sentKey } from "./kubectl-yaml.js";

const isWord = (value: unknown): value is BareScalar => value instanceof BareScalar && value.isWord;
const textOf = (value: unknown): unknown => (isWord(value) ? value.text : value);

/** To the cluster these are booleans, which no value of a string field could equal. Only the text can be meant. */
function wordsAsText(value: unknown, trail: Trail, diagnostics: Diagnostics): unknown {
  const words = [value].flat().filter(isWord).map(textOf);
  if (words.length === 0) return value;
  diagnostics.warn({
    ...placeOf(trail),
    code: "yaml-bare-word",
    message: `Unquoted ${words.join(", ")}: read here as text, since the field is a string, but as booleans by kubectl.`,
    fix: "Put the words in quotes, so that the server allows the same values as the SDK.",
  });
  return Array.isArray(value) ? value.map(textOf) : textOf(value);
}

/** The JSON that kubectl sends for a CRD, with a warning wherever that is likely a slip. */
export function crdAsSent(crd: unknown, file: string, diagnostics: Diagnostics): unknown {
  function send(value: unknown, parent: Trail, key: string | number): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof BareScalar) return value.value;
    const trail = { parent, key };
    if (Array.isArray(value)) return value.map((item, index) => send(item, trail, index));
    return sendObject(value as JsonObject, trail);
  }

  function sendObject(object: JsonObject, trail: Trail): JsonObject {
    const sent = {};
    for (const written of Object.keys(object)) {
      let value = object[written];
      if ((written === "enum" || written === "default") && object.type === "string") {
        value = wordsAsText(value, descend(trail, written), diagnostics);
      } else if (written === "required" && Array.isArray(value) && object.properties) {
        // These name properties, so they are spelt as the keys are.
        value = value.map((name) => (name instanceof BareScalar ? String(name) : name));
      }
      const key = sentKey(object, written);
      if (key !== written) {
        diagnostics.warn({
          ...placeOf(descend(trail, written)),
          code: "key-respelt",
          message: `kubectl reads this key as "${key}", so that is its name in the cluster and in the SDK.`,
          fix: `If you mean it as written, quote it: "${written}".`,
        });
      }
      setOwn(sent, key, send(value, trail, written));
    }
    return sent;
  }

  const name = asString(asObject(asObject(crd).metadata).name) ?? "";
  return sendObject(asObject(crd), rootTrail(file, `${name}#`));
}
