import { lowerFirst } from "../../../model/identifiers.js";

/** Tokens are in users' state, so these forms never change. */
export function resourceToken(provider: string, name: string): string {
  return `${provider}:index/${lowerFirst(name)}:${name}`;
}

export function functionToken(provider: string, name: string): string {
  return `${provider}:index/${name}:${name}`;
}
