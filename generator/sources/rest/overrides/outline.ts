// The first half of the merge for a resource: its operations, where their bodies hold it, and its address.
import { ANY } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import { isJsonPatch } from "../document/content.js";
import { labelOf, type Operation } from "../document/operations.js";
import { hasKind, itemsOf } from "../document/payloads.js";
import {
  collectionOf,
  isItem,
  keyOf,
  liesAbove,
  nounOf,
  sharedParameters,
  type Route,
} from "../document/route.js";
import { addressOf } from "../infer/address.js";
import { bodiesOf, createdFields, type Bodies } from "../infer/bodies.js";
import { responseList, type Unwrapped } from "../infer/envelope.js";
import type { Fact } from "../infer/fact.js";
import { CREATING_METHODS, Lifecycles, type Lifecycle } from "../infer/lifecycles.js";
import type { Outline } from "../infer/resources.js";
import { inferTask, resultIdIn, withTask, type TaskDraft } from "../infer/tasks.js";
import type { Entry } from "./entries.js";
import type { Defaults, RequestOverride, ResourceOverride, Stage } from "./format.js";
import { OverrideLocation } from "./location.js";
import { declaredPlace, outerOf, type Envelope } from "./places.js";
import { operationAt, operationFor } from "./requests.js";
import { declaredTask, isTaskWait, waitEntries, type TaskEntry, type WaitEntry } from "./tasks.js";

/** What the merge draws on for every resource. */
export interface Merging {
  readonly api: Api;
  readonly defaults: Defaults;
  /** The top of the overrides file. */
  readonly root: OverrideLocation;
  readonly lifecycles: Lifecycles;
  readonly taskReads: readonly Operation[];
}

export type ResourceEntry = Entry<ResourceOverride>;

export const STAGES: readonly Stage[] = ["create", "read", "update", "delete"];

/** The request that an entry writes out for a stage. */
export function writtenRequest(
  override: ResourceOverride,
  stage: Stage | "find",
): RequestOverride | undefined {
  const value = override[stage];
  return typeof value !== "string" ? value : value === "none" ? undefined : { request: value };
}

export function defaultEnvelope({ unwrap }: Defaults, root: OverrideLocation): Envelope | undefined {
  return unwrap === undefined
    ? undefined
    : { dotted: unwrap, scope: "defaults", location: root.at("defaults", "unwrap") };
}

export function envelopeOf(
  { defaults, root }: Merging,
  { override, location }: ResourceEntry,
  stage: Stage | "find",
): Envelope | undefined {
  const own = writtenRequest(override, stage)?.unwrap;
  if (own !== undefined) return { dotted: own, scope: "request", location: location.at(stage, "unwrap") };
  if (override.unwrap === undefined) return defaultEnvelope(defaults, root);
  return { dotted: override.unwrap, scope: "resource", location: location.at("unwrap") };
}

/** The task of one of a resource's writes. `waits` are those that follow that write. */
export function taskOf(
  merging: Merging,
  entry: ResourceEntry,
  outline: Pick<Outline, "lifecycle" | "bodies">,
  write: Operation,
  waits: readonly WaitEntry[] = [],
): Fact<TaskDraft> | undefined {
  const { api, defaults, root } = merging;
  const { override, location } = entry;
  const object = outline.bodies.read.type;
  const declared: TaskEntry | undefined =
    waits.find(({ written }) => isTaskWait(api, written, write, outline, override)) ??
    (override.task && { written: override.task, location: location.at("task") }) ??
    waitEntries(override.wait, location.at("wait")).find(({ written }) =>
      isTaskWait(api, written, outline.lifecycle.create, outline, override),
    ) ??
    (defaults.task && { written: defaults.task, location: root.at("defaults", "task"), general: true });
  return declared
    ? declaredTask(api, declared, write, object)
    : inferTask(api, merging.taskReads, write, object);
}

function bodiesUnder(merging: Merging, entry: ResourceEntry, lifecycle: Lifecycle): Bodies {
  const { payloads } = merging.api;
  const operations = {
    create: lifecycle.create,
    read: lifecycle.read ?? lifecycle.list,
    update: lifecycle.update,
  };
  const sent = payloads.fields(payloads.request(lifecycle.create)?.type);
  const own = sent.length === 1 && hasKind(sent[0]?.type ?? ANY, "object") ? [] : sent;
  const placeOf = (stage: keyof typeof operations): Unwrapped | undefined =>
    operations[stage] && declaredPlace(payloads, operations[stage], envelopeOf(merging, entry, stage), own);
  const patches = isJsonPatch(writtenRequest(entry.override, "update")?.contentType);
  const bodies = bodiesOf(
    payloads,
    lifecycle,
    { create: placeOf("create"), read: placeOf("read"), update: placeOf("update") },
    patches,
  );
  const wrapped = (stage: keyof typeof operations, body: Unwrapped | undefined): Unwrapped | undefined => {
    const outer = operations[stage]
      ? outerOf(payloads, operations[stage], envelopeOf(merging, entry, stage))
      : [];
    return outer.length > 0 ? { at: [], type: ANY, ...body, outer } : body;
  };
  return {
    ...bodies,
    read: wrapped("read", bodies.read) ?? bodies.read,
    created: bodies.created && wrapped("create", bodies.created),
    updated: wrapped("update", bodies.updated),
  };
}

