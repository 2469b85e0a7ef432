import type { ApiResource } from "../../model/rest-api.js";

/** Whether a change to this top-level input is refused, as it neither updates nor replaces the object. */
export function refusesChange(
  { updates, replaceOn, ignoreChangesOn = [] }: ApiResource,
  name: string,
): boolean {
  return ![replaceOn, ignoreChangesOn, ...updates.map(({ fields }) => fields)].some((names) =>
    names.includes(name),
  );
}
