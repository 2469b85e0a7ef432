import type { Diagnostics } from "../../model/diagnostics.js";
import { Editor } from "./editor.js";
import { readOverlay } from "./read.js";

export interface Overlaid {
  readonly url: URL;
  readonly value: unknown;
}

/** The documents after each overlay in turn. One whose `extends` names none of them applies to all. */
export function applyOverlays<Document extends Overlaid>(
  documents: readonly Document[],
  paths: readonly string[],
  diagnostics: Diagnostics,
): Document[] {
  const all = documents.map((document) => ({ document, editor: new Editor(document.value) }));
  for (const overlay of paths.map(readOverlay)) {
    const named = all.filter(({ document }) => document.url.href === overlay.extends);
    for (const action of overlay.actions) {
      const counts = (named.length > 0 ? named : all).map(({ editor }) => editor.apply(action));
      if (counts.some(Boolean)) continue;
      diagnostics.warn({
        code: "overlay-no-match",
        file: action.place.file,
        at: `${action.place.at}/target`,
        message: `${action.text} matches nothing, so this action changed nothing.`,
        fix: "A target does not follow $ref. To add a node, update its parent.",
      });
    }
  }
  return all.map(({ document, editor }) => ({ ...document, value: editor.value }));
}
