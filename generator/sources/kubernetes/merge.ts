import meta from "../../../schemas/kubernetes/meta.json";
import { asObject, asString, type JsonObject, type SourceDocument } from "../../load/document.js";
import { definitionsOf } from "../../load/recognise.js";
import { compareText } from "../../model/types.js";

const STABLE_DEFINITION = /\.v\d+\.[^.]+$/;

function releaseOf({ value }: SourceDocument): number | undefined {
  const [, major, minor, patch = 0] =
    /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(asString(asObject(asObject(value).info).version) ?? "") ?? [];
  return major === undefined ? undefined : (Number(major) * 1000 + Number(minor)) * 1000 + Number(patch);
}

function fieldCount(definition: unknown): number {
  return Object.keys(asObject(asObject(definition).properties)).length;
}

/**
 * Published documents give their version as "unversioned". Stable APIs gain fields with each release and
 * hardly ever lose one, so of two such documents the newer has more fields in the stable types they share.
 */
function compareAge(left: SourceDocument, right: SourceDocument): number {
  const [leftRelease, rightRelease] = [releaseOf(left), releaseOf(right)];
  if (leftRelease !== undefined && rightRelease !== undefined && leftRelease !== rightRelease) {
    return leftRelease - rightRelease;
  }
  const [ours, theirs] = [definitionsOf(left.value), definitionsOf(right.value)];
  const shared = Object.keys(ours).filter((name) => Object.hasOwn(theirs, name));
  const gained = (names: readonly string[]): number =>
    names.reduce((sum, name) => sum + fieldCount(ours[name]) - fieldCount(theirs[name]), 0);
  return gained(shared.filter((name) => STABLE_DEFINITION.test(name))) || gained(shared);
}

export interface MergedDocuments {
  /** References of either spec version resolve within it. */
  readonly document: SourceDocument;
  readonly definitions: JsonObject;
  /** The document that each definition was taken from. */
  readonly homes: ReadonlyMap<string, SourceDocument>;
}

/**
 * Joins documents so that the newest definition of each name wins whole; of equals, the later input does.
 * Our own ObjectMeta and ListMeta come first, for inputs that bring none.
 */
export function mergeDocuments(documents: readonly SourceDocument[]): MergedDocuments {
  const byName = new Map<string, unknown>(Object.entries(meta.definitions));
  const homes = new Map<string, SourceDocument>();
  for (const document of documents.toSorted(compareAge)) {
    for (const [name, definition] of Object.entries(definitionsOf(document.value))) {
      byName.set(name, definition);
      homes.set(name, document);
    }
  }
  const definitions = Object.fromEntries([...byName].sort(([left], [right]) => compareText(left, right)));
  const document: SourceDocument = {
    file: documents.map(({ file }) => file).join(" + "),
    origin: "",
    value: { definitions, components: { schemas: definitions } },
    linked: new Map(documents.flatMap(({ linked }) => [...(linked ?? [])])),
  };
  return { document, definitions, homes };
}
