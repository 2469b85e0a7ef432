// js-yaml 4 is the parser because, like kubectl, it lets brackets and quotes go on at any indentation.
import { loadAll, YAMLException, type EventType, type State } from "js-yaml";
import type { Problem } from "../model/diagnostics.js";
import { isObject } from "./document.js";
import { BareScalar } from "./kubectl-yaml.js";
import { checkExpansion, LIMITS } from "./limits.js";
import { repeatsIn, type Repeat } from "./repeated-keys.js";
import { yamlSyntaxError } from "./syntax-errors.js";
import { MERGE_TAG, type Dialect, type Pair } from "./yaml-dialect.js";

export interface YamlDocument {
  /** Null where the document is empty. */
  readonly value: unknown;
  readonly dialect: Dialect;
  readonly repeats: readonly Repeat[];
  readonly warnings: readonly Problem[];
}

interface Node {
  readonly line: number;
  children?: Node[];
  value?: unknown;
  tag?: string | null;
  end: number;
}

const COLON_NEXT = /(?:\s|#.*$)*:/my;

/** The parser tells of keys and values alike, and of nothing where a key has no colon, as in `{ a, b }`. */
function pairsOf(children: readonly Node[], source: string): Pair[] {
  const pairs: Pair[] = [];
  for (let at = 0, key = children[0]; key; key = children[++at]) {
    COLON_NEXT.lastIndex = key.end;
    const hasValue = source[key.end] === ":" || COLON_NEXT.test(source);
    // It looks for one more key at the end of a document.
    if (!hasValue && key.value === null && key.tag === null) continue;
    const value = hasValue ? (children[++at]?.value ?? null) : null;
    pairs.push({ key: key.value, value, line: key.line, merges: key.tag === MERGE_TAG });
  }
  return pairs;
}

/** Whether every key is text and was written once, as in nearly every mapping. */
function isRegular(mapping: object, children: readonly Node[], source: string): boolean {
  return (
    children.length === 2 * Object.keys(mapping).length &&
    children.every(
      ({ value, tag, end }, at) =>
        at % 2 === 1 || (typeof value === "string" && tag !== MERGE_TAG && source[end] === ":"),
    )
  );
}

const isMapping = (value: unknown): boolean => isObject(value) && !(value instanceof BareScalar);

/** What the parser lets through, making nonsense of it. */
function faultOf({ key, value, merges }: Pair, { nameOf }: Dialect): string | undefined {
  if (merges) return [value].flat().every(isMapping) ? undefined : "only mappings can be merged";
  if (Array.isArray(key) || isMapping(key))
    return "a key is a list or a mapping, and needs quotes to be text";
  return nameOf(key) === undefined ? "a key is null, and needs quotes to be text" : undefined;
}

/** Follows the parser from node to node, to see what its result no longer shows. */
class Reading {
  readonly documents: YamlDocument[] = [];
  readonly open: Node[] = [];
  written = 0;
  hasAliases = false;
  readonly #file: string;
  readonly #dialect: Dialect;
  #repeats: Repeat[] = [];
  #warnings: Problem[] = [];

  constructor(file: string, dialect: Dialect) {
    this.#file = file;
    this.#dialect = dialect;
  }

  readonly listener = (event: EventType, state: State): void => {
    if (event === "close") return this.#close(state);
    this.open.push({ line: state.line + 1, children: undefined, value: undefined, tag: undefined, end: 0 });
  };

  #close({ result, kind, tag, position, input }: State & { readonly tag?: string | null }): void {
    const node = this.open.pop() as Node;
    const { children } = node;
    // A value on a line of its own is first tried as a key, so it closes twice.
    const isNew = children?.length !== 1 || children[0]?.value !== result;
    if (kind === "mapping" && children && isNew && !isRegular(result, children, input)) {
      this.#checkMapping(result, pairsOf(children, input));
    }
    if (kind === null && result !== null) this.hasAliases = true;
    if (tag?.startsWith("!") && tag !== "!") this.#warnOfTag(node);
    this.written++;
    node.children = undefined;
    node.value = result;
    node.tag = tag;
    node.end = position;
    const parent = this.open.at(-1);
    if (parent) return void (parent.children ??= []).push(node);
    const [repeats, warnings] = [this.#repeats.splice(0), this.#warnings.splice(0)];
    this.documents.push({ value: result, dialect: this.#dialect, repeats, warnings });
  }

  #checkMapping(mapping: Record<string, unknown>, pairs: readonly Pair[]): void {
    const { nameOf, rebuild } = this.#dialect;
    for (const pair of pairs) {
      const reason = faultOf(pair, this.#dialect);
      if (reason) throw Object.assign(new YAMLException(reason), { mark: { line: pair.line - 1 } });
    }
    for (const repeat of repeatsIn(mapping, pairs, nameOf)) this.#repeats.push(repeat);
    rebuild?.(mapping, pairs);
  }

  #warnOfTag({ line }: Node): void {
    this.#warnings.push({
      code: "yaml-tag",
      file: this.#file,
      at: `line ${line}`,
      message: "A word that starts with ! is a YAML tag. kubectl drops it, and so does specsmith.",
      fix: "If it is part of the value, quote the value.",
    });
  }
}

export function readYaml(text: string, file: string, dialect: Dialect): YamlDocument[] {
  // kubectl cuts a file at each --- first, so a comment may touch one, and each part may have a byte order mark.
  const source = text.replace(/\n\uFEFF/g, "\n").replace(/^---#/gm, "--- #");
  const reading = new Reading(file, dialect);
  const limits = { maxDepth: LIMITS.nesting, maxTotalMergeKeys: LIMITS.aliasedValues };
  try {
    // With `json`, a repeated key does not stop the parser.
    loadAll(source, null, { ...limits, schema: dialect.schema, json: true, listener: reading.listener });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw yamlSyntaxError({ text: source, file, error, openedAt: reading.open.at(-1)?.line });
  }
  const { documents, hasAliases, written } = reading;
  const values = documents.map(({ value }) => value);
  if (hasAliases) checkExpansion(file, values, written + LIMITS.aliasedValues);
  return documents;
}
