import type { Grounds } from "../../../model/rest.js";

/** Something that is taken to be true of an API, and on what grounds. */
export interface Fact<Value> extends Grounds {
  readonly value: Value;
}

export function stated<Value>(value: Value, reason: string): Fact<Value> {
  return { value, origin: "document", reason };
}

export function guessed<Value>(value: Value, reason: string): Fact<Value> {
  return { value, origin: "guess", reason };
}

export function groundsOf({ origin, reason }: Grounds): Grounds {
  return { origin, reason };
}
