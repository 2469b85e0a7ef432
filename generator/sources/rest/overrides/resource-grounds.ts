import type { Grounds, ResourceGrounds } from "../../../model/rest.js";
import { groundsOf, guessed, stated } from "../infer/fact.js";
import type { Outline } from "../infer/resources.js";
import type { ResourceOverride, Stage } from "./format.js";
import { envelopeOf, type Merging, type ResourceEntry } from "./outline.js";
import type { ResourceFacts } from "./resource-facts.js";

const USUAL: Readonly<Record<Stage, string>> = {
  create: "a write whose object can be read, changed or deleted",
  read: "the GET of the object's path, or else of its collection",
  update: "the write of the object's path that takes most of the create's fields",
  delete: "the DELETE of the object's path",
};

/** Where each fact about a resource came from. */
export function resourceGrounds(
  merging: Merging,
  entry: ResourceEntry,
  { address }: Outline,
  facts: Omit<ResourceFacts, "grounds">,
): ResourceGrounds {
  const { override, location } = entry;
  const under = (keys: readonly (keyof ResourceOverride)[], otherwise: string): Grounds => {
    const key = keys.find((each) => override[each] !== undefined);
    return key ? location.at(key).declares(undefined) : guessed(undefined, otherwise);
  };

  const all: Omit<ResourceGrounds, "id"> = {
    create: under(["create", "path", "itemOf"], USUAL.create),
    read: under(["read", "itemOf"], USUAL.read),
    update: under(["update", "itemOf"], USUAL.update),
    delete: under(["delete", "itemOf"], USUAL.delete),

    envelope:
      envelopeOf(merging, entry, "read")?.location.declares(undefined) ??
      under(["list"], "the answer holds nothing else of substance"),
    replaceOn: under(["replaceOn"], "nothing updates it"),
    task: facts.tasks.create ?? facts.tasks.update ?? facts.tasks.delete,
    paging: facts.paging.read,
    sends: facts.sends,
    ready: facts.ready,
    lock: facts.lock,
    singleton: facts.singleton,
    identity: facts.identity,
    existing: facts.existing,
  };
  const id = address.map(({ given, parameter }) =>
    given === undefined
      ? under(["id"], `it best fits {${parameter}}`)
      : stated(undefined, "the create's path gives it"),
  );
  const known = Object.entries(all).flatMap(([key, each]) => (each ? [[key, groundsOf(each)] as const] : []));
  return { ...Object.fromEntries(known), id: id.map(groundsOf) };
}
