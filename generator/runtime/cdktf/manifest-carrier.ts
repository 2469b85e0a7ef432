// An object as a `kubernetes_manifest`.
import { dependable, Token, type IResolvable } from "cdktf";
import { isKind, mayChangeVersion, metadataOf, type Carrier, type Owner } from "./carrier.js";
import { isNamespaced, readBack } from "./readback.js";
import { descend, type Path } from "./references.js";
import { nullIn, rewrittenPaths, withoutNulls } from "./rewritten-values.js";
import type { Values } from "./tables.js";
import { VersionGuard } from "./version-guard.js";

/** The provider removes these, and `status`, from the `object` of a `kubernetes_manifest`. */
const SERVER_METADATA: ReadonlySet<unknown> = new Set([
  "creationTimestamp",
  "generation",
  "managedFields",
  "resourceVersion",
  "selfLink",
  "uid",
]);
const COMPUTED_BY_DEFAULT = ["metadata.annotations", "metadata.labels"];
const USE_KUBECTL = "Leave it out, or give the stack a KubectlProvider.";

/** The part of the object that goes through Kubernetes' own types: of a custom resource, only the metadata. */
function typedPart({ table, written }: Owner): Values {
  return withoutNulls(
    table.builtIn ? { ...written, status: undefined } : { metadata: written.metadata },
  ) as Values;
}

function computedFields(owner: Owner): readonly string[] | undefined {
  const { table, options } = owner;
  const given = options.computedFields ?? COMPUTED_BY_DEFAULT;
  if (Token.isUnresolved(given)) return given;
  const more = rewrittenPaths(typedPart(owner), table.fields, "").filter((path) => !given.includes(path));
  return more.length > 0 ? [...given, ...more] : options.computedFields;
}

function liveObject(owner: Owner): IResolvable {
  const field = (...path: Path): IResolvable => descend(owner.interpolationForAttribute("object"), path);
  return readBack(owner, "object", () => ({
    type: "kubernetes_resource",
    provider: owner.provider,
    body: {
      api_version: field("apiVersion"),
      kind: field("kind"),
      metadata: {
        name: field("metadata", "name"),
        namespace: isNamespaced(owner) ? field("metadata", "namespace") : undefined,
      },
    },
  }));
}

export const MANIFEST_CARRIER: Carrier = {
  type: "kubernetes_manifest",
  providerName: "kubernetes",
  blocks: { field_manager: {}, timeouts: {}, wait: { condition: {} } },

  attach(owner) {
    const { table, written } = owner;
    const { metadata: _metadata, status, ...content } = written;
    if (isKind(owner, "v1", "Secret"))
      owner.refuse("is a Secret, whose data a plan would print. Use the Secret class.");
    if (table.schemaless)
      owner.refuse(
        "has no schema, so kubernetes_manifest would destroy it at any change. Give the stack a KubectlProvider.",
      );
    if (table.writableStatus && Object.keys(status ?? {}).length > 0)
      owner.refuse(`has a status, which kubernetes_manifest cannot send. ${USE_KUBECTL}`);
    const nulled = table.builtIn ? undefined : nullIn(content)?.slice(1);
    if (nulled)
      owner.refuse(`has a null at ${nulled}, which kubernetes_manifest cannot send. ${USE_KUBECTL}`);
    if (mayChangeVersion(owner) && !Token.isUnresolved(written.apiVersion)) new VersionGuard(owner);
  },

  argumentsFor(owner) {
    const { adopt, fieldManager: manager, timeouts, wait } = owner.options;
    return {
      // The provider refuses a status, and for a kind whose controller owns it, the API server would ignore it.
      manifest: { ...(!owner.table.builtIn && owner.written), ...typedPart(owner), status: undefined },
      computed_fields: computedFields(owner),
      field_manager:
        (manager ?? adopt)
          ? { name: manager?.name, force_conflicts: manager?.forceConflicts ?? adopt }
          : undefined,
      timeouts,
      wait,
    };
  },

  finish(owner, body) {
    const guard = owner.node.children.find((child) => child instanceof VersionGuard);
    // So that a plan with -target asks the guard too.
    if (guard) body.depends_on = [...((body.depends_on as unknown[]) ?? []), dependable(guard)];
  },

  locate(owner, path) {
    const removed = path[0] === "status" || (path[0] === "metadata" && SERVER_METADATA.has(path[1]));
    return descend(removed ? liveObject(owner) : owner.interpolationForAttribute("object"), path);
  },

  importId(owner) {
    const { apiVersion, kind } = owner.written;
    const { namespace, name } = metadataOf(owner);
    const parts: Values = { apiVersion, kind, namespace, name };
    return Object.entries(parts)
      .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${String(value)}`))
      .join(",");
  },
};
