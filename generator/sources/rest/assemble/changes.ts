import type { ApiResource, IdPart, Source, Update } from "../../../model/rest-api.js";
import type { ActionOverride } from "../overrides/format.js";
import { operationFor } from "../overrides/requests.js";
import type { ResourceCalls, SettledResource } from "./resource-calls.js";
import { assembleWaits } from "./waits.js";

type Changes = Pick<ApiResource, "updates" | "replaceOn" | "ignoreChangesOn" | "beforeDelete">;

function fieldsIn(source: Source): string[] {
  if ("field" in source) return source.field.slice(0, 1);
  if ("object" in source) return Object.values(source.object).flatMap(fieldsIn);
  return "list" in source ? source.list.flatMap(fieldsIn) : [];
}

function ownUpdate(resource: SettledResource, requests: ResourceCalls, taken: ReadonlySet<string>): Update[] {
  const { assembly, plan, calls } = resource;
  const { lifecycle, override, spot } = plan;
  const added = calls.names(override.updatable, spot.at("updatable"));
  if (!lifecycle.update) return [];
  const style = override.updates ?? assembly.defaults.updates;
  const whole = style === undefined ? lifecycle.update.method === "PUT" : style === "whole";
  const call = requests.update(lifecycle.update, { whole, taken, added });
  const sent = [...(call.body ?? []), ...(call.parameters ?? [])].flatMap(({ from }) => fieldsIn(from));
  return [
    {
      call,
      fields: [...new Set(sent)].filter((name) => !taken.has(name)),
      sends: whole ? "whole" : "changes",
    },
  ];
}

function actionUpdate(
  resource: SettledResource,
  requests: ResourceCalls,
  action: ActionOverride,
  index: number,
): Update | undefined {
  const spot = resource.plan.spot.at("actions", index).under(action);
  const operation = operationFor(resource.assembly, action.request, spot.at("request"));
  const fields = resource.calls.names(action.on, spot.at("on"));
  if (!operation || fields.length === 0) return undefined;
  const waits = assembleWaits(resource, requests, action.wait, spot.at("wait"));
  return {
    call: requests.call(operation, { written: action, spot }),
    fields,
    sends: "whole",
    action: true,
    when: action.when,
    waits,
  };
}

/** What a change to each input leads to. One that is in none of these lists is refused. */
export function assembleChanges(
  resource: SettledResource,
  requests: ResourceCalls,
  id: readonly IdPart[],
): Changes {
  const { plan, slots, fields, calls } = resource;
  const { lifecycle, override, spot } = plan;
  const declared = override.actions ?? [];
  const assembled = declared.map((action, index) => actionUpdate(resource, requests, action, index));
  const actions = assembled.flatMap((action) => action ?? []);
  const beforeDelete = assembled.flatMap((action, index) =>
    action && declared[index]?.beforeDelete ? action : [],
  );
  const replaced = calls.names(override.replaceOn, spot.at("replaceOn"));
  const refused = calls.names(override.createOnly, spot.at("createOnly"));
  const ignored = calls.names(override.ignoreChangesOn, spot.at("ignoreChangesOn"));
  const parents = [...slots.inPath.values()].flatMap((slot) => fields.get(slot)?.name ?? []);
  const taken = new Set([
    ...parents,
    ...replaced,
    ...refused,
    ...ignored,
    ...actions.flatMap((each) => each.fields),
  ]);
  const updates = [...ownUpdate(resource, requests, taken), ...actions];

  // An update that cannot be used is no reason to destroy, unless the overrides say that there is none.
  const fixed =
    updates.length > 0 || (lifecycle.changeable && override.update !== "none")
      ? id.flatMap(({ field }) => field ?? [])
      : [...fields.values()].flatMap(({ name, input }) => (input === "none" ? [] : name));
  const spared = new Set([...refused, ...ignored, ...updates.flatMap((each) => each.fields)]);
  return {
    updates,
    replaceOn: [...new Set([...parents, ...replaced, ...fixed].filter((name) => !spared.has(name)))].sort(),
    ignoreChangesOn: ignored.length > 0 ? ignored : undefined,
    beforeDelete: beforeDelete.length > 0 ? beforeDelete : undefined,
  };
}
