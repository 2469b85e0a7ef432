import { messageOf } from "../http/responses.js";
import type { Reading } from "./lookup.js";
import type { State } from "./state.js";

/** An operation failed after it had made or changed the object, so `state` must be saved all the same. */
export class Unfinished extends Error {
  readonly state: State;

  constructor(cause: unknown, state: State) {
    super(messageOf(cause), { cause });
    this.state = state;
  }
}

/** What is known of an object while an operation of several steps works on it. */
export class Progress {
  state: State;
  /** The latest read, which holds the version that the next write must name. */
  reading: Reading | undefined;
  #advanced = false;

  constructor(state: State, reading?: Reading) {
    this.state = state;
    this.reading = reading;
  }

  /** Records that the API has acted, or may have. */
  advance(state: State): void {
    this.state = state;
    this.#advanced = true;
  }

  async track(steps: () => Promise<void>): Promise<State> {
    try {
      await steps();
      return this.state;
    } catch (error) {
      throw this.#advanced ? new Unfinished(error, this.state) : error;
    }
  }
}
