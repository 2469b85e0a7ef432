import type { OutputFile } from "../../output/file.js";
import type { TargetContext } from "../target.js";

export interface PackageJsonOptions {
  readonly description: string;
  /** The folders that have an index, from the package root, which is "". */
  readonly folders: readonly string[];
  /** The folder of the package's main index, where that is not the root. */
  readonly main?: string;
  /** Further top-level fields, such as dependencies. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The exports map lets ES modules import a folder or a file with no extension, as `require` can. */
export function packageJson({ name, version }: TargetContext, options: PackageJsonOptions): OutputFile {
  const index = (folder = ""): string => (folder ? `./${folder}/index` : "./index");
  const folders = options.folders.filter(Boolean).map((folder) => [`./${folder}`, `${index(folder)}.js`]);
  const manifest = {
    name,
    version,
    description: options.description,
    type: "commonjs",
    main: `${index(options.main)}.js`,
    types: `${index(options.main)}.d.ts`,
    exports: {
      ".": `${index(options.main)}.js`,
      ...Object.fromEntries(folders),
      "./*.json": "./*.json",
      "./*.js": "./*.js",
      "./*": "./*.js",
    },
    ...options.fields,
  };
  return { path: "package.json", content: `${JSON.stringify(manifest, null, 2)}\n` };
}
