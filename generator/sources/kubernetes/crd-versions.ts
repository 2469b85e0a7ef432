import { isDeepStrictEqual } from "node:util";
import {
  asArray,
  asBoolean,
  asObject,
  asString,
  descend,
  isObject,
  placeOf,
  rootTrail,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../load/document.js";
import { SpecsmithError, type Diagnostics } from "../../model/diagnostics.js";
import { compareText } from "../../model/types.js";
import { checkedName, keyOf, type GroupVersionKind, type Kind } from "./kind.js";

/** All that a CRD says of one served version. Two CRDs agree on a version where these are equal. */
interface Declaration {
  readonly scope: Kind["scope"];
  readonly listKind: string;
  readonly schema: JsonObject | undefined;
  readonly preservesUnknown: boolean;
  readonly writableStatus: boolean;
  readonly deprecated: string | undefined;
}

export interface CrdVersion extends GroupVersionKind {
  readonly declaration: Declaration;
  readonly listedVersions: readonly string[];
  readonly document: SourceDocument;
  readonly trail: Trail;
}

function scopeOf(spec: JsonObject, legacy: boolean): Kind["scope"] {
  const scope = asString(spec.scope)?.toLowerCase() ?? (legacy ? "namespaced" : undefined);
  return scope === "cluster" ? "Cluster" : scope === "namespaced" ? "Namespaced" : undefined;
}

function invalid(trail: Trail, message: string, fix: string): SpecsmithError {
  return new SpecsmithError({ ...placeOf(trail), code: "invalid-crd", message, fix });
}

function versionsOf(document: SourceDocument, diagnostics: Diagnostics): CrdVersion[] {
  const crd = asObject(document.value);
  const spec = asObject(crd.spec);
  // A file may hold many CRDs, so a place starts with the name of its own.
  const at = rootTrail(document.file, `${asString(asObject(crd.metadata).name) ?? ""}#/spec`);
  const legacy = asString(crd.apiVersion)?.endsWith("/v1beta1") === true;
  const names = asObject(spec.names);
  const group = checkedName("group", spec.group, descend(at, "group"));
  const kind = checkedName("kind", names.kind, descend(at, "names", "kind"));
  const listKind = names.listKind
    ? checkedName("kind", names.listKind, descend(at, "names", "listKind"))
    : `${kind}List`;
  const listed =
    asArray(spec.versions).length > 0 || !spec.version ? asArray(spec.versions) : [{ name: spec.version }];
  if (listed.length === 0) {
    throw invalid(
      at,
      `${kind} lists no versions.`,
      "Add spec.versions. If the file is cut short, fetch it again.",
    );
  }
  const entries = listed.map(asObject).map((entry, index) => {
    const trail = descend(at, "versions", index);
    return { entry, trail, version: checkedName("version", entry.name, descend(trail, "name")) };
  });

  return entries.flatMap(({ entry, trail: entryTrail, version }): CrdVersion[] => {
    if (asBoolean(entry.served) === false) {
      const message = `${kind} ${version} is not served, so it gets no class.`;
      diagnostics.warn({ ...placeOf(entryTrail), code: "version-not-served", message });
      return [];
    }
    const holder = entry.schema ?? spec.validation;
    const schema = asObject(holder).openAPIV3Schema ?? undefined;
    const trail = descend(
      entry.schema ? descend(entryTrail, "schema") : descend(at, "validation"),
      "openAPIV3Schema",
    );
    if (schema !== undefined && !isObject(schema)) {
      throw invalid(trail, "This is not a schema.", "Give a mapping, with `type: object` and `properties`.");
    }
    const declaration: Declaration = {
      scope: scopeOf(spec, legacy),
      listKind,
      schema,
      preservesUnknown: asBoolean(spec.preserveUnknownFields) ?? legacy,
      writableStatus: !isObject(asObject(entry.subresources ?? spec.subresources).status),
      deprecated: asBoolean(entry.deprecated) ? (asString(entry.deprecationWarning) ?? "") : undefined,
    };
    const listedVersions = entries.map((each) => each.version);
    return [{ group, version, kind, declaration, listedVersions, document, trail }];
  });
}

/** Every served version of these CRDs, once each and in a fixed order. */
export function crdVersions(documents: readonly SourceDocument[], diagnostics: Diagnostics): CrdVersion[] {
  const byKey = new Map<string, CrdVersion>();
  for (const found of documents.flatMap(
    (each) => diagnostics.attempt(() => versionsOf(each, diagnostics)) ?? [],
  )) {
    const earlier = byKey.get(keyOf(found));
    if (earlier && !isDeepStrictEqual(earlier.declaration, found.declaration)) {
      diagnostics.error({
        code: "conflicting-crds",
        file: found.document.file,
        message: `${found.kind} ${found.group}/${found.version} is defined differently here and in ${earlier.document.file}.`,
        fix: "Leave one of the two definitions out of the inputs.",
      });
    }
    const listedVersions = [...found.listedVersions, ...(earlier?.listedVersions ?? [])];
    byKey.set(keyOf(found), { ...found, listedVersions });
  }
  return [...byKey].sort(([left], [right]) => compareText(left, right)).map(([, version]) => version);
}
