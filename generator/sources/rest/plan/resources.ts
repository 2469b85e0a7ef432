import { placeOf } from "../../../load/document.js";
import type { Api } from "../document/api.js";
import { labelOf, type Operation } from "../document/operations.js";
import { isItem, targetOf } from "../document/route.js";
import { addressOf, type AddressPart } from "../infer/address.js";
import { bodiesOf, type Bodies } from "../infer/bodies.js";
import { responseList } from "../infer/envelope.js";
import { Lifecycles, type Lifecycle } from "../infer/lifecycles.js";
import type { RequestOverride, ResourceOverride, Stage } from "../overrides/format.js";
import { checkUnwrap, operationAt, operationFor } from "../overrides/requests.js";
import type { Spot } from "../overrides/spot.js";
import { pascal, singular } from "../words.js";
import { settlePathNames, wordsOfPath } from "./names.js";
import { entriesOf, type Planning } from "./planning.js";

interface Shape {
  readonly lifecycle: Lifecycle;
  readonly bodies: Bodies;
  readonly address: readonly AddressPart[];
}

export interface ResourcePlan extends Shape {
  readonly name: string;
  readonly override: ResourceOverride;
  /** The requests that the overrides write out. */
  readonly written: Partial<Record<Stage, RequestOverride>>;
  readonly spot: Spot;
}

const STAGES: readonly Stage[] = ["create", "read", "update", "delete"];

function shapeOf(
  api: Api,
  lifecycle: Lifecycle,
  { id }: ResourceOverride = {},
  written: ResourcePlan["written"] = {},
): Shape | string {
  const unwraps = {
    create: written.create?.unwrap,
    read: written.read?.unwrap,
    update: written.update?.unwrap,
  };
  const bodies = bodiesOf(api.payloads, lifecycle, unwraps);
  const address = addressOf(api, lifecycle, bodies, id === undefined ? [] : [id].flat());
  if (typeof address === "string") return address;
  // A list whose items do not show their ids cannot stand in for a read.
  if (lifecycle.list && !address.at(-1)?.inList)
    return shapeOf(api, { ...lifecycle, list: undefined }, { id }, written);
  return { lifecycle, bodies, address };
}

function planDeclared(
  api: Api,
  lifecycles: Lifecycles,
  entry: Pick<ResourcePlan, "name" | "override" | "spot">,
): ResourcePlan | undefined {
  const { override, spot } = entry;
  const written: ResourcePlan["written"] = {};
  const chosen: Partial<Record<Stage, Operation>> = {};
  for (const stage of STAGES) {
    const value = override[stage];
    if (value === undefined) continue;
    chosen[stage] = undefined;
    if (value === "none") continue;
    const request = (written[stage] = typeof value === "string" ? { request: value } : value);
    const operation = operationFor(api, request.request, spot.at(stage));
    if (!operation) return undefined;
    checkUnwrap(api, operation, request.unwrap, spot.at(stage));
    chosen[stage] = operation;
  }
  if (override.create === "none" || !(override.create ?? override.path)) {
    return spot.invalid("Nothing creates this resource.", "Give it a `path`, or a request under `create`.");
  }
  const create =
    chosen.create ?? operationAt(api, ["POST", "PUT", "PATCH"], override.path ?? "", spot.at("path"));
  if (!create) return undefined;

  const usual = lifecycles.around(create);
  const named = [chosen.delete, chosen.update].find(
    (operation) => operation && isItem(operation.route),
  )?.route;
  const otherwise = usual.item.key === create.route.key ? (named ?? create.route) : usual.item;
  const listed =
    chosen.read && !isItem(chosen.read.route) && isItem(otherwise) && responseList(api.payloads, chosen.read);
  const inferred = lifecycles.around(create, chosen.read && !listed ? chosen.read.route : otherwise);
  const reading =
    "read" in chosen
      ? { read: listed ? undefined : chosen.read, list: listed ? chosen.read : undefined }
      : {};
  const shape = shapeOf(api, { ...inferred, ...chosen, ...reading, create }, override, written);
  return typeof shape === "string"
    ? spot.invalid(shape, "See docs/overrides.md.")
    : { ...entry, ...shape, written };
}

/** Collections first, so that the PUT of an item counts as a create only where nothing else creates it. */
function precedence({ method, route }: Operation, { operations }: Api): number {
  if (method === "POST") return isItem(route) ? 1 : 0;
  // A PATCH leaves alone the settings that the program does not mention.
  return (method === "PATCH") === (operations.at("DELETE", route.key) === undefined) ? 2 : 3;
}

function inferShapes(
  { api, candidates, reasons }: Planning,
  lifecycles: Lifecycles,
  declared: readonly Shape[],
): Shape[] {
  const creates = new Set(declared.map(({ lifecycle }) => lifecycle.create.trail));
  const owners = new Map(declared.map(({ lifecycle }) => [lifecycle.item.key, lifecycle]));
  const writes = candidates.filter(
    ({ method, trail }) => method !== "GET" && method !== "DELETE" && !creates.has(trail),
  );
  const shapes: Shape[] = [];
  for (const operation of writes.sort((left, right) => precedence(left, api) - precedence(right, api))) {
    const owner = owners.get(operation.route.key);
    if (owner) {
      reasons.set(operation.trail, `The resource that ${labelOf(owner.create)} creates does without it.`);
      continue;
    }
    const lifecycle = lifecycles.startingWith(operation);
    const shape = typeof lifecycle === "string" ? lifecycle : shapeOf(api, lifecycle);
    if (typeof shape === "string") reasons.set(operation.trail, shape);
    else {
      shapes.push(shape);
      owners.set(shape.lifecycle.item.key, shape.lifecycle);
    }
  }
  return shapes;
}

function preferredName({ settingFor }: Api, { create, item }: Lifecycle): string {
  const words = wordsOfPath(isItem(item) ? targetOf(create.route) : create.route, (parameter) =>
    settingFor.has(parameter),
  );
  return pascal(isItem(item) ? singular(words) : words).replace(/^(?![A-Z])/, "Resource");
}

/** The resources that the overrides declare, and those that the remaining paths suggest. */
export function planResources(planning: Planning): ResourcePlan[] {
  const { api, overrides, spot, diagnostics } = planning;
  const lifecycles = new Lifecycles(api.operations, api.payloads);
  const entries = entriesOf(overrides.resources, spot.at("resources"));
  const declared = entries.flatMap((entry) => planDeclared(api, lifecycles, entry) ?? []);
  if (overrides.defaults?.infer?.includes("resources") === false) return declared;

  const shapes = inferShapes(planning, lifecycles, declared);
  const claims = shapes.map(({ lifecycle }) => ({
    operation: lifecycle.create,
    preferred: preferredName(api, lifecycle),
    rank: 0,
  }));
  const names = settlePathNames(
    claims,
    entries.map(({ name }) => name),
    "Resource",
  );
  const inferred = shapes.map((shape, index): ResourcePlan => {
    const [name = "", preferred] = [names[index], claims[index]?.preferred];
    if (name !== preferred) {
      diagnostics.warn({
        ...placeOf(shape.lifecycle.create.trail),
        code: "resource-renamed",
        message: `The name ${preferred} is not free, so this resource is ${name}.`,
        fix: "To choose its name, and keep it whatever is added to the document, list it in the overrides.",
      });
    }
    return { ...shape, name, override: {}, written: {}, spot };
  });
  return [...declared, ...inferred];
}
