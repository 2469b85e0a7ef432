// Reads an object until it shows a write.
import type { Update, Wait } from "../../../model/rest-api.js";
import { equal } from "../values/compare.js";
import { printJson } from "../values/json.js";
import { isEmpty, isSet, keysInPath, keysOf, member, pickFields, type Fields } from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { describeShortfall, envelopeOverride, shortfallRefusal, type Attempt } from "./explain.js";
import { withExtras } from "./lookup.js";
import { isUnreadable } from "./observe.js";
import type { Progress } from "./progress.js";
import { excluding, including } from "./state.js";
import { assumeWritten, judge, withApplied, type Shortfall, type Verdict, type Write } from "./verdict.js";
import { patienceOf, patiently, readBack, waitForAll } from "./waits.js";

/** How long a 202 that names no task has to take effect. */
const QUEUED_SECONDS = 120;

export interface Sent {
  readonly write: Write;
  readonly update?: Update;
  /** The object in the write's answer. */
  readonly answer: Fields;
  /** The answer was empty, where the document says that it is the object. */
  readonly misfit?: Error;
  /** The API has only promised to act, and there was no task to follow. */
  readonly queued: boolean;
  readonly waits: readonly Wait[] | undefined;
  /** It is the second request for one change, so a read that shows the first may still lag. */
  readonly isSecond?: boolean;
  /** Whether another request could make up for a shortfall. */
  readonly canMend?: (shortfall: Shortfall) => boolean;
}

/** Secrets that an update's answer holds and reads do not: some servers issue a new one on every update. */
function reissuedSecrets({ node }: ResourceContext, { answer, write }: Sent, live: Fields): Fields {
  return pickFields(answer, (name) => {
    const [value, child] = [member(answer, name), node.child(name)];
    if (write.creates || !child.secret || child.field?.input !== "none" || isUnreadable(value, child))
      return false;
    const isExcerpt = printJson(member(write.state.fields, name) ?? null).includes(
      String(value).replace(/^\W+|\W+$/g, ""),
    );
    return !isExcerpt && !equal(value, member(live, name), child);
  });
}

/** Whether reading on can change nothing, because the read is no older than the write. */
function isFinal(
  { node }: ResourceContext,
  sent: Sent,
  { shortfalls, isCurrent }: Verdict,
  live: Fields,
): boolean {
  const answered = ({ name }: Shortfall): boolean =>
    member(sent.answer, name) !== undefined &&
    equal(member(sent.answer, name), member(live, name), node.child(name));
  return !sent.queued && ((isCurrent && !sent.write.creates && !sent.isSecond) || shortfalls.every(answered));
}

/** Whether a read that shows none of the write still has an old value, where the write's answer has a new one. */
function lagsBehindAnswer({ node }: ResourceContext, { answer, write }: Sent, live: Fields): boolean {
  // An answer that is most of the object leaves out what is empty, and a shorter one leaves out anything.
  const isWhole = keysOf(answer).length * 2 > keysOf(live).length;
  return keysOf(answer, isWhole ? live : {}).some((name) => {
    const [child, shown] = [node.child(name), member(live, name)];
    if (
      write.creates ||
      child.field?.input === "none" ||
      child.secret ||
      (!isSet(shown) && member(answer, name) === undefined)
    )
      return false;
    return (
      !equal(member(answer, name), shown, child) && equal(shown, member(write.state.fields, name), child)
    );
  });
}

/** Whether a partial update has left no trace yet, so that only time can show that it reset nothing. */
function mayHideResets(
  { node }: ResourceContext,
  { answer, write, update }: Sent,
  { state }: Verdict,
): boolean {
  const isPartial = update !== undefined && !update.action && update.sends !== "whole";
  const others = excluding(keysOf(state.fields, write.state.fields), write.due);
  return (
    isPartial &&
    isEmpty(answer) &&
    others.every((name) =>
      equal(member(state.fields, name), member(write.state.fields, name), node.child(name)),
    )
  );
}

/** Where no read can show that an input was written, the answer is all the evidence that there is. */
function assertReadsCouldTell(progress: Progress, { due }: Write, misfit: Error): void {
  const { blind, stored, pending } = progress.state;
  const unproven = due.filter(
    (name) => member(stored, name) !== undefined || blind.some((path) => keysInPath(path)[0] === name),
  );
  if (unproven.length === 0) return;
  progress.state = { ...progress.state, pending: including(pending, unproven) };
  throw new Error(
    `${misfit.message} No read shows that ${unproven.join(", ")} was written, so a gateway may have answered for the API. ` +
      "If the API itself answers so, correct the document with an overlay.",
  );
}

/**
 * Waits for the object, and keeps `progress` true to each read. It throws where the write falls short, unless
 * that can be mended, and then gives the attempt.
 */
export async function confirm(
  context: ResourceContext,
  progress: Progress,
  sent: Sent,
): Promise<Attempt | undefined> {
  const { resource, node } = context;
  const { write, update, waits, canMend = () => false } = sent;
  const assumed = assumeWritten(write);
  await waitForAll(context, waits, assumed);
  if (!resource.read) {
    progress.state = withApplied(assumed, write.inputs, write.due, node);
    return undefined;
  }

  let reads = 0;
  const attempt = async (last: boolean): Promise<Attempt & { ends: boolean; mendable: boolean }> => {
    // An earlier read may have lagged, and shown the object as ready before the write began.
    if (reads++ > 0) await waitForAll(context, waits, assumed);
    const reading = await withExtras(context, await readBack(context, assumed), assumed.fields);
    const first = judge(write, reading.fields, node, false);
    const { shortfalls } = first;
    const isMisread =
      shortfalls.length > 0 && envelopeOverride(context, write, shortfalls, reading) !== undefined;
    const mendable = !isMisread && shortfalls.some(canMend);
    const holds =
      shortfalls.length === 0 &&
      (first.isCurrent ||
        !(lagsBehindAnswer(context, sent, reading.fields) || mayHideResets(context, sent, first)));
    const decidable = mendable || shortfalls.every(({ harmless }) => harmless);
    const ends =
      last || holds || (shortfalls.length > 0 && decidable && isFinal(context, sent, first, reading.fields));
    const verdict =
      ends && shortfalls.length > 0 && !mendable ? judge(write, reading.fields, node, true) : first;
    const fields = { ...verdict.state.fields, ...reissuedSecrets(context, sent, reading.fields) };
    progress.state = { ...verdict.state, fields };
    progress.reading = reading;
    return { write, update, verdict, reading, ends, mendable };
  };
  const result = await patiently(context, {
    awaited: "a read to show the change",
    probe: attempt,
    done: ({ ends }) => ends,
    seconds: Math.max(patienceOf(context), sent.queued ? QUEUED_SECONDS : 0),
  });

  const { shortfalls } = result.verdict;
  if (sent.misfit && !result.verdict.isCurrent) assertReadsCouldTell(progress, write, sent.misfit);
  if (result.mendable) return result;
  if (shortfalls.some(({ harmless }) => !harmless)) throw shortfallRefusal(context, result, sent.queued);
  for (const each of shortfalls) context.warn(`${describeShortfall(context, write, result.verdict, each)}.`);
  return undefined;
}