/** The outline of a resource with these operations, or the reason why it has none. */
export function outlineOf(merging: Merging, entry: ResourceEntry, lifecycle: Lifecycle): Outline | string {
  const { api } = merging;
  const noun = nounOf(lifecycle.item);
  const plain = bodiesUnder(merging, entry, lifecycle);
  const task = taskOf(merging, entry, { lifecycle, bodies: plain }, lifecycle.create);
  const bodies = task ? withTask(api.payloads, plain, task.value, noun) : plain;
  const { poll, idAt = poll && resultIdIn(api.payloads, poll, noun) } = task?.value ?? {};
  const address = addressOf(api, lifecycle, bodies, [entry.override.id ?? []].flat(), idAt !== undefined);
  if (typeof address === "string")
    return task ? `${address} If its task shows the id, give \`task.id\`.` : address;
  // A list whose items do not show their ids cannot stand in for a read.
  if (lifecycle.list && !address.at(-1)?.inList)
    return outlineOf(merging, entry, { ...lifecycle, list: undefined });
  const [key] = address.at(-1)?.at ?? [];
  const sent = api.payloads.fields(bodies.createRequest?.type).filter(({ input }) => input !== "none");
  const needsTask =
    key !== undefined &&
    ![...sent, ...createdFields(api.payloads, bodies)].some(({ wireName }) => wireName === key);
  return {
    lifecycle,
    bodies,
    address,
    task: task && needsTask ? { ...task, value: { ...task.value, idAt } } : task,
  };
}

/**
 * Whether `create` writes a mere part of the object at `route`, as PUT /groups/{name}/properties does of a group.
 * The other operations there are then the parent's, and to infer its DELETE would destroy it. A POST such as
 * /things/{id}/register looks the same, so it makes the whole object only if the entry deletes that object.
 */
function writesPartOf(route: Route, create: Operation, remove: Operation | undefined): boolean {
  if (!liesAbove(route, create.route) || /\/(?:create|new)$/.test(create.route.key)) return false;
  return create.method !== "POST" || remove?.method !== "DELETE" || remove.route.key !== route.key;
}

/** The operations that an entry names, and for the rest those that go with them. */
export function declaredLifecycle(merging: Merging, entry: ResourceEntry): Lifecycle | undefined {
  const { api, lifecycles } = merging;
  const { override, location } = entry;
  const chosen: Partial<Record<Stage, Operation>> = {};
  for (const stage of STAGES.filter((each) => override[each] !== undefined)) {
    const written = writtenRequest(override, stage);
    chosen[stage] = written && operationFor(api, written.request, location.at(stage));
    if (written && !chosen[stage]) return undefined;
  }
  if (override.create === "none" || !(override.create ?? override.path)) {
    return location.invalid(
      "Nothing creates this resource.",
      "Give it a `path`, or a request under `create`.",
    );
  }
  const create =
    chosen.create ?? operationAt(api, CREATING_METHODS, override.path ?? "", location.at("path"));
  if (!create) return undefined;

  const { read } = chosen;
  const usual = lifecycles.around(create);
  const isParents = ({ route }: Operation): boolean => writesPartOf(route, create, chosen.delete);
  const readsParent = read !== undefined && isParents(read);
  const named = [chosen.delete, chosen.update].find(
    (operation) => operation && isItem(operation.route) && !isParents(operation),
  )?.route;
  const isSettled = usual.item.key !== create.route.key || (readsParent && create.method !== "POST");
  const otherwise = isSettled ? usual.item : (named ?? create.route);
  // The GET of the collection is a list, even where the document describes one item.
  const isCollection = !("delete" in chosen) && read?.route.key === keyOf(collectionOf(otherwise));
  const listed =
    read &&
    isItem(otherwise) &&
    ((!isItem(read.route) && (isCollection || responseList(api.payloads, read))) ||
      (readsParent && itemsOf(declaredPlace(api.payloads, read, envelopeOf(merging, entry, "read"))?.type)));
  const inferred = lifecycles.around(create, read && !listed && !readsParent ? read.route : otherwise);
  const reading =
    "read" in chosen ? { read: listed ? undefined : read, list: listed ? read : undefined } : {};
  const remove = inferred.delete ?? usual.delete;
  if (
    remove &&
    !("delete" in chosen) &&
    sharedParameters(remove.route, inferred.item) < remove.route.parameters.length
  ) {
    return location
      .at("read")
      .invalid(
        `With this read, nothing says how to fill the path of ${labelOf(remove)}.`,
        `Add \`delete: "${labelOf(remove)}"\` with each parameter named after a field, or \`delete: none\` if the object is only to be forgotten.`,
      );
  }
  return { ...inferred, delete: remove, ...chosen, ...reading, create };
}
