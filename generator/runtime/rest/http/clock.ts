import { setTimeout as sleep } from "node:timers/promises";

/** The only source of time, so that a simulation can run hours of waiting at once. */
export interface Clock {
  /** Milliseconds since 1970. It never goes back. */
  now(): number;
  /** Ends early, and with no error, when `signal` aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** From 0 up to 1, to spread pauses out. */
  random(): number;
}

export const REAL_CLOCK: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  sleep: (ms, signal) => sleep(ms, undefined, { signal }).catch(() => {}),
  random: Math.random,
};
