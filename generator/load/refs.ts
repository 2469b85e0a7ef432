import { SpecsmithError } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import {
  asObject,
  isObject,
  placeOf,
  rootTrail,
  type LinkedFile,
  type SourceDocument,
  type Trail,
} from "./document.js";

export interface Located {
  readonly value: unknown;
  readonly trail: Trail;
}

export interface RefTarget extends Located {
  /** The last key of the pointer, or the file's name where the reference is to a whole file. */
  readonly name: string;
  readonly keys: readonly string[];
}

/** Keys hold a bare % too, in documents whose tools do not escape them. */
function unescapeKey(key: string): string {
  const decoded = key.replace(/(?:%[0-9a-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll("%", ""), "hex").toString(),
  );
  return decoded.replaceAll("~1", "/").replaceAll("~0", "~");
}

function fileAt(document: SourceDocument, url: string, from: Trail): LinkedFile {
  const linked = url === "" ? document : document.linked?.get(url);
  if (linked && !(linked instanceof SpecsmithError)) return linked;
  const cause = linked?.diagnostics[0];
  const where = [cause?.file ?? url, cause?.at].filter(Boolean).join(", at ");
  throw new SpecsmithError({
    ...placeOf(from),
    code: "ref-unreadable",
    message: `$ref leads to ${where}: ${cause?.message ?? "Only an OpenAPI document can refer to other files."}`,
    fix: cause?.fix ?? "Put the schema in place of the reference.",
  });
}

/** Follows one `$ref`, written at `from`. */
export function resolveRef(document: SourceDocument, ref: string, from: Trail): RefTarget {
  const hash = ref.includes("#") ? ref.indexOf("#") : ref.length;
  const url = ref.slice(0, hash);
  const pointer = ref.slice(hash + 1).replace(/^(?=[^/])/, "/");
  const { file, value: root } = fileAt(document, url, from);
  const keys = pointer.split("/").slice(1).map(unescapeKey);
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) {
      throw new SpecsmithError({
        ...placeOf(from),
        code: "ref-dangling",
        message: `$ref "${url && file}#${pointer}" leads nowhere: there is no "${key}".`,
        fix: didYouMean(key, Object.keys(asObject(value))) ?? "Correct the reference, or add its target.",
      });
    }
    value = (value as Record<string, unknown>)[key];
  }
  const name = keys.at(-1) ?? file.replace(/^.*[/\\]|\.\w+$/g, "");
  return { value, trail: rootTrail(file, pointer), name, keys };
}

export function refLoop(trail: Trail): SpecsmithError {
  return new SpecsmithError({
    ...placeOf(trail),
    code: "ref-loop",
    message: "$ref leads back to itself without reaching a definition.",
    fix: "Point one of the references in the loop at a real definition.",
  });
}

/** Follows `$ref` until it reaches something else. For parameters, responses and the like. */
export function dereference(document: SourceDocument, start: Located): Located {
  let current = start;
  for (const seen = new Set<unknown>(); isObject(current.value) && typeof current.value.$ref === "string";) {
    if (seen.has(current.value)) throw refLoop(start.trail);
    seen.add(current.value);
    current = resolveRef(document, current.value.$ref, current.trail);
  }
  return current;
}
