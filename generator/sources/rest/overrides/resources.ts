import { placeOf } from "../../../load/document.js";
import type { ApiResource } from "../../../model/rest-api.js";
import type { Api } from "../document/api.js";
import { labelOf, type Operation, type Refused } from "../document/operations.js";
import { CREATING_METHODS, Lifecycles } from "../infer/lifecycles.js";
import { settlePathNames } from "../infer/names.js";
import { findResources, resourceClaim, type Outline } from "../infer/resources.js";
import { taskReads } from "../infer/tasks.js";
import { entriesOf, type Planning } from "./entries.js";
import { listItemOutline, type ListItem } from "./list-items.js";
import { declaredLifecycle, outlineOf, type Merging, type ResourceEntry } from "./outline.js";
import { resourceFacts, type ResourceFacts } from "./resource-facts.js";

/** All that is settled about a resource before its fields are. */
export interface ResourceDraft extends Outline, ResourceEntry {
  readonly facts: ResourceFacts;
  readonly listItem?: ListItem;
  readonly anchor?: ApiResource["anchor"];
}

function declaredResource(merging: Merging, entry: ResourceEntry): ResourceDraft | undefined {
  const { override, location } = entry;
  if (override.itemOf !== undefined) {
    const outline = listItemOutline(merging, entry);
    return (
      outline && { ...entry, ...outline, facts: resourceFacts(merging, entry, outline, outline.listItem) }
    );
  }
  const lifecycle = declaredLifecycle(merging, entry);
  const outline = lifecycle && outlineOf(merging, entry, lifecycle);
  if (typeof outline === "string") return location.invalid(outline, "See docs/overrides.md.");
  return outline && { ...entry, ...outline, facts: resourceFacts(merging, entry, outline) };
}

function anchorOf({ operations }: Api, create: Operation): NonNullable<ApiResource["anchor"]> {
  const first = CREATING_METHODS.find((method) => operations.at(method, create.route.key));
  return first === create.method ? { path: create.route.text } : { create: labelOf(create) };
}

/** The resources that the overrides declare, and those that the remaining paths suggest. */
export function mergeResources(planning: Planning): { drafts: ResourceDraft[]; refused: Refused[] } {
  const { api, overrides, root, defaults, candidates, diagnostics } = planning;
  const lifecycles = new Lifecycles(api.operations, api.payloads);
  const merging: Merging = { api, defaults, root, lifecycles, taskReads: taskReads(api) };
  const entries = entriesOf(overrides.resources, root.at("resources"));
  const declared = entries.flatMap((entry) => declaredResource(merging, entry) ?? []);
  if (defaults.infer?.includes("resources") === false) return { drafts: declared, refused: [] };

  const blank: ResourceEntry = { name: "", override: {}, location: root };
  const { found, refused } = findResources(api, {
    candidates,
    known: declared.flatMap(({ lifecycle, listItem }) => (listItem ? [] : lifecycle)),
    begunBy: (write) => {
      const lifecycle = lifecycles.startingWith(write);
      return typeof lifecycle === "string" ? lifecycle : outlineOf(merging, blank, lifecycle);
    },
  });
  // A rival that left the contest for a name would hand that name to another resource.
  const rivals = declared.filter(({ override }) => override.contested);
  const claims = [...found, ...rivals].map(({ lifecycle }) => resourceClaim(api, lifecycle));
  const settle = (taken: readonly ResourceEntry[]): string[] =>
    settlePathNames(
      claims,
      taken.map(({ name }) => name),
      "Resource",
    ).slice(0, found.length);
  const asInferred = settle(entries.filter(({ override }) => !override.contested));
  const names = rivals.some(({ name }) => asInferred.includes(name)) ? settle(entries) : asInferred;
  const inferred = found.map((outline, index): ResourceDraft => {
    const [name = "", preferred] = [names[index], claims[index]?.preferred];
    const { create } = outline.lifecycle;
    if (name !== preferred) {
      diagnostics.warn({
        ...placeOf(create.trail),
        code: "resource-renamed",
        message: `The name ${preferred} is not free, so this resource is ${name}.`,
        fix: "To choose its name, and keep it whatever is added to the document, list it in the overrides.",
      });
    }
    const contested = claims.filter((claim) => claim.preferred === preferred).length > 1;
    const anchor = { ...anchorOf(api, create), ...(contested && { contested }) };
    return { ...outline, ...blank, name, anchor, facts: resourceFacts(merging, blank, outline) };
  });
  return { drafts: [...declared, ...inferred], refused };
}
