import { isInternalName } from "./base-members.js";
import type { Args } from "./resource-class.js";

/** Whether Pulumi cannot carry a top-level input of this name. Its Node SDK strips `id` and `urn`. */
export function isUndeliverable(name: string): boolean {
  return name === "id" || name === "urn" || isInternalName(name);
}

/** Pulumi copies objects by assignment, which loses a key named `__proto__` at any depth. */
function holdsProtoKey(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsProtoKey);
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype)
    return false;
  return Object.hasOwn(value, "__proto__") || Object.values(value).some(holdsProtoKey);
}

/** Throws for a field that Pulumi would drop with no word. */
export function refuseUndeliverable(inputs: Args, token: string): void {
  const topLevel = Object.keys(inputs).find((name) => isUndeliverable(name) && inputs[name] !== undefined);
  const field = topLevel ?? (holdsProtoKey(inputs) ? "__proto__" : undefined);
  if (field === undefined) return;
  throw new Error(
    `${token}: Pulumi cannot send the ${topLevel ? "top-level " : ""}field '${field}', and would drop it silently. ` +
      "Apply this object another way, such as with kubectl or specsmith's cdktf target.",
  );
}
