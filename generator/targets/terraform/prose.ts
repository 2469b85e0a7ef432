// Descriptions as Markdown.

/** A mark that ends a sentence or leads into the next, within any brackets, quotes or emphasis. */
const ENDED = /[.!?:;,…。！？：][)\]"'”’*_]{0,4}$/u;

function stopAfter(text: string): string {
  return text === "" || ENDED.test(text.slice(-5)) ? "" : ".";
}

/** With a full stop, so that more text can follow it. */
export function ended(text = ""): string {
  const trimmed = text.trim();
  return trimmed + stopAfter(trimmed);
}

/** On one line, so that no text from a document opens a block, a heading or a tag. Each paragraph ends in a stop. */
export function prose(text = ""): string {
  const pieces = text
    .replace(/[\s\p{Cc}]+/gu, (gap) => (gap.split("\n").length > 2 ? "\n" : " "))
    .replace(/`{3,}|~{3,}/g, "`")
    .trim()
    .split("`");
  const isCode = (index: number): boolean => index % 2 === 1 && index < pieces.length - 1;
  const joined = (piece: string): string =>
    piece.replace(/\n/g, (_, at: number) => `${stopAfter(piece.slice(0, at) || "`")} `);
  const line = pieces
    .map((piece, index) =>
      isCode(index) ? piece.replaceAll("\n", " ") : joined(piece).replaceAll("<", "&lt;"),
    )
    .join("`");
  return ended(line).replace(/^[#>|=-]/, "\\$&");
}
