// A list of quirks, with the provider description that the real generator makes of its document.
import { Diagnostics } from "../../../generator/model/diagnostics";
import { readRest } from "../../../generator/sources/rest/index";
import { apiDescription } from "../../../generator/targets/rest/description";
import { documentFor } from "./document";
import { kindsOf } from "./kinds";
import { overridesFor } from "./overrides";

const CACHED_MIXES = 64;
const cache = new Map();

function updateOf(has) {
  if (has("noUpdate")) return undefined;
  const type = has("mergePatch") ? "merge-patch+json" : has("jsonPatch") ? "json-patch+json" : "json";
  return { method: has("put") ? "PUT" : "PATCH", contentType: `application/${type}` };
}

export function modelOf(document, overrides, context) {
  const source = (file, value) => ({ file, origin: file, value: JSON.parse(JSON.stringify(value)) });
  return readRest([source("api.json", document)], {
    diagnostics: new Diagnostics(),
    selection: {},
    overrides: overrides && source("overrides.yaml", overrides),
    ...context,
  });
}

/** The plugin reads it from a file. */
export const generate = (document, overrides) =>
  JSON.parse(JSON.stringify(apiDescription(modelOf(document, overrides))));

function build(quirks) {
  const has = (...names) => names.some((name) => quirks.includes(name));
  // A provider promises patience for 10 s, and cannot tell a longer lag from a write that was ignored.
  const lagMs = has("longLag") ? 8000 : has("shortLag") ? 1500 : 0;
  const mix = { quirks, has, lagMs, kinds: kindsOf(has), update: updateOf(has), pasted: new Set() };
  mix.document = documentFor(mix);
  mix.overrides = has("noOverrides") ? undefined : overridesFor(mix);
  mix.api = generate(mix.document, mix.overrides);
  return mix;
}

export function mixOf(quirks) {
  const key = quirks.join();
  if (cache.size > CACHED_MIXES) cache.clear();
  if (!cache.has(key)) cache.set(key, build(quirks));
  return cache.get(key);
}
