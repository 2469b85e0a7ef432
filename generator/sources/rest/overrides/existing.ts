// What the overrides say of a create that may take an object which is already there.
import { itemsOf } from "../document/payloads.js";
import { responseList, responseObject } from "../infer/envelope.js";
import { idPlace, inferExisting, type ExistingDraft, type LookDraft } from "../infer/existing.js";
import type { Fact } from "../infer/fact.js";
import type { Outline } from "../infer/resources.js";
import { envelopeOf, writtenRequest, type Merging, type ResourceEntry } from "./outline.js";
import { declaredPlace } from "./places.js";
import { operationFor } from "./requests.js";

function declaredLook(merging: Merging, entry: ResourceEntry, outline: Outline): LookDraft | undefined {
  const { payloads } = merging.api;
  const location = entry.location.at("find");
  const written = writtenRequest(entry.override, "find");
  const operation = written && operationFor(merging.api, written.request, location);
  if (!operation) return undefined;
  const list = responseList(payloads, operation);
  const readsOnly = operation.method === "GET" || operation.method === "POST";
  if (!readsOnly || operation.node === outline.lifecycle.create.node)
    return location.invalid("`find` must change nothing.", "Name a GET, or a POST that searches.");
  const found =
    declaredPlace(payloads, operation, envelopeOf(merging, entry, "find")) ??
    list ??
    responseObject(payloads, operation);
  const one = found.type.kind === "any" ? operation.route.text.endsWith("}") : !itemsOf(found.type);
  return { operation, found, idAt: idPlace(outline) ?? ["id"], one: one || undefined };
}

/** `written` is the `existing` of the entry or of the defaults. */
export function existingOf(
  merging: Merging,
  entry: ResourceEntry,
  outline: Outline,
  written: Fact<"never" | "likely"> | undefined,
): Fact<ExistingDraft | undefined> {
  const { override, location } = entry;
  const said = (["find", "uniqueBy"] as const).find((key) => override[key] !== undefined);
  if (said && override.existing === "never")
    location.at(said).invalid(`\`${said}\` has no use beside \`existing: never\`.`, "Remove one of them.");
  if (!said && written?.value === "never") return { ...written, value: undefined };
  const inferred = inferExisting(merging.api, outline, (said ?? written) !== undefined);
  if (!said) return { ...(written ?? inferred), value: inferred.value };

  const { look: usual, key, overwrites } = inferred.value;
  const fitsKey = usual?.by === undefined || (override.uniqueBy ?? [usual.by]).join() === usual.by;
  const look = override.find === undefined ? fitsKey && usual : declaredLook(merging, entry, outline);
  return location.at(said).declares({
    ...inferred.value,
    look: look || undefined,
    key: override.uniqueBy ?? key,
    overwrites: override.find === "none" ? undefined : overwrites || override.uniqueBy !== undefined,
  });
}
