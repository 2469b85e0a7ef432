// Parses a large JSON document from its UTF-8 bytes, a run of members at a time. As one string it would take up to
// twice their size, and stay until V8 next collects the whole heap.
import { parseJson } from "./json.js";
import type { Fields, Value } from "./value.js";

/** The text of such a run is collected with the young objects. */
const RUN_BYTES = 32 * 1024;
/** Each level scans the start of its content again, so anything deeper is parsed whole. */
const DEEPEST_SPLIT = 16;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const SPACE: ReadonlySet<number | undefined> = new Set(Buffer.from(" \t\r\n"));

function afterSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (SPACE.has(bytes[at])) at++;
  return at;
}

function closingQuote(bytes: Buffer, opening: number): number {
  let at = opening + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}

/** Where the member at `start` ends or, if it is a long list or object and `splits`, where that opens. */
function scanMember(bytes: Buffer, start: number, splits: boolean): number {
  for (let at = start, depth = 0, opening = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (opens(byte)) opening = depth++ === 0 ? at : opening;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT ? depth-- === 0 : byte === COMMA && depth === 0)
      return at;
    if (depth > 0 && splits && at - opening > RUN_BYTES) return opening;
  }
  throw new SyntaxError("The JSON ends early.");
}

function opens(byte: number | undefined): boolean {
  return byte === OPEN_LIST || byte === OPEN_OBJECT;
}

/** The list or object that opens at `opening`, and the position of what follows it. */
function parseContainer(bytes: Buffer, opening: number, depth: number): [Value, number] {
  const isList = bytes[opening] === OPEN_LIST;
  const members: Value[] = [];
  const membersIn = (start: number, end: number, more = ""): readonly Value[] => {
    const text = bytes.toString("utf8", start, end) + more;
    return isList ? (parseJson(`[${text}]`) as Value[]) : Object.entries(parseJson(`{${text}}`) as Fields);
  };
  const takeRun = (start: number, end: number): void => {
    const run = membersIn(start, end);
    if (run.length === 0 && (bytes[start - 1] === COMMA || bytes[end] === COMMA))
      throw new SyntaxError("The JSON has a comma too many.");
    for (const member of run) members.push(member);
  };

  for (let run = opening + 1, start = run; ;) {
    let end = scanMember(bytes, start, depth < DEEPEST_SPLIT);
    if (opens(bytes[end])) {
      if (run < start) takeRun(run, start - 1);
      // With a stand-in for the value, the native parser checks all that comes before it, and reads the key.
      const [head] = membersIn(start, end, "[]");
      const [value, next] = parseContainer(bytes, end, depth + 1);
      members.push(isList ? value : [(head as [string, Value])[0], value]);
      [end, run] = [next, next + 1];
    } else if (bytes[end] !== COMMA || end - run > RUN_BYTES) {
      takeRun(run, end);
      run = end + 1;
    }
    if (bytes[end] === (isList ? CLOSE_LIST : CLOSE_OBJECT))
      return [
        isList ? members : Object.fromEntries(members as [string, Value][]),
        afterSpace(bytes, end + 1),
      ];
    if (bytes[end] !== COMMA) throw new SyntaxError("The JSON lacks a comma.");
    start = end + 1;
  }
}

/** The list or object that `parseJson` would give, or undefined if the bytes hold anything else. */
export function containerIn(bytes: Buffer): Value | undefined {
  const opening = afterSpace(bytes, 0);
  if (!opens(bytes[opening])) return undefined;
  try {
    const [value, end] = parseContainer(bytes, opening, 0);
    return end === bytes.length ? value : undefined;
  } catch {
    return undefined;
  }
}
