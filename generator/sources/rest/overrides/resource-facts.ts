// The second half of the merge for a resource: each fact is the entry's, or that of `defaults`, or else inferred.
import type { ResourceGrounds } from "../../../model/rest.js";
import type { ApiResource, JsonPath, Paging, Update, Wait } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import { declaresStatus } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import {
  inferIdentity,
  inferLock,
  inferSends,
  inferSingleton,
  writesBelow,
  type Lock,
} from "../infer/behaviour.js";
import { responseList, type Unwrapped } from "../infer/envelope.js";
import type { ExistingDraft } from "../infer/existing.js";
import { guessed, type Fact } from "../infer/fact.js";
import type { Outline } from "../infer/resources.js";
import { keepsSecrets } from "../infer/secrets.js";
import type { TaskDraft } from "../infer/tasks.js";
import { inferWaits } from "../infer/waits.js";
import { existingOf } from "./existing.js";
import type { ActionOverride, Defaults, ResourceOverride, Stage } from "./format.js";
import type { ListItem } from "./list-items.js";
import { OverrideLocation } from "./location.js";
import { defaultEnvelope, taskOf, type Merging, type ResourceEntry } from "./outline.js";
import { pagingOf } from "./paging.js";
import { outerOf, placeIn, type Envelope } from "./places.js";
import { operationFor } from "./requests.js";
import { resourceGrounds } from "./resource-grounds.js";
import { isTaskWait, waitEntries, type WaitEntry } from "./tasks.js";

export interface WaitDraft extends Omit<Wait, "call"> {
  readonly poll?: Operation;
  /** "$size", where the wait is for the value that the program gives. */
  readonly reference?: string;
  readonly location: OverrideLocation;
}

export interface ActionDraft {
  readonly written: ActionOverride;
  readonly location: OverrideLocation;
  readonly operation: Operation;
  readonly task?: Fact<TaskDraft>;
  readonly waits?: readonly WaitDraft[];
}

export interface ResourceFacts extends Pick<
  ApiResource,
  "patience" | "timeouts" | "waitUntilGone" | "goneWhen"
> {
  readonly sends: Fact<Update["sends"]>;
  readonly singleton: Fact<boolean>;
  readonly lock: Fact<Lock>;
  readonly existing: Fact<ExistingDraft | undefined>;
  /** The keys of fields. */
  readonly identity: Fact<readonly string[]>;
  readonly ready?: Fact<readonly WaitDraft[]>;
  readonly tasks: Partial<Record<Stage, Fact<TaskDraft>>>;
  readonly actions: readonly ActionDraft[];
  /** Of the list that stands in for a read, and of the one that is looked at before a create. */
  readonly paging: Partial<Record<"read" | "existing", Fact<Paging | undefined>>>;
  readonly keepsSecrets: boolean;
  /** It is part of another object, so its corrections say nothing of what its paths give. */
  readonly isPart: boolean;
  /** Unless it has an action, a change to any input replaces it, and not only one to its address. */
  readonly immutable: boolean;
  readonly grounds: ResourceGrounds;
  /** The envelope of `defaults`, for requests other than the four. */
  readonly outer?: Envelope;
  readonly writesBelow: readonly Operation[];
}

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };
const SENDS = { partial: "changes", inputs: "inputs", whole: "whole" } as const;

function seconds(text: string): number {
  return Number.parseInt(text) * (SECONDS[text.slice(-1)] ?? 1);
}

export function writtenLock(lock: string): Lock {
  return lock === "none" ? {} : lock === "etag" ? { etag: true } : { field: lock };
}

function declared<Key extends keyof Defaults & keyof ResourceOverride, Value>(
  { defaults, root }: Merging,
  { override, location }: ResourceEntry,
  key: Key,
  meaning: (written: NonNullable<ResourceOverride[Key]>) => Value,
): Fact<Value> | undefined {
  const own = override[key];
  const written = own ?? (defaults as ResourceOverride)[key];
  if (written === undefined || written === null) return undefined;
  return (own === undefined ? root.at("defaults") : location).at(key).declares(meaning(written));
}

function responsePlace(
  { api }: Merging,
  { override }: ResourceEntry,
  type: TypeRef | undefined,
  dotted: string,
  location: OverrideLocation,
): JsonPath {
  return placeIn(api.payloads, type, dotted, override.fields?.[dotted]?.add ? location.lenient() : location);
}

/** The waits that follow `write`, other than one that stands for its task. */
function declaredWaits(
  merging: Merging,
  entry: ResourceEntry,
  outline: Outline,
  write: Operation,
  waits: readonly WaitEntry[],
): WaitDraft[] {
  const { api } = merging;
  return waits.flatMap(({ written, location }): WaitDraft[] => {
    if (isTaskWait(api, written, write, outline, entry.override)) return [];
    const { field, ready, pending, failed, request } = written;
    const poll = request === undefined ? undefined : operationFor(api, request, location.at("request"));
    if (request !== undefined && !poll) return [];
    const response = poll ? api.payloads.response(poll)?.type : outline.bodies.read.type;
    const at = responsePlace(merging, entry, response, field, location.at("field"));
    const reference = ready?.find(
      (value): value is string => typeof value === "string" && value.startsWith("$"),
    );
    if (reference !== undefined && ready?.length !== 1) {
      location
        .at("ready")
        .invalid(`${reference} cannot stand beside other values.`, "Give it a wait of its own.");
    }
    const until = reference ? { at } : { at, oneOf: ready, noneOf: pending };
    return [{ poll, reference, location, until: [until], failed: failed && [{ at, oneOf: failed }] }];
  });
}

