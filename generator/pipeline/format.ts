import { resolve } from "node:path";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import type { OutputFile, OutputFiles } from "../output/file.js";

const FORMATTABLE = /\.(?:js|ts|json|md)$/;

/** Formats each file as the user's own Prettier config would at its place in `folder`. */
export async function* formatted(files: OutputFiles, folder: string): AsyncGenerator<OutputFile> {
  const prettier = await import("prettier");
  // A watching process must see a changed config.
  await prettier.clearConfigCache();
  for await (const file of files) {
    const filepath = resolve(folder, file.path);
    let { content } = file;
    try {
      const config = await prettier.resolveConfig(filepath, { editorconfig: true });
      if (!file.verbatim && FORMATTABLE.test(file.path))
        content = await prettier.format(content, { ...config, filepath });
    } catch (error) {
      throw new SpecsmithError({
        code: "format",
        file: file.path,
        message: `Prettier cannot format it: ${messageOf(error).split("\n")[0]}`,
        fix: "Check your Prettier config, and any template of your own.",
      });
    }
    yield { ...file, content };
  }
}
