/** Members that Pulumi uses on a resource. A field of such a name is sent, but gets no Output in their place. */
export const BASE_METHODS: readonly string[] = ["constructor", "getProvider"];

/** Pulumi keeps its own state under names with two underscores, and calls `hasOwnProperty` on the inputs. */
export function isInternalName(name: string): boolean {
  return name.startsWith("__") || name === "hasOwnProperty";
}
