import type { Api } from "../document/api.js";
import { labelOf, type Operation, type Refused } from "../document/operations.js";
import { isItem, targetOf } from "../document/route.js";
import { pascal, singular } from "../words.js";
import type { AddressPart } from "./address.js";
import type { Bodies } from "./bodies.js";
import type { Fact } from "./fact.js";
import type { Lifecycle } from "./lifecycles.js";
import { wordsOfPath, type PathClaim } from "./names.js";
import type { TaskDraft } from "./tasks.js";

/** A resource's operations, the object in their bodies, and its address. */
export interface Outline {
  readonly lifecycle: Lifecycle;
  readonly bodies: Bodies;
  readonly address: readonly AddressPart[];
  /** The task that the create starts. */
  readonly task?: Fact<TaskDraft>;
}

/** Collections first, so that the PUT of an item counts as a create only where nothing else creates it. */
function precedence({ method, route }: Operation, { operations }: Api): number {
  if (method === "POST") return isItem(route) ? 1 : 0;
  // A PATCH leaves alone the settings that the program does not mention.
  return (method === "PATCH") === (operations.at("DELETE", route.key) === undefined) ? 2 : 3;
}

export interface Search {
  readonly candidates: readonly Operation[];
  /** The resources that there are already. */
  readonly known: readonly Lifecycle[];
  /** The resource that a write begins, or the reason why it begins none. */
  readonly begunBy: (write: Operation) => Outline | string;
}

/** A resource for each write that begins one, and the reason for each other write. */
export function findResources(
  api: Api,
  { candidates, known, begunBy }: Search,
): { found: Outline[]; refused: Refused[] } {
  const creates = new Set(known.map(({ create }) => create.trail));
  const owners = new Map(known.map((lifecycle) => [lifecycle.item.key, lifecycle]));
  const writes = candidates.filter(
    ({ method, trail }) => method !== "GET" && method !== "DELETE" && !creates.has(trail),
  );
  const found: Outline[] = [];
  const refused: Refused[] = [];
  for (const operation of writes.sort((left, right) => precedence(left, api) - precedence(right, api))) {
    const owner = owners.get(operation.route.key);
    const outline = owner
      ? `The resource that ${labelOf(owner.create)} creates does without it.`
      : begunBy(operation);
    if (typeof outline === "string") refused.push({ operation, reason: outline });
    else {
      found.push(outline);
      owners.set(outline.lifecycle.item.key, outline.lifecycle);
    }
  }
  return { found, refused };
}

export function resourceClaim({ settingFor }: Api, { create, item }: Lifecycle): PathClaim {
  const words = wordsOfPath(isItem(item) ? targetOf(create.route) : create.route, (name) =>
    settingFor.has(name),
  );
  const preferred = pascal(isItem(item) ? singular(words) : words).replace(/^(?![A-Z])/, "Resource");
  return { operation: create, preferred, rank: 0 };
}
