/**
 * Earlier releases of Pulumi's Kubernetes plugin know a Patch only from a table of built-in kinds. They take any
 * other for the object itself, and delete that object with it.
 */
export const FIRST_SAFE_PLUGIN = "4.16.0";

export function deletesPatchTargets(version: string): boolean {
  return version.replace(/^v/, "").localeCompare(FIRST_SAFE_PLUGIN, "en", { numeric: true }) < 0;
}