function actionsOf(merging: Merging, entry: ResourceEntry, outline: Outline): ActionDraft[] {
  return (entry.override.actions ?? []).flatMap((written, index) => {
    const location = entry.location.at("actions", index).under(written);
    const operation = operationFor(merging.api, written.request, location.at("request"));
    if (!operation) return [];
    const entries = waitEntries(written.wait, location.at("wait"));
    const waits =
      written.wait === undefined ? undefined : declaredWaits(merging, entry, outline, operation, entries);
    return { written, location, operation, waits, task: taskOf(merging, entry, outline, operation, entries) };
  });
}

function lockOf(
  merging: Merging,
  entry: ResourceEntry,
  { lifecycle, bodies }: Outline,
  singleton: boolean,
): Fact<Lock> {
  const { payloads } = merging.api;
  const { lock, fields, updatable = [], actions = [] } = entry.override;
  const written = declared(merging, entry, "lock", writtenLock);
  if (written && lock !== undefined) return written;
  const fact = written ?? inferLock(payloads, lifecycle, bodies, singleton);
  const { field = "" } = fact.value;
  // An entry that treats the field as an input has said that it is no lock.
  const isInput =
    (fields?.[field]?.input ?? "none") !== "none" ||
    [...updatable, ...actions.flatMap(({ on }) => on)].includes(field);
  const stands = payloads.field(bodies.read.type, field) && !isInput && !fields?.[field]?.drop;
  return stands ? fact : { ...fact, value: { etag: fact.value.etag } };
}

export function resourceFacts(
  merging: Merging,
  entry: ResourceEntry,
  outline: Outline,
  listItem?: ListItem,
): ResourceFacts {
  const { api, defaults, root } = merging;
  const { override, location } = entry;
  const { lifecycle, bodies } = outline;
  const { create, update, list, delete: remove } = lifecycle;
  const { ready, ...gone } = inferWaits(api.payloads, bodies.read.type, declaresStatus(create, 202));
  const waits = waitEntries(override.wait, location.at("wait"));
  const ofItem = listItem && (<Value>(value: Value): Fact<Value> => location.at("itemOf").declares(value));
  const existing =
    ofItem?.(undefined) ??
    existingOf(
      merging,
      entry,
      outline,
      declared(merging, entry, "existing", (each) => each),
    );

  const singleton =
    ofItem?.(false) ??
    (override.adopt === undefined
      ? inferSingleton(api, lifecycle)
      : location.at("adopt").declares(override.adopt));
  const before = existing.value?.look;
  const outer = defaultEnvelope(defaults, root);
  const paging = (operation: Operation, items: Unwrapped): Fact<Paging | undefined> =>
    pagingOf(merging, operation, {
      ...items,
      outer: operation === list ? bodies.read.outer : outerOf(api.payloads, operation, outer),
    });
  const facts: Omit<ResourceFacts, "grounds"> = {
    sends:
      ofItem?.("whole" as const) ??
      declared(merging, entry, "updates", (style) => SENDS[style]) ??
      inferSends(lifecycle),
    singleton,
    lock: listItem
      ? location.at("itemOf").declares({ etag: listItem.etag })
      : lockOf(merging, entry, outline, singleton.value),
    existing,
    identity: override.identity
      ? location.at("identity").declares(override.identity)
      : inferIdentity(api.payloads, outline),
    ready:
      override.wait === undefined
        ? ready &&
          guessed(
            ready.map((wait) => ({ ...wait, location })),
            "its status has values that end by themselves",
          )
        : location.at("wait").declares(declaredWaits(merging, entry, outline, create, waits)),
    waitUntilGone: override.waitUntilGone ?? gone.waitUntilGone,
    goneWhen: override.goneWhen
      ? Object.entries(override.goneWhen).map(([dotted, oneOf]) => ({
          at: responsePlace(merging, entry, bodies.read.type, dotted, location.at("goneWhen", dotted)),
          oneOf,
        }))
      : gone.goneWhen,
    tasks: {
      create: outline.task,
      update: update && taskOf(merging, entry, outline, update),
      delete: remove && taskOf(merging, entry, outline, remove),
    },
    actions: actionsOf(merging, entry, outline),
    paging: {
      read: list && !listItem ? paging(list, responseList(api.payloads, list) ?? bodies.read) : undefined,
      existing: before && !before.one ? paging(before.operation, before.found) : undefined,
    },
    patience: declared(merging, entry, "patience", seconds)?.value,
    timeouts:
      override.timeouts &&
      Object.fromEntries(Object.entries(override.timeouts).map(([stage, text]) => [stage, seconds(text)])),
    keepsSecrets: keepsSecrets(lifecycle.item),
    isPart: listItem !== undefined || (override.adopt === true && !inferSingleton(api, lifecycle).value),
    // An update that cannot be used is no reason to destroy, unless the overrides say that there is none.
    immutable: !update && (!lifecycle.changeable || override.update === "none"),
    outer,
    writesBelow: listItem ? [] : writesBelow(api, lifecycle),
  };
  return { ...facts, grounds: resourceGrounds(merging, entry, outline, facts) };
}
