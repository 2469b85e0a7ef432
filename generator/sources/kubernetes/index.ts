import type { SourceDocument } from "../../load/document.js";
import { schemaKindOf } from "../../load/recognise.js";
import { SpecsmithError, type Problem } from "../../model/diagnostics.js";
import { groupBy } from "../../model/group-by.js";
import { apiVersionOf, type KubernetesModel, type KubernetesResource } from "../../model/kubernetes.js";
import { reach } from "../../model/reach.js";
import { select } from "../../model/select.js";
import { compareText, typeAt, type ObjectType, type TypeId } from "../../model/types.js";
import type { DraftType } from "../json-schema/lower.js";
import type { SourceContext } from "../source.js";
import { aliasFinder } from "./aliases.js";
import { crdKind } from "./crd-kinds.js";
import { crdVersions } from "./crd-versions.js";
import { Definitions, LIST_META, OBJECT_META } from "./definitions.js";
import { acceptUnsetTimestamp, completeKind } from "./fields.js";
import { groupOf, keyOf, META_GROUP, type Kind } from "./kind.js";
import { nameMembers, type KindNames } from "./member-names.js";
import { mergeDocuments } from "./merge.js";
import { nameModules, type ModuleNames } from "./module-names.js";
import { applyNameLimits } from "./name-limits.js";
import { openApiKinds } from "./openapi-kinds.js";
import { addServiceSpecType } from "./service-type.js";

const UNTYPED_GROUP = "apiextensions.k8s.io";

interface Lowered {
  readonly kinds: readonly Kind[];
  readonly drafts: readonly DraftType[];
  readonly objectMeta: TypeId;
}

interface Named {
  readonly types: ObjectType[];
  readonly resources: KubernetesResource[];
  /** By `group/version`. */
  readonly clashes: Map<string, readonly Problem[]>;
}

function lowerKinds(documents: readonly SourceDocument[], context: SourceContext): Lowered {
  const { diagnostics, strict = false } = context;
  const crdDocuments = documents.filter(({ value }) => schemaKindOf(value) === "crd");
  const openApi = documents.filter(({ value }) => schemaKindOf(value) !== "crd");
  const crds = crdVersions(crdDocuments, diagnostics);
  const types: DraftType[] = [];
  const definitions = new Definitions(mergeDocuments(openApi), types, context);
  const [objectMeta, listMeta] = [definitions.objectType(OBJECT_META), definitions.objectType(LIST_META)];
  const kinds = [
    ...openApiKinds(openApi, definitions, new Set(crds.map(keyOf))),
    ...crds.flatMap(
      (crd) => diagnostics.attempt(() => crdKind(crd, { types, diagnostics, objectMeta, listMeta })) ?? [],
    ),
  ];
  diagnostics.throwIfFailed();
  if (kinds.length === 0) {
    throw new SpecsmithError({
      code: "no-schema",
      file: documents[0]?.file,
      message: "No served Kubernetes kind is defined, so there is nothing to generate.",
      fix: "Give a CRD with a served version, or a document from a cluster's /openapi/v2.",
    });
  }
  acceptUnsetTimestamp(typeAt(types, objectMeta));
  for (const kind of kinds) {
    applyNameLimits(kind, { types, objectMeta, strict });
    completeKind(kind, { types, objectMeta, strict });
  }
  return { kinds, drafts: types, objectMeta };
}

function selectorsOf(kind: Kind, module: string): string[] {
  const groups = [groupOf(kind.groupVersion), groupOf(module)];
  const versions = [kind.version, apiVersionOf(kind), kind.groupVersion, module];
  const scopes = [...new Set([...groups, ...versions])];
  return [kind.kind, ...scopes, ...scopes.map((scope) => `${scope}/${kind.kind}`)];
}

