import type { RestField } from "../../../model/rest.js";
import type { JsonPath, Task } from "../../../model/rest-api.js";
import { ANY, type Scalar, type TypeRef } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import { declaresHeader, declaresStatus } from "../document/content.js";
import { labelOf, type Operation } from "../document/operations.js";
import { isScalar, membersOf, Payloads } from "../document/payloads.js";
import { isItem, nounOf, parseRoute, sharedParameters } from "../document/route.js";
import { bare } from "../words.js";
import { overlap, type Bodies } from "./bodies.js";
import { responseObject } from "./envelope.js";
import { guessed, type Fact } from "./fact.js";
import { inEveryCase, isAmong } from "./waits.js";

/** How the task that a write starts is followed. */
export interface TaskDraft extends Omit<Task, "poll"> {
  readonly poll?: Operation;
  /** The place in the write's answer of each parameter of `poll` that the write's own path does not give. */
  readonly fromAnswer: ReadonlyMap<string, JsonPath>;
}

const TASK_NOUN = /^(?:task|job|operation|action)$/;
const IDS = ["id", "uid", "uuid"];
const DONE = "succeeded success successful completed complete done finished ok".split(" ");
const FAILED = "failed failure error errored canceled cancelled aborted timeout timed_out".split(" ");

function scalarNamed(
  payloads: Payloads,
  type: TypeRef | undefined,
  names: readonly string[],
): RestField | undefined {
  const fields = payloads.fields(type).filter((field) => membersOf(field.type).some(isScalar));
  return names.flatMap((name) => fields.filter(({ wireName }) => bare(wireName) === name))[0];
}

/** The states in which a task has ended, among those that its status lists, or else the usual words. */
export function endStates(status: TypeRef | undefined): Record<"done" | "failed", Scalar[]> {
  const listed = membersOf(status ?? ANY).flatMap((type) => (type.kind === "string" && type.values) || []);
  const among = (words: readonly string[]): Scalar[] => {
    const found = listed.filter((value) => isAmong(words, String(value)));
    return found.length > 0 || (listed.length > 0 && words === FAILED) ? found : inEveryCase(words);
  };
  return { done: among(DONE), failed: among(FAILED) };
}

/** The GETs that show a task with its status, those with the fewest parameters first. */
export function taskReads({ operations, payloads }: Api): Operation[] {
  // Meilisearch's document writes the parameter of this one path as ":taskUid".
  const inBraces = (read: Operation): Operation =>
    read.route.text.includes("/:")
      ? { ...read, route: parseRoute(read.route.text.replace(/\/:(\w+)/g, "/{$1}")) }
      : read;
  return operations.all
    .map(inBraces)
    .filter(
      ({ method, route }) => method === "GET" && isItem(route) && TASK_NOUN.test(nounOf(route).at(-1) ?? ""),
    )
    .filter((read) => scalarNamed(payloads, responseObject(payloads, read).type, ["status", "state"]))
    .sort((left, right) => left.route.parameters.length - right.route.parameters.length);
}

function idNames(noun: readonly string[]): string[] {
  return IDS.flatMap((id) => [noun.join("") + id, `${noun.at(-1)}${id}`]);
}

/** Where the answer to `write` names a task of `poll`. */
function referenceIn(
  { operations, payloads }: Api,
  write: Operation,
  poll: Operation,
  object: TypeRef,
): JsonPath | undefined {
  const noun = nounOf(poll.route);
  const accepted = declaresStatus(write, 202);
  // What a program can edit is an object in its own right, such as an entry of a to-do list.
  if (!accepted && ["PUT", "PATCH"].some((method) => operations.at(method, poll.route.key))) return undefined;
  const answer = responseObject(payloads, write);
  // A body that is not described is looked at under the parameter's name, which does no harm if it lacks that.
  const parameter = poll.route.parameters.at(-1) ?? "";
  if (accepted && payloads.response(write)?.type.kind === "any" && idNames(noun).includes(bare(parameter)))
    return [parameter];
  const task = responseObject(payloads, poll).type;
  const isOwn = ({ wireName }: RestField): boolean =>
    [payloads.request(write)?.type, accepted ? undefined : object].some((type) =>
      payloads.field(type, wireName),
    );

  for (const { at, type } of [{ at: [], type: payloads.response(write)?.type }, answer]) {
    const named = scalarNamed(payloads, type, [...idNames(noun), noun.join("")]);
    if (named && !isOwn(named)) return [...at, named.wireName];
    const held = payloads.fields(type).find((field) => bare(field.wireName) === noun.at(-1) && !isOwn(field));
    const id = scalarNamed(payloads, held?.type, IDS);
    if (held && id) return [...at, held.wireName, id.wireName];
  }
  const likeness = overlap(payloads, answer.type, task);
  const isTask =
    payloads.objectIn(answer.type) === payloads.objectIn(task) ||
    (accepted && likeness >= 0.8 && likeness > overlap(payloads, answer.type, object));
  const id = isTask ? scalarNamed(payloads, answer.type, [...IDS, "name"]) : undefined;
  return id && [...answer.at, id.wireName];
}

