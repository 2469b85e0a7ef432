import { load } from "js-yaml";
import { generate } from "../api/mix";

const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function merged(base, added) {
  if (!isMap(base) || !isMap(added)) return added;
  return {
    ...base,
    ...Object.fromEntries(Object.keys(added).map((key) => [key, merged(base[key], added[key])])),
  };
}

/** Why the generator turns down the override at the end of a refusal, if it does. */
export function faultInPastedOverride(mix, message) {
  const [block] = /^resources:[^]*/m.exec(message) ?? [];
  if (!block || mix.pasted.has(block)) return undefined;
  try {
    generate(mix.document, merged(mix.overrides, load(block)));
    mix.pasted.add(block);
    return undefined;
  } catch (error) {
    return `the override does not load: ${error.message}`;
  }
}
