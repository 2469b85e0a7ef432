import { asObject, asString, placeOf, type JsonObject, type Trail } from "../../load/document.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import { INTEGER, STRING, typeAt, unionOf, type TypeId, type TypeRef } from "../../model/types.js";
import type { Combined } from "../json-schema/combine.js";
import { Lowering, type DraftType } from "../json-schema/lower.js";
import type { CrdVersion } from "./crd-versions.js";
import { exposed, field, setFields } from "./fields.js";
import { groupVersionOf, type Kind } from "./kind.js";
import { nameLimitsOf } from "./name-limits.js";

export interface CrdContext {
  readonly types: DraftType[];
  readonly diagnostics: Diagnostics;
  readonly objectMeta: TypeId;
  readonly listMeta: TypeId;
}

// A CRD's quantity is stored as it was sent, so a number also comes back as one.
const QUANTITY = unionOf([{ kind: "quantity" }, INTEGER]);

/** controller-gen marks a quantity only by its pattern, which lists the binary suffixes. */
function isQuantity({ "x-kubernetes-int-or-string": intOrString, pattern }: JsonObject): boolean {
  return intOrString === true && asString(pattern)?.includes("[KMGTPE]i") === true;
}

/** The server treats a root's `metadata` as ObjectMeta, whatever fields the schema gives it. */
function withoutMetadata(root: Combined): Combined {
  const { metadata: _metadata, ...properties } = asObject(root.shape.properties);
  return { ...root, shape: { ...root.shape, properties } };
}

/** The server demands an embedded resource's apiVersion and kind, and reads its metadata as ObjectMeta. */
function completeEmbedded(draft: DraftType, objectMeta: TypeId): void {
  draft.properties = draft.properties.map((property) => {
    if (property.name === "metadata") return { ...property, type: { kind: "object", id: objectMeta } };
    const demanded = ["apiVersion", "kind"].includes(property.name) && property.defaultValue === undefined;
    return demanded ? { ...property, input: "required", output: "always" } : property;
  });
}

function listType(item: TypeId, kind: string, { types, listMeta }: CrdContext): TypeId {
  const { module, trail, path } = typeAt(types, item);
  const draft: DraftType = {
    module,
    path: [kind],
    trail,
    doc: `A list of ${path[0]} objects.`,
    properties: [],
    extra: undefined,
  };
  setFields(draft, [
    field("apiVersion", STRING),
    field(
      "items",
      { kind: "array", items: { kind: "object", id: item } },
      { input: "required", output: "always" },
    ),
    field("kind", STRING),
    field("metadata", { kind: "object", id: listMeta }),
  ]);
  return types.push(draft) - 1;
}

export function crdKind(crd: CrdVersion, context: CrdContext): Kind {
  const { types, diagnostics, objectMeta } = context;
  const { group, version, kind, declaration, document, trail } = crd;
  const groupVersion = groupVersionOf(crd);
  const embedded = new Set<Trail>();
  const special = (schema: Combined): TypeRef | undefined => {
    if (schema.shape["x-kubernetes-embedded-resource"]) embedded.add(schema.trail);
    return isQuantity(schema.notes) ? QUANTITY : undefined;
  };
  const openObjects = declaration.preservesUnknown || declaration.schema === undefined;
  const lowering = new Lowering({
    document,
    diagnostics,
    types,
    dialect: { special, openObjects, refine: exposed },
  });
  const root = lowering.combine(declaration.schema ?? {}, trail);
  const type = lowering.lowerObject(withoutMetadata(root), { module: groupVersion, path: [kind] });
  for (const draft of embedded.size > 0 ? types.slice(type) : []) {
    if (embedded.has(draft.trail)) completeEmbedded(draft, objectMeta);
  }

  const draft = typeAt(types, type);
  const schemaless =
    draft.extra && draft.properties.every(({ name }) => name === "apiVersion" || name === "kind");
  if (schemaless) {
    const message = `${kind} ${groupVersion} declares no fields, so its class is untyped: it takes any.`;
    diagnostics.warn({ ...placeOf(trail), code: "untyped-kind", message });
  }
  return {
    group,
    version,
    kind,
    groupVersion,
    scope: declaration.scope,
    custom: true,
    schemaless,
    writableStatus: declaration.writableStatus,
    type,
    list: { kind: declaration.listKind, type: listType(type, declaration.listKind, context) },
    listedVersions: crd.listedVersions,
    nameLimits: nameLimitsOf({ ...root.notes, properties: root.shape.properties }, trail),
    deprecated: declaration.deprecated,
    file: document.file,
  };
}
