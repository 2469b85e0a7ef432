import type { OutputFile } from "../../output/file.js";
import type { TargetContext } from "../target.js";

export interface PackageJsonOptions {
  readonly description: string;
  /** The folders that have an index, from the package root, which is "". */
  readonly folders: readonly string[];
  /** Whether ES modules get `index.mjs`. Importing a CommonJS index makes Node read every lazy getter in it. */
  readonly esmRoot?: boolean;
  /** Further top-level fields, such as dependencies. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The exports map lets ES modules import a folder or a file with no extension, as `require` can. */
export function packageJson({ name, version }: TargetContext, options: PackageJsonOptions): OutputFile {
  const folders = options.folders.filter(Boolean).map((folder) => [`./${folder}`, `./${folder}/index.js`]);
  const manifest = {
    name,
    version,
    description: options.description,
    type: "commonjs",
    main: "./index.js",
    types: "./index.d.ts",
    exports: {
      ".": options.esmRoot ? { import: "./index.mjs", default: "./index.js" } : "./index.js",
      ...Object.fromEntries(folders),
      "./*.json": "./*.json",
      "./*.js": "./*.js",
      "./*": "./*.js",
    },
    ...options.fields,
  };
  return { path: "package.json", content: `${JSON.stringify(manifest, null, 2)}\n` };
}
