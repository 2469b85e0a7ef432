import type { Deadline } from "./deadline.js";
import { ExchangeError } from "./failures.js";

export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Waits for what a request needs before it can be sent, but not past its deadline or a cancel. `work` itself
 * goes on, as other requests may share it.
 */
export async function beforeSending<Result>(
  work: Promise<Result>,
  deadline: Deadline,
  what: string,
): Promise<Result> {
  let giveUp = (): void => {};
  const stopped = new Promise<never>((_, reject) => {
    giveUp = () =>
      reject(new ExchangeError(`it was not sent, as it was still waiting for ${what}`, "unsent"));
  });
  const timer = setTimeout(giveUp, Math.min(deadline.remainingMs + 1, LONGEST_TIMER_MS));
  deadline.cancelled.addEventListener("abort", giveUp);
  if (deadline.cancelled.aborted) giveUp();
  try {
    return await Promise.race([stopped, work]);
  } finally {
    clearTimeout(timer);
    deadline.cancelled.removeEventListener("abort", giveUp);
  }
}

/** Lets only so many requests run at once, in the order in which they came. */
export class Turns {
  #free: number;
  readonly #waiting: (() => void)[] = [];

  constructor(count: number) {
    this.#free = count;
  }

  async take<Result>(deadline: Deadline, work: () => Promise<Result>): Promise<Result> {
    const turn = new Promise<void>((grant) => (this.#free-- > 0 ? grant() : this.#waiting.push(grant)));
    try {
      await beforeSending(turn, deadline, "its turn");
      return await work();
    } finally {
      // A request that gave up passes its turn on when it comes.
      void turn.then(() => {
        this.#free++;
        this.#waiting.shift()?.();
      });
    }
  }
}
