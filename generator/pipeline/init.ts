import { randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Input } from "../load/input.js";
import { Diagnostics, messageOf, SpecsmithError, type Diagnostic } from "../model/diagnostics.js";
import { defaultFolder } from "../output/paths.js";
import { NumberedNames } from "../print/numbered-names.js";
import { createRenderer } from "../print/templates.js";
import { literal } from "../print/text.js";
import { CONFIG_FILE } from "./config.js";
import { generate } from "./generate.js";
import { planPackages, type InitOptions } from "./init-packages.js";
import type { GenerateOptions } from "./options.js";

export interface InitResult {
  readonly config: string;
  readonly packages: readonly { readonly name: string; readonly resources: number }[];
  readonly warnings: readonly Diagnostic[];
}

/** A path as a config in `folder` writes it. */
function pathFrom(folder: string, path: string): string {
  const within = relative(folder, path);
  return (isAbsolute(path) && within.startsWith("..") ? path : within || ".").replaceAll(sep, "/");
}

/** Values are printed as JSON, which YAML reads as it is. */
function packageView(options: GenerateOptions & { readonly name: string }, folder: string): object {
  const {
    name,
    out,
    target,
    inputs = [],
    cluster,
    provider,
    overlays,
    overrides,
    only,
    exclude,
    strict,
  } = options;
  const fields = (values: object): object[] =>
    Object.entries(values).flatMap(([key, value]) => (value ? [{ key, value: literal(value) }] : []));
  const inputView = (input: Input): object =>
    typeof input === "string"
      ? { path: literal(pathFrom(folder, input)), pin: [] }
      : { path: "", pin: fields(input) };
  return {
    name: literal(name),
    out: literal(out ? pathFrom(folder, out) : defaultFolder(name)),
    target,
    inputs: inputs.map(inputView),
    settings: fields({
      cluster,
      provider,
      overlays: overlays?.map((path) => pathFrom(folder, path)),
      overrides: overrides && pathFrom(folder, overrides),
      only,
      exclude,
      strict,
    }),
  };
}

function notWritten(file: string, message: string, fix: string): SpecsmithError {
  return new SpecsmithError({ code: "config-not-written", file, message, fix });
}

function writeNew(file: string, text: string): void {
  let opened: number | undefined;
  try {
    opened = openSync(file, "wx");
    try {
      writeFileSync(opened, text);
    } finally {
      closeSync(opened);
    }
  } catch (error) {
    // An empty or partial config would stop the next init.
    if (opened !== undefined) rmSync(file, { force: true });
    throw notWritten(
      file,
      `It cannot be written: ${messageOf(error)}.`,
      "Check that its folder is one that you can write to, on a disk with room.",
    );
  }
}

/** Writes a config for the inputs, once a dry run has shown that each of its packages can be generated. */
export async function init(options: InitOptions): Promise<InitResult> {
  const { config = CONFIG_FILE } = options;
  if (existsSync(config)) {
    throw notWritten(
      config,
      "It already exists, and init never overwrites.",
      "Edit it, or name another file with --config.",
    );
  }
  const diagnostics = new Diagnostics();
  const names = new NumberedNames("-");
  const planned = [];
  for (const entry of await planPackages(options, diagnostics)) {
    const trial = await generate({ ...entry, check: true, out: join(tmpdir(), randomUUID()) });
    planned.push({
      ...entry,
      name: names.claim(trial.name),
      target: trial.target,
      resources: trial.counts.resources,
    });
  }
  const text = createRenderer()("init/specsmith.yaml", {
    packages: planned.map((entry) => packageView(entry, dirname(config))),
  });
  writeNew(config, text);
  return { config, packages: planned, warnings: diagnostics.warnings };
}
