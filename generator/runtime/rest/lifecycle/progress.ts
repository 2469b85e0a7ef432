import { messageOf } from "../http/responses.js";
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
  /** The fields that updates have carried. */
  readonly written = new Set<string>();
  #advanced = false;

  constructor(state: State) {
    this.state = state;
  }

  /** Records that the API has acted. */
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
