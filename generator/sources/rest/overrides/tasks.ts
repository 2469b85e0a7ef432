import { distance } from "fastest-levenshtein";
import type { TypeRef } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import { declaresStatus } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { below, parseRoute, sharedParameters, type Route } from "../document/route.js";
import { overlap } from "../infer/bodies.js";
import type { Fact } from "../infer/fact.js";
import type { Outline } from "../infer/resources.js";
import { endStates, type TaskDraft } from "../infer/tasks.js";
import type { ResourceOverride, TaskOverride, WaitOverride, WaitsOverride } from "./format.js";
import { OverrideLocation } from "./location.js";
import { placeIn } from "./places.js";
import { operationFor } from "./requests.js";

/** A `task`, or a `wait` that stands for one. */
export interface TaskEntry {
  readonly written: TaskOverride | "none";
  readonly location: OverrideLocation;
  /** It is written under `defaults`, so it may not fit every write. */
  readonly general?: boolean;
}

/** The GET of a task, which documents often leave out. */
function pollOf(
  api: Api,
  write: Operation,
  request: string,
  location: OverrideLocation,
): Operation | undefined {
  const route = parseRoute(below(api.basePath, request.slice("GET ".length)));
  const isNear = (other: Operation): boolean =>
    other.method === "GET" && distance(other.route.key, route.key) <= 1;
  return api.operations.all.some(isNear)
    ? operationFor(api, request, location)
    : { ...write, method: "GET", route, node: {}, trail: location.trail, parameters: [] };
}

/** The parameters of `poll` that neither a setting nor the path of `write` gives. */
function openParameters({ settingFor }: Api, poll: Route, write: Route): string[] {
  return poll.parameters.slice(sharedParameters(poll, write)).filter((name) => !settingFor.has(name));
}

/** The task that `entry` gives a write about `object`. */
export function declaredTask(
  api: Api,
  entry: TaskEntry,
  write: Operation,
  object: TypeRef,
): Fact<TaskDraft> | undefined {
  const { payloads } = api;
  const { written, location, general } = entry;
  if (written === "none") return undefined;
  const { request, field = "status", ready, pending, id, url } = written;
  const poll = request === undefined ? undefined : pollOf(api, write, request, location.at("request"));
  const names = poll ? openParameters(api, poll.route, write.route) : [];
  // With "GET /jobs/{id}" for a whole API, the id of an object that is answered at once is not a job's.
  const answer = payloads.response(write)?.type;
  const isOwn = (name: string): boolean =>
    Boolean(payloads.field(object, name)) && overlap(payloads, answer, object) > 0.8;
  if (general && !declaresStatus(write, 202) && names.some(isOwn)) return undefined;

  const response = poll && payloads.response(poll)?.type;
  const at = placeIn(payloads, response, field, location.at("field"));
  const usual = endStates(payloads.at(response, at));
  const failed =
    written.failed ?? usual.failed.filter((state) => !ready?.includes(state) && !pending?.includes(state));
  return location.declares({
    poll,
    fromAnswer: new Map(names.map((name) => [name, name.split(".")])),
    urlAt: url?.split("."),
    until: [{ at, oneOf: ready ?? (pending ? undefined : usual.done), noneOf: pending }],
    failed: failed.length > 0 ? [{ at, oneOf: failed }] : [],
    idAt: id === undefined ? undefined : placeIn(payloads, response, id, location.at("id")),
  });
}

export interface WaitEntry {
  readonly written: WaitOverride;
  readonly location: OverrideLocation;
}

export function waitEntries(waits: WaitsOverride | undefined, at: OverrideLocation): WaitEntry[] {
  return [waits ?? []]
    .flat()
    .flatMap((written, index) =>
      written === "none" ? [] : { written, location: Array.isArray(waits) ? at.at(index) : at },
    );
}

/** Whether a wait polls something that only the answer to `write` names, which makes it a task. */
export function isTaskWait(
  api: Api,
  { request }: WaitOverride,
  write: Operation,
  { lifecycle, bodies }: Pick<Outline, "lifecycle" | "bodies">,
  { fields = {}, reads = [] }: ResourceOverride,
): boolean {
  if (request === undefined) return false;
  const { payloads } = api;
  const route = parseRoute(below(api.basePath, request.slice("GET ".length)));
  const answer = payloads.response(write)?.type;
  return openParameters(api, route, lifecycle.item).some((name) => {
    const isOfObject =
      ["id", ...lifecycle.item.parameters, ...lifecycle.create.route.parameters].includes(name) ||
      [bodies.read, bodies.createRequest, bodies.updateRequest].some((body) =>
        payloads.field(body?.type, name.split(".")[0] ?? ""),
      ) ||
      (fields[name]?.input ?? "none") !== "none" ||
      fields[name]?.readAt !== undefined ||
      reads.some((read) => name in read.fields);
    return !isOfObject && (payloads.fields(answer).length === 0 || payloads.at(answer, name.split(".")));
  });
}
