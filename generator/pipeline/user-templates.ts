import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "../load/files.js";
import { displayPath } from "../load/locate.js";
import { decodeText } from "../load/parse.js";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { installedPath } from "../print/installation.js";
import { templateNames, type UserTemplate } from "../print/templates.js";

const ENDING = ".hbs";

function listTemplates(folder: string): string[] {
  const fail = (message: string): SpecsmithError =>
    new SpecsmithError({
      code: "template",
      file: displayPath(folder),
      message,
      fix: `Copy the templates to change from ${displayPath(installedPath("templates"))}, keeping their paths.`,
    });
  let paths: string[];
  try {
    paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
      path.endsWith(ENDING),
    );
  } catch (error) {
    throw fail(`The folder of templates cannot be read: ${messageOf(error)}.`);
  }
  if (paths.length === 0) throw fail(`It holds no ${ENDING} file.`);
  return paths;
}

/** The user's templates, by the name of the built-in template that each replaces. */
export function readUserTemplates(folder: string): Map<string, UserTemplate> {
  const known = templateNames().map((name) => name + ENDING);
  return new Map(
    listTemplates(folder).map((path) => {
      const name = path.replaceAll("\\", "/");
      const file = displayPath(join(folder, path));
      if (!known.includes(name)) {
        const fix = didYouMean(name, known) ?? `The templates are ${known.join(", ")}.`;
        throw new SpecsmithError({
          code: "template",
          file,
          message: "No built-in template has this path.",
          fix,
        });
      }
      const text = decodeText(readBytes(join(folder, path), file), file).replaceAll("\r\n", "\n");
      return [name.slice(0, -ENDING.length), { file, text }];
    }),
  );
}