/** Where a finished task of `poll` has the id of the `noun` that it made. */
export function resultIdIn(
  payloads: Payloads,
  poll: Operation,
  noun: readonly string[],
): JsonPath | undefined {
  const { at, type } = responseObject(payloads, poll);
  const holders = [noun.join(""), "resource", "result", "target", "entity", "object"];
  const named = scalarNamed(payloads, type, [...idNames(noun), ...holders.map((each) => `${each}id`)]);
  if (named) return [...at, named.wireName];
  for (const field of payloads.fields(type).filter(({ wireName }) => holders.includes(bare(wireName)))) {
    const id = scalarNamed(payloads, field.type, [...idNames(noun), ...IDS]);
    if (id) return [...at, field.wireName, id.wireName];
  }
  return undefined;
}

/** The task that the answer to `write` names. `object` is what the write is about. */
export function inferTask(
  api: Api,
  reads: readonly Operation[],
  write: Operation,
  object: TypeRef,
): Fact<TaskDraft> | undefined {
  const { payloads } = api;
  for (const poll of reads) {
    const { parameters } = poll.route;
    if (sharedParameters(poll.route, write.route) !== parameters.length - 1) continue;
    if (nounOf(write.route).at(-1) === nounOf(poll.route).at(-1)) continue;
    const reference = referenceIn(api, write, poll, object);
    if (!reference && !declaresHeader(write, "operation-location")) continue;
    const task = responseObject(payloads, poll);
    const status = scalarNamed(payloads, task.type, ["status", "state"]);
    const at = [...task.at, status?.wireName ?? ""];
    const { done, failed } = endStates(status?.type);
    const draft: TaskDraft = {
      poll: reference && poll,
      fromAnswer: new Map(reference && [[parameters.at(-1) ?? "", reference]]),
      until: [{ at, oneOf: done }],
      failed: failed.length > 0 ? [{ at, oneOf: failed }] : [],
    };
    return guessed(
      draft,
      `the answer's ${reference?.join(".") ?? "Operation-Location"} fits ${labelOf(poll)}`,
    );
  }
  return undefined;
}

/** The bodies, with what a create's answer says of its task told apart from what it says of the object. */
export function withTask(
  payloads: Payloads,
  bodies: Bodies,
  task: TaskDraft,
  noun: readonly string[],
): Bodies {
  const { created, read, besideCreated } = bodies;
  const places = [...task.fromAnswer.values(), ...(task.urlAt ? [task.urlAt] : [])];
  const keysBelow = (start: JsonPath): string[] =>
    places.flatMap((at) => (start.every((key, index) => at[index] === key) && at[start.length]) || []);
  const fields = payloads.fields(created?.type).map(({ wireName }) => wireName);
  const references = keysBelow(created?.at ?? []).filter((key) => fields.includes(key));
  const rest = fields.filter((key) => !references.includes(key) && !/^(?:status|state|type)$/.test(key));
  const shared = rest.filter(
    (key) => payloads.field(read.type, key) || payloads.field(bodies.createRequest?.type, key),
  );
  const taskOnly = references.length > 0 && shared.length * 2 <= rest.length;
  return {
    ...bodies,
    taskOnly,
    taskFields: taskOnly
      ? fields.filter(
          (key) =>
            !idNames(noun).includes(bare(key)) &&
            !(
              IDS.includes(key) &&
              shared.includes(key) &&
              !scalarNamed(payloads, task.poll && responseObject(payloads, task.poll).type, [key])
            ),
        )
      : references.filter((key) => !payloads.field(read.type, key)),
    besideCreated: besideCreated.filter(({ wireName }) => !keysBelow([]).includes(wireName)),
  };
}
