import { randomUUID } from "node:crypto";
import { addressFromInputs, addressOfCreated, importId, knownParts } from "./address.js";
import { applyChanges } from "./apply.js";
import { changesOf } from "./changes.js";
import { fieldsInResponse, liveFields, lookUp } from "./lookup.js";
import { observe } from "./observe.js";
import { send, type ResourceContext } from "../http/call-context.js";
import { Progress, Unfinished } from "./progress.js";
import { fieldsSentBy } from "../http/requests.js";
import { bodyOf, isUncertain, messageOf, responseOf, type ApiResponse } from "../http/responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { State } from "./state.js";
import {
  fieldsOf,
  isScalar,
  member,
  pickFields,
  UNKNOWN,
  valueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { readBack, waitForAll, waitUntilPresent } from "./waits.js";

interface Created {
  readonly address: readonly Value[];
  readonly wire: Value | undefined;
  /** The API has only promised to make the object. */
  readonly queued?: boolean;
}

const FIND_AND_IMPORT =
  "Look for it before trying again, and if it is there, adopt it with the `import` resource option.";

/** The outputs that a preview shows: the inputs, and an unknown for all else. */
export function previewCreate(node: SchemaNode, inputs: Fields): Fields {
  return fieldsOf([...node.fields.keys()].map((name) => [name, member(inputs, name) ?? UNKNOWN]));
}

/** The object at an address, but not one to which the API redirects because it once had that name. */
async function occupant(
  operation: ResourceContext,
  address: readonly Value[],
  inputs: Fields,
): Promise<Value | undefined> {
  const wire = await lookUp(operation, { fields: inputs, address }, "hasty");
  const at = operation.resource.id.at(-1)?.at;
  const name = at && valueAt(wire, at);
  return isScalar(name) && String(name).toLowerCase() !== String(address.at(-1)).toLowerCase()
    ? undefined
    : wire;
}

/**
 * The address that the inputs give, once it is known to be free. A create there might otherwise overwrite.
 */
async function vacantAddress(operation: ResourceContext, inputs: Fields): Promise<Value[] | undefined> {
  const { resource } = operation;
  const address = addressFromInputs(resource, inputs);
  if (!address || !resource.read || resource.singleton) return undefined;
  try {
    if ((await occupant(operation, address, inputs)) === undefined) return address;
  } catch (error) {
    // Some APIs deny or reject a read of what is not there. A POST reports a clash by itself.
    if (resource.create.method === "POST" && (responseOf(error)?.status ?? 500) < 500) return undefined;
    throw error;
  }
  throw new Error(
    `"${importId(address)}" already exists, and was left as it is. To manage it, adopt it with the resource option ` +
      `\`import: ${JSON.stringify(importId(address))}\`. If this is a replacement under the same name, set \`deleteBeforeReplace\`. ` +
      "If the API answers a read for any name, set `adopt` in the overrides.",
  );
}

async function sendCreate(operation: ResourceContext, inputs: Fields): Promise<Created> {
  const { resource, node } = operation;
  const vacant = await vacantAddress(operation, inputs);
  const standIns = new Map(
    [...node.fields].flatMap(([name, { field }]) =>
      field?.fallback ? [[name, field.fallback] as const] : [],
    ),
  );
  const values = { fields: inputs, address: knownParts(resource, inputs), standIns };
  const repeatable = resource.create.method !== "POST" && addressFromInputs(resource, inputs) !== undefined;

  let response: ApiResponse;
  try {
    response = await send(operation, resource.create, values, { repeatable });
  } catch (error) {
    if (!isUncertain(error) || resource.singleton) throw error;
    const wire = vacant && (await occupant(operation, vacant, inputs).catch(() => undefined));
    if (vacant && wire !== undefined)
      throw new Unfinished(error, initialState(operation, inputs, { address: vacant, wire }));
    throw new Error(
      `${messageOf(error)}\nThe outcome is unknown: the object may have been created. ${FIND_AND_IMPORT}`,
      { cause: error },
    );
  }
  const body = bodyOf(response);
  const wire = valueAt(body, resource.create.unwrap ?? []) ?? body;
  const address = addressOfCreated(resource, { inputs, response, wire });
  if (address) return { address, wire, queued: response.status === 202 };
  throw new Error(
    `The API answered the create with ${response.status} but gave no ${resource.id.at(-1)?.name}, ` +
      `so the object may have been created and is not in the state. ${FIND_AND_IMPORT}`,
  );
}

function initialState(operation: ResourceContext, inputs: Fields, { address, wire }: Created): State {
  const { resource, node, baseUrl } = operation;
  const sent = fieldsSentBy(resource.create);
  const pending = Object.keys(inputs).filter(
    (name) =>
      !sent.has(name) &&
      !resource.id.some(({ field }) => field === name) &&
      resource.updates.some(({ fields }) => fields.includes(name)),
  );
  const fields = pickFields(inputs, (name) => node.fields.has(name) && !pending.includes(name));
  const state = {
    fields,
    address,
    baseUrl,
    unread: [],
    unconfirmed: Object.keys(fields),
    pending,
    creation: randomUUID(),
  };
  const answered = observe(state, fieldsInResponse(operation, wire), node);
  return { ...answered, unconfirmed: Object.keys(answered.fields) };
}

/** From the moment that the object's id is known, every failure carries the state with it. */
export async function createResource(operation: ResourceContext, inputs: Fields): Promise<State> {
  const { resource, node } = operation;
  const answer = await sendCreate(operation, inputs);
  const created = initialState(operation, inputs, answer);
  const progress = new Progress(created);
  progress.advance(created);
  return progress.track(async () => {
    if (answer.queued) await waitUntilPresent(operation, created);
    await waitForAll(operation, resource.ready, created);
    if (resource.read) {
      const live = await liveFields(operation, await readBack(operation, created), created);
      progress.state = observe(created, live, node);
    }
    // Some inputs can only be set by an update. What the server has filled in is no earlier input of ours.
    const oldInputs = pickFields(inputs, (name) => !created.pending.includes(name));
    const changes = changesOf(resource, node, {
      state: { ...progress.state, pending: [] },
      oldInputs,
      inputs,
    });
    await applyChanges(operation, changes, { oldInputs, inputs, ignored: [] }, progress);
  });
}
