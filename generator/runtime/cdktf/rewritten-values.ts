// The values that the API server stores in another form than it is sent. `kubernetes_manifest` takes each for a
// fault and taints the object, unless its path is among the `computed_fields`.
import { Token } from "cdktf";
import type { FieldTable } from "../../model/live-object.js";
import { isOpaque } from "./object-metadata.js";

/** The server keeps a false or a zero in these. Any other may be left out, at the cost of not seeing its drift. */
const KEEPS_ZERO: ReadonlySet<string> = new Set(
  `allowPrivilegeEscalation automountServiceAccountToken backoffLimit enableServiceLinks fsGroup hostUsers immutable
  optional privileged readOnlyRootFilesystem replicas revisionHistoryLimit runAsGroup runAsNonRoot runAsUser
  shareProcessNamespace suspend terminationGracePeriodSeconds`.split(/\s+/),
);

/** The server writes a quantity as a whole number with the largest suffix that allows. */
function isCanonical(quantity: unknown): boolean {
  const [, digits, suffix = ""] = /^([1-9]\d{0,14})(m|k|M|G|T|[KMGT]i)?$/.exec(String(quantity)) ?? [];
  return (
    String(quantity) === "0" ||
    (digits !== undefined && Number(digits) % (suffix.endsWith("i") ? 1024 : 1000) !== 0)
  );
}

function isZero(value: unknown): boolean {
  return typeof value === "object" ? Object.keys(value ?? {}).length === 0 : !value;
}

/** The paths to list for `value`, which is at `path`. Only a field of an object is left out for being zero. */
export function rewrittenPaths(value: unknown, table: FieldTable, path: string, field?: string): string[] {
  if (value === undefined || value === null || (table === "any" && typeof value === "object")) return [];
  if (table === "quantity") return isCanonical(value) ? [] : [path];
  if (isOpaque(value) || Token.isUnresolved(value)) return [];
  if (typeof table === "function") {
    const fields = table();
    return Object.entries(value).flatMap(([name, child]) => {
      const inner = Object.hasOwn(fields, name) ? fields[name] : undefined;
      return inner ? rewrittenPaths(child, inner, path === "" ? name : `${path}.${name}`, name) : [];
    });
  }
  if (isZero(value)) return field === undefined || KEEPS_ZERO.has(field) ? [] : [path];
  if (typeof table === "string") return [];
  if (Array.isArray(value))
    return value.flatMap((item, index) => rewrittenPaths(item, table.each, `${path}[${index}]`));
  // The provider drops a listed key of a map from its request, so the whole map is listed.
  return Object.values(value).some((item) => rewrittenPaths(item, table.each, path).length > 0) ? [path] : [];
}

/** The path of the first null in `value`. */
export function nullIn(value: unknown, path = ""): string | undefined {
  if (value === null) return path;
  if (typeof value !== "object" || isOpaque(value)) return undefined;
  return Object.entries(value)
    .map(([key, child]) => nullIn(child, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`))
    .find((found) => found !== undefined);
}

/** To Kubernetes' own types, a null field is one that is not set. */
export function withoutNulls(value: unknown): unknown {
  if (typeof value !== "object" || value === null || value instanceof Date || isOpaque(value)) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  const entries = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(entries.map(([key, child]) => [key, withoutNulls(child)]));
}
