// Terraform's private data, in which one call tells the next what it needs.
import { randomUUID } from "node:crypto";
import type { State } from "../lifecycle/state.js";
import { parseJson, printJson } from "../values/json.js";
import type { Fields } from "../values/value.js";

/** What a plan hands to its apply. The apply's own config lacks what `ignore_changes` has put in. */
export interface Handover {
  readonly owner?: string;
  readonly plannedAt?: number;
  readonly inputs?: Fields;
  readonly adopted?: readonly string[];
}

/** The read that Terraform makes straight after an import would only repeat it. */
export const JUST_IMPORTED = "imported";

export function handoverIn(text: string): Handover {
  return text.startsWith("{") ? (parseJson(text) as Handover) : {};
}

export function encodeHandover(handover: Handover): string {
  return printJson(handover as Fields);
}

/** Terraform does not say which resource a call is for. */
export function ownerOf(type: string, stored?: State, { owner }: Handover = {}): string {
  const named = (id: string): string => `another ${type} resource (${id.slice(0, 8)})`;
  return stored ? named(stored.claim.id) : (owner ?? named(randomUUID()));
}
