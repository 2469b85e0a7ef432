import { join } from "node:path";
import { listTree, root, writeTree } from "./paths";
import { run } from "./run";

// Both packages claim .bin/tsc, so each is called by path.
const compilers = {
  5: join(root, "node_modules/typescript/bin/tsc"),
  7: join(root, "node_modules/typescript7/bin/tsc"),
};

/**
 * Type-checks `files` (by default every .ts file below `folder`) strictly, with skipLibCheck off, and
 * returns the errors as `{ file, line, message }`. TypeScript 7 is the default because it is far faster.
 */
export async function typecheck(folder, { files, compiler = 7, options = {} } = {}) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: false,
    target: "es2022",
    lib: ["es2022", "esnext.disposable"],
    module: "node16",
    moduleResolution: "node16",
    types: ["node"],
    ...options,
  };
  files ??= listTree(folder).filter((path) => path.endsWith(".ts") && !path.includes("node_modules/"));
  writeTree(folder, { "tsconfig.check.json": { compilerOptions, files } });
  const args = [compilers[compiler], "-p", "tsconfig.check.json", "--pretty", "false"];
  const { status, stdout, stderr } = await run(process.execPath, args, { cwd: folder });
  const errors = [...stdout.matchAll(/^(?:(.+?)\((\d+),\d+\): )?error (TS.*(?:\n .*)*)/gm)].map(
    ([, file, line, message]) => ({ file, line: Number(line), message }),
  );
  if (status !== 0 && errors.length === 0) throw new Error(`tsc failed:\n${stdout}${stderr}`);
  return errors;
}
