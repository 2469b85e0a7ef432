// Where an object was last seen.
import { createHash } from "node:crypto";
import { Refusal } from "../values/refusal.js";
import { member } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import type { State } from "./state.js";

/** A digest of the settings in the object's path. A version picks a form of the object, and not another one. */
export function tenantOf({ resource, settings }: ResourceContext): string | undefined {
  const { parameters = [] } = resource.read ?? resource.delete ?? resource.create;
  const values = parameters.flatMap(({ from, in: place }) =>
    place === "path" && "setting" in from && !/version$/i.test(from.setting)
      ? String(member(settings, from.setting))
      : [],
  );
  return values.length === 0
    ? undefined
    : createHash("sha256").update(values.join("\n")).digest("hex").slice(0, 16);
}

export function serverOf(context: ResourceContext): Pick<State, "baseUrl" | "tenant"> {
  return { baseUrl: context.baseUrl, tenant: tenantOf(context) };
}

export function isOnAnotherServer(context: ResourceContext, { baseUrl, tenant }: State): boolean {
  const former = member(context.settings, "movedFrom");
  const vouched = typeof former === "string" && URL.canParse(former) && isAt(baseUrl, new URL(former));
  return (baseUrl !== context.baseUrl && !vouched) || (tenant !== undefined && tenant !== tenantOf(context));
}

/** A `url` with no path stands for the document's base path on that host. */
function isAt(baseUrl: string, { origin, pathname }: URL): boolean {
  return pathname === "/"
    ? new URL(baseUrl).origin === origin
    : baseUrl === origin + pathname.replace(/\/+$/, "");
}

/** `finding` completes "..., and ". */
export function serverRefusal(context: ResourceContext, { baseUrl }: State, finding: string): Refusal {
  const moved = baseUrl !== context.baseUrl;
  const cause = moved
    ? `The provider now points to ${context.baseUrl}, and ${finding}; it was last seen at ${baseUrl}.`
    : `A setting in the object's path has changed, and ${finding}.`;
  const remedy = moved
    ? `Check the provider's \`url\`. If this is the same server at a new address, set the provider's \`movedFrom\` to ${baseUrl}.`
    : "Set it back.";
  return new Refusal(`${cause} Nothing was changed.\n${remedy}`, { advice: { code: "forget" } });
}
