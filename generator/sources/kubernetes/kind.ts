import { placeOf, type Trail } from "../../load/document.js";
import { RENDER_HELM_FIRST } from "../../load/syntax-errors.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { KubernetesBinding } from "../../model/kubernetes.js";
import type { TypeId } from "../../model/types.js";

export interface GroupVersionKind {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

/** What a CRD demands of `metadata.name`. */
export interface NameLimits {
  readonly doc: string;
  /** The only names allowed, where it lists any. */
  readonly names: readonly string[];
  readonly trail: Trail;
}

/** One version of one kind, lowered but not yet named. A draft type's `module` is its `groupVersion`. */
export interface Kind
  extends
    Pick<KubernetesBinding, "groupVersion" | "scope" | "custom" | "schemaless" | "writableStatus">,
    GroupVersionKind {
  readonly type: TypeId;
  readonly list?: { readonly kind: string; readonly type: TypeId };
  /** The versions that its definition lists, served or not. */
  readonly listedVersions: readonly string[];
  readonly nameLimits?: NameLimits;
  readonly deprecated?: string;
  readonly file: string;
}

export const CORE_GROUP = "core";
export const META_GROUP = "meta";

export function groupVersionOf({ group, version }: Omit<GroupVersionKind, "kind">): string {
  return `${group || CORE_GROUP}/${version}`;
}

export function groupOf(groupVersion: string): string {
  return groupVersion.slice(0, groupVersion.indexOf("/"));
}

export function keyOf(gvk: GroupVersionKind): string {
  return `${groupVersionOf(gvk)}/${gvk.kind}`;
}

// What the API server demands. These names become tokens and paths, so nothing else may pass.
const NAME_RULES = {
  group: [
    /^(?=.{1,253}$)[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/,
    "a lower-case DNS name",
  ],
  version: [
    /^[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?$/,
    "a lower-case DNS label that starts with a letter, such as v1",
  ],
  kind: [
    /^[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?$/i,
    "up to 63 letters, digits and hyphens, starting with a letter",
  ],
} as const;

export function checkedName(what: keyof typeof NAME_RULES, value: unknown, trail: Trail): string {
  const [pattern, rule] = NAME_RULES[what];
  if (typeof value === "string" && pattern.test(value)) return value;
  const shown = JSON.stringify(value ?? null).slice(0, 100);
  if (shown.includes("{{")) {
    const message = `The ${what} ${shown} is a Helm template that has not been rendered.`;
    throw new SpecsmithError({ ...placeOf(trail), code: "helm-template", message, fix: RENDER_HELM_FIRST });
  }
  throw new SpecsmithError({
    ...placeOf(trail),
    code: "invalid-name",
    message:
      value === undefined || value === null ? `The ${what} is missing.` : `${shown} is not a legal ${what}.`,
    fix: `Kubernetes requires ${rule}. If the file is cut short, fetch it again.`,
  });
}
