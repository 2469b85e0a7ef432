/** Methods that Pulumi calls on a resource. A field of such a name is sent, but gets no Output in their place. */
export const BASE_METHODS: readonly string[] = ["constructor", "getProvider", "hasOwnProperty"];

/** Pulumi keeps its own state on a resource under such names. */
export function isInternalName(name: string): boolean {
  return name.startsWith("__");
}
