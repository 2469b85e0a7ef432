import { setImmediate as nextTurn } from "node:timers/promises";
import { Random } from "./random";

const IDLE_TURNS = 1000;

/** Time that moves only when everything is asleep, and then straight to the first alarm. */
export class VirtualClock {
  #now = Date.UTC(2026, 0, 1);
  #alarms = [];
  #random = new Random(0);
  #halted = false;

  now = () => this.#now;
  random = () => this.#random.fraction();

  sleep = (ms, signal?) =>
    new Promise<void>((wake) => {
      if (signal?.aborted) return wake();
      const at = this.#now + Math.max(0, Math.ceil(ms));
      const later = this.#alarms.findIndex((alarm) => alarm.at > at);
      this.#alarms.splice(later < 0 ? this.#alarms.length : later, 0, { at, wake });
    });

  skip(ms) {
    this.#now += ms;
  }

  /** Nothing that is asleep ever wakes, as when a process is killed. */
  halt() {
    this.#halted = true;
  }

  /**
   * Gives the result of `work`, or undefined after a halt. Each run has a seed of its own, so that it
   * interleaves the same way when shrinking drops the steps before it.
   */
  async run(seed, work) {
    [this.#random, this.#alarms, this.#halted] = [new Random(seed), [], false];
    let settled = false;
    const result = work().finally(() => (settled = true));
    result.catch(() => {});
    for (let idle = 0; idle < IDLE_TURNS; idle++) {
      await nextTurn();
      if (this.#halted) return undefined;
      if (settled) return result;
      const alarm = this.#alarms.shift();
      if (!alarm) continue;
      [this.#now, idle] = [alarm.at, 0];
      alarm.wake();
    }
    throw new Error("The run is waiting for something that will never happen.");
  }
}
