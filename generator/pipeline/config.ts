import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import schema from "../../schemas/config.schema.json";
import { readDataFile } from "../load/files.js";
import { isLocal, type Input } from "../load/input.js";
import { displayPath } from "../load/locate.js";
import { validateAgainst } from "../load/validate.js";
import { SpecsmithError } from "../model/diagnostics.js";
import { defaultFolder } from "../output/paths.js";
import type { GenerateOptions } from "./options.js";

export const CONFIG_FILE = "specsmith.yaml";

type ConfigInput = Input | { readonly pins: string };

interface PackageEntry extends Omit<GenerateOptions, "inputs" | "alternative"> {
  readonly name: string;
  readonly inputs?: readonly ConfigInput[];
  readonly alternative?: readonly ConfigInput[];
}

interface Config {
  readonly mirrors?: readonly string[];
  readonly packages: readonly PackageEntry[];
}

export type ConfiguredPackage = GenerateOptions & { readonly name: string; readonly out: string };

function readChecked<Value>(path: string, against: object): Value {
  const document = readDataFile(path, displayPath(path));
  validateAgainst(against, document);
  return document.value as Value;
}

function resolveInputs(inputs: readonly ConfigInput[] | undefined, folder: string): Input[] | undefined {
  return inputs?.flatMap((input): readonly Input[] => {
    if (typeof input === "string") return [isLocal(input) ? displayPath(resolve(folder, input)) : input];
    if (!("pins" in input)) return [input];
    const pinList = { definitions: schema.definitions, ...schema.definitions.pinList };
    return readChecked<Input[]>(resolve(folder, input.pins), pinList);
  });
}

/** The packages that a config lists, with its paths made to start at the current folder. */
export function loadConfig(path: string = CONFIG_FILE): ConfiguredPackage[] {
  if (path === CONFIG_FILE && !existsSync(path)) {
    throw new SpecsmithError({
      code: "no-input",
      message: `No input was named, and there is no ${CONFIG_FILE} here.`,
      fix: "Name a file, as in specsmith generate crds.yaml, or write a config with specsmith init.",
    });
  }
  const { mirrors = [], packages } = readChecked<Config>(path, schema);
  const folder = dirname(path);
  const at = (relative: string): string => displayPath(resolve(folder, relative));
  const resolved = packages.map((entry) => ({
    ...entry,
    inputs: resolveInputs(entry.inputs, folder),
    alternative: resolveInputs(entry.alternative, folder),
    mirrors: mirrors.map(at),
    out: at(entry.out ?? defaultFolder(entry.name)),
    overlays: entry.overlays?.map(at),
    overrides: entry.overrides && at(entry.overrides),
    templates: entry.templates && at(entry.templates),
  }));
  for (const [index, { name, out }] of resolved.entries()) {
    const earlier = resolved.slice(0, index).find((other) => other.out === out);
    if (!earlier) continue;
    const message = `${name} and ${earlier.name} would both be written to ${out}.`;
    const fix = "Give each package an `out` of its own.";
    throw new SpecsmithError({
      code: "invalid-value",
      file: displayPath(path),
      at: `/packages/${index}`,
      message,
      fix,
    });
  }
  return resolved;
}
