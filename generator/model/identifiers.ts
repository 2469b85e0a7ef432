/** Words that cannot name a class, an interface or an imported module. */
const RESERVED_WORDS: ReadonlySet<string> = new Set(
  `break case catch class const continue debugger default delete do else enum export extends false finally
  for function if import in instanceof new null return super switch this throw true try typeof var void
  while with implements interface let package private protected public static yield await arguments eval
  any unknown never number bigint boolean string symbol object undefined keyof infer readonly unique
  globalThis as`.split(/\s+/),
);

/** The nearest legal identifier. Distinct texts may give one result, so claim it through `settleNames`. */
export function identifier(text: string): string {
  const name = text.replace(/\W/g, "_");
  if (name === "" || /^\d/.test(name)) return `_${name}`;
  return RESERVED_WORDS.has(name) ? `${name}_` : name;
}

export function upperFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** Joins the words of `text`, each with a capital. Capitals within a word stay. */
export function pascalCase(text: string): string {
  return text
    .split(/[^A-Za-z0-9]+/)
    .map(upperFirst)
    .join("");
}

/** Windows cannot make a file or folder of these names, whatever its extension. */
export const DEVICE_NAMES: readonly string[] = [
  ..."con prn aux nul".split(" "),
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((number) => [`com${number}`, `lpt${number}`]),
];
