import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Project, ts } from "ts-morph";
import { listTree, writeTree } from "./paths";
import { mustRun } from "./run";

/** One hash over the paths and contents of a package, its copy of the run-time code aside. */
export function digestOf(folder) {
  const hash = createHash("sha256");
  for (const path of listTree(folder).filter((each) => !each.startsWith("_runtime/"))) {
    hash.update(`${path}\0`).update(readFileSync(join(folder, path)));
  }
  return hash.digest("hex");
}

/** Each module whose .d.ts declares other values than `require` gives, or than an ES module can import by name. */
export async function exportMismatches(folder) {
  const modules = listTree(folder)
    .filter((path) => path.endsWith(".d.ts"))
    .map((path) => join(folder, path.slice(0, -".d.ts".length)))
    .filter((path) => existsSync(`${path}.js`));
  const script = `
    import { createRequire } from "node:module";
    const names = (module) => Object.keys(module).filter((key) => !["default", "__esModule", "module.exports"].includes(key) && module[key] !== undefined).sort();
    const found = [];
    for (const path of ${JSON.stringify(modules)}) found.push([names(createRequire(import.meta.url)(path + ".js")), names(await import(path + ".js"))]);
    console.log(JSON.stringify(found));`;
  writeTree(join(folder, ".."), { "list-exports.mjs": script });
  const loaded = JSON.parse((await mustRun(process.execPath, [join(folder, "../list-exports.mjs")])).stdout);

  const project = new Project({ compilerOptions: { types: [], noResolve: true }, skipLoadingLibFiles: true });
  project.addSourceFilesAtPaths(
    listTree(folder)
      .filter((path) => path.endsWith(".d.ts"))
      .map((path) => join(folder, path)),
  );
  const isValue = (symbol) => ((symbol.getAliasedSymbol() ?? symbol).getFlags() & ts.SymbolFlags.Value) !== 0;
  return modules.flatMap((path, index) => {
    const symbols = project.getSourceFileOrThrow(`${path}.d.ts`).getSymbol();
    const exported = symbols ? project.getTypeChecker().getExportsOfModule(symbols) : [];
    const declared = exported
      .filter(isValue)
      .map((symbol) => symbol.getName())
      .toSorted();
    const [required, imported] = loaded[index];
    return [required, imported].every((names) => names.join() === declared.join())
      ? []
      : [{ path, declared, required, imported }];
  });
}
