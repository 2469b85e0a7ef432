// A generated package that a test can give more overrides, as a user does who pastes them from a refusal.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseText } from "../../generator/load/parse";
import { scratch, writeTree } from "./paths";
import { generate } from "./run";

const require = createRequire(import.meta.url);
const parseYaml = (text) => parseText(text, "overrides.yaml").values[0];
const isMap = (value) => value?.constructor === Object;

function merged(base, more) {
  if (!isMap(base) || !isMap(more)) return more;
  return {
    ...base,
    ...Object.fromEntries(Object.keys(more).map((key) => [key, merged(base[key], more[key])])),
  };
}

/** The YAML with which a refusal ends, if it has any. */
export function overrideIn(message) {
  const [block, indent] =
    /^([ \t]*)(?:resources|defaults|provider):$[^]*?(?=\n\s*\n|$(?![^]))/m.exec(message) ?? [];
  return block?.replace(new RegExp(`^${indent}`, "gm"), "");
}

/** Gives `{ folder, sdk, paste(...messages) }`. A paste generates again into the same folder, and renews `sdk`. */
export async function regeneratedPackage(name, document, overridesFile) {
  const folder = join(scratch(), name);
  let overrides = overridesFile ? parseYaml(readFileSync(overridesFile, "utf8")) : {};
  async function build(file) {
    await generate([document, "--name", name, "--out", folder, ...(file ? ["--overrides", file] : [])]);
    for (const path of Object.keys(require.cache)) if (path.startsWith(folder)) delete require.cache[path];
    return require(folder);
  }
  const generated = {
    folder,
    sdk: await build(overridesFile),
    async paste(...messages) {
      for (const message of messages) {
        const block = overrideIn(message);
        if (!block) throw new Error(`There is no override to paste in:\n${message}`);
        overrides = merged(overrides, parseYaml(block));
      }
      generated.sdk = await build(
        join(writeTree(scratch(), { "overrides.json": overrides }), "overrides.json"),
      );
    },
  };
  return generated;
}
