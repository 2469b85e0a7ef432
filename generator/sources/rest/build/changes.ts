import type { ApiResource, IdPart, SpareWrite, Update, Wait } from "../../../model/rest-api.js";
import { fieldsIn } from "../../../model/rest-sources.js";
import { labelOf } from "../document/operations.js";
import type { ActionDraft, WaitDraft } from "../overrides/resource-facts.js";
import { ResourceCalls, type SettledResource } from "./resource-calls.js";

type Changes = Pick<
  ApiResource,
  "updates" | "replaceOn" | "ignoreChangesOn" | "beforeDelete" | "spareWrites"
>;

function ownUpdate(resource: SettledResource, requests: ResourceCalls, taken: ReadonlySet<string>): Update[] {
  const { merged, calls } = resource;
  const { lifecycle, override, location, facts } = merged;
  const added = calls.names(override.updatable, location.at("updatable"));
  if (!lifecycle.update) return [];
  const sends = facts.sends.value;
  const call = requests.update(lifecycle.update, { whole: sends !== "changes", taken, added });
  const sent = [...(call.body ?? []), ...(call.parameters ?? [])].flatMap(({ from }) => fieldsIn(from));
  return [
    {
      call,
      fields: [...new Set(sent)].filter(
        (name) => !taken.has(name) && name !== calls.peek(facts.lock.value.field ?? "")?.name,
      ),
      sends,
    },
  ];
}

function actionUpdate(
  resource: SettledResource,
  requests: ResourceCalls,
  { written: action, location, operation, task, waits }: ActionDraft,
): Update | undefined {
  const fields = resource.calls.names(action.on, location.at("on"));
  if (fields.length === 0) return undefined;

  return {
    call: requests.call(operation, { written: action, task: requests.task(operation, task), location }),
    fields,
    sends: "whole",
    action: true,
    when: action.when,
    waits: waits && buildWaits(resource, requests, waits),
  };
}

/** Writes that take an object's inputs in order to make another one, or to wipe this one. */
const IS_NO_EDIT = /\/(?:clone|copy|duplicate|fork|rebuild|reinstall|restore)\/?$/i;

function spareWrites({ building, merged, fields, drafts }: SettledResource): SpareWrite[] | undefined {
  const { payloads } = building;
  const { lifecycle, facts } = merged;
  const made = [
    lifecycle.create,
    lifecycle.update,
    lifecycle.delete,
    ...facts.actions.map(({ operation }) => operation),
  ];
  const inPath = new Set(drafts.inPath.values());
  const inputs = [...fields].flatMap(([draft, field]) =>
    field.input === "none" || field.overrideKey || inPath.has(draft) ? [] : field,
  );
  const spare = facts.writesBelow.flatMap((write) => {
    if (made.some((operation) => operation?.trail === write.trail) || IS_NO_EDIT.test(write.route.text))
      return [];
    const body = payloads.request(write)?.type;
    const taken = inputs.filter(
      ({ wireName }) => (payloads.field(body, wireName)?.input ?? "none") !== "none",
    );
    return taken.length > 0 ? { request: labelOf(write), fields: taken.map(({ name }) => name) } : [];
  });
  return spare.length > 0 ? spare : undefined;
}

/** What a change to each input leads to. One that is in none of these lists is refused. */
export function buildChanges(
  resource: SettledResource,
  requests: ResourceCalls,
  id: readonly IdPart[],
): Changes {
  const { merged, drafts, fields, calls } = resource;
  const { override, location } = merged;
  const declared = merged.facts.actions;
  const built = declared.map((action) => actionUpdate(resource, requests, action));
  const actions = built.flatMap((action) => action ?? []);
  const beforeDelete = built.flatMap((action, index) =>
    action && declared[index]?.written.beforeDelete ? action : [],
  );
  const replaced = calls.names(override.replaceOn, location.at("replaceOn"));
  const refused = calls.names(override.createOnly, location.at("createOnly"));
  const ignored = calls.names(override.ignoreChangesOn, location.at("ignoreChangesOn"));
  const parents = [
    ...[...drafts.inPath.values()].flatMap((draft) => fields.get(draft)?.name ?? []),
    // An item with other keys is another item.
    ...(merged.listItem ? id.flatMap(({ field }) => field ?? []) : []),
  ];
  const taken = new Set([
    ...parents,
    ...replaced,
    ...refused,
    ...ignored,
    ...actions.flatMap((each) => each.fields),
  ]);
  const updates = [...ownUpdate(resource, requests, taken), ...actions];

  const fixed =
    updates.length > 0 || !merged.facts.immutable
      ? id.flatMap(({ field }) => field ?? [])
      : [...fields.values()].flatMap(({ name, input }) => (input === "none" ? [] : name));
  const spared = new Set([...refused, ...ignored, ...updates.flatMap((each) => each.fields)]);
  return {
    updates,
    replaceOn: [...new Set([...parents, ...replaced, ...fixed].filter((name) => !spared.has(name)))].sort(),
    ignoreChangesOn: ignored.length > 0 ? ignored : undefined,
    beforeDelete: beforeDelete.length > 0 ? beforeDelete : undefined,
    spareWrites: spareWrites(resource),
  };
}

export function buildWaits(
  { calls }: SettledResource,
  requests: ResourceCalls,
  waits: readonly WaitDraft[],
): Wait[] {
  return waits.map(({ poll, reference, location, until, failed }) => ({
    call: poll && requests.poll(poll, { location }),
    until: reference
      ? until.map(({ at }) => ({ at, is: calls.source(reference, location.at("ready")) }))
      : until,
    failed,
  }));
}