function nameAll({ kinds, drafts }: Lowered, { moduleOf }: ModuleNames): Named {
  const aliasesOf = aliasFinder(kinds);
  const byGroupVersion = groupBy(kinds, (kind) => kind.groupVersion);
  const byGroup = groupBy(kinds, (kind) => kind.group);
  const named: Named = { types: Array.from({ length: drafts.length }), resources: [], clashes: new Map() };

  const resourceOf = (kind: Kind, module: string, names: KindNames): KubernetesResource => {
    const { group, version, groupVersion, scope, custom, schemaless, writableStatus, type, deprecated } =
      kind;
    const { name, file, argsName, configName, patch } = names;
    const list = kind.list && names.list && { ...names.list, ...kind.list };
    const identity = { group, version, kind: kind.kind, groupVersion, aliases: aliasesOf(kind) };
    const binding = {
      ...identity,
      scope,
      custom,
      schemaless,
      writableStatus,
      argsName,
      configName,
      patch,
      list,
    };
    const { doc } = typeAt(drafts, type);
    return { name, module, file, type, doc, deprecated, selectors: selectorsOf(kind, module), binding };
  };

  for (const [groupVersion, typeIds] of groupBy(drafts.keys(), (id) => typeAt(drafts, id).module)) {
    const module = moduleOf(groupVersion);
    const kindsInGroup = new Set(byGroup.get(groupOf(groupVersion))?.map(({ kind }) => kind));
    const members = { groupVersion, kinds: byGroupVersion.get(groupVersion) ?? [], typeIds, kindsInGroup };
    const names = nameMembers(members, drafts);
    for (const id of typeIds) {
      const { doc, properties, extra } = typeAt(drafts, id);
      const { name = "", patchName } = names.types.get(id) ?? {};
      named.types[id] = { name, patchName, module, doc, properties, extra };
    }
    for (const [kind, kindNames] of names.kinds) named.resources.push(resourceOf(kind, module, kindNames));
    named.clashes.set(groupVersion, names.clashes);
  }
  named.resources.sort(
    (left, right) => compareText(left.module, right.module) || compareText(left.name, right.name),
  );
  return named;
}

/** Builds one model from Kubernetes OpenAPI documents and CRDs, in any mix and order. */
export function readKubernetes(
  documents: readonly SourceDocument[],
  context: SourceContext,
): KubernetesModel {
  const lowered = lowerKinds(documents, context);
  const { kinds, drafts, objectMeta } = lowered;
  const builtIn = kinds.filter(({ custom }) => !custom).map(({ groupVersion }) => groupOf(groupVersion));
  const groups = new Map(drafts.map(({ module }) => [groupOf(module), false]));
  for (const group of [META_GROUP, ...builtIn, ...(builtIn.length > 0 ? [UNTYPED_GROUP] : [])])
    groups.set(group, true);
  const modules = nameModules(groups, context.modules);
  const serviceType = addServiceSpecType(drafts, modules.moduleOf, context.strict === true);
  const named = nameAll(lowered, modules);

  const untypedModule = builtIn.length > 0 ? groupOf(modules.moduleOf(`${UNTYPED_GROUP}/v1`)) : undefined;
  const untyped =
    untypedModule === undefined ? [] : [{ selectors: ["CustomResource", UNTYPED_GROUP, untypedModule] }];
  const selected = new Set(select([...named.resources, ...untyped], context.selection));
  const resources = named.resources.filter((resource) => selected.has(resource));

  for (const groupVersion of new Set(resources.map(({ binding }) => binding.groupVersion))) {
    const clashes = [modules.clashes.get(groupOf(groupVersion)) ?? [], named.clashes.get(groupVersion) ?? []];
    for (const clash of clashes.flat()) context.diagnostics.warn(clash);
  }
  const roots = resources.map(({ type }) => ({ type: { kind: "object", id: type } as const }));
  const usesServiceType = serviceType && reach(named.types, roots).plain.has(serviceType.user);
  return {
    family: "kubernetes",
    types: named.types,
    enums: usesServiceType ? [serviceType.declaration] : [],
    resources,
    objectMeta,
    untypedModule: untyped.some((item) => selected.has(item)) ? untypedModule : undefined,
    defaultName: builtIn.length > 0 ? "kubernetes" : "crds",
  };
}
