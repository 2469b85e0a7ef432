import type { Fields, Value } from "../values/value.js";

/** One resource's taking of an object, by a create or an import. */
export interface Claim {
  readonly id: string;
  /** When the object was known to be there, in milliseconds since 1970. */
  readonly at: number;
}

/** All that is kept of a resource between runs. Names are code names. */
export interface State {
  /** The object as it was last read, with the last known value of whatever reads withhold. */
  readonly fields: Fields;
  /** One value for each part of the resource's id. */
  readonly address: readonly Value[];
  /** The address that a rename of unknown outcome may have given it. */
  readonly movingTo?: readonly Value[];
  /** The base URL at which the object was last seen. */
  readonly baseUrl: string;
  /** A digest of the settings that pick a part of that server, such as a subscription. */
  readonly tenant?: string;
  /** The inputs as they were last written. */
  readonly applied: Fields;
  /** How the server showed an applied input, where that was not just as it was given. */
  readonly stored: Fields;
  /** Paths whose values reads leave out or mask. */
  readonly blind: readonly string[];
  /** Inputs that the create sent, and that no read has yet borne out. */
  readonly unconfirmed: readonly string[];
  /** Inputs whose last write failed or has an unknown outcome. */
  readonly pending: readonly string[];
  /** A read has found the object, so that a later "not found" is no mere lag. */
  readonly seen: boolean;
  readonly imported?: boolean;
  readonly claim: Claim;
}

export function including(names: readonly string[], more: readonly string[]): string[] {
  return [...new Set([...names, ...more])];
}

export function excluding(names: readonly string[], others: readonly string[]): string[] {
  return names.filter((name) => !others.includes(name));
}
