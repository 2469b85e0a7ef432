import type { OutputFile } from "../../output/file.js";
import type { Render } from "../../print/templates.js";

/** A module's `.js` and `.d.ts`, printed from one view so that they agree. */
export function modulePair(render: Render, template: string, path: string, view: object): OutputFile[] {
  return [".js", ".d.ts"].map((ending) => ({
    path: path + ending,
    content: render(template + ending, view),
  }));
}
