import { applyChanges } from "./apply.js";
import { changesOf, withChanges, type Change } from "./changes.js";
import { driftSince } from "./observe.js";
import type { ResourceContext } from "../http/call-context.js";
import { Progress } from "./progress.js";
import { readState } from "./read.js";
import type { State } from "./state.js";
import type { UpdateRequest } from "./update-request.js";
import { hasUnknown, pickFields } from "../values/value.js";
import { waitForAll } from "./waits.js";

/**
 * A change that the API cannot make is refused here and not in the diff, so that `replaceOnChanges` can
 * act first.
 */
function assertAllowed(changes: readonly Change[]): void {
  const names = changes
    .filter(({ effect, after }) => effect === "refuse" && !hasUnknown(after))
    .map(({ name }) => name);
  if (names.length === 0) return;
  throw new Error(
    `The API has no update for ${names.join(", ")}, and replacing the object would destroy it, so nothing was changed. ` +
      `Undo the change, or allow the replacement: with the resource option \`replaceOnChanges: ${JSON.stringify(names)}\`, ` +
      "or for every such resource with `replaceOn` in the overrides file.",
  );
}

/**
 * The outputs that a preview shows. Those that the server sets keep their values, lest dependants seem to
 * change.
 */
export function previewUpdate({ resource, node, warn }: ResourceContext, request: UpdateRequest): State {
  const changes = changesOf(resource, node, request);
  assertAllowed(changes);
  for (const { name } of changes.filter(({ effect }) => effect === "refuse")) {
    warn(`${name} is not known yet. The API cannot update it, so a different value will be refused.`);
  }
  const made = changes.filter(({ effect, after }) => effect !== "leave" && after !== undefined);
  return { ...request.state, fields: withChanges(request.state.fields, made) };
}

export async function updateResource(operation: ResourceContext, request: UpdateRequest): Promise<State> {
  const { resource, node } = operation;
  const { state, inputs } = request;
  const planned = changesOf(resource, node, request);
  assertAllowed(planned);
  const current = await readState(operation, state);
  if (!current)
    throw new Error(
      "The object no longer exists. Run `pulumi refresh`, and the next update creates it again.",
    );

  // An earlier try may have made some of the changes, and an action is not always safe to repeat.
  const needed = new Set(changesOf(resource, node, { ...request, state: current }).map(({ name }) => name));
  const changes = planned.filter(({ name, effect }) => effect === "update" && needed.has(name));
  const progress = new Progress(current);
  return progress.track(async () => {
    // With nothing to send, this is the engine's second go at an object whose wait failed.
    if (changes.length === 0) {
      await waitForAll(operation, resource.ready, current);
      if (resource.ready) progress.state = (await readState(operation, current)) ?? current;
    }
    await applyChanges(operation, changes, request, progress);

    // Drift that this update has seen but not repaired is left for a refresh to report.
    const touched = new Set([...progress.written, ...planned.map(({ name }) => name)]);
    const untouched = pickFields(inputs, (name) => !touched.has(name));
    const drifted = [...driftSince(state, progress.state, untouched, node).keys()];
    const fields = {
      ...progress.state.fields,
      ...pickFields(state.fields, (name) => drifted.includes(name)),
    };
    progress.state = { ...progress.state, fields };
  });
}
