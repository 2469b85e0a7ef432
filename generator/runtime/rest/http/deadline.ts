import { Refusal } from "../values/refusal.js";
import { REAL_CLOCK, type Clock } from "./clock.js";

const FIRST_PAUSE_MS = 100;

/** The operation was cancelled or ran out of time. */
export class Stopped extends Refusal {}

/** The time that one operation may take, cut short when the engine cancels. */
export class Deadline {
  readonly #seconds: number;
  readonly #endsAt: number;
  readonly cancelled: AbortSignal;

  readonly clock: Clock;

  constructor(seconds: number, cancelled: AbortSignal, clock: Clock = REAL_CLOCK) {
    this.clock = clock;
    this.#seconds = seconds;
    this.#endsAt = clock.now() + seconds * 1000;
    this.cancelled = cancelled;
  }

  get remainingMs(): number {
    return Math.max(0, this.#endsAt - this.clock.now());
  }

  /** `activity` completes "Cancelled while ...". */
  check(activity: string): void {
    if (this.cancelled.aborted) throw new Stopped(`Cancelled while ${activity}.`);
    if (this.remainingMs === 0) {
      throw new Stopped(`Timed out after ${this.#seconds} s while ${activity}.`, {
        advice: { code: "timeout" },
      });
    }
  }

  /** The pause before try number `attempt + 1`, spread out so that parallel resources do not move in step. */
  backoffMs(attempt: number, limitMs: number): number {
    return Math.min(FIRST_PAUSE_MS * 2 ** attempt, limitMs) * (1 + this.clock.random() / 4);
  }

  async pause(ms: number, activity: string): Promise<void> {
    // A cancel ends the sleep early, and `check` reports it.
    await this.clock.sleep(Math.min(ms, this.remainingMs + 1), this.cancelled);
    this.check(activity);
  }
}
