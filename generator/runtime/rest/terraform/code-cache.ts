// Keeps V8's compiled form of a provider's code between its starts, of which Terraform makes several for each command.
// Compiling is half of a start. Node 20 has no `enableCompileCache`.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { attempt } from "../lifecycle/attempt.js";

type Wrapper = (
  exports: unknown,
  require: (specifier: string) => unknown,
  module: { exports: unknown },
) => void;

function store(folder: string, key: string, scripts: ReadonlyMap<string, Script>): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, key), { recursive: true, mode: 0o700 });
  for (const [file, script] of scripts) {
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  }
}

/** Loads a CommonJS file, and those that it names by relative paths. `version` must change whenever any of them does. */
export function requireCached(entry: string, folder: string, version: string): unknown {
  const key = `${version}-${process.version}-${process.arch}`;
  const [modules, scripts] = [new Map<string, { exports: unknown }>(), new Map<string, Script>()];
  const builtIn = createRequire(entry);
  let isStale = false;

  function load(filename: string): unknown {
    const known = modules.get(filename);
    if (known) return known.exports;
    const [module, file] = [
      { exports: {} },
      join(folder, key, `${basename(dirname(filename))}-${basename(filename)}`),
    ];
    const source = `(function (exports, require, module) {${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData: attempt(() => readFileSync(file)) });
    isStale ||= script.cachedDataRejected !== false;
    modules.set(filename, module);
    scripts.set(file, script);
    const require = (name: string): unknown =>
      name.startsWith(".") ? load(join(dirname(filename), name)) : builtIn(name);
    (script.runInThisContext() as Wrapper)(module.exports, require, module);
    return module.exports;
  }
  // At the end, the functions that have run are compiled too.
  process.on("exit", () => isStale && attempt(() => store(folder, key, scripts)));
  return load(entry);
}
