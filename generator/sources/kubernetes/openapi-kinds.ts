import { asObject, placeOf, type SourceDocument } from "../../load/document.js";
import { GROUP_VERSION_KIND } from "../../load/recognise.js";
import { baseName, isBuiltIn, type Definitions } from "./definitions.js";
import { groupVersionOf, keyOf, type GroupVersionKind, type Kind } from "./kind.js";

/** Built-in kinds that are requests or subresources. Nothing of them is stored, so nothing can be managed. */
const NOT_STORED =
  /^(?:(?:apps|autoscaling|extensions)\/.*\/Scale|policy\/.*\/Eviction|core\/.*\/ComponentStatus|(?:authentication|authorization|internal\.apiserver)\.k8s\.io\/.*)$/;

interface Paths {
  readonly scopes: ReadonlyMap<string, Kind["scope"]>;
  readonly withStatus: ReadonlySet<string>;
}

function readPaths(documents: readonly SourceDocument[]): Paths {
  const scopes = new Map<string, Kind["scope"]>();
  const withStatus = new Set<string>();
  for (const [path, item] of documents.flatMap(({ value }) =>
    Object.entries(asObject(asObject(value).paths)),
  )) {
    const { get, post } = asObject(item);
    const gvk = asObject(get ?? post)[GROUP_VERSION_KIND];
    if (!gvk) continue;
    const key = keyOf(gvk as GroupVersionKind);
    if (path.includes("{namespace}")) scopes.set(key, "Namespaced");
    else if (!scopes.has(key)) scopes.set(key, "Cluster");
    if (path.endsWith("/status")) withStatus.add(key);
  }
  return { scopes, withStatus };
}

/** The kinds in Kubernetes OpenAPI documents, but for those whose keys are `defined` by CRDs. */
export function openApiKinds(
  documents: readonly SourceDocument[],
  definitions: Definitions,
  defined: ReadonlySet<string>,
): Kind[] {
  const { scopes, withStatus } = readPaths(documents);
  const objects = new Map<string, { name: string; gvk: GroupVersionKind }>();
  const lists = new Map<string, { name: string; gvk: GroupVersionKind }>();
  for (const name of definitions.names) {
    const gvk = definitions.gvkOf(name);
    if (!gvk || defined.has(keyOf(gvk)) || (isBuiltIn(name) && NOT_STORED.test(keyOf(gvk)))) continue;
    const metadata = baseName(definitions.referenceAt(name, "metadata") ?? "");
    const item = metadata === "ListMeta" ? definitions.referenceAt(name, "items", "items") : undefined;
    if (item !== undefined) lists.set(item, { name, gvk });
    // The server publishes a CRD that has no schema as an object with no properties, not even metadata.
    else if (/^(?:Object|List)Meta$/.test(metadata) || (!isBuiltIn(name) && scopes.has(keyOf(gvk)))) {
      objects.set(keyOf(gvk), { name, gvk });
    }
  }

  return [...objects].map(([key, { name, gvk }]): Kind => {
    const custom = !isBuiltIn(name);
    const groupVersion = (custom ? undefined : definitions.groupVersionOf(name)) ?? groupVersionOf(gvk);
    const list = lists.get(name);
    return {
      ...gvk,
      groupVersion,
      scope: scopes.get(key),
      custom,
      writableStatus: custom && scopes.has(key) && !withStatus.has(key),
      type: definitions.objectType(name, groupVersion),
      list: list && { kind: list.gvk.kind, type: definitions.objectType(list.name, groupVersion) },
      listedVersions: [],
      file: placeOf(definitions.trailOf(name)).file ?? "",
    };
  });
}
