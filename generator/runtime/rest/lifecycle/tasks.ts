// Follows the task that a write answers with.
import type { Call, Task } from "../../../model/rest-api.js";
import { Misfit, scopeOf, type CallValues } from "../http/call-context.js";
import { bareRequest, resolveSource, type Scope } from "../http/requests.js";
import { bodyOf, deniesSuccess, errorWordsIn, responseOf, type ApiResponse } from "../http/responses.js";
import type { ApiRequest } from "../http/transport.js";
import { isFields, valueAt, type Value } from "../values/value.js";
import { describeCondition, firstMet, firstUnmet, valuesAt } from "./conditions.js";
import type { ResourceContext } from "./context.js";
import { patienceOf, poll } from "./waits.js";

/** The task itself has said that the work was not done. */
export class TaskFailed extends Error {}

function pollRequest(
  context: ResourceContext,
  task: Task,
  response: ApiResponse,
  scope: Scope,
): ApiRequest | undefined {
  if (task.poll) {
    const named = task.poll.parameters?.every(
      ({ from }) => !("answer" in from) || resolveSource(from, scope) !== undefined,
    );
    return named === false ? undefined : bareRequest(task.poll, scope);
  }
  const { headers, status } = response;
  const inHeader =
    headers.get("operation-location") ?? (status === 202 ? headers.get("location") : undefined);
  const link = task.urlAt ? valueAt(scope.answer, task.urlAt) : inHeader;
  if (typeof link !== "string" || !URL.canParse(link, response.url.href)) return undefined;
  // A server behind a proxy often names itself wrongly, and requests go to no other origin.
  const { pathname, search } = new URL(link, response.url);
  return {
    method: "GET",
    url: new URL(new URL(context.baseUrl).origin + pathname + search),
    headers: new Map(),
  };
}

/** Waits for the end of the task, and gives it as it then is; undefined where the answer names no task. */
export async function followTask(
  context: ResourceContext,
  call: Call,
  response: ApiResponse,
  { fields, address }: CallValues,
): Promise<{ readonly finished: Value } | undefined> {
  const { task } = call;
  if (!task) return undefined;
  const scope = scopeOf(context, { fields, address, answer: bodyOf(response) });
  const request = pollRequest(context, task, response, scope);
  if (!request) return undefined;
  const { clock } = context.deadline;
  const visibleBy = clock.now() + patienceOf(context) * 1000;
  const label = `the task at ${request.url.pathname}`;

  return poll(context, async () => {
    let answer: ApiResponse;
    try {
      answer = await context.client.send(request, context.deadline);
    } catch (error) {
      if (responseOf(error)?.status === 404 && clock.now() < visibleBy) return label;
      throw error;
    }
    const finished = bodyOf(answer) ?? null;
    const failure = firstMet(task.failed, finished, scope);
    if (failure) {
      const reason = [describeCondition(finished, failure), ...errorWordsIn(finished)].join(": ");
      throw new TaskFailed(
        `${call.method} ${response.url.pathname} was accepted, but ${label} failed: ${reason}`,
      );
    }
    // A finished task may redirect to what it has made.
    if (answer.url.pathname !== request.url.pathname) return { finished };
    const unmet = firstUnmet(task.until, finished, scope);
    const silent = task.until.some(
      (condition) => !condition.oneOf && valuesAt(finished, condition).includes(null),
    );
    if (!isFields(finished) || deniesSuccess(answer) || (silent && !unmet))
      throw new Misfit({ ...call, method: "GET" }, answer, "the task");
    return unmet ? `${label} (${describeCondition(finished, unmet)})` : { finished };
  });
}
