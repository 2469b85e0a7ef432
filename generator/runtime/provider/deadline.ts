import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 100;

/** The operation was cancelled or ran out of time. */
export class Stopped extends Error {}

/** The pause before try number `attempt + 1`, spread out so that parallel resources do not move in step. */
export function backoffMs(attempt: number, limitMs: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** attempt, limitMs) * (1 + Math.random() / 4);
}

/** The time that one operation may take, cut short when the engine cancels. */
export class Deadline {
  readonly #seconds: number;
  readonly #endsAt: number;
  readonly cancelled: AbortSignal;

  constructor(seconds: number, cancelled: AbortSignal) {
    this.#seconds = seconds;
    this.#endsAt = performance.now() + seconds * 1000;
    this.cancelled = cancelled;
  }

  get remainingMs(): number {
    return Math.max(0, this.#endsAt - performance.now());
  }

  /** `activity` completes "Cancelled while ...". */
  check(activity: string): void {
    if (this.cancelled.aborted) throw new Stopped(`Cancelled while ${activity}.`);
    if (this.remainingMs === 0) {
      throw new Stopped(
        `Timed out after ${this.#seconds} s while ${activity}. The option \`customTimeouts\` sets this limit.`,
      );
    }
  }

  async pause(ms: number, activity: string): Promise<void> {
    // A cancel ends the sleep early, and `check` reports it.
    await sleep(Math.min(ms, this.remainingMs + 1), undefined, { signal: this.cancelled }).catch(() => {});
    this.check(activity);
  }
}
